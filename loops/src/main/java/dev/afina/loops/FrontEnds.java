package dev.afina.loops;

import dev.afina.frontend.FrontEnd;
import dev.afina.frontend.Language;
import dev.afina.frontend.c.CFrontEnd;
import dev.afina.frontend.cxx.CxxFrontEnd;
import dev.afina.frontend.fortran.FortranFrontEnd;

/** The front end of each language. */
public final class FrontEnds {
  private FrontEnds() {}

  public static FrontEnd of(Language language) {
    return switch (language) {
      case C -> new CFrontEnd();
      case CXX -> new CxxFrontEnd();
      case FORTRAN -> new FortranFrontEnd();
    };
  }
}

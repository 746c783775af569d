package dev.afina.build;

import dev.afina.frontend.Language;
import java.util.List;

/** What a build adds to the user's calls of the compilers. */
record AddedFlags(List<String> c, List<String> fortran, List<String> link) {
  static final AddedFlags NONE = new AddedFlags(List.of(), List.of(), List.of());

  List<String> compiling(Language language) {
    return language == Language.FORTRAN ? fortran : c;
  }
}

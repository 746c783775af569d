package dev.afina.frontend.c.read;

import dev.afina.frontend.LineFilter;
import dev.afina.frontend.c.parse.CompilerView;
import dev.afina.frontend.c.parse.Includers;
import dev.afina.frontend.c.parse.UnitText;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One {@code #include} of a file. It is parsed on demand, and cached while memory allows. */
final class Inclusion {
  private final UnitText text;
  private final CompilerView compiler;
  private final LineFilter filter;
  private SoftReference<Reading> kept = new SoftReference<>(null);

  Inclusion(UnitText text, CompilerView compiler, LineFilter filter) {
    this.text = text;
    this.compiler = compiler;
    this.filter = filter;
  }

  /** This inclusion, or the inclusions of its includer if that too lacks declarations. */
  List<Inclusion> completed(Includers includers) throws IOException {
    return completed(includers, List.of());
  }

  private List<Inclusion> completed(Includers includers, List<Path> passed) throws IOException {
    List<Path> route = Stream.concat(passed.stream(), Stream.of(includer())).toList();
    List<UnitText> outer =
        includers.around(text).stream()
            .filter(unit -> !route.contains(unit.path().getFileName()))
            .toList();
    if (outer.isEmpty() || !reading().lacksDeclarations()) {
      return List.of(this);
    }
    List<Inclusion> all = new ArrayList<>();
    for (UnitText unit : outer) {
      all.addAll(new Inclusion(unit, compiler, filter).completed(includers, route));
    }
    return all;
  }

  Path includer() {
    return text.path().getFileName();
  }

  Reading reading() {
    Reading reading = kept.get();
    if (reading == null) {
      reading = Reading.of(text, compiler, filter);
      kept = new SoftReference<>(reading);
    }
    return reading;
  }
}

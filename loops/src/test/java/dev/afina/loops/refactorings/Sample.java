package dev.afina.loops.refactorings;

import dev.afina.frontend.Compilation;
import dev.afina.frontend.Language;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.text.SourceFile;
import dev.afina.loops.FrontEnds;
import dev.afina.refactor.Refactoring;
import dev.afina.refactor.source.LoopRefactorer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A file that its real front end has read. */
record Sample(SourceUnit unit) {
  static Sample of(String name, String text, Path folder) throws IOException {
    SourceFile file = new SourceFile(Files.writeString(folder.resolve(name), text), text);
    String compiler = name.endsWith(".c") ? "gcc" : "gfortran";
    Compilation compilation =
        new Compilation(List.of(compiler), List.of("-fopenmp"), folder, List.of());
    return new Sample(FrontEnds.of(Language.of(file.path())).read(file, compilation));
  }

  static String resource(String name) throws IOException {
    try (InputStream stream = Sample.class.getResourceAsStream(name)) {
      return new String(stream.readAllBytes(), StandardCharsets.ISO_8859_1);
    }
  }

  LoopRefactorer firstLoop() {
    return new LoopRefactorer(unit, unit.sites().getFirst());
  }

  /** The whole file afterwards. */
  String after(Refactoring refactoring, Site site) {
    try (LoopRefactorer refactorer = new LoopRefactorer(unit, site)) {
      return unit.file().edited(refactorer.apply(refactoring).edits());
    }
  }
}

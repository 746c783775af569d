package dev.afina.settings;

import dev.afina.build.SourceProgram;
import dev.afina.exec.compiler.Compiler;
import dev.afina.exec.trial.Pgo;
import dev.afina.tuner.SearchContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps the counts of the training runs for PGO. */
interface Trainer {
  String newFolder() throws IOException;

  /** Readies the counts that a run has left for {@code compiler}, and says why if it cannot. */
  Optional<String> finish(Pgo training, Compiler compiler) throws IOException;

  static Trainer of(SearchContext context) {
    return new Trainer() {
      @Override
      public String newFolder() throws IOException {
        return context.runner().newFolder("counts").toString();
      }

      @Override
      public Optional<String> finish(Pgo training, Compiler compiler) throws IOException {
        Path folder = Path.of(training.folder());
        try (Stream<Path> files = Files.walk(folder)) {
          if (files.noneMatch(file -> file.toFile().isFile() && file.toFile().length() > 0)) {
            return Optional.of("the training run left no counts; does the program end by _exit?");
          }
        }
        return training.format() == Pgo.Format.LLVM
            ? ((SourceProgram) context.program()).toolchain().mergeCounts(compiler, folder)
            : Optional.empty();
      }
    };
  }
}

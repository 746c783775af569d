package dev.afina.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Builds a program in its run directory, in the way of each variant. */
record Builder(Program program, RunDirectory directory) {
  private static final List<String> COMMON_FLAGS = List.of("-O3", "-march=native");
  private static final List<String> TUNED_FLAGS = List.of("-fopenmp", "-Wall", "-Wextra");
  private static final String STACK_LIMIT = "-fmax-stack-var-size=65536";
  private static final List<String> GRAPHITE_FLAGS =
      List.of(
          "-floop-nest-optimize",
          "-floop-parallelize-all",
          "-ftree-parallelize-loops=" + RunDirectory.THREADS);
  private static final List<String> POLLY_FLAGS =
      List.of(
          "-mllvm",
          "-polly",
          "-mllvm",
          "-polly-parallel",
          "-mllvm",
          "-polly-vectorizer=stripmine",
          "-lgomp");

  /** Builds {@link Variant#executable} from the original. Afina's too, if tuning gained nothing. */
  void buildOriginal(Variant variant) throws IOException, InterruptedException {
    String compiler = variant == Variant.POLLY ? program.llvmCompiler() : program.gnuCompiler();
    List<String> flags =
        switch (variant) {
          case GRAPHITE -> GRAPHITE_FLAGS;
          case POLLY -> POLLY_FLAGS;
          case GCC, AFINA_ON_ONE, AFINA -> List.of();
        };
    link(variant, compiler, program.fileName(), flags);
  }

  /** Makes Afina's executable from the tuned copy. */
  Result.Compiled buildTuned() throws IOException, InterruptedException {
    List<String> flags = new ArrayList<>(TUNED_FLAGS);
    if (program.isFortran()) {
      flags.add(STACK_LIMIT);
    }
    return compiled(link(Variant.AFINA, program.gnuCompiler(), Tuner.copyOf(program), flags));
  }

  /** Compiles the tuned copy of a C program with clang, only to count its warnings. */
  Result.Compiled checkWithClang() throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(List.of(program.llvmCompiler(), "-c", Tuner.copyOf(program)));
    command.addAll(COMMON_FLAGS);
    command.addAll(TUNED_FLAGS);
    return compiled(directory.run("check-clang", command));
  }

  private RunDirectory.Run link(Variant variant, String compiler, String source, List<String> flags)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(List.of(compiler, source, "-lm", "-o", variant.executable()));
    command.addAll(COMMON_FLAGS);
    command.addAll(flags);
    return directory.run("build-" + variant, command).orThrow();
  }

  private static Result.Compiled compiled(RunDirectory.Run run) throws IOException {
    long warnings =
        Files.readAllLines(run.log(), ISO_8859_1).stream()
            .filter(line -> line.toLowerCase(Locale.ROOT).contains("warning:"))
            // gfortran always remarks that this option overrides part of -fopenmp.
            .filter(line -> !(line.startsWith("f951:") && line.contains(STACK_LIMIT)))
            .count();
    return new Result.Compiled(run.status() == 0, run.seconds(), warnings);
  }
}

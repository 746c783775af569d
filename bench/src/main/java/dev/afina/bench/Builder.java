package dev.afina.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds a program as each contender does.
 *
 * @param afina the launcher
 * @param budget as {@code afina tune} takes it
 */
record Builder(Path afina, String budget) {
  private static final List<String> COMMON_FLAGS = List.of("-O3", "-march=native");
  private static final List<String> GRAPHITE_FLAGS =
      List.of(
          "-floop-nest-optimize",
          "-floop-parallelize-all",
          "-ftree-parallelize-loops=" + Workbench.THREADS);
  private static final List<String> POLLY_FLAGS =
      List.of(
          "-mllvm",
          "-polly",
          "-mllvm",
          "-polly-parallel",
          "-mllvm",
          "-polly-vectorizer=stripmine",
          "-lgomp");
  private static final String OUT = "afina-out";
  private static final int NOTHING_GAINED = 1;

  /** Afina keeps to its budget, so this only ends one that hangs. */
  static final Duration TUNING_LIMIT = Duration.ofHours(6);

  /** Makes {@link Contender#executable} from the copy of the program on {@code workbench}. */
  void build(Contender contender, Program program, Workbench workbench)
      throws IOException, InterruptedException, Failure {
    String source = program.fileName();
    List<String> command =
        switch (contender) {
          case GCC -> compile(program.gnuCompiler(), source, List.of());
          case GRAPHITE -> compile(program.gnuCompiler(), source, GRAPHITE_FLAGS);
          case POLLY -> compile(program.llvmCompiler(), source, POLLY_FLAGS);
          case AFINA ->
              tune(program, workbench)
                  ? compile(program.gnuCompiler(), OUT + "/src/" + source, tunedFlags(program))
                  : compile(program.gnuCompiler(), source, List.of());
        };
    command.addAll(List.of("-o", contender.executable()));
    workbench.run("build-" + contender.title(), command).orThrow();
  }

  /** Whether Afina left a faster copy. */
  private boolean tune(Program program, Workbench workbench)
      throws IOException, InterruptedException, Failure {
    List<String> command =
        List.of(
            afina.toString(),
            "tune",
            program.fileName(),
            "--out",
            OUT,
            "--budget",
            budget,
            "--threads",
            Integer.toString(Workbench.THREADS));
    Workbench.Run run = workbench.run("tune", command, TUNING_LIMIT);
    if (run.status() == NOTHING_GAINED) {
      return false;
    }
    run.orThrow();
    return true;
  }

  private static List<String> tunedFlags(Program program) {
    return program.isFortran()
        ? List.of("-fopenmp", "-fmax-stack-var-size=65536")
        : List.of("-fopenmp");
  }

  private static List<String> compile(String compiler, String source, List<String> flags) {
    List<String> command = new ArrayList<>(List.of(compiler, source, "-lm"));
    command.addAll(COMMON_FLAGS);
    command.addAll(flags);
    return command;
  }
}

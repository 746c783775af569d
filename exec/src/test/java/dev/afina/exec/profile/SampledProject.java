package dev.afina.exec.profile;

import dev.afina.exec.Budget;
import dev.afina.exec.Notes;
import dev.afina.exec.process.Command;
import dev.afina.exec.process.Completion;
import dev.afina.exec.process.Shell;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.runner.CommandProgram;
import dev.afina.exec.runner.LocalRunner;
import dev.afina.exec.sandbox.Confinement;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Trial;
import dev.afina.exec.workload.Run;
import dev.afina.exec.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A folder in which a test builds programs, and samples them in a sandbox. */
record SampledProject(Supervisor supervisor, Path root, Map<String, String> settings, Notes notes) {
  /** Its time goes in like parts to line 6 by way of 13, to libm in 14 and to memcpy in 15. */
  static final String MIXED =
      """
      #include <math.h>
      #include <string.h>
      #include <time.h>
      static volatile double x = 1; static char a[1 << 16], b[1 << 16]; volatile int size = 1 << 16;
      static inline __attribute__((always_inline)) void inlined(void) {
        for (int i = 0; i < 50000; i++) x = 1 / (x + 1);
      }
      static __attribute__((noinline)) void helper(int n) {
        for (int i = 0; i < n; i++) x = sin(x + 1);
      }
      #define FOR_A_WHILE for (clock_t end = clock() + CLOCKS_PER_SEC / 10; clock() < end;)
      void work(void) {
        FOR_A_WHILE inlined();
        FOR_A_WHILE helper(20000);
        FOR_A_WHILE for (int i = 0; i < 200; i++) { memcpy(a, b, size); b[i] = a[size - 1]; }
      }
      """;

  static final String MAIN = "void work(void); int main(void) { work(); return 0; }\n";

  Path write(String name, String text) throws IOException {
    return Files.writeString(root.resolve(name), text);
  }

  void build(String line) throws IOException {
    Completion built = supervisor.runTool(Shell.running(line), root, Map.of(), 120);
    if (!built.ending().succeeded()) {
      throw new AssertionError(line + ": " + built.errors());
    }
  }

  Outcome sample(double limitSeconds, String... lines) throws IOException {
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.putAll(settings);
    BuildContext context =
        new BuildContext(
            supervisor,
            Confinement.best(supervisor, environment),
            Budget.startingNow(Optional.empty()),
            notes,
            environment,
            Files.createDirectories(root.resolve("afina-out")));
    List<Run> runs =
        Stream.of(lines).map(it -> new Run(it, ".", Map.of(), List.of(), List.of(), 0)).toList();
    Workload workload = new Workload(root, runs, Optional.empty(), false);
    return new LocalRunner(context, new CommandProgram(context, workload), Command.NO_INPUT)
        .run(new Trial(Configuration.ORIGINAL, limitSeconds, true, true));
  }

  Profile profile(String... lines) throws IOException {
    Outcome outcome = sample(120, lines);
    if (!outcome.ending().succeeded() || !outcome.errors().isEmpty() || !notes.lines().isEmpty()) {
      throw new AssertionError(outcome.ending() + outcome.errors() + notes.lines());
    }
    return outcome.profile();
  }

  /** Prints, for each level of the sandbox, whether it sees the program's lines and the kernel. */
  static void main(String[] arguments) throws IOException {
    Path here = Path.of("").toAbsolutePath();
    Path root = Files.createDirectory(here.resolve("project"));
    try (Supervisor supervisor = new Supervisor(here)) {
      List<String> verdicts = new ArrayList<>();
      for (String level : List.of("overlay", "bind", "landlock")) {
        Map<String, String> settings =
            Map.of("AFINA_SANDBOX", level, "AFINA_SAMPLER", arguments[0]);
        SampledProject project = new SampledProject(supervisor, root, settings, new Notes());
        Path source = project.write("work.c", MIXED + MAIN);
        Profile profile =
            project.profile(
                "gcc -O1 -g1 work.c -o work -lm",
                "./work",
                "dd if=/dev/zero of=/dev/null bs=1M count=3000 status=none");
        boolean good =
            profile.shareOf(source, 14, 14) > 0.02 && profile.shareOf(Category.KERNEL) > 0.02;
        verdicts.add(level + " " + (good ? "good" : profile));
      }
      IO.println(String.join(", ", verdicts));
    }
  }
}

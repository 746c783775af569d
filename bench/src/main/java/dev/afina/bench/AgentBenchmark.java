package dev.afina.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code bench/run agent}. */
@Command(
    name = "agent",
    description = "Measures what the agent's probes add to each Java program's time.",
    showDefaultValues = true)
final class AgentBenchmark implements Callable<Integer> {
  /** Each runs without the nano-pattern filter, and with it. */
  enum Probe {
    COUNTING("mode=counter"),
    TIMING("mode=training"),
    SAMPLING("mode=training;sampling=true");

    private final String settings;

    Probe(String settings) {
      this.settings = settings;
    }
  }

  @Parameters(paramLabel = "NAME", description = "Programs in bench/jvm. Without any, all of them.")
  private List<String> names = List.of();

  @Option(names = "--runs", paramLabel = "N", description = "Timed runs with each probe.")
  private int runs = 5;

  @Option(names = "--probes", paramLabel = "PROBE", split = ",", description = "Those to measure.")
  private List<Probe> probes = List.of(Probe.values());

  @Option(names = "--scale", paramLabel = "N", description = "Multiplies each program's work.")
  private int scale = 1;

  @Override
  public Integer call() throws IOException, InterruptedException {

    List<JavaProgram> programs = JavaProgram.named(names);
    RunDirectory scratch = RunDirectory.create(runs);
    String agent = scratch.agentJar();
    List<String> head = new ArrayList<>(List.of("Program", "Without"));
    List<String> options = new ArrayList<>();
    for (Probe probe : probes) {
      for (boolean filter : List.of(false, true)) {
        head.add(probe.name().toLowerCase(Locale.ROOT) + (filter ? ", filtered" : ""));
        options.add("-javaagent:%s=%s;filter=%b".formatted(agent, probe.settings, filter));
      }
    }
    SpeedupTable table =
        new SpeedupTable(head, speedup -> Table.figure(100 / speedup - 100, 0, "%"));
    for (JavaProgram program : programs) {
      table.add(
          program.name(),
          JavaProgram.race(
              JavaProgram.scaled(program.training(), scale),
              options,
              runs,
              program.directoryIn(scratch)));
    }
    table.finish();
    return ExitCode.OK;
  }
}

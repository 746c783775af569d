package dev.afina.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code bench/run service}. */
@Command(
    name = "service",
    description = "Tunes an HTTP service on H2, and times its start and a long load.",
    showDefaultValues = true)
final class ServiceBenchmark implements Callable<Integer> {
  private static final List<String> SERVER =
      List.of(
          "-cp",
          "target/workloads.jar:target/lib/h2.jar",
          "dev.afina.workloads.Storefront",
          "18080");
  private static final String GET = "curl -sf --noproxy '*' http://127.0.0.1:18080/customer/";
  private static final String READY = GET + "0";
  private static final String LOAD = GET + "'[1-5000]' | cksum";
  private static final int STARTS = 9;

  @Parameters(paramLabel = "GOAL", description = "Those to tune for.")
  private List<String> goals = List.of("throughput", "startup");

  @Option(names = "--runs", paramLabel = "N", description = "Timed long runs of each contender.")
  private int runs = 1;

  @Option(
      names = "--loads",
      paramLabel = "N",
      description = "Loads of 5,000 requests in a long run.")
  private int loads = 70;

  @Option(names = "--budget", paramLabel = "TIME", description = "Afina's time for each goal.")
  private String budget = "5m";

  @Override
  public Integer call() throws IOException, InterruptedException {
    RunDirectory scratch = RunDirectory.create(runs);
    List<List<String>> tuned = new ArrayList<>();
    for (String goal : goals) {
      RunDirectory project = new JavaProgram(goal, SERVER, SERVER).directoryIn(scratch);
      Files.writeString(
          project.folder().resolve("afina.toml"),
          """
          [[run]]
          command = "%s"
          ready = "%s"
          load = "%s"
          goal = "%s"
          warmup = 3
          """
              .formatted(
                  String.join(" ", JavaProgram.command(List.of(), SERVER)), READY, LOAD, goal));
      Path args = project.folder().resolve(Tuner.OUT).resolve("jvm.args");
      boolean gains = Tuner.gains(List.of("--budget", budget), project);
      tuned.add(gains ? List.of("@" + args) : List.of());
    }
    CommandRace race =
        new CommandRace(new JavaProgram("race", SERVER, SERVER).directoryIn(scratch));
    List<String> head = new ArrayList<>(List.of("From the start to", "Default JVM"));
    goals.forEach(goal -> head.add("Tuned for " + goal));
    SpeedupTable table = SpeedupTable.ofSpeedups(head.toArray(String[]::new));
    table.add(
        "The first answer",
        race.run(
            serving(List.of(), 0),
            tuned.stream().map(options -> serving(options, 0)).toList(),
            STARTS));
    table.add(
        "The end of a long load",
        race.runWarm(
            serving(List.of(), loads),
            tuned.stream().map(options -> serving(options, loads)).toList(),
            runs));
    return ExitCode.OK;
  }

  private static List<String> serving(List<String> options, int rounds) {
    List<String> words =
        new ArrayList<>(List.of("scripts/serve", READY, LOAD, Integer.toString(rounds)));
    words.addAll(JavaProgram.command(options, SERVER));
    return words;
  }
}

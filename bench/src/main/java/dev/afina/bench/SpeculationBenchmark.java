package dev.afina.bench;

import static dev.afina.bench.RunDirectory.AFINA;
import static dev.afina.bench.RunDirectory.ROOT;
import static dev.afina.bench.RunDirectory.concat;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code bench/run speculate}. */
@Command(
    name = "speculate",
    description = "Times plain Java kernels under speculation, as whole processes.",
    showDefaultValues = true)
final class SpeculationBenchmark implements Callable<Integer> {
  private static final List<String> KERNELS =
      List.of(
          "Product",
          "Walks",
          "Covariance",
          "Doolittle",
          "ShortestPaths",
          "Heat",
          "Blur",
          "Bodies",
          "SparseProduct",
          "BandScatter");

  @Parameters(
      paramLabel = "NAME",
      description =
          "Classes in the package kernels, or programs in bench/jvm. Without any, the ten kernels.")
  private List<String> names = KERNELS;

  @Option(names = "--runs", paramLabel = "N", description = "Timed runs of each kind.")
  private int runs = 3;

  @Override
  public Integer call() throws IOException, InterruptedException {

    RunDirectory scratch = RunDirectory.create(runs);
    String agent = "-javaagent:" + scratch.agentJar() + "=mode=speculate";
    SpeedupTable table =
        SpeedupTable.ofSpeedups(
            "Program", "Stock", "`afina speculate`", "Agent", "Agent, `once`", "Agent, remembered");
    for (String name : names) {
      RunDirectory directory = scratch;
      List<String> words =
          List.of(
              "-cp",
              ROOT.resolve("bench/target/classes").toString(),
              "dev.afina.bench.kernels." + name);
      if (Character.isLowerCase(name.charAt(0))) {
        JavaProgram program = JavaProgram.named(List.of(name)).getFirst();
        directory = program.directoryIn(scratch);
        words = program.unseen();
      }
      List<String> remembering = JavaProgram.command(List.of(agent), words);
      directory.run("first", remembering).orThrow();
      List<String> plain = JavaProgram.command(List.of(), words);
      List<List<String>> rivals =
          List.of(
              concat(List.of(AFINA, "speculate", "--forget", "--"), plain),
              JavaProgram.command(List.of(agent + ";remember=false"), words),
              JavaProgram.command(List.of(agent + ";remember=false;scheduling=once"), words),
              remembering);
      table.add(name, new CommandRace(directory).run(plain, rivals, runs));
    }
    table.finish();
    return ExitCode.OK;
  }
}

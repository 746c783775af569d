package dev.afina.exec.trial;

import dev.afina.exec.process.Ending;
import dev.afina.exec.process.Usage;
import dev.afina.exec.profile.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * What came of a {@link Trial}.
 *
 * @param endings one for each run, up to the first that did not exit by itself or that decided the
 *     trial
 * @param runSeconds the wall time of each of those runs
 * @param errors the standard error of the last run that did not succeed, or else of the last
 * @param outputs what each run printed, and then each file that it wrote or deleted, if the trial
 *     keeps them
 * @param logs the files with the whole standard error of each run, if it keeps them
 * @param records for each of those runs, the files that instruments left
 * @param services for each of those runs that is a server, and has served its load
 */
public record Outcome(
    List<Ending> endings,
    List<Double> runSeconds,
    Usage usage,
    String errors,
    List<Output> outputs,
    List<String> logs,
    List<List<String>> records,
    Profile profile,
    List<ServiceTimes> services) {
  public Outcome {
    services = List.copyOf(services);
    endings = List.copyOf(endings);
    outputs = List.copyOf(outputs);
    logs = List.copyOf(logs);
    runSeconds = List.copyOf(runSeconds);
    records = records.stream().map(List::copyOf).toList();
  }

  /** Of one run that printed and left nothing. */
  public static Outcome silent(Ending ending, double seconds) {
    return new Outcome(
        List.of(ending),
        List.of(seconds),
        Usage.NONE,
        "",
        List.of(),
        List.of(),
        List.of(List.of()),
        Profile.NONE,
        List.of());
  }

  /** The wall time of all runs together. */
  public double seconds() {
    return runSeconds.stream().mapToDouble(Double::doubleValue).sum();
  }

  /** For each run the figure that is to fall: its wall time, or a server's goal. */
  public List<Double> scores() {
    return services.size() == runSeconds.size()
        ? services.stream().map(ServiceTimes::goal).toList()
        : runSeconds;
  }

  public double score() {
    return scores().stream().mapToDouble(Double::doubleValue).sum();
  }

  /** That of its servers under their loads; 0 if it has none. */
  public double loadScore() {
    return services.stream().mapToDouble(ServiceTimes::load).sum();
  }

  /** The last ending that is not a success, or else a success. */
  public Ending ending() {
    return endings.reversed().stream()
        .filter(ending -> !ending.succeeded())
        .findFirst()
        .orElse(Ending.SUCCESS);
  }

  /** Deletes the files with what the runs printed and wrote. */
  public void discardOutputs() throws IOException {
    for (Output output : outputs) {
      Files.deleteIfExists(Path.of(output.file()));
    }
    for (String file :
        Stream.concat(logs.stream(), records.stream().flatMap(List::stream)).toList()) {
      Files.deleteIfExists(Path.of(file));
    }
  }

  /** A copy whose outputs also ignore the lines that match one of the {@code patterns}. */
  public Outcome ignoring(List<String> patterns) {
    List<Output> filtered =
        outputs.stream()
            .map(output ->
                new Output(
                    output.run(),
                    output.name(),
                    output.file(),
                    Stream.concat(output.ignored().stream(), patterns.stream()).toList()))
            .toList();
    return new Outcome(
        endings, runSeconds, usage, errors, filtered, logs, records, profile, services);
  }

  public Outcome with(Profile sampled) {
    return new Outcome(
        endings, runSeconds, usage, errors, outputs, logs, records, sampled, services);
  }

  public boolean ranOutOfTime() {
    return ending().equals(Ending.OUT_OF_TIME);
  }
}

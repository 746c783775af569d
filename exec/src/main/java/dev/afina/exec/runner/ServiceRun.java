package dev.afina.exec.runner;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.afina.exec.Resource;
import dev.afina.exec.process.Command;
import dev.afina.exec.trial.ServiceTimes;
import dev.afina.exec.workload.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Runs a server and its load as one command, so that they share a sandbox and its network.
 *
 * @param folder one that the command can write to
 */
record ServiceRun(Service service, Path folder) {
  private static final Resource SCRIPT = new Resource(ServiceRun.class, "service.sh");
  private static final double NANOS_PER_SECOND = 1e9;
  private static final Pattern FIGURE =
      Pattern.compile("\\s*(\\d+(?:\\.\\d*)?)\\s*(ns|us|ms|s)?\\s*");
  private static final Map<String, Double> UNITS =
      Map.of("ns", 1e-9, "us", 1e-6, "ms", 1e-3, "s", 1.0);

  /**
   * Only the server gets the environment of the candidate.
   *
   * @param usersEnvironment that of the other commands
   * @param inside gives a line the paths of the sandbox
   */
  Command around(
      Command server, Map<String, String> usersEnvironment, UnaryOperator<String> inside) {
    List<String> words =
        new ArrayList<>(
            List.of(
                "bash",
                "-c",
                SCRIPT.text(),
                "service",
                times().toString(),
                inside.apply(service.ready()),
                inside.apply(service.load()),
                Integer.toString(service.warmUps()),
                "env"));
    server.environment().forEach((name, value) -> words.add(name + "=" + value));
    words.addAll(server.words());
    return server.with(words, server.directory(), usersEnvironment);
  }

  /** Empty if the server has failed, or the load has not {@code printed} its figure. */
  Optional<ServiceTimes> take(Path printed) throws IOException {
    if (!Files.exists(times())) {
      return Optional.empty();
    }
    String[] nanos = Files.readString(times()).strip().split(" ", -1);
    Files.delete(times());
    double startUp = Long.parseLong(nanos[0]) / NANOS_PER_SECOND;
    Optional<Double> load =
        service.figure().isEmpty()
            ? Optional.of(Long.parseLong(nanos[1]) / NANOS_PER_SECOND)
            : figureIn(printed);
    return load.map(seconds ->
        new ServiceTimes(service.goal() == Service.Goal.STARTUP ? startUp : seconds, seconds));
  }

  /**
   * The last one. A rate becomes the time of one request. A latency without a unit is in
   * milliseconds.
   */
  private Optional<Double> figureIn(Path printed) throws IOException {
    Pattern pattern = Pattern.compile(service.figure());
    try (Stream<String> lines = Files.lines(printed, ISO_8859_1)) {
      return lines
          .map(pattern::matcher)
          .filter(Matcher::find)
          .map(found -> FIGURE.matcher(String.valueOf(found.group(1))))
          .filter(Matcher::matches)
          .reduce((_, last) -> last)
          .map(found ->
              service.goal() == Service.Goal.P99
                  ? Double.parseDouble(found.group(1))
                      * UNITS.getOrDefault(String.valueOf(found.group(2)), 1e-3)
                  : 1 / Double.parseDouble(found.group(1)))
          .filter(seconds -> seconds > 0 && Double.isFinite(seconds));
    }
  }

  private Path times() {
    return folder.resolve("service-times");
  }
}

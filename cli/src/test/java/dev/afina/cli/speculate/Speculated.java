package dev.afina.cli.speculate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.afina.cli.Finished;
import dev.afina.cli.Shell;
import dev.afina.cli.jit.Jdk;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A run under the agent, its report, and the same run without it. */
record Speculated(Finished run, JsonNode report, Finished plain) {
  static String agent(Shell shell, String options) {
    return "-javaagent:"
        + shell.afinaInProcess("jit", "agent").out().strip()
        + "=mode=speculate;threads=3;path=.;"
        + options;
  }

  static Speculated of(Shell shell, Jdk jdk, String options, List<String> arguments)
      throws Exception {
    List<String> words = new ArrayList<>(arguments);
    words.addFirst("-XX:-OmitStackTraceInFastThrow");
    Finished plain = jdk.run(shell, words.toArray(String[]::new));
    words.addFirst(agent(shell, options));
    Finished run = jdk.run(shell, words.toArray(String[]::new));
    return new Speculated(run, new ObjectMapper().readTree(shell.read("speculation.json")), plain);
  }

  /** Runs app.jar with and without the agent, and requires it to be {@link #faultless}. */
  static Speculated likeThePlainRun(Shell shell, Jdk jdk, String options, String... flags)
      throws Exception {
    List<String> words = new ArrayList<>(List.of(flags));
    words.addAll(List.of("-jar", "app.jar"));
    return of(shell, jdk, options, words).faultless();
  }

  /** A version that was dropped is a fault too, though the results are right. */
  Speculated faultless() {
    assertThat(dropped()).as("the methods with a wrong version").isEmpty();
    assertThat(run.out().lines()).containsExactlyElementsOf(plain.out().lines().toList());
    assertThat(run).isEqualTo(plain);
    return this;
  }

  private Stream<JsonNode> nests(String method) {
    return report
        .get("nests")
        .valueStream()
        .filter(nest -> nest.get("method").asText().matches("Main\\." + method));
  }

  /** The methods in which versions were dropped. */
  List<String> dropped() {
    return report
        .get("nests")
        .valueStream()
        .filter(nest -> nest.get("versions").valueStream().anyMatch(it -> it.hasNonNull("dropped")))
        .map(nest -> nest.get("method").asText())
        .distinct()
        .toList();
  }

  /** Of any class. */
  long nestsThatRan() {
    return report
        .get("nests")
        .valueStream()
        .filter(nest ->
            nest.get("versions")
                .valueStream()
                .skip(1)
                .anyMatch(it -> it.get("chunks").asLong() > 0))
        .count();
  }

  /** Without the original. */
  List<JsonNode> versions(String method) {
    return nests(method).flatMap(nest -> nest.get("versions").valueStream().skip(1)).toList();
  }

  long chunks(String method) {
    return versions(method).stream().mapToLong(version -> version.get("chunks").asLong()).sum();
  }

  long misses(String method, String kind) {
    return versions(method).stream()
        .mapToLong(version -> version.get("misses").path(kind).asLong())
        .sum();
  }

  List<String> reasons(String method) {
    return nests(method).map(nest -> nest.get("leftAlone").asText()).toList();
  }
}

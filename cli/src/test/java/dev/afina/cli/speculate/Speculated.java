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

/** A run under the agent, and its report. */
record Speculated(Finished run, JsonNode report) {
  static String agent(Shell shell, String options) {
    return "-javaagent:"
        + shell.afinaInProcess("jit", "agent").out().strip()
        + "=mode=speculate;threads=3;path=.;"
        + options;
  }

  /** Runs app.jar with and without the agent, and requires the same of both. */
  static Speculated likeThePlainRun(Shell shell, Jdk jdk, String options, String... flags)
      throws Exception {
    List<String> words = new ArrayList<>(List.of(flags));
    words.addAll(List.of("-XX:-OmitStackTraceInFastThrow", "-jar", "app.jar"));
    Finished plain = jdk.run(shell, words.toArray(String[]::new));
    words.addFirst(agent(shell, options));
    Finished run = jdk.run(shell, words.toArray(String[]::new));
    assertThat(run.out().lines()).containsExactlyElementsOf(plain.out().lines().toList());
    assertThat(run).isEqualTo(plain);
    return new Speculated(run, new ObjectMapper().readTree(shell.read("speculation.json")));
  }

  private Stream<JsonNode> nests(String method) {
    return report
        .get("nests")
        .valueStream()
        .filter(nest -> nest.get("method").asText().matches("Main\\." + method));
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

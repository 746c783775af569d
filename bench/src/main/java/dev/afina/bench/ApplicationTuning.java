package dev.afina.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;

/**
 * How the tuning of an application went, as its result.json tells.
 *
 * @param gains each optimization that won, with its own speed-up
 * @param changes what the winner changes, in Afina's words
 */
record ApplicationTuning(double seconds, List<String> gains, List<String> changes) {
  static ApplicationTuning parse(String json) throws IOException {
    JsonNode result = new ObjectMapper().readTree(json);
    double seconds = result.path("seconds").asDouble();
    if (!won(result)) {
      return new ApplicationTuning(seconds, List.of(), List.of());
    }
    return new ApplicationTuning(
        seconds,
        result
            .path("stages")
            .valueStream()
            .filter(ApplicationTuning::won)
            .map(ApplicationTuning::gain)
            .toList(),
        result.path("changes").valueStream().map(ApplicationTuning::change).toList());
  }

  private static boolean won(JsonNode outcome) {
    return outcome.path("verdict").asText().equals("faster");
  }

  private static String gain(JsonNode stage) {
    double speedup = stage.path("speedup").path("estimate").asDouble();
    return stage.path("name").asText() + " " + Table.figure(speedup, 2, "×");
  }

  private static String change(JsonNode change) {
    String done =
        change.path("done").isArray()
            ? change
                .path("done")
                .valueStream()
                .map(JsonNode::asText)
                .collect(Collectors.joining(", "))
            : change.path("done").asText();
    return change.hasNonNull("line")
        ? "`%s:%s` %s".formatted(change.path("file").asText(), change.path("line").asText(), done)
        : done;
  }
}

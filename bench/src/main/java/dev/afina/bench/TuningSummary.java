package dev.afina.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.OptionalDouble;

/**
 * How {@code afina tune} went, as its result.json tells.
 *
 * @param halfGainSeconds when it had first found the square root of the speed-up that it confirmed
 */
record TuningSummary(boolean faster, OptionalDouble halfGainSeconds) {
  static TuningSummary parse(String json) throws IOException {
    JsonNode result = new ObjectMapper().readTree(json);
    if (!result.path("verdict").asText().equals("faster")) {
      return new TuningSummary(false, OptionalDouble.empty());
    }
    double half = Math.sqrt(result.path("speedup").path("estimate").asDouble());
    return new TuningSummary(
        true,
        result
            .path("progress")
            .valueStream()
            .filter(point -> point.path("speedup").asDouble() >= half)
            .mapToDouble(point -> point.path("seconds").asDouble())
            .min());
  }
}

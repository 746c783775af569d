package dev.afina.cli.report;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.afina.exec.BadInput;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * A part of a stored file. What is missing reads as nothing, since engines store different parts.
 */
public record Json(JsonNode node) {
  private static final int FORMAT = 1;

  /** {@code origin} is what messages call the text. */
  public static Json parse(byte[] text, String origin) throws IOException {
    try {
      Json stored = new Json(new ObjectMapper().readTree(text));
      if (stored.count("format") != FORMAT) {
        throw new BadInput(
            "other-format", origin + " is not in format " + FORMAT + ", which this Afina reads");
      }
      return stored;
    } catch (JacksonException damage) {
      throw new BadInput("damaged-record", origin + " is damaged; delete it", damage);
    }
  }

  public Json at(String field) {
    return new Json(node.path(field));
  }

  public boolean has(String field) {
    return node.hasNonNull(field);
  }

  public String text(String field) {
    return node.path(field).asText("");
  }

  public double number(String field) {
    return node.path(field).asDouble();
  }

  long count(String field) {
    return node.path(field).asLong();
  }

  boolean flag(String field) {
    return node.path(field).asBoolean();
  }

  List<Json> list(String field) {
    return node.path(field).valueStream().map(Json::new).toList();
  }

  public List<String> texts(String field) {
    return node.path(field).valueStream().map(JsonNode::asText).toList();
  }

  List<Double> numbers(String field) {
    return node.path(field).valueStream().map(JsonNode::asDouble).toList();
  }

  /** The names in the object at {@code field}. */
  List<String> keys(String field) {
    return node.path(field).propertyStream().map(Map.Entry::getKey).toList();
  }

  String factor(String field) {
    return "%.2f×".formatted(number(field));
  }

  String percent(String field) {
    return "%.0f%%".formatted(100 * number(field));
  }

  /** Of a speed-up. */
  String interval() {
    return "%.2f to %.2f".formatted(number("low"), number("high"));
  }
}

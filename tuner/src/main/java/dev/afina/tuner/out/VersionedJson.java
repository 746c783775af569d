package dev.afina.tuner.out;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.afina.exec.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The out folder's records, each of which names its format. */
final class VersionedJson {
  static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES);

  private VersionedJson() {}

  /** The record in {@code file}; {@code remedy} tells the user what to do if it is damaged. */
  static <T> T read(Path file, Class<T> type, int format, String remedy) throws IOException {
    try {
      JsonNode stored = JSON.readTree(Files.readAllBytes(file));
      JsonNode found = stored.required("format");
      if (found.asInt() != format) {
        throw new BadInput(
            "other-format",
            "%s has format %s, and this Afina reads format %d".formatted(file, found, format));
      }
      return JSON.treeToValue(stored, type);
    } catch (JacksonException | IllegalArgumentException damage) {
      throw new BadInput("damaged-record", file + " is damaged; " + remedy, damage);
    }
  }
}

package dev.afina.tuner.change;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.afina.exec.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stored form of a {@link ChangeSet}: one JSON file with all that apply and undo need. */
public final class ChangeFile {
  private static final int FORMAT = 1;

  /** That of changes which create or delete a file. Its contents are then null. */
  private static final int WITH_ABSENT_FILES = 2;

  private static final ObjectMapper JSON = new ObjectMapper();

  private ChangeFile() {}

  /** Encodes {@code changes} with {@code root}, which may be relative to the file's folder. */
  public static byte[] encode(Path root, ChangeSet changes) throws IOException {
    boolean hasAbsent =
        changes.changes().stream()
            .anyMatch(
                change -> List.of(change.before(), change.after()).contains(FileChange.ABSENT));
    ObjectNode stored =
        JSON.createObjectNode()
            .put("format", hasAbsent ? WITH_ABSENT_FILES : FORMAT)
            .put("root", root.toString());
    ArrayNode files = stored.putArray("files");
    for (FileChange change : changes.changes()) {
      files
          .addObject()
          .put("path", changes.nameOf(change).toString())
          .put("before", stored(change.before()))
          .put("after", stored(change.after()));
    }
    return JSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(stored);
  }

  public static ChangeSet read(Path record) throws IOException {
    try {
      JsonNode stored = JSON.readTree(Files.readAllBytes(record));
      JsonNode format = stored.required("format");
      if (format.asInt() != FORMAT && format.asInt() != WITH_ABSENT_FILES) {
        throw new BadInput(
            "other-format",
            "%s has format %s, and this Afina reads up to format %d"
                .formatted(record, format, WITH_ABSENT_FILES));
      }
      Path root = record.toRealPath().resolveSibling(text(stored, "root")).normalize();
      List<FileChange> changes = new ArrayList<>();
      for (JsonNode file : stored.required("files")) {
        Path path = root.resolve(text(file, "path"));
        changes.add(new FileChange(path, contents(file, "before"), contents(file, "after")));
      }
      return new ChangeSet(root, changes);
    } catch (JacksonException | IllegalArgumentException damage) {
      throw new BadInput("damaged-record", record + " is damaged; delete it", damage);
    }
  }

  private static @Nullable String stored(String contents) {
    return contents.equals(FileChange.ABSENT) ? null : contents;
  }

  private static String contents(JsonNode file, String field) {
    return file.path(field).isNull() ? FileChange.ABSENT : text(file, field);
  }

  private static String text(JsonNode object, String field) {
    JsonNode value = object.path(field);
    if (!value.isTextual()) {
      throw new IllegalArgumentException(field + " is not a text");
    }
    return value.textValue();
  }
}

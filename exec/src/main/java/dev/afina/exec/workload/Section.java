package dev.afina.exec.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.DiffUtils;
import dev.afina.exec.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** One table of a TOML file, whose values are read by type. Each fault names its line and key. */
public record Section(Path file, TomlTable table) {
  private static final String FAULT = "bad-project-file";
  private static final long LIMIT_BYTES = 1 << 20;

  /** The top table of {@code file}. */
  public static Section read(Path file) throws IOException {
    if (Files.size(file) > LIMIT_BYTES) {
      throw new BadInput(FAULT, file + " is larger than 1 MB");
    }
    String text = new String(Files.readAllBytes(file), UTF_8).replaceFirst("^\uFEFF", "");
    TomlParseResult parsed = Toml.parse(text);
    if (parsed.hasErrors()) {
      TomlParseError error = parsed.errors().getFirst();
      String place = file + ":" + error.position().line() + ":" + error.position().column();
      throw new BadInput(FAULT, place + ": " + error.getMessage());
    }
    return new Section(file, parsed);
  }

  /** Refuses any key but {@code known}. */
  public void allowOnly(List<String> known) {
    for (String key : table.keySet()) {
      if (!known.contains(key)) {
        String nearest = Collections.min(known, Comparator.comparingInt(name -> edits(key, name)));
        throw fault(key, "is not a key here; the nearest is `" + nearest + "`");
      }
    }
  }

  public Optional<String> text(String key) {
    return value(key, String.class, "a string");
  }

  Optional<String> textOrNumber(String key) {
    return table.get(List.of(key)) instanceof Long number
        ? Optional.of(number.toString())
        : text(key);
  }

  Optional<Section> section(String key) {
    return value(key, TomlTable.class, "written as [" + key + "]")
        .map(inner -> new Section(file, inner));
  }

  public String requiredText(String key, String purpose) {
    return text(key).filter(text -> !text.isBlank()).orElseThrow(() -> missing(key, purpose));
  }

  OptionalInt count(String key) {
    return number(key, 1, Short.MAX_VALUE);
  }

  OptionalInt number(String key, int least, int most) {
    Optional<Long> number = value(key, Long.class, "a whole number");
    if (number.isPresent() && (number.get() < least || number.get() > most)) {
      throw fault(key, "must be from " + least + " to " + most);
    }
    return number.stream().mapToInt(Long::intValue).findFirst();
  }

  boolean flag(String key) {
    return value(key, Boolean.class, "true or false").orElse(false);
  }

  public List<String> texts(String key) {
    return list(key, String.class, "a list of strings");
  }

  public List<Section> sections(String key) {
    return list(key, TomlTable.class, "written as [[" + key + "]]").stream()
        .map(inner -> new Section(file, inner))
        .toList();
  }

  /** A table of strings, in which a whole number stands for its digits. */
  Map<String, String> textTable(String key) {
    Map<String, String> entries = new HashMap<>();
    for (TomlTable inner : value(key, TomlTable.class, "a table").stream().toList()) {
      for (Map.Entry<String, Object> entry : inner.entrySet()) {
        if (!(entry.getValue() instanceof String || entry.getValue() instanceof Long)) {
          throw new Section(file, inner).fault(entry.getKey(), "must be a string");
        }
        entries.put(entry.getKey(), entry.getValue().toString());
      }
    }
    return entries;
  }

  public BadInput missing(String key, String purpose) {
    return fault(key, "is missing or empty: it gives " + purpose);
  }

  public BadInput fault(String key, String complaint) {
    TomlPosition position = table.inputPositionOf(List.of(key));
    String place = position == null ? "" : ":" + position.line() + ":" + position.column();
    return new BadInput(FAULT, file + place + ": `" + key + "` " + complaint);
  }

  private <T> List<T> list(String key, Class<T> type, String expected) {
    return value(key, TomlArray.class, expected).stream()
        .flatMap(array -> array.toList().stream())
        .map(element -> cast(key, element, type, expected))
        .toList();
  }

  private <T> Optional<T> value(String key, Class<T> type, String expected) {
    return Optional.ofNullable(table.get(List.of(key)))
        .map(value -> cast(key, value, type, expected));
  }

  private <T> T cast(String key, Object value, Class<T> type, String expected) {
    if (!type.isInstance(value)) {
      throw fault(key, "must be " + expected);
    }
    return type.cast(value);
  }

  private static int edits(String from, String to) {
    return DiffUtils.diff(from.chars().boxed().toList(), to.chars().boxed().toList())
        .getDeltas()
        .stream()
        .mapToInt(delta -> delta.getSource().size() + delta.getTarget().size())
        .sum();
  }
}

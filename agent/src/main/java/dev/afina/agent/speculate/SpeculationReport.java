package dev.afina.agent.speculate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.agent.chunk.Miss;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** Writes speculation.txt and speculation.json, by hand since a library would delay every exit. */
record SpeculationReport(List<SpeculationSummary.Nest> nests) {

  void writeInto(Path folder) throws IOException {
    Files.createDirectories(folder);
    Files.write(folder.resolve("speculation.txt"), text().getBytes(UTF_8));
    Files.write(folder.resolve("speculation.json"), json().getBytes(UTF_8));
  }

  private String text() {
    StringBuilder text = new StringBuilder();
    for (SpeculationSummary.Nest nest : nests) {
      if (nest.seconds() == 0 && nest.versions().isEmpty()) {
        continue;
      }
      text.append(nest.method())
          .append(nest.line() > 0 ? ", line " + nest.line() : "")
          .append(nest.remembered() ? " (remembered)" : "")
          .append(", ")
          .append(rounded(nest.seconds(), "-"))
          .append(" s");
      text.append(
              nest.versions().isEmpty()
                  ? ": left alone; " + nest.leftAlone()
                  : "\n  arrived s  ns/instance     chunks     checks      ran s")
          .append('\n');
      for (SpeculationSummary.Row row : nest.versions()) {
        text.append(padded(rounded(row.arrival(), "-"), 11))
            .append(padded(rounded(row.cost(), "-"), 13));
        text.append(padded(Long.toString(row.chunks()), 11))
            .append(padded(Integer.toString(row.checks()), 11))
            .append(padded(rounded(row.seconds(), "-"), 11));
        text.append(row.leads() ? "  * " : "    ").append(row.changes()).append('\n');
        if (!row.dropped().isEmpty()) {
          text.append(padded("dropped: ", 45)).append(row.dropped()).append('\n');
        }
        for (Map.Entry<Miss, Long> miss : row.misses().entrySet()) {
          text.append(padded(miss.getValue().toString(), 35))
              .append(" missed: ")
              .append(miss.getKey().description())
              .append('\n');
        }
      }
    }
    return text.isEmpty()
        ? "The program spent no time in a nest of loops over arrays.\n"
        : text.toString();
  }

  private String json() {
    StringJoiner all = new StringJoiner(",\n", "{\"format\": 1, \"nests\": [\n", "\n]}\n");
    for (SpeculationSummary.Nest nest : nests) {
      StringJoiner versions = new StringJoiner(",", "[", "]");
      for (SpeculationSummary.Row row : nest.versions()) {
        versions.add(json(row));
      }
      all.add(
          "  {\"method\": "
              + quoted(nest.method())
              + ", \"line\": "
              + nest.line()
              + ", \"sampledSeconds\": "
              + rounded(nest.seconds(), "null")
              + ", \"remembered\": "
              + nest.remembered()
              + ", \"leftAlone\": "
              + (nest.leftAlone().isEmpty() ? "null" : quoted(nest.leftAlone()))
              + ", \"versions\": "
              + versions
              + "}");
    }
    return all.toString();
  }

  private static String json(SpeculationSummary.Row row) {
    StringJoiner misses = new StringJoiner(", ", "{", "}");
    for (Map.Entry<Miss, Long> miss : row.misses().entrySet()) {
      misses.add(
          quoted(miss.getKey().name().toLowerCase(Locale.ROOT).replace('_', '-'))
              + ": "
              + miss.getValue());
    }
    return "\n    {\"changes\": "
        + quoted(row.changes())
        + ", \"leads\": "
        + row.leads()
        + ", \"arrivalSeconds\": "
        + rounded(row.arrival(), "null")
        + ", \"nanosPerInstance\": "
        + rounded(row.cost(), "null")
        + ", \"chunks\": "
        + row.chunks()
        + ", \"checks\": "
        + row.checks()
        + ", \"dropped\": "
        + (row.dropped().isEmpty() ? "null" : quoted(row.dropped()))
        + ", \"seconds\": "
        + rounded(row.seconds(), "null")
        + ", \"largestCopyBytes\": "
        + row.copiedBytes()
        + ", \"misses\": "
        + misses
        + "}";
  }

  private static String quoted(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int index = 0; index < text.length(); index++) {
      char letter = text.charAt(index);
      quoted.append(
          letter < ' ' || letter == '"' || letter == '\\'
              ? "\\u" + HexFormat.of().toHexDigits(letter)
              : String.valueOf(letter));
    }
    return quoted.append('"').toString();
  }

  private static String rounded(double number, String ifInfinite) {
    return Double.isFinite(number)
        ? Double.toString(Math.round(number * 1000) / 1000.0)
        : ifInfinite;
  }

  private static String padded(String text, int width) {
    return " ".repeat(Math.max(1, width - text.length())) + text;
  }
}

package dev.afina.cli.listing;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.afina.ir.Origin;
import dev.afina.ir.Reason;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A SARIF 2.1.0 log, for code scanning and for editors. */
public final class SarifLog {
  private static final String ROOT = "SRCROOT";

  private final Path directory;
  private final ObjectNode log = JsonNodeFactory.instance.objectNode();
  private final List<String> ruleIds = new ArrayList<>();
  private final ArrayNode rules;
  private final ObjectNode invocation;
  private final ArrayNode results;

  /** Relative file names start from {@code directory}. */
  public SarifLog(Path directory) {
    this.directory = directory;
    ObjectNode run =
        log.put("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
            .put("version", "2.1.0")
            .putArray("runs")
            .addObject();
    rules = run.putObject("tool").putObject("driver").put("name", "afina").putArray("rules");
    run.putObject("originalUriBaseIds").putObject(ROOT).put("uri", directory.toUri().toString());
    invocation = run.putArray("invocations").addObject().put("executionSuccessful", true);
    results = run.put("columnKind", "unicodeCodePoints").putArray("results");
  }

  void warn(String message, List<Path> files) {
    ObjectNode notification =
        invocation.withArrayProperty("toolExecutionNotifications").addObject();
    notification.put("level", "warning").putObject("message").put("text", message);
    files.forEach(file -> locate(notification, file));
  }

  /** {@code rule} describes all results with this one's id. */
  public void addResult(Reason reason, String level, String rule) {
    if (!ruleIds.contains(reason.id())) {
      ruleIds.add(reason.id());
      rules.addObject().put("id", reason.id()).putObject("shortDescription").put("text", rule);
    }
    ObjectNode result =
        results
            .addObject()
            .put("ruleId", reason.id())
            .put("ruleIndex", ruleIds.indexOf(reason.id()))
            .put("level", level);
    result.putObject("message").put("text", reason.message());
    locate(result, Path.of(reason.origin().file()))
        .putObject("region")
        .put("startLine", reason.origin().line())
        .put("startColumn", codePointAt(reason.origin()));
  }

  /** An origin's column counts bytes. */
  private int codePointAt(Origin origin) {
    try (Stream<String> lines =
        Files.lines(directory.resolve(origin.file()), StandardCharsets.ISO_8859_1)) {
      String line = lines.skip(origin.line() - 1L).findFirst().orElse("");
      String before =
          new String(
                  line.substring(0, Math.min(line.length(), origin.column() - 1))
                      .getBytes(StandardCharsets.ISO_8859_1),
                  StandardCharsets.UTF_8)
              .replaceFirst("^\uFEFF", "");
      return 1 + before.codePointCount(0, before.length());
    } catch (IOException gone) {
      return origin.column();
    }
  }

  /** Gives {@code subject} a location in {@code name}, and returns that. */
  private ObjectNode locate(ObjectNode subject, Path name) {
    ObjectNode location =
        subject.withArrayProperty("locations").addObject().putObject("physicalLocation");
    ObjectNode artifact = location.putObject("artifactLocation");
    Path file = directory.resolve(name).normalize();
    artifact.put("uri", directory.toUri().relativize(file.toUri()).toString());
    if (file.startsWith(directory)) {
      artifact.put("uriBaseId", ROOT);
    }
    return location;
  }

  public String text() {
    return NestListing.prettyPrint(log);
  }
}

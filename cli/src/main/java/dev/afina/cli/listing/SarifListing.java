package dev.afina.cli.listing;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.afina.cli.terminal.Terminal;
import dev.afina.ir.Reason;
import dev.afina.loops.survey.FileReport;
import dev.afina.loops.survey.NestReport;
import dev.afina.refactor.Advice;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Prints the advice as a SARIF 2.1.0 log, for code scanning and for editors. */
public final class SarifListing implements NestListing {
  private static final String ROOT = "SRCROOT";

  private final Terminal terminal;
  private final Path directory;
  private final ObjectNode log = JsonNodeFactory.instance.objectNode();
  private final List<String> ruleIds = new ArrayList<>();
  private final SkippedLanguages languages = new SkippedLanguages();
  private final ArrayNode rules;
  private final ObjectNode invocation;
  private final ArrayNode results;

  /** Relative file names start from {@code directory}. */
  public SarifListing(Terminal terminal, Path directory) {
    this.terminal = terminal;
    this.directory = directory;
    ObjectNode run =
        log.put("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
            .put("version", "2.1.0")
            .putArray("runs")
            .addObject();
    rules = run.putObject("tool").putObject("driver").put("name", "afina").putArray("rules");
    run.putObject("originalUriBaseIds").putObject(ROOT).put("uri", directory.toUri().toString());
    invocation = run.putArray("invocations").addObject().put("executionSuccessful", true);
    results = run.putArray("results");
  }

  @Override
  public void add(FileReport file) {
    switch (file) {
      case FileReport.Read(List<NestReport> nests) ->
          nests.stream().flatMap(nest -> nest.advice().stream()).forEach(this::addResult);
      case FileReport.Skipped skipped -> warn(skipped.message(), List.of(skipped.name()));
      case FileReport.Unsupported unsupported -> languages.add(unsupported);
    }
  }

  private void warn(String message, List<Path> files) {
    ObjectNode notification =
        invocation.withArrayProperty("toolExecutionNotifications").addObject();
    notification.put("level", "warning").putObject("message").put("text", message);
    files.forEach(file -> locate(notification, file));
  }

  private void addResult(Advice advice) {
    Reason reason = advice.reason();
    if (!ruleIds.contains(reason.id())) {
      ruleIds.add(reason.id());
      rules
          .addObject()
          .put("id", reason.id())
          .putObject("shortDescription")
          .put("text", "A loop that `afina refactor " + advice.remedy().name() + "` would improve");
    }
    ObjectNode result =
        results
            .addObject()
            .put("ruleId", reason.id())
            .put("ruleIndex", ruleIds.indexOf(reason.id()))
            .put("level", "note");
    result
        .putObject("message")
        .put("text", reason.message() + ". Run: " + NestListing.commandFor(advice));
    locate(result, Path.of(reason.origin().file()))
        .putObject("region")
        .put("startLine", reason.origin().line())
        .put("startColumn", reason.origin().column());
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

  @Override
  public void finish() {
    languages.forEach(this::warn);
    terminal.result(NestListing.prettyPrint(log));
  }
}

package dev.afina.cli.listing;

import dev.afina.cli.terminal.Terminal;
import dev.afina.ir.Reason;
import dev.afina.loops.survey.FileReport;
import dev.afina.loops.survey.NestReport;
import dev.afina.refactor.Advice;
import java.nio.file.Path;
import java.util.List;

/** Prints the advice as a {@link SarifLog}. */
public final class SarifListing implements NestListing {
  private final Terminal terminal;
  private final SarifLog log;
  private final SkippedLanguages languages = new SkippedLanguages();

  /** Relative file names start from {@code directory}. */
  public SarifListing(Terminal terminal, Path directory) {
    this.terminal = terminal;
    log = new SarifLog(directory);
  }

  @Override
  public void add(FileReport file) {
    switch (file) {
      case FileReport.Read(List<NestReport> nests) ->
          nests.stream().flatMap(nest -> nest.advice().stream()).forEach(this::addResult);
      case FileReport.Skipped skipped -> log.warn(skipped.message(), List.of(skipped.name()));
      case FileReport.Unsupported unsupported -> languages.add(unsupported);
    }
  }

  private void addResult(Advice advice) {
    Reason reason = advice.reason();
    log.addResult(
        new Reason(
            reason.origin(),
            reason.id(),
            reason.message() + ". Run: " + NestListing.commandFor(advice)),
        "note",
        "A loop that `afina refactor " + advice.remedy().name() + "` would improve");
  }

  @Override
  public void finish() {
    languages.forEach(log::warn);
    terminal.result(log.text());
  }
}

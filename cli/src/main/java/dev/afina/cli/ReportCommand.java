package dev.afina.cli;

import dev.afina.cli.report.Report;
import dev.afina.tuner.out.OutFolder;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "report",
    description = {
      "Write report.html for what an out folder holds, and print its path.",
      "`afina tune` writes it too. After `afina speculate`, it shows each nest's versions."
    },
    footerHeading = "%nExample:%n",
    footer = "  xdg-open \"$(afina report --out results)\"")
final class ReportCommand implements Action {
  @Mixin private OutOption out = new OutOption();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    try (OutFolder folder = OutFolder.lock(out.require(invocation), List.of(OutFolder.REPORT))) {
      folder.markIfStale();
      Report report = new Report(folder);
      report.write();
      OutOption.showWarnings(folder, invocation);
      invocation.terminal().result(invocation.shown(report.file()).toString());
    }
    return ExitStatus.DONE;
  }
}

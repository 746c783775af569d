package dev.afina.cli;

import dev.afina.cli.report.Report;
import java.io.IOException;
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
    Report report = new Report(out.require(invocation).folder());
    report.write();
    invocation.terminal().result(invocation.shown(report.file()).toString());
    return ExitStatus.DONE;
  }
}

package dev.afina.cli;

import dev.afina.cli.doctor.Examination;
import dev.afina.cli.doctor.Finding;
import dev.afina.cli.doctor.Need;
import dev.afina.exec.BadInput;
import dev.afina.exec.process.Supervisor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "doctor",
    description = "Check the tools that Afina uses, and say how to get any that is missing.",
    footerHeading = "%nExample:%n",
    footer = "  CC=clang afina doctor")
final class DoctorCommand implements Action {
  private static final String ROW = "%-8s %-17s %s";

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    List<String> lacking = new ArrayList<>();
    try (Supervisor supervisor = new Supervisor(Path.of(System.getProperty("java.io.tmpdir")))) {
      Examination examination =
          new Examination(supervisor, invocation.directory(), invocation.environment());
      for (Need need : Need.values()) {
        Finding finding = examination.examine(need);
        invocation.terminal().result(row(need, finding));
        if (need.isEssential() && finding instanceof Finding.Missing) {
          lacking.add(need.title());
        }
      }
    }
    if (!lacking.isEmpty()) {
      throw new BadInput(
          "missing-tool", "Afina cannot work without: " + String.join(", ", lacking));
    }
    return ExitStatus.DONE;
  }

  private static String row(Need need, Finding finding) {
    return switch (finding) {
      case Finding.Found found -> ROW.formatted("ok", need.title(), found.description());
      case Finding.Missing missing ->
          ROW.formatted("missing", need.title(), missing.symptom() + "; " + need.remedy());
    };
  }
}

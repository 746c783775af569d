package dev.afina.cli;

import dev.afina.cli.doctor.Finding;
import dev.afina.cli.doctor.Requirement;
import dev.afina.cli.doctor.RequirementChecker;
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
      RequirementChecker checker =
          new RequirementChecker(supervisor, invocation.directory(), invocation.environment());
      for (Requirement requirement : Requirement.values()) {
        Finding finding = checker.check(requirement);
        invocation.terminal().result(row(requirement, finding));
        if (requirement.isEssential() && finding instanceof Finding.Missing) {
          lacking.add(requirement.title());
        }
      }
    }
    if (!lacking.isEmpty()) {
      throw new BadInput(
          "missing-tool", "Afina cannot work without: " + String.join(", ", lacking));
    }
    return ExitStatus.DONE;
  }

  private static String row(Requirement requirement, Finding finding) {
    return switch (finding) {
      case Finding.Found found -> ROW.formatted("ok", requirement.title(), found.description());
      case Finding.Missing missing ->
          ROW.formatted(
              "missing", requirement.title(), missing.symptom() + "; " + requirement.remedy());
    };
  }
}

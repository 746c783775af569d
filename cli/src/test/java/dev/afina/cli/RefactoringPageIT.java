package dev.afina.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds each before and after in docs/refactoring.md to what the command really writes. */
final class RefactoringPageIT {
  private static final Pattern EXAMPLE =
      Pattern.compile(
          "(?s)```(c|fortran)\n\\S+ afina refactor ([^\n]+)\n(.*?)\n\\S+ becomes\n(.*?)```");

  private static final String C_FILE =
      """
      #include <stdio.h>
      double a[99][99], b[99][99], x[99], y[99];
      void smooth(double *row, int length) { for (int k = 1; k < length; k++) row[k] += row[k - 1]; }
      void example(int n, int m, double s) {
      %s}
      """;

  private static final String FORTRAN_FILE =
      """
      subroutine example(n, m, a, b, x, y)
        integer :: n, m, i, j
        real :: a(99, 99), b(99, 99), x(99), y(99), work(99), s
        s = x(1)
      %send subroutine
      """;

  record Example(boolean inC, List<String> arguments, String before, String after) {
    @Override
    public String toString() {
      return String.join(" ", arguments);
    }
  }

  static List<Example> examples() throws IOException {
    return EXAMPLE
        .matcher(Files.readString(Shell.CHECKOUT.resolve("docs/refactoring.md")))
        .results()
        .map(found ->
            new Example(
                found.group(1).equals("c"),
                List.of(found.group(2).split(" ")),
                found.group(3),
                found.group(4)))
        .toList();
  }

  @Test
  void everyRefactoringHasAnExample() throws IOException {
    List<String> shown =
        examples().stream().map(example -> example.arguments().getFirst()).toList();

    assertThat(RefactoringName.values()).allMatch(name -> shown.contains(name.toString()));
  }

  @ParameterizedTest
  @MethodSource("examples")
  void theCommandWritesWhatThePageShows(Example example, @TempDir Path temporary)
      throws IOException {
    Shell shell = Shell.under(temporary);
    String name = example.inC() ? "example.c" : "example.f90";
    String template = example.inC() ? C_FILE : FORTRAN_FILE;
    shell.write(name, template.replace("%s", example.before().indent(2)));
    List<String> command = new ArrayList<>(List.of("refactor"));
    command.addAll(example.arguments());
    command.addAll(List.of(name + ":" + template.lines().count(), "-o", "-"));

    Finished finished = shell.afinaInProcess(command.toArray(String[]::new));

    assertThat(finished.out()).as(finished.err()).contains(example.after().indent(2));
  }
}

package dev.afina.cli.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.cli.Shell;
import dev.afina.refactor.Interchange;
import dev.afina.refactor.Parallelize;
import dev.afina.refactor.Refactoring;
import dev.afina.refactor.UnrollAndJam;
import dev.afina.refactor.UnrollFully;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeAction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The actions that an editor with no optional capability gets, all from one server. */
final class CodeActionsIT {
  private static final Refactoring INTERCHANGE = new Interchange(List.of());

  @TempDir static Path temporary;
  private static Shell shell;
  private static Client client;

  @BeforeAll
  static void startServer() throws IOException {
    shell = Shell.under(temporary).in("pasta é+1");
    client = new Client(shell, new ClientCapabilities(), "-I", "include");
  }

  @AfterAll
  static void stopServer() throws IOException {
    client.close();
  }

  private static String sample(String name) {
    return name.endsWith(".f90") ? Samples.FORTRAN : Samples.C;
  }

  @ParameterizedTest
  @CsvSource({"plain.c, 3", "plain.h, 3", "plain.f90, 5", "windows.c, 3", "windows.f90, 5"})
  void anEditIsWhatTheCommandWouldWrite(String name, int line) throws IOException {
    String text =
        name.startsWith("windows")
            ? "\uFEFF" + sample(name).strip().replace("\n", "\r\n")
            : sample(name);
    Tab tab = client.open(name, text);
    tab.apply(tab.actionAt("𝑗", new UnrollAndJam(List.of(4))));

    Path file = Files.writeString(shell.folder().resolve(name), text);
    shell.afinaInProcess(
        "refactor", "unroll-and-jam", name + ":" + line, "--factor", "4", "--write");
    assertThat(tab.text()).isEqualTo(Files.readString(file)).isNotEqualTo(text);
  }

  @Test
  void everyRefactoringIsListedWithTheLegalOnesFirst() {
    List<CodeAction> actions = client.open("all.f90", Samples.FORTRAN).actionsAt("  do k");

    assertThat(actions).hasSize(17).allMatch(action -> action.getKind().equals("refactor.rewrite"));
    assertThat(actions)
        .allMatch(action -> (action.getEdit() == null) != (action.getDisabled() == null));
    assertThat(actions.stream().map(action -> action.getDisabled() != null))
        .isSorted()
        .contains(true, false);
  }

  @Test
  void aRefusalIsAlsoInTheTitleSinceThisEditorCannotGreyItOut() {
    CodeAction refused = client.open("refused.c", Samples.C).actionAt("for (int k", INTERCHANGE);

    assertThat(refused.getDisabled().getReason()).contains("line 8", "k=", "l=");
    assertThat(refused.getTitle()).contains(refused.getDisabled().getReason());
  }

  @Test
  void thereAreNoneOffALoopOrOfAnotherKindOrInAnotherLanguage() {
    Tab tab = client.open("none.c", Samples.C);
    assertThat(tab.actionsAt("b[i][j]")).isEmpty();
    assertThat(tab.actionsAt("for", "quickfix", "refactor.re")).isEmpty();
    assertThat(tab.actionsAt("for", "refactor")).isNotEmpty();
    tab.close();
    assertThat(tab.actionsAt("for")).isEmpty();
    assertThat(client.open("none.cu", Samples.C).actionsAt("for")).isEmpty();
  }

  @Test
  void offersRefactoringsInCxx() throws Exception {
    Tab tab =
        client.open(
            "scale.cpp",
"""
#include <vector>
void scale(std::vector<double> &x) {
  for (std::size_t i = 0; i < x.size(); ++i) x[i] *= 2;
}
""");

    assertThat(tab.actionsAt("for", "refactor")).isNotEmpty();
  }

  @Test
  void theBufferCountsAndNotTheDisk() throws IOException {
    Files.writeString(shell.folder().resolve("typed.c"), Samples.C);
    Tab tab = client.open("typed.c", Samples.C);
    tab.replace("𝑗 */\n", "𝑗 */\n\n");
    tab.replace("[l + 1]", "[l]");
    assertThat(tab.actionAt("for (int k", INTERCHANGE).getDisabled()).isNull();
  }

  @Test
  void theColumnChoosesAmongLoopsOnOneLine() {
    Tab tab =
        client.open(
            "line.c",
            """
            void f(double a[restrict 9][9]) {
              /* ééééééééé𝑥 */ for (int i = 1; i < 9; i++) for (int j = 0; j < 9; j++) a[i][j] = a[i - 1][j];
            }
            """);
    assertThat(tab.hoverAt("é")).startsWith("Not parallel");
    assertThat(tab.hoverAt(" for (int j")).startsWith("Not parallel");
    assertThat(tab.hoverAt("for (int j")).startsWith("Parallel");
  }

  @Test
  void aLatin1LetterTakesOneOfFixedFormsColumns() throws IOException {
    String statement = "        PRINT *, '" + "é".repeat(40) + "', A(I)";
    String text =
        """
              SUBROUTINE S(A)
              REAL A(9)
              DO 10 I = 1, 9
        %s
           10 CONTINUE
              END
        """
            .formatted(statement);
    shell.write("latin.f", text);
    Tab tab = client.open("latin.f", text);

    tab.apply(tab.actionAt("DO 10", new UnrollFully()));
    assertThat(tab.text()).contains(statement.strip().replace("A(I)", "A(9)"));
  }

  @Test
  void headersAreFoundThroughTheOptionsAndReadAgain() throws IOException {
    Tab tab =
        client.open("src/new.c", "#include <reach.h>\n" + Samples.C.replace("l + 1", "NEXT(l)"));
    assertThat(tab.hoverAt("for (int k")).contains("reach.h was not found");

    shell.write("include/reach.h", "#define NEXT(l) (l)\n");
    assertThat(tab.actionAt("for (int k", INTERCHANGE).getDisabled()).isNull();

    shell.write("include/reach.h", "#define NEXT(l) ((l) + 1)\n");
    assertThat(tab.actionAt("for (int k", INTERCHANGE).getDisabled()).isNotNull();
  }

  @Test
  void modulesAreFoundInTheWorkspaceAndReadAgain() throws IOException {
    String module = "module scales\nreal%s :: gain\nend module\n";
    shell.write("base/scales.f90", module.formatted(""));
    Tab tab = client.open("solver/user.f90", Samples.FORTRAN.replace("2 *", "gain *"));
    tab.replace("  integer", "  use scales\n  integer");
    assertThat(tab.actionAt("do j", INTERCHANGE).getDisabled()).isNull();

    shell.write("base/scales.f90", module.formatted(", volatile"));
    assertThat(tab.actionAt("do j", INTERCHANGE).getDisabled()).isNotNull();
  }

  @Test
  void theNearestDatabaseGivesItsFlagsButNotItsCompiler() throws IOException {
    String database =
        """
        [{"directory": ".", "file": "../k.c", "command": "no-such-cc -DNEXT=%s -c ../k.c"}]
        """;
    shell.write("cmake/k.c", "");
    shell.write("cmake/build/compile_commands.json", database.formatted("l"));
    Tab tab = client.open("cmake/k.c", Samples.C.replace("l + 1", "NEXT"));
    assertThat(tab.actionAt("for (int k", INTERCHANGE).getDisabled()).isNull();

    shell.write("cmake/build/compile_commands.json", database.formatted("l+1"));
    assertThat(tab.actionAt("for (int k", INTERCHANGE).getDisabled()).isNotNull();
  }

  @Test
  void threadsAreProvedOnTheCodeThatOpenMpTurnsOn() throws IOException {
    shell.write("serial/k.c", "");
    shell.write(
        "serial/compile_commands.json", "[{\"file\": \"k.c\", \"command\": \"cc -c k.c\"}]");
    Tab tab =
        client.open(
            "serial/k.c",
            """
            #ifdef _OPENMP
            #define NEXT (i + 1)
            #else
            #define NEXT i
            #endif
            void f(double *a) {
              for (int i = 0; i < 99; i++)
                a[i] = 2 * a[NEXT];
            }
            """);
    assertThat(tab.actionAt("for", new Parallelize()).getDisabled()).isNotNull();
  }

  @ParameterizedTest
  @CsvSource({"half.c, for (int j", "half.f90, do j"})
  void aHalfTypedFileIsAnsweredWithoutAFault(String name, String loop) {
    String text = sample(name);
    Tab tab = client.open(name, "");
    for (int end = text.indexOf(loop) + loop.length(); end < text.length(); end += 9) {
      for (String rest : List.of("", text.substring(Math.min(end + 2, text.length())))) {
        tab.replaceAll(text.substring(0, end) + rest);
        assertThat(tab.actionsAt(loop))
            .as(tab.text())
            .noneMatch(action -> action.getTitle().contains("fault in Afina"));
      }
    }
    tab.replaceAll(text);
    assertThat(tab.actionAt(loop, INTERCHANGE).getEdit()).isNotNull();
    assertThat(client.warnings()).isEmpty();
  }
}

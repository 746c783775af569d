package dev.afina.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class LoopsIT {
  private static final String LOGGED_STEPS =
      """
      void log_step(int);
      void run(double a[9][9]) {
        for (int step = 0; step < 5; step++) {
          log_step(step);
          for (int i = 0; i < 9; i++)
            for (int j = 0; j < 9; j++) a[i][j] *= 2;
        }
      }
      """;

  private Shell shell;

  @BeforeEach
  void openShell(@TempDir Path temporary) throws IOException {
    shell = Shell.under(temporary);
  }

  @Test
  void listsTheNestsInsideOneThatIsNotModelled() throws Exception {
    shell.write("run.c", LOGGED_STEPS);

    JsonNode nests = json(shell.afina("loops", "--json", "run.c"));

    assertThat(nests).hasSize(2);
    assertThat(nests.get(0).toString())
        .startsWith("{\"file\":\"run.c\",\"line\":3,\"depth\":3,\"modelled\":false,\"reason\":")
        .contains("log_step");
    assertThat(nests.get(1))
        .hasToString("{\"file\":\"run.c\",\"line\":5,\"depth\":2,\"modelled\":true}");
  }

  @Test
  void saysWhatCanBeDoneOrWhyNot() throws Exception {
    shell.write("run.c", LOGGED_STEPS);

    assertThat(shell.afina("loops", "run.c").out())
        .matches(
            """
            run.c:3:3: depth 3, not modelled
              line 4: .*log_step.*
            run.c:5:5: depth 2, modelled
            (  .+
            )+Modelled 1 of 2 nests.
            Not modelled, by reason:
                  1  [-a-z]+
            """);
  }

  @Test
  void saysWhichLanguagesItSkipped() throws Exception {
    shell.write("code/a.hip", LOGGED_STEPS);
    shell.write("code/b.hip", LOGGED_STEPS);
    shell.write("code/c.cu", LOGGED_STEPS);

    Finished named = shell.afinaInProcess("loops", "code/a.hip", "code/b.hip");
    JsonNode warning =
        json(shell.afinaInProcess("loops", "--sarif", "code"))
            .at("/runs/0/invocations/0/toolExecutionNotifications/0");

    assertThat(shell.afinaInProcess("loops", "code").out())
        .isEqualTo(
            """
            Read 0 of 3 files.
            Skipped 1 CUDA file: loops are read only in C, C++ and Fortran.
            Skipped 2 HIP files: loops are read only in C, C++ and Fortran.
            """);
    assertThat(named.status()).isEqualTo(2);
    assertThat(named.out()).contains("Skipped 2 HIP files");
    assertThat(json(shell.afinaInProcess("loops", "--json", "code")))
        .map(file -> file.get("language").asText())
        .containsExactly("HIP", "HIP", "CUDA");
    assertThat(warning.at("/message/text").asText()).startsWith("skipped 1 CUDA file");
    assertThat(warning.get("locations")).hasSize(1);
  }

  @Test
  void searchesFoldersAndSkipsWhatItCannotRead() throws Exception {
    shell.write("code/deep/run.c", LOGGED_STEPS);
    shell.write("code/.backup/run.c", LOGGED_STEPS);
    shell.write("code/broken.c", "\0");
    shell.write("code/notes.txt", "for (;;);");

    Finished loops = shell.afinaInProcess("loops", "--json", "code");

    assertThat(json(loops).findValuesAsText("file")).containsOnly("code/deep/run.c");
    assertThat(loops.err()).contains("warning: skipped: code/broken.c", "[binary-file]");
  }

  @Test
  void findsAModuleInAFileBeside() throws Exception {
    shell.write("code/state.f90", "module state\n  real :: field(9, 9)\nend module\n");
    shell.write(
        "code/clear.f90",
        """
        subroutine clear
          use state
          implicit none
          integer :: i
          do i = 1, 9
            field(i, 1) = field(i, 2)
          end do
        end subroutine
        """);

    assertThat(modelled("code/clear.f90")).containsExactly("true");
  }

  @Test
  void takesIncludeFoldersAndMacrosFromOptionsOrADatabase() throws Exception {
    shell.write("include/real.h", "typedef double real;\n");
    shell.write(
        "code/clear.c",
        """
        #include "real.h"
        #ifdef WANTED
        void clear(real *a) {
          for (int i = 0; i < 9; i++) a[i] = 0;
        }
        #endif
        """);
    shell.write(
        "build/compile_commands.json",
        """
        [{"directory": "%s/build", "file": "../code/clear.c",
          "command": "gcc -I../include -DWANTED -o clear.o -c ../code/clear.c"}]
        """
            .formatted(shell.folder()));

    assertThat(modelled("-Iinclude", "code/clear.c")).isEmpty();
    assertThat(modelled("-I", "include", "-DWANTED", "code/clear.c")).containsExactly("true");
    assertThat(modelled("-p", "build", "code/clear.c")).containsExactly("true");
  }

  @ParameterizedTest
  @CsvSource({
    "gone.c, missing-file",
    "binary.c, binary-file",
    "old-mac.c, line-ends",
    "huge.c, file-too-large",
    "notes.txt, unknown-language"
  })
  void aBadFileIsStatusTwoAndNoJson(String name, String id) throws Exception {
    shell.write("run.c", LOGGED_STEPS);
    shell.write("binary.c", "\177ELF\0");
    shell.write("old-mac.c", LOGGED_STEPS.replace('\n', '\r'));
    shell.write("huge.c", " ".repeat(9 << 20));
    shell.write("notes.txt", "");

    Finished loops = shell.afinaInProcess("loops", "--json", "run.c", name);

    assertThat(loops.status()).isEqualTo(2);
    assertThat(loops.out()).isEmpty();
    assertThat(loops.err()).startsWith("afina: error: " + name).endsWith("[" + id + "]\n");
  }

  private List<String> modelled(String... arguments) throws IOException {
    String line = "loops --json " + String.join(" ", arguments);
    return json(shell.afinaInProcess(line.split(" "))).findValuesAsText("modelled");
  }

  private static JsonNode json(Finished loops) throws IOException {
    assertThat(loops.status()).as(loops.err()).isZero();
    return new ObjectMapper().readTree(loops.out());
  }
}

package dev.afina.cli.recipe;

import static dev.afina.cli.recipe.Projects.edit;
import static dev.afina.cli.recipe.Projects.runsTuned;
import static dev.afina.cli.recipe.Projects.sh;
import static dev.afina.cli.recipe.Projects.writeRecipe;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.afina.cli.Finished;
import dev.afina.cli.Shell;
import dev.afina.exec.recipe.Recipe;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A recipe from {@code tune} to {@code build} and {@code check}. */
final class RecipeIT {
  private Shell shell;

  @BeforeEach
  void open(@TempDir Path temporary) throws IOException {
    shell = Projects.user(temporary);
  }

  @Test
  void theTutorialWorks() throws Exception {
    Projects.copyOcean(shell);
    sh(shell, "afina init -- ./ocean 150 && afina tune --only loops --budget 45s");
    String other = "afina-recipe 1\n# Ours, caf\u00e9.\nprocessor Another\n  flags fortran -O1\n";
    shell.write(Recipe.NAME, other);
    sh(shell, "afina apply --recipe");
    assertThat(shell.read(Recipe.NAME))
        .startsWith(other)
        .contains("  measured ", "  step physics.f90 mix ");
    sh(shell, "afina undo");
    assertThat(shell.read(Recipe.NAME)).isEqualTo(other);
    sh(
        shell,
        "rm afina.recipe && afina apply --recipe && mkdir ../clone && cp *.f90 Makefile afina.*"
            + " ../clone && afina undo");
    assertThat(shell.folder().resolve(Recipe.NAME)).doesNotExist();

    Shell clone =
        shell.in("../clone").with("AFINA_HOME", shell.scratch().resolve("no history").toString());
    assertThat(sh(clone, "make -s && afina build && afina-out/run ./ocean 1").out())
        .contains("Built with afina.recipe", "warmest");
    assertThat(runsTuned(clone, "ocean")).isTrue();
    assertThat(sh(clone, "afina check").out()).endsWith("The results are the same.\n");
  }

  @Test
  void checkNamesAStaleStepAlsoAsSarif() throws Exception {
    Projects.writeC(shell);
    edit(shell, "afina.toml", "\"make\"", "\"make CC='afina launch gcc'\"");
    assertThat(sh(shell, "afina check").out()).startsWith("Steps that hold: 1 of 1.");
    edit(
        shell,
        "limit.c",
        "double square",
        "static int calls;\n  x += calls++ % 2;\n  double square");
    Finished checked = shell.afina("check", "--sarif");
    assertThat(checked.status()).as("%s", checked).isEqualTo(1);
    JsonNode run = new ObjectMapper().readTree(checked.out()).at("/runs/0");
    assertThat(run.at("/columnKind").asText()).isEqualTo("unicodeCodePoints");
    assertThat(run.at("/results"))
        .singleElement()
        .satisfies(result -> {
          assertThat(result.at("/ruleId").asText()).isEqualTo("stale-step");
          assertThat(result.at("/message/text").asText()).contains("region 1 of sweep");
          assertThat(result.at("/locations/0/physicalLocation/artifactLocation/uri").asText())
              .isEqualTo("sweep.c");
        });
    assertThat(shell.folder().resolve("app")).doesNotExist();
  }

  @Test
  void checkNamesAStepWhoseCalleeHasFlagsOfItsOwn() throws Exception {
    Projects.writeC(shell);
    edit(shell, "Makefile", "-include", "limit.o: CFLAGS += -DDAMPING=3\n-include");
    Finished checked = shell.afina("check");
    assertThat(checked.status()).isEqualTo(1);
    assertThat(checked.err()).contains("limit.c means something else", "[stale-step]");
  }

  @Test
  void checkFindsOtherResults() throws Exception {
    Projects.writeC(shell);
    writeRecipe(shell, "tuned-with c gcc -O2", "flags c -DDAMPING=3");
    Finished checked = shell.afina("check");
    assertThat(checked.status()).isEqualTo(1);
    assertThat(checked.err()).contains("[other-results]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "afina-recipe 2|afina.recipe:1: it has format 2",
        "afina-recipe 1;step a.c f loop=1|afina.recipe:2: a `processor` line must come first",
        "afina-recipe 1;processor p;flags cobol -O|afina.recipe:3: `cobol` is no language",
        "afina-recipe 1;processor p;variable A=$(b)|afina.recipe:3:",
        "afina-recipe 1;processor p;step sweep.c sweep loop=1 tiles=a|its plan is none",
        "afina-recipe 1|holds no winner"
      })
  void aDamagedRecipeIsNamed(String lines, String message) throws Exception {
    Projects.writeC(shell);
    shell.write(Recipe.NAME, lines.replace(';', '\n'));
    Finished built = shell.afinaInProcess("build");
    assertThat(built.status()).isEqualTo(2);
    assertThat(built.err()).contains(message);
  }

  @Test
  void onlyBuildDropsStoresAndOnlyWhileNothingReadsThem() throws Exception {
    shell.write(
        "main.c",
        """
        #include <stdio.h>
        double work[64][64], u[64][64];
        void step(void) {
          for (int j = 0; j < 64; j++)
            for (int i = 0; i < 64; i++) work[j][i] = u[j][i] + j;
          for (int j = 0; j < 64; j++)
            for (int i = 1; i < 64; i++) u[j][i] = u[j][i - 1] / 2 + work[j][i];
        }
        int main(void) { step(); printf("%g\\n", u[9][9]); }
        """);
    shell.write(
        "afina.toml",
        "sources = [\"*.c\"]\nbuild = \"gcc -g main.c -o app\"\n[[run]]\ncommand = \"./app\"\n");
    writeRecipe(
        shell,
        "step main.c step region=1 length=2 writes=u,work tiles=0,0,8"
            + " with=dead-stores,lanes,packing");
    assertThat(sh(shell, "afina build").err()).doesNotContain("warning");
    assertThat(shell.read("app")).contains("work_lanes");
    sh(shell, "afina launch gcc -g main.c -o launched");
    assertThat(shell.read("launched")).doesNotContain("work_lanes");
    edit(shell, "main.c", "u[9][9]", "u[9][9] + work[3][3]");
    assertThat(sh(shell, "afina build").err()).contains("may now read the stores");
    assertThat(shell.outputOf("./app")).isEqualTo(sh(shell, "gcc main.c && ./a.out").out());
  }
}

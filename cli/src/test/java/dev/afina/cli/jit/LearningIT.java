package dev.afina.cli.jit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.cli.Finished;
import dev.afina.cli.Shell;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From features and training to a model, its plans and their evaluation. */
final class LearningIT {
  private static final String PROGRAM =
      """
      public class Main {
        static long stir(long x) {
          for (int i = 0; i < 10_000; i++) x = x * 31 + (x >>> 7) + i;
          return x;
        }
        public static void main(String[] arguments) {
          long x = 1;
          for (int i = 0; i < 8000; i++) x = stir(x);
          System.out.println(x);
        }
      }
      """;

  private Shell shell;

  @BeforeEach
  void build(@TempDir Path temporary) throws IOException {
    shell = Shell.under(temporary);
    Jdk.build(shell, PROGRAM);
  }

  @Test
  void jarsAndFoldersGiveTheSameFeatures() {
    String table = afina("jit", "features", "app.jar").out();

    assertThat(table)
        .startsWith("method,bytecodes,locals,")
        .contains("\nMain.stir(J)J,")
        .hasLineCount(4);
    assertThat(afina("jit", "features", "classes").out()).isEqualTo(table);
  }

  @Test
  void aDamagedClassIsSkippedAndADamagedJarIsRefused() throws IOException {
    shell.write("classes/Broken.class", "not bytecode");
    shell.write("broken.jar", "not a jar");

    Finished folder = afina("jit", "features", "classes");
    assertThat(folder.out()).hasLineCount(4);
    assertThat(folder.err()).contains("Broken.class", "not-a-class");
    Finished jar = shell.afinaInProcess("jit", "features", "broken.jar");
    assertThat(jar.status()).isEqualTo(2);
    assertThat(jar.err()).contains("broken.jar is no jar");
  }

  @Test
  void trainingResumesAndItsRowsTeachAModel() throws Exception {
    shell.write(
        "suite.toml",
        """
        [[program]]
        name = "old"
        command = ["%s", "-jar", "app.jar"]

        [[program]]
        name = "new <&>"
        command = ["%s", "-cp", "classes", "Main"]
        """
            .formatted(Jdk.JDK_17.java(shell), Jdk.JDK_25.java(shell)));
    String[] train = {"jit", "train", "suite.toml", "--options", "no-c2", "--plans", "all"};
    assertThat(afina(train).err()).contains("old: run 4 of 4");
    String rows = afina("jit", "export").out();
    assertThat(rows)
        .startsWith("program,method,bytecodes,")
        .contains(",no-c2,no-c1,", "\nold,Main.stir(J)J,");
    assertThat(afina(train).err()).doesNotContain("run 1");
    assertThat(afina("jit", "export").out()).isEqualTo(rows);

    assertThat(afina("jit", "learn", "--learner", "knn", "--set", "k=1", "--programs", "old").out())
        .contains("knn (k=1)", "trained on old\n");
    assertThat(afina("jit", "predict", "app.jar", "--model", "afina.model").out())
        .contains("2 methods in all");

    assertThat(afina("jit", "evaluate", "suite.toml", "--runs", "2").out())
        .contains(
            "| old |",
            "| All |",
            "Accuracy",
            "Speed-up, C1 only",
            "Speed-up, random",
            "Compile, s");
    assertThat(shell.read("afina-out/report.html"))
        .contains("accuracy", "new &lt;&amp;")
        .doesNotContain("new <&>");
  }

  @Test
  void theAgentsTimersCanBeTheClock() throws Exception {
    afina(
        "jit",
        "train",
        "--clock",
        "timers",
        "--plans",
        "1",
        "--",
        Jdk.JDK_25.java(shell),
        "-jar",
        "app.jar");

    assertThat(afina("jit", "export").out()).contains("\napp,Main.stir(J)J,");
  }

  @Test
  void predictedPlansRunSilentlyEvenAfterTheJarHasChanged() throws Exception {
    afina("jit", "predict", "app.jar", "--out", "plans");
    Jdk.build(shell, PROGRAM.replace("stir", "shake"));

    for (Jdk jdk : Jdk.values()) {
      assertThat(jdk.run(shell, "@plans/jvm.args", "-jar", "app.jar"))
          .isEqualTo(jdk.run(shell, "-jar", "app.jar"));
    }
  }

  @Test
  void learningWithoutRowsSaysWhatToDo() {
    Finished learned = shell.afinaInProcess("jit", "learn");

    assertThat(learned.status()).isEqualTo(2);
    assertThat(learned.err()).contains("run `afina jit train` first");
  }

  private Finished afina(String... arguments) {
    Finished finished = shell.afinaInProcess(arguments);
    assertThat(finished.status()).as("%s", finished).isZero();
    return finished;
  }
}

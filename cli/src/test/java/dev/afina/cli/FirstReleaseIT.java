package dev.afina.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.cli.jit.Jdk;
import dev.afina.exec.Host;
import dev.afina.tuner.out.OutFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the first release stored still works. The fixtures' README says how they were made. */
final class FirstReleaseIT {
  private static final Path FIXTURES = Shell.CHECKOUT.resolve("cli/src/test/first-release");

  /** The binaries hold their folder's path, which only one of the same length can replace. */
  private static final String PADDED_ROOT = "@ROOT@" + "_".repeat(94);

  private Shell root;

  @BeforeEach
  void unpack(@TempDir Path temporary) throws Exception {
    Shell outer = Shell.under(temporary);
    int room = PADDED_ROOT.length() - outer.folder().toString().getBytes(UTF_8).length - 1;
    Shell padded = outer.in("r".repeat(room));
    root =
        padded
            .with("AFINA_HOME", padded.folder().resolve("home").toString())
            .with("PATH", System.getenv("PATH"));
    root.outputOf("cp", "-R", FIXTURES + "/.", ".");
    root.outputOf("tar", "--no-same-owner", "-xzf", "binaries.tar.gz");
    String path = root.folder().toString();
    try (Stream<Path> files = Files.walk(root.folder())) {
      for (Path file : files.filter(it -> Files.isRegularFile(it, NOFOLLOW_LINKS)).toList()) {
        String text = Files.readString(file, ISO_8859_1);
        String filled =
            text.replace(PADDED_ROOT, path)
                .replace("@ROOT@", path)
                .replace("@MACHINE@", Host.current().key());
        if (!filled.equals(text)) {
          Files.writeString(file, filled, ISO_8859_1);
        }
      }
    }
    try (Connection history =
            DriverManager.getConnection("jdbc:sqlite:" + path + "/home/history.sqlite");
        Statement statement = history.createStatement()) {
      statement.executeUpdate(root.read("home/history.sql"));
    }
  }

  private Finished afina(String folder, String words) throws IOException {
    Finished finished = root.in(folder).afinaInProcess(words.split(" ", -1));
    assertThat(finished.status()).as("%s: %s", words, finished).isZero();
    return finished;
  }

  @Test
  void itsHistoryIsListedShownAndLearnedFrom() throws IOException {
    assertThat(afina(".", "history").out()).contains("faster", "no-gain", "m.c", "Huge");
    assertThat(afina(".", "history show 1").out()).contains("Faster: 6.32x");
    assertThat(afina(".", "history show 3").out()).contains("huge methods");
    assertThat(afina("jvm", "jit learn --learner tree -o again.model").out())
        .contains("trained on App");
    assertThat(afina("layout", "layout show app").out()).contains("deployed, at", "main");
  }

  @Test
  void itsJournalUndoesAndItsWinnerIsReportedAndApplied() throws IOException {
    String tuned = root.read("loops/afina-out/src/m.c");
    Path aside =
        Files.move(root.folder().resolve("loops/afina-out"), root.scratch().resolve("out"));
    assertThat(afina("loops", "undo").out()).isEqualTo("Restored m.c\n");
    assertThat(root.read("loops/m.c")).isNotEqualTo(tuned);
    Files.move(aside, root.folder().resolve("loops/afina-out"));

    afina("loops", "report");
    afina("loops", "apply");

    assertThat(root.read("loops/afina-out/report.html")).contains("6.32", "The changes", "echarts");
    assertThat(root.read("loops/m.c")).isEqualTo(tuned);
  }

  @Test
  void itsWinnersAreBuiltAndRun() throws Exception {
    afina("loops", "undo");
    Shell loops = root.in("loops");

    assertThat(loops.afina("build").out()).isEqualTo("Built with the winner.\n");
    assertThat(loops.outputOf("afina-out/run", "./m")).isNotEmpty();
    assertThat(afina("jvm", "build").out()).contains("Run: afina-out/run java ...");
    assertThat(root.read("jvm/afina-out/run")).contains("@\"$afina_folder\"/jvm.args");
  }

  @Test
  void itsWinnerOutlivesATuningThatFindsNone() throws Exception {
    Shell loops = root.in("loops");
    String result = loops.read("afina-out/result.json");
    afina("loops", "undo");
    loops.write("other.c", "int main(void) { return 0; }\n");

    Finished tuned = loops.afina("tune", "other.c");

    assertThat(tuned.status()).as("%s", tuned).isEqualTo(1);
    assertThat(tuned.out()).contains("The earlier winner is kept");
    assertThat(loops.read("afina-out/result.json")).contains("other.c");
    assertThat(loops.read("afina-out/winner.json")).isEqualTo(result);
    assertThat(afina("loops", "apply").out()).isEqualTo("Changed m.c\n");
  }

  @Test
  void itsWinnersGiveWayToANewOneExceptForAnEditedFile() throws IOException {
    root.write("loops/afina-out/src/m.c", "mine");

    assertThat(leftByANewWinner("loops")).containsExactly("src");
    assertThat(root.read("loops/afina-out/src/m.c")).isEqualTo("mine");
    assertThat(leftByANewWinner("jvm")).containsExactly("speculation.json", "speculation.txt");
  }

  @Test
  void itsLaidOutProgramGivesWayButNoOtherProgramDoes() throws Exception {
    root.outputOf("cp", "layout/app", "laid-out/afina-out/bin/mine");

    assertThat(leftByANewWinner("laid-out")).containsExactly("bin");
    assertThat(root.folder().resolve("laid-out/afina-out/bin").toFile().list())
        .containsExactly("mine");
  }

  private List<String> leftByANewWinner(String project) throws IOException {
    Path folder = root.folder().resolve(project).resolve(OutFolder.USUAL);
    try (OutFolder out = OutFolder.lock(folder)) {
      out.storeWinner(new OutFolder.Winner(Optional.empty(), Map.of(), Map.of()));
    }
    return Stream.of(requireNonNull(folder.toFile().list()))
        .filter(name -> !name.startsWith("."))
        .sorted()
        .toList();
  }

  @Test
  void itsJvmWinnerIsReportedAndItsModelPredicts() throws Exception {
    Shell jvm = root.in("jvm");
    afina("jvm", "report");
    assertThat(jvm.read("afina-out/report.html")).contains("huge methods", "0 of 0 nests");

    assertThat(afina("jvm", "jit predict --model afina.model --out plans .").out())
        .contains("1 inline+foreground+plain-layout");
    assertThat(Jdk.JDK_25.run(jvm, "@plans/jvm.args", "-cp", ".", "App").out())
        .isEqualTo("200000\n");
  }

  @Test
  void aFlagThatWasAddedToItsJvmArgsIsNotLost() throws IOException {
    for (String folder : List.of("plans", "afina-out")) {
      String args = "jvm/" + folder + "/jvm.args";
      root.write(args, root.read(args) + "-XX:MaxHeapSize=4g\n");

      assertThat(root.in("jvm").afinaInProcess("jit", "predict", "--out", folder, ".").err())
          .contains("jvm.args is not from Afina");
    }
  }

  @Test
  void itsLauncherRunsIsRefreshedAndIsDeployedAgain() throws Exception {
    Shell layout = root.in("layout");
    for (int run = 0; run < 2; run++) {
      assertThat(layout.outputOf("bin/app")).isEqualTo("215015\n");
    }

    // Whether the new layout is swapped in depends on its timing.
    assertThat(layout.afinaInProcess("layout", "refresh", "bin/app"))
        .matches(it -> it.status() < 2 && it.err().contains("2 new runs went into the history"));
    afina("layout", "layout restore bin/app");
    assertThat(layout.outputOf("bin/app")).isEqualTo("215015\n");
    afina("layout", "layout deploy app -o bin/app");
    assertThat(layout.outputOf("bin/app")).isEqualTo("215015\n");
  }
}

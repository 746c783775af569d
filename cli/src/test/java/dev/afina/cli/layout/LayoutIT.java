package dev.afina.cli.layout;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.afina.cli.Finished;
import dev.afina.cli.Shell;
import dev.afina.exec.process.Supervisor;
import dev.afina.layout.bolt.Bolt;
import dev.afina.layout.profile.YamlProfile;
import dev.afina.layout.store.Weighting;
import dev.afina.tuner.history.History;
import dev.afina.tuner.history.HistoryFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The single steps and {@code tune}, with the real BOLT. */
final class LayoutIT {
  private Shell shell;
  private App app;

  @BeforeEach
  void build(@TempDir Path temporary) throws Exception {
    shell = Shell.under(temporary).with("PATH", System.getenv("PATH")).in("my app");
    app = new App(shell);
    app.build(App.SOURCE);
  }

  @Test
  void movedCodeKeepsItsLines() throws Exception {
    app.build(App.SOURCE, "-g");
    app.record();
    app.layout("build app -o fast/app");

    String address = "$(nm %s | awk '$3 == \"step\" { print $1 }')";
    String line = "addr2line -e %1$s " + address.replace("%s", "%1$s");
    assertThat(app.sh("echo " + address.formatted("fast/app")))
        .isNotEqualTo(app.sh("echo " + address.formatted("app")));
    assertThat(app.sh(line.formatted("fast/app")).out())
        .containsPattern("\\.c:[1-9]")
        .isEqualTo(app.sh(line.formatted("app")).out());
  }

  @Test
  void everyMergeAndPassGivesTheSameResultAndTheHistorySurvivesARebuild() throws Exception {
    String original = shell.read("app");
    app.record();
    for (String options :
        List.of(
            "--merge bayes",
            "--merge sum --boost --functions hfsort",
            "--passes calls,switches,warm-split,huge-pages")) {
      app.layout("build app -o fast/app " + options);
      assertThat(app.sh("fast/app other")).isEqualTo(app.sh("./app other"));
      assertThat(app.sh("fast/app")).isEqualTo(app.sh("./app"));
      assertThat(app.sh("nm fast/app").out()).contains("main.cold");
    }
    assertThat(shell.read("app")).isEqualTo(original);

    app.build(
        App.SOURCE.replace("if (x % 1000 == 7)", "if (x == -5) puts(\"new\"); if (x % 1000 == 7)"));
    app.layout("build app -o fast/app");
    assertThat(app.sh("nm fast/app").out()).contains("step.cold");
    app.record("other");
    assertThat(app.layout("show app").out())
        .containsPattern("1 .*\\./app\n +2 .*\\./app other\n")
        .contains("step/1: ", "other: 0");
  }

  @Test
  void forksThreadsExceptionsAndComputedGotosWork() throws Exception {
    app.build(
        """
        #include <cstdio>
        #include <cstdlib>
        #include <thread>
        #include <sys/wait.h>
        #include <unistd.h>
        extern "C" {
        [[gnu::noipa]] int thrower(int x) { if (x % 100 == 0) throw x; return x; }
        [[gnu::noipa]] int in_child(int x) { for (int i = 0; i < 99999; i++) x += rand() % 1; return x; }
        [[gnu::noipa]] int jumps(int x) {
          static void *labels[] = {&&even, &&odd, &&end};
          int sum = 0;
          even: sum += 2; goto *labels[--x > 0 ? x & 1 : 2];
          odd: sum *= 3; sum &= 255; goto *labels[--x > 0 ? x & 1 : 2];
          end: return sum;
        }
        }
        int main() {
          long sum = 0;
          std::thread([&] { for (int i = 0; i < 9000; i++) try { sum += thrower(i); } catch (int) { sum--; } }).join();
          if (fork() == 0) exit(in_child(3));
          int status;
          wait(&status);
          printf("%ld %d %d\\n", sum, status, jumps(500));
        }
        """,
        "-lstdc++");
    app.record();
    app.layout("build app -o fast");

    assertThat(app.sh("./fast")).isEqualTo(app.sh("./app"));
    assertThat(app.layout("show app").out()).contains("in_child:", "thrower");
  }

  @Test
  void boltsOwnProfilesAreImportedUnlessTheyAreCutShortOrForeign() throws Exception {
    String bolt = Bolt.locate(System.getenv()).toString();
    shell.outputOf(bolt, "app", "-instrument", "-instrumentation-file=run.fdata", "-o", "counting");
    shell.outputOf("./counting");
    shell.outputOf(
        bolt,
        "app",
        "-data=run.fdata",
        "-w",
        "run.yaml",
        "-profile-format=yaml",
        "-o",
        "/dev/null");
    shell.write("saved.yaml", shell.read("run.yaml").replace("\n", "\r\n"));

    assertThat(app.layout("import app run.fdata saved.yaml --seconds 2").out())
        .matches("run.fdata(: .*\n)saved.yaml\\1");
    assertThat(app.layout("show app").out()).contains("2     2.00   0.800  saved.yaml");
    for (String name : List.of("run.fdata", "run.yaml")) {
      shell.write("cut", shell.read(name).substring(0, 301));
      assertThat(app.refusal("import app cut")).contains("is cut short");
    }
    app.build("int main(int count, char **words) { return count > 5; }");
    assertThat(app.refusal("import app run.fdata")).contains("[foreign-profile]");
    assertThat(app.refusal("import app run.yaml")).contains("[foreign-profile]");
  }

  @Test
  void whatCannotBeLaidOutIsToldWhatToDo() throws Exception {
    app.sh(
        "gcc -O2 app.c -o plain; strip -o stripped plain; printf '#!/bin/sh\\n' > script; head -c"
            + " 3000 app > half");

    assertThat(app.refusal("build plain -o x")).contains("link it again with -Wl,--emit-relocs");
    assertThat(app.refusal("build stripped -o x")).contains("do not strip it");
    assertThat(app.refusal("build script -o x")).contains("name the program that it starts");
    app.sh("gcc -O2 -static -Wl,--emit-relocs app.c -o whole");
    assertThat(app.refusal("record -- ./whole")).contains("without -static");
    assertThat(app.refusal("build half -o x")).contains("[not-an-executable]");
    assertThat(app.refusal("build app -o x")).contains("afina layout record");
    assertThat(app.refusal("build app -o ./app")).contains("not the program itself");
    assertThat(app.refusal("record -- ./app die")).contains("died of SIGTERM");
    assertThat(new App(shell.with("AFINA_BOLT", "/absent")).refusal("build app -o x"))
        .contains("apt-get install bolt-19");
  }

  @Test
  void boltFindsNothingStaleInWhatTheHistoryGivesIt() throws Exception {
    app.record();
    app.build(
        App.SOURCE
            .replace("long sum = 0;", "long sum = rand() % 1;")
            .replace("return rand() % 1 + x;", "return x + (x < 0 ? puts(\"\") : rand() % 1);"));
    app.record();
    try (Supervisor supervisor = new Supervisor(shell.scratch());
        HistoryFile history = new HistoryFile(History.folder(shell.variables()))) {
      Bolt bolt = Bolt.of(shell.folder().resolve("app"), supervisor, System.getenv());
      YamlProfile.of(bolt.program().profileStore(history).load(Weighting.USUAL).sum())
          .write(shell.folder().resolve("sum.yaml"));

      assertThat(
              shell
                  .run(List.of(bolt.tool().toString(), "app", "-data=sum.yaml", "-o", "/dev/null"))
                  .toString())
          .contains("non-empty execution profile")
          .doesNotContain("stale");
    }
  }

  @Test
  void aServerThatIsAskedToStopIsRecorded() throws Exception {
    app.build(
        """
        #include <signal.h>
        #include <stdio.h>
        #include <unistd.h>
        static volatile sig_atomic_t stopped;
        static void stop(int number) { stopped = number; }
        int main(void) { signal(SIGTERM, stop); puts("up"); fflush(stdout); while (!stopped) usleep(1000); }
        """);
    Process recording =
        shell
            .prepare(List.of(Shell.LAUNCHER.toString(), "layout", "record", "--", "./app"))
            .start();
    assertThat(recording.inputReader().readLine()).isEqualTo("up");
    recording.toHandle().destroy();

    assertThat(recording.waitFor()).isZero();
    assertThat(app.layout("show app").out()).contains("main");
  }

  @Test
  void tuneChecksAndRacesTheLayouts() throws Exception {
    Finished tuned =
        shell.afinaInProcess("tune", "--budget", "30s", "--status", "1", "--", "./app", "other");
    JsonNode result = new ObjectMapper().readTree(shell.read("afina-out/result.json"));

    assertThat(result.get("candidates")).as("%s", tuned).hasSize(10);
    assertThat(result.at("/samples/tuned")).isNotEmpty();
    boolean faster = result.at("/speedup/low").asDouble() > 1;
    assertThat(tuned.status()).isEqualTo(faster ? 0 : 1);
    assertThat(Files.isExecutable(shell.folder().resolve("afina-out/bin/app"))).isEqualTo(faster);
  }

  @Test
  void aLayoutThatChangesTheOutputNeverWins() throws Exception {
    app.build("#include <stdio.h>\nint main(void) { printf(\"%p\\n\", (void *)main); }", "-no-pie");
    Finished tuned = shell.afinaInProcess("tune", "--budget", "30s", "--", "./app");

    assertThat(tuned.status()).isEqualTo(1);
    assertThat(tuned.out()).contains("no candidate was both faster and right");
  }

  @Test
  void aProjectIsLinkedForItsLayoutWithOrWithoutSources() throws Exception {
    shell.write("afina.toml", project("gcc -O2 app.c -o made", "made"));
    Finished tuned = shell.afinaInProcess("tune", "--budget", "12s");
    JsonNode result = new ObjectMapper().readTree(shell.read("afina-out/result.json"));

    assertThat(result.get("candidates")).as("%s", tuned).isNotEmpty();
    assertThat(Files.exists(shell.folder().resolve("afina-out/bin/made")))
        .isEqualTo(tuned.status() == 0);
    assertThat(shell.folder().resolve("made")).doesNotExist();

    shell.write("afina.toml", "sources = ['app.c']\n" + project("gcc -O2 app.c -o made", "made"));
    tuned = shell.afinaInProcess("tune", "--budget", "20s");
    assertThat(
            new ObjectMapper()
                .readTree(shell.read("afina-out/result.json"))
                .at("/layout/candidates"))
        .as("%s", tuned)
        .isNotEmpty();
  }

  @Test
  void aProjectsProgramMustBeBuilt() throws Exception {
    shell.write("afina.toml", project("gcc -O2 app.c -o made", "other"));

    assertThat(shell.afinaInProcess("tune").err()).contains("[no-program]");
  }

  /** It sleeps unless it has been laid out, so that the race has one outcome. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aWinnerThatNeedsTheFilesBesideItIsNotRunnableElsewhere(boolean looksBeside)
      throws Exception {
    shell.write("table.txt", "");
    app.build(
"""
#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
int main(int count, char **words) {
  char path[4096] = {0};
  struct stat self;
  if (stat("/proc/self/exe", &self) || readlink("/proc/self/exe", path, 4000) < 0) return 1;
  if (self.st_size < 100000) usleep(50000);
  puts(words[0]);
  return %s && access(strcat(dirname(path), "/table.txt"), R_OK);
}
"""
            .formatted(looksBeside ? 1 : 0));

    Finished tuned = shell.afinaInProcess("tune", "--budget", "10s", "--", "./app");

    assertThat(tuned.out())
        .as("%s", tuned)
        .contains(looksBeside ? "Install: cp afina-out/bin/app app" : "Run: afina-out/bin/app");
    assertThat(Files.isExecutable(shell.folder().resolve("afina-out/bin/app")))
        .isNotEqualTo(looksBeside);
  }

  private static String project(String build, String program) {
    return "build = '%s'\nprogram = '%s'\n[[run]]\ncommand = './made'\n".formatted(build, program);
  }
}

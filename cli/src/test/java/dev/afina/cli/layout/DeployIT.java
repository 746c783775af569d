package dev.afina.cli.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.cli.Finished;
import dev.afina.cli.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher, and the commands that keep its layout current. */
final class DeployIT {
  private Shell shell;
  private App app;

  @BeforeEach
  void build(@TempDir Path temporary) throws Exception {
    shell = Shell.under(temporary).with("PATH", System.getenv("PATH")).in("my \"app\"");
    app = new App(shell);
    app.build(App.SOURCE);
  }

  @Test
  void theLauncherIsTheProgramAndItsLayoutFollowsTheRuns() throws Exception {
    app.layout("deploy app -o bin/app --every 2");
    assertThat(shell.afinaInProcess("layout", "refresh", "bin/app").status()).isEqualTo(1);
    for (int run = 0; run < 4; run++) {
      assertThat(app.sh("echo y | bin/app other log"))
          .isEqualTo(app.sh("echo y | ./app other /dev/null"));
    }
    assertThat(shell.read("log")).isEqualTo("xxxx");
    for (int run = 0; run < 2; run++) {
      assertThat(shell.run(List.of("bin/app", "die")).status()).isEqualTo(128 + 15);
    }

    assertThat(app.layout("refresh bin/app").err()).contains("2 new runs", "it was killed");
    assertThat(current()).isNotEqualTo(shell.read("app"));
    assertThat(app.sh("echo y | bin/app other")).isEqualTo(app.sh("echo y | ./app other"));
    assertThat(app.layout("show app").out()).contains("deployed, at");

    app.layout("restore bin/app");
    assertThat(current()).isEqualTo(shell.read("app"));
  }

  @Test
  void aShadowIsASecondRun() throws Exception {
    app.layout("deploy app -o bin/app --every 1 --shadow");
    Finished run =
        app.sh(
            "bin/app other log < app.c; timeout 30 sh -c 'until ls bin/app.afina/profiles/*.fdata;"
                + " do sleep 0.05; done' >&2");

    assertThat(run.out()).isEqualTo(app.sh("./app other < app.c").out());
    assertThat(shell.read("log")).isEqualTo("xx");
  }

  @Test
  void aLayoutThatFailsTheCheckIsNotSwappedIn() throws Exception {
    app.build("#include <stdio.h>\nint main(void) { printf(\"%p\\n\", (void *)main); }", "-no-pie");
    app.layout("deploy app -o bin/app --every 1");
    app.sh("bin/app");
    Finished refreshed = shell.afinaInProcess("layout", "refresh", "bin/app");

    assertThat(refreshed.status()).isEqualTo(1);
    assertThat(refreshed.err()).contains("the present binary stays");
    assertThat(current()).isEqualTo(shell.read("app"));
  }

  @Test
  void deployingARebuildKeepsTheRunsThatWaitAndThoseUnderWay() throws Exception {
    app.layout("deploy app -o bin/app --every 1");
    app.sh("bin/app");
    Process waiting =
        shell.prepare(List.of("bin/app")).redirectInput(ProcessBuilder.Redirect.PIPE).start();
    app.build(App.SOURCE.replace("%s %ld", "new %s %ld"));
    app.layout("deploy app -o bin/app");
    waiting.getOutputStream().close();

    assertThat(waiting.waitFor()).isZero();
    assertThat(app.sh("bin/app").out()).startsWith("new ");
    assertThat(app.layout("show app").out()).containsOnlyOnce("deployed, at");
  }

  @Test
  void noFileOfTheUsersIsReplaced() {
    assertThat(app.refusal("deploy app -o app")).contains("is not a launcher");
    assertThat(app.refusal("deploy app -o app.c")).contains("is not a launcher");
    assertThat(app.refusal("refresh app")).contains("is no launcher");
  }

  @Test
  void aProgramThatWasInstalledOverTheLauncherStays() throws Exception {
    app.layout("deploy app -o bin/app");
    app.sh("rm bin/app; cp app bin/app; ln -s nowhere dangling");
    shell.write("mine.afina/original", "mine");

    assertThat(app.refusal("deploy app -o bin/app")).contains("is not a launcher");
    assertThat(app.refusal("restore bin/app")).contains("is no launcher");
    assertThat(app.refusal("deploy app -o dangling")).contains("is not a launcher");
    assertThat(app.refusal("deploy app -o mine")).contains("original is not from Afina");
    assertThat(shell.read("bin/app")).isEqualTo(shell.read("app"));
  }

  @Test
  void everyBinaryHasTheProgramsMode() throws Exception {
    String modes = "stat -Lc %a bin/app bin/app.afina/current bin/app.afina/instrumented";
    app.sh("chmod 4770 app");
    assertThat(app.refusal("deploy app -o bin/app")).contains("setuid", "[special-rights]");
    assertThat(shell.folder().resolve("bin")).doesNotExist();

    app.sh("chmod u-s app");
    app.layout("deploy app -o bin/app --every 1");
    app.sh("bin/app");
    app.layout("refresh bin/app");
    assertThat(app.sh(modes).out()).isEqualTo("770\n770\n770\n");

    app.sh("chmod 700 bin/app.afina/current");
    app.layout("restore bin/app");
    assertThat(app.sh(modes).out()).isEqualTo("770\n700\n770\n");
  }

  private String current() throws IOException {
    return shell.read("bin/app.afina/current");
  }
}

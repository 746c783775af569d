package dev.afina.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.cli.jit.Jdk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive that Maven has built, unpacked as scripts/install does it. */
final class ReleaseIT {
  @Test
  void theFullArchiveTunesForAUserWhoIsNotRootAndHasNoJava(@TempDir Path temporary)
      throws Exception {
    Shell shell = Shell.under(temporary);
    String archive = shell.outputOf(Shell.CHECKOUT + "/scripts/release", "--no-build").strip();
    assertThat(archive).matches(".*/afina-\\d+\\.\\d+\\.\\d+-linux-\\w+\\.tar\\.gz");
    shell.outputOf(
        "sh", "-c", "cp \"$0\" afina.tar.gz && chmod a+rwx . .. && chmod a+r *", archive);
    List<String> user =
        new ArrayList<>(
            System.getProperty("user.name").equals("root")
                ? List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups")
                : List.of());
    user.addAll(
        List.of(
            "env",
            "-i",
            "HOME=" + shell.folder(),
            "PATH=/usr/bin:/bin",
            "AFINA_JDK_FOLDERS=/nowhere",
            "sh",
            "-c",
            "tar -xzf afina.tar.gz && PATH=$(echo \"$PWD\"/afina-*/bin):$PATH && afina doctor; cp"
                + " afina-*/share/doc/afina/examples/ocean/* . && afina init -- ./ocean 100 &&"
                + " afina tune --only loops --budget 40s && afina apply --recipe && make FC='afina"
                + " launch gfortran' && nm ocean"));
    Finished tuned = shell.run(user);
    assertThat(tuned.out())
        .as("%s", tuned)
        .contains("/lib/afina/runtime", "Faster", " afina_set_stamp");
  }

  @Test
  void itRunsWithNothingOfTheCheckout(@TempDir Path temporary) throws Exception {
    Shell shell =
        Shell.under(temporary).with("XDG_CACHE_HOME", temporary.resolve("cache").toString());
    Path prefix = shell.in("../my prefix").folder();
    shell.outputOf(
        "sh",
        "-c",
        "tar -xzf \"$0\"/cli/target/afina-*.tar.gz -C \"$1\" --strip-components=1",
        Shell.CHECKOUT.toString(),
        prefix.toString());
    String afina = prefix.resolve("bin/afina").toString();

    assertThat(
            shell.outputOf(
                afina, "optimize", prefix + "/share/doc/afina/examples/matmul.c", "--tile"))
        .contains("afina: tuned");
    assertThat(shell.outputOf(afina, "jit", "agent")).startsWith(prefix.toString());

    Jdk.build(
        shell,
        """
        public class Main {
          public static void main(String[] arguments) {
            double[][] a = new double[300][300];
            for (int i = 0; i < 300; i++) for (int j = 0; j < 300; j++) a[j][i] += i;
          }
        }
        """);
    shell.outputOf(
        afina, "speculate", "--rehearse", "--", Jdk.JDK_17.java(shell), "-jar", "app.jar");
    shell.outputOf(afina, "report");
    assertThat(new Browser(shell).open("afina-out/report.html"))
        .contains("Versions over time: Main.main", "loop order");

    assertThat(Files.readString(prefix.resolve("share/man/man1/afina-layout-deploy.1")))
        .contains(".SH EXAMPLES", "\\-\\-every");
    assertThat(
            shell.outputOf(
                "bash",
                "-c",
                "source \"$0\"; COMP_WORDS=(afina tune --bu) COMP_LINE='afina tune --bu'"
                    + " COMP_CWORD=2; _complete_afina; echo \"${COMPREPLY[@]}\"",
                prefix + "/share/bash-completion/completions/afina"))
        .isEqualTo("--budget\n");
  }
}

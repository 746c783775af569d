package dev.afina.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

final class LauncherIT {
  private static final String FIND_JDK = Shell.CHECKOUT.resolve("scripts/find-jdk").toString();

  private Shell shell;

  @BeforeEach
  void openShell(@TempDir Path temporary) throws IOException {
    shell = Shell.under(temporary);
  }

  @Test
  void runsThroughALinkFromAnyFolder() throws Exception {
    Path link = Files.createSymbolicLink(shell.folder().resolve("my afina"), Shell.LAUNCHER);

    assertThat(shell.outputOf(link.toString(), "--version")).matches("afina \\d+\\.\\d+\\..*\n");
  }

  @Test
  void aClosedPipeIsNoErrorButAFullDiskIs() throws Exception {
    shell.write("m.c", "void f(int n, double *a) { for (int i = 0; i < n; i++) a[i] = 0; }\n");
    Process piped = shell.prepare(List.of(Shell.LAUNCHER.toString(), "loops", "m.c")).start();
    piped.getInputStream().close();

    assertThat(new String(piped.getErrorStream().readAllBytes(), UTF_8)).doesNotContain("error");
    assertThat(piped.waitFor()).isZero();

    Finished full =
        shell.run(List.of("sh", "-c", "\"$0\" loops m.c > /dev/full", Shell.LAUNCHER.toString()));
    assertThat(full.status()).isEqualTo(2);
    assertThat(full.err()).contains("could not be written to stdout");
  }

  static Set<String> commands() {
    return allUnder(new AfinaCommand().parserFor()).collect(Collectors.toSet());
  }

  private static Stream<String> allUnder(CommandLine command) {
    return new ManPage(command)
        .subcommands().stream()
            .flatMap(inner ->
                Stream.concat(
                    Stream.of(inner.getCommandSpec().qualifiedName().substring("afina ".length())),
                    allUnder(inner)));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void everyCommandHasHelpWithAnExample(String command) throws Exception {
    Finished help = shell.afinaInProcess((command + " --help").split(" ", -1));

    assertThat(help.status()).isZero();
    assertThat(help.out()).containsPattern("(?s)Examples?:\n  .*afina " + command);
  }

  @ParameterizedTest
  @ValueSource(strings = {"lops", "loops", "apply --frobnicate", "optimize a.c --tile-size many"})
  void badUsageIsStatusTwoWithAPointerToHelp(String arguments) throws Exception {
    Finished finished = shell.afina(arguments.split(" "));

    assertThat(finished.status()).isEqualTo(2);
    assertThat(finished.out()).isEmpty();
    assertThat(finished.err()).contains("afina: error: ", "[usage]", "--help");
  }

  @Test
  void printsAStackTraceOnlyWithDebug() throws Exception {
    assertThat(shell.afina("loops", "gone.c").err())
        .endsWith("afina: error: gone.c: no such file [missing-file]\n");
    assertThat(shell.afina("loops", "gone.c", "--debug").err()).contains("\tat dev.afina.");
  }

  @Test
  void coloursATerminal() throws Exception {
    Shell terminal = shell.with("TERM", "xterm").with("AFINA", Shell.LAUNCHER.toString());

    assertThat(terminal.run(List.of("script", "-qc", "\"$AFINA\" loops gone.c", "/dev/null")).out())
        .contains("\033[1;31merror:");
  }

  @Test
  void readsAccentedNamesInAnAsciiLocale() throws Exception {
    String name = new String("équação.c".getBytes(UTF_8), ISO_8859_1);
    shell.write("run.sh", "printf '\\0' > %s; \"$1\" loops %s".formatted(name, name));

    Finished finished =
        shell.with("LC_ALL", "C").run(List.of("sh", "run.sh", Shell.LAUNCHER.toString()));

    assertThat(finished.err()).contains(name + " holds NUL bytes");
  }

  @Test
  void prefersJdk25ToOlderAndLaterOnes() throws Exception {
    Path wanted = installJdk("c", "25.0.1");
    installJdk("b", "26");
    Shell machine = withoutRealJdks().with("JAVA_HOME", installJdk("a", "17.0.2").toString());

    assertThat(machine.outputOf(FIND_JDK)).isEqualTo(wanted + "\n");
  }

  @Test
  void saysHowToGetAJdk() throws Exception {
    installJdk("a", "21.0.3");

    Finished finished = withoutRealJdks().afina("--version");

    assertThat(finished.status()).isEqualTo(2);
    assertThat(finished.err()).contains("needs a JDK 25", "apt-get install");
  }

  private Shell withoutRealJdks() throws IOException {
    Path tools = shell.in("tools").folder();
    for (String tool : List.of("cat", "dirname", "readlink")) {
      Files.createSymbolicLink(tools.resolve(tool), Path.of("/bin", tool));
    }
    return shell
        .with("PATH", tools.toString())
        .with("JAVA_HOME", "")
        .with("AFINA_JDK_FOLDERS", shell.folder().resolve("jvm").toString());
  }

  private Path installJdk(String name, String version) throws IOException {
    shell.write("jvm/" + name + "/bin/javac", "").toFile().setExecutable(true);
    return shell
        .write("jvm/" + name + "/release", "JAVA_VERSION=\"" + version + "\"\n")
        .getParent();
  }
}

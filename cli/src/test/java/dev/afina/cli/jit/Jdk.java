package dev.afina.cli.jit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.cli.Finished;
import dev.afina.cli.Shell;
import java.io.IOException;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** The releases on which users' programs run. */
public enum Jdk {
  JDK_17,
  JDK_25;

  public String java(Shell shell) throws IOException, InterruptedException {
    String finder = Shell.CHECKOUT.resolve("scripts/find-jdk").toString();
    return shell.outputOf(finder, name().substring("JDK_".length())).strip() + "/bin/java";
  }

  public Finished run(Shell shell, String... words) throws IOException, InterruptedException {
    return shell.run(Stream.concat(Stream.of(java(shell)), Stream.of(words)).toList());
  }

  /** Compiles the class {@code Main} into the folder {@code classes}, and packs app.jar. */
  public static void build(Shell shell, String source) throws IOException {
    String classes = shell.folder().resolve("classes").toString();
    tool(
        "javac",
        "--release",
        "17",
        "-proc:none",
        "-d",
        classes,
        shell.write("Main.java", source).toString());
    tool(
        "jar",
        "-c",
        "-e",
        "Main",
        "-f",
        shell.folder().resolve("app.jar").toString(),
        "-C",
        classes,
        ".");
  }

  private static void tool(String name, String... arguments) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }
}

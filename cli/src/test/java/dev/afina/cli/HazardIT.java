package dev.afina.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Optimizes whole programs that each set one trap, and compares their output bit for bit.
 *
 * <p>A comment on the nest's first line (in fixed form, the line above) says {@code expect:}
 * changed, refused or either. {@code also with: FLAG} adds a build that must agree too.
 */
final class HazardIT {
  private static final Path FIXTURES =
      Shell.CHECKOUT.resolve("cli/src/test/resources/dev/afina/cli/hazards");
  private static final Pattern EXPECTATION = Pattern.compile("expect: (changed|refused|either)");
  private static final Pattern OTHER_BUILD = Pattern.compile("also with: (\\S+)");
  private static final List<String> STRICT =
      List.of(
          "-O1",
          "-ffp-contract=off",
          "-fopenmp",
          "-fsanitize=address,undefined",
          "-fno-sanitize-recover=all");

  static List<String> programs() throws IOException {
    try (Stream<Path> files = Files.list(FIXTURES)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> !name.endsWith(".h"))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("programs")
  void keepsEveryBit(String name, @TempDir Path temporary) throws Exception {
    Shell shell = Shell.under(temporary);
    String original = Files.readString(FIXTURES.resolve(name), ISO_8859_1);
    shell.write(name, original);
    MatchResult expectation = EXPECTATION.matcher(original).results().findFirst().orElseThrow();
    long line =
        original.substring(0, expectation.end()).lines().count() + (name.endsWith(".f") ? 1 : 0);

    Finished optimize =
        shell.afinaInProcess(
            "optimize",
            name + ":" + line,
            "--tile-size=4",
            "--parallel",
            "--write",
            "-I" + FIXTURES);

    boolean changed = !shell.read(name).equals(original);
    assertThat(optimize.status()).as(optimize.err()).isEqualTo(changed ? 0 : 1);
    assertThat(optimize.err())
        .containsPattern("(?m)^" + name + ":\\d+:\\d+: note: .+ \\[[a-z-]+]$");
    assertThat(expectation.group(1))
        .as(optimize.err())
        .isIn("either", changed ? "changed" : "refused");
    if (changed) {
      assertThat(outputs(shell, shell.folder().resolve(name), original))
          .as(shell.read(name))
          .isEqualTo(outputs(shell, FIXTURES.resolve(name), original));
    }
  }

  private static List<String> outputs(Shell shell, Path source, String original) throws Exception {
    List<String> outputs = new ArrayList<>(List.of(output(shell, source, List.of())));
    for (MatchResult other : OTHER_BUILD.matcher(original).results().toList()) {
      outputs.add(output(shell, source, List.of(other.group(1))));
    }
    return outputs;
  }

  private static String output(Shell shell, Path source, List<String> flags) throws Exception {
    List<String> command = new ArrayList<>(compiler(shell, source));
    command.addAll(STRICT);
    command.addAll(flags);
    command.addAll(List.of(source.toString(), "-o", "program", "-lm"));
    shell.outputOf(command.toArray(String[]::new));
    return shell
        .with("OMP_NUM_THREADS", "3")
        .with("ASAN_OPTIONS", "detect_leaks=0")
        .outputOf("./program");
  }

  private static List<String> compiler(Shell shell, Path source) throws Exception {
    if (source.toString().endsWith(".c")) {
      return List.of("gcc", "-I" + FIXTURES);
    }
    // Without its standard includes, gfortran does not swap in vector math, which has other bits.
    String modules = shell.outputOf("gfortran", "-print-file-name=finclude").strip();
    return List.of("gfortran", "-fcheck=bounds", "-nostdinc", "-fintrinsic-modules-path", modules);
  }
}

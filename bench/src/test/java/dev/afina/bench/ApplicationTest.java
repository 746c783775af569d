package dev.afina.bench;

import static dev.afina.bench.RunDirectory.concat;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
final class ApplicationTest {
  @ParameterizedTest
  @EnumSource
  void buildsWithoutWarningsAndPassesItsChecks(Application application, @TempDir Path folder)
      throws IOException, InterruptedException {
    RunDirectory copy = new RunDirectory(folder);
    application.copy(Path.of("applications"), copy);
    Application.make(copy, application.language().withFlags(flags(application.language())));

    List<String> program = List.of("./" + application.title());
    Output output = copy.run("run", concat(program, tinySize(application))).orThrow().output();

    assertThat(output.text().lines().filter(line -> line.startsWith("check ")))
        .hasSizeGreaterThanOrEqualTo(3)
        .allMatch(line -> line.endsWith(": passed"));
    assertThat(output.timedRoutines()).containsExactly("elapsed");
    assertThat(copy.run("usage", concat(program, List.of("many"))).status()).isEqualTo(2);
  }

  private static String flags(Application.Language language) {
    return "-O0 -Wall -Wextra -Werror "
        + (language == Application.Language.FORTRAN ? "-fcheck=all" : "-Wno-unknown-pragmas");
  }

  private static List<String> tinySize(Application application) {
    return switch (application) {
      case SHOCK -> List.of("16", "30");
      case STORM -> List.of("16", "12", "30");
      case COPPER -> List.of("5", "10");
      case VORTEX -> List.of("8", "10");
      case AQUIFER -> List.of("16", "2");
      case IMPACT -> List.of("4", "30");
    };
  }
}

package dev.afina.loops.refactorings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.afina.frontend.Site;
import dev.afina.ir.Refusal;
import dev.afina.loops.Specimen;
import dev.afina.refactor.Fuse;
import dev.afina.refactor.Hoist;
import dev.afina.refactor.Interchange;
import dev.afina.refactor.Refactoring;
import dev.afina.refactor.Reverse;
import dev.afina.refactor.Skew;
import dev.afina.refactor.Tile;
import dev.afina.refactor.Unroll;
import dev.afina.refactor.UnrollAndJam;
import dev.afina.refactor.Unswitch;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** New bounds must not overflow, nor moved code fail, where the original does not. */
class ExtremesTest {

  static Stream<Arguments> cases() {
    return Stream.of(
            new Unroll(3),
            new UnrollAndJam(List.of(3, 2)),
            new Interchange(List.of()),
            new Fuse(),
            new Tile(4),
            new Reverse(),
            new Skew(2),
            new Hoist(),
            new Unswitch())
        .flatMap(refactoring ->
            Stream.of("extremes.c", "extremes.f90").map(name -> arguments(name, refactoring)));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void printsTheSame(String name, Refactoring refactoring, @TempDir Path folder) throws Exception {
    String original = Sample.resource(name);
    String text = original;
    // From the end, so that the loops that are still to come keep their places.
    for (int index = Sample.of(name, text, folder).unit().sites().size() - 1; index >= 0; index--) {
      Sample sample = Sample.of(name, text, folder);
      text = attempt(refactoring, sample, sample.unit().sites().get(index));
    }
    String[] checks = {
      "-O0", "-fsanitize=undefined", "-fno-sanitize-recover", "-fbounds-check", "-w"
    };

    assertThat(text).isNotEqualTo(original);
    assertThat(new Specimen(folder, name, text).output(checks))
        .isEqualTo(new Specimen(folder, name, original).output(checks));
  }

  private static String attempt(Refactoring refactoring, Sample sample, Site site) {
    try {
      return sample.after(refactoring, site);
    } catch (Refusal _) {
      return sample.unit().file().text();
    }
  }
}

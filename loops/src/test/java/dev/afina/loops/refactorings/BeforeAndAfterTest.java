package dev.afina.loops.refactorings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.afina.refactor.Fission;
import dev.afina.refactor.Fuse;
import dev.afina.refactor.Hoist;
import dev.afina.refactor.Interchange;
import dev.afina.refactor.Parallelize;
import dev.afina.refactor.Refactoring;
import dev.afina.refactor.Reverse;
import dev.afina.refactor.ScalarReplace;
import dev.afina.refactor.Skew;
import dev.afina.refactor.Tile;
import dev.afina.refactor.Unroll;
import dev.afina.refactor.UnrollAndJam;
import dev.afina.refactor.UnrollFully;
import dev.afina.refactor.Unswitch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each example's first loop is refactored, and must then read as the file beside it. */
class BeforeAndAfterTest {
  static Stream<Arguments> examples() {
    return Stream.of(
        arguments("jam-product.f90", new UnrollAndJam(List.of(2, 2))),
        arguments("jam-triangle.f90", new UnrollAndJam(List.of(2))),
        arguments("jam-pointers.c", new UnrollAndJam(List.of(2))),
        arguments("jam-index.f", new UnrollAndJam(List.of(2))),
        arguments("interchange-red-black.f90", new Interchange(List.of())),
        arguments("tile-strided-triangle.c", new Tile(32)),
        arguments("unroll-output.f90", new Unroll(2)),
        arguments("unroll-exit.c", new Unroll(2)),
        arguments("unroll-fully.f90", new UnrollFully()),
        arguments("unroll-fully-output.f90", new UnrollFully()),
        arguments("interchange-triangle.c", new Interchange(List.of())),
        arguments("interchange-imperfect.f90", new Interchange(List.of("j", "i"))),
        arguments("interchange-sum.c", new Interchange(List.of("i", "k", "j"))),
        arguments("interchange-scaled-sum.f90", new Interchange(List.of())),
        arguments("interchange-temporary.f90", new Interchange(List.of())),
        arguments("fuse-ends.c", new Fuse()),
        arguments("fission-reorders.f90", new Fission()),
        arguments("tile-triangle.c", new Tile(32)),
        arguments("reverse-unsigned.c", new Reverse()),
        arguments("skew-wavefront.f90", new Skew()),
        arguments("hoist-division.c", new Hoist()),
        arguments("unswitch-option.f90", new Unswitch()),
        arguments("unswitch-output.f90", new Unswitch()),
        arguments("scalar-replace-sum.c", new ScalarReplace()),
        arguments("unroll-last-use.f", new UnrollFully()),
        arguments("scalar-replace-rotation.f90", new ScalarReplace()),
        arguments("parallelize-step.c", new Parallelize()),
        arguments("parallelize-clauses.f90", new Parallelize()));
  }

  @ParameterizedTest
  @MethodSource("examples")
  void readsAsExpected(String name, Refactoring refactoring, @TempDir Path folder)
      throws IOException {
    Sample sample = Sample.of(name, Sample.resource(name), folder);
    assertThat(sample.after(refactoring, sample.unit().sites().getFirst()))
        .isEqualTo(Sample.resource(name.replace(".", ".after.")));
  }
}

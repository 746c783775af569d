package dev.afina.loops.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.build.FileSet;
import dev.afina.exec.Progress;
import dev.afina.exec.Resource;
import dev.afina.frontend.text.Marker;
import dev.afina.frontend.text.SourceFile;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** The two nests of repeats.c, raced as one region against their own winners. */
@Isolated
final class FusionTest {
  @TempDir Path folder;
  @TempDir Path home;
  private final String original = new Resource(FusionTest.class, "repeats.c").text();
  private final List<String> reasons = new ArrayList<>();

  private final class Listener implements Progress {
    @Override
    public void expect(Duration total) {}

    @Override
    public void step(String activity) {}

    @Override
    public void note(String message) {}

    @Override
    public void reason(String place, String id, String message) {
      reasons.add(id);
    }
  }

  private Result tune(String apart, String fused) throws IOException {
    Files.writeString(folder.resolve("repeats.c"), original);
    FileSet files =
        new FileSet(
            folder,
            List.of(Path.of("repeats.c")),
            List.of("-DSEED=1", "-DSTATUS=0"),
            List.of(),
            List.of());
    TuneRequest request =
        new TuneRequest(
            new TuneRequest.OfFiles(files),
            folder,
            folder.resolve("out"),
            Optional.empty(),
            OptionalInt.of(2),
            Map.of("AFINA_HOME", home.toString(), "CFLAGS", "-O0 -fopenmp"));
    return new Tuner(
            (nest, limit) ->
                ScriptedOptimizer.offering(
                    nest, limit, List.of(nest.loops().size() == 1 ? apart : fused), () -> {}),
            new Listener())
        .tune(request);
  }

  private static List<List<String>> changes(Result result) {
    assertThat(result.verdict()).isEqualTo(Verdict.FASTER);
    return result.changes().stream().map(HotSpot::done).toList();
  }

  @Test
  void aFasterRegionTakesThePlaceOfItsNests() throws IOException {
    assertThat(changes(tune("right", "fused"))).containsExactly(List.of("fused"));

    Path tuned = folder.resolve("out/src/repeats.c");
    assertThat(Files.readString(tuned)).containsOnlyOnce(Marker.TUNED.text());
    assertThat(new SourceFile(tuned, Files.readString(tuned)).text()).isEqualTo(original);
  }

  @Test
  void aRegionMayWinWhereNoNestDoesAlone() throws IOException {
    assertThat(changes(tune("broken", "fused"))).containsExactly(List.of("fused"));
  }

  @Test
  void aRegionThatOnlyBeatsTheOriginalLeavesItsNestsApart() throws IOException {
    assertThat(changes(tune("right", "fused slowly")))
        .containsExactly(List.of("right"), List.of("right"));
  }

  @Test
  void aWrongRegionLeavesItsNestsApart() throws IOException {
    assertThat(changes(tune("right", "fused wrongly")))
        .containsExactly(List.of("right"), List.of("right"));
    assertThat(reasons).containsExactly("candidate-wrong");
  }
}

package dev.afina.loops.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.exec.Resource;
import dev.afina.frontend.text.Marker;
import dev.afina.frontend.text.SourceFile;
import dev.afina.loops.search.ScriptedTuning.Result;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** The two nests of repeats.c, raced as one region against their own winners. */
@Isolated
final class FusionSearchTest {
  @TempDir Path folder;
  @TempDir Path home;
  private final String original = new Resource(FusionSearchTest.class, "repeats.c").text();
  private final ScriptedTuning tuning = new ScriptedTuning();

  private Result tune(String apart, String fused) throws IOException {
    return tuning.tune(
        ScriptedTuning.repeats(folder, "1", 0),
        folder,
        home,
        (nest, limit) ->
            ScriptedOptimizer.offering(
                nest, limit, List.of(nest.loops().size() == 1 ? apart : fused), () -> {}));
  }

  private static List<List<String>> changes(Result result) {
    assertThat(result.verdict()).isEqualTo(Verdict.FASTER);
    return result.changes().stream().map(HotSpot::done).toList();
  }

  @Test
  void aFasterRegionTakesThePlaceOfItsNests() throws IOException {
    Result result = tune("right", "fused");

    assertThat(changes(result)).containsExactly(List.of("fused"));

    assertThat(result.source()).containsOnlyOnce(Marker.TUNED.text());
    assertThat(new SourceFile(folder.resolve("repeats.c"), result.source()).text())
        .isEqualTo(original);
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
    assertThat(tuning.reasons).singleElement().asString().contains(" candidate-wrong ");
  }
}

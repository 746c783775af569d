package dev.afina.layout.store;

import static dev.afina.layout.Profiles.branch;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.afina.layout.Profiles;
import dev.afina.layout.profile.Edge;
import dev.afina.layout.profile.Profile;
import dev.afina.layout.profile.Shape;
import dev.afina.layout.profile.YamlProfile;
import dev.afina.tuner.history.HistoryFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ProfileStoreTest {
  private static final Profile LEFT =
      Profiles.of("main0=1000 main0>main1=900 main0>main2=100 main1:f0=900 f0=900");
  private static final Profile RIGHT = Profiles.of("main0=10 main0>main1=1 main0>main2=9");

  @TempDir Path folder;
  private HistoryFile history;
  private ProfileStore store;

  @BeforeEach
  void open() {
    history = new HistoryFile(folder);
    store = new ProfileStore(history, Path.of("/app"), _ -> true);
  }

  @AfterEach
  void close() {
    history.close();
  }

  @Test
  void onlyTheSumIsRuledByALongRunOfThePast() throws IOException {
    add(LEFT, 1);
    add(RIGHT, 1);
    add(RIGHT, 1);
    MergedProfile merged = store.load(Weighting.USUAL);

    assertThat(merged.profile(Merge.SUM).counts()).containsEntry(branch("main0", "main1"), 902.0);
    assertThat(shareOfLeft(merged, Merge.RECENT)).isBetween(0.2, 0.4);
    assertThat(shareOfLeft(merged, Merge.BAYES)).isBetween(0.1, 0.15);
  }

  @Test
  void aShortRunBarelyMovesTheNetworkUnlessGammaIsZero() throws IOException {
    add(LEFT, 60);
    add(RIGHT, 1);

    assertThat(shareOfLeft(store.load(Weighting.USUAL), Merge.BAYES)).isCloseTo(0.9, within(1e-6));
    assertThat(shareOfLeft(store.load(new Weighting(0.5, 0, 0.05)), Merge.BAYES))
        .isCloseTo(0.5, within(1e-6));
  }

  @Test
  void storedRunsMergeAsInMemoryAndTheHistoryStopsGrowing() throws IOException {
    MergedProfile expected = MergedProfile.NONE;
    List<Long> sizes = new ArrayList<>();
    for (int run = 0; run < 240; run++) {
      expected =
          expected.joinedBy(add(run % 3 == 0 ? RIGHT : LEFT, run % 5), Weighting.USUAL, _ -> true);
      sizes.add(
          Long.valueOf(
              history
                  .column(
                      "SELECT length(coalesce((SELECT past FROM layout_past), '')) +"
                          + " sum(length(recording)) FROM layout_run")
                  .getFirst()));
    }

    assertThat(store.load(Weighting.USUAL)).isEqualTo(expected);
    assertThat(expected.runCount()).isEqualTo(240);
    assertThat(sizes.getLast()).isLessThan(sizes.get(119) * 11 / 10);
  }

  @Test
  void afterARebuildBlocksAreKnownByTheirHashes() throws IOException {
    add(LEFT, 1);
    // A new block 1 has pushed the old ones back, and f is gone.
    Profile moved = Profiles.of("main0=1 main0>main2=1 main0>main3=0 main3>main1=0");
    Map<Integer, Shape.Body> blocks = new HashMap<>(moved.shapes().get("main").blocks());
    blocks.replaceAll(
        (id, it) -> new Shape.Body(3, (id == 1 ? 99L : Math.max(1, id)) << 16, it.successors()));
    add(new Profile(Map.of("main", new Shape(7, 11, blocks)), moved.counts()), 1);
    MergedProfile merged =
        new ProfileStore(history, Path.of("/app"), "main"::equals).load(Weighting.USUAL);

    assertThat(merged.sum().shapes()).containsOnlyKeys("main");
    assertThat(merged.sum().counts())
        .containsOnly(
            Map.entry(Edge.arrival(Profiles.block("main0")), 1001.0),
            Map.entry(branch("main0", "main2"), 901.0),
            Map.entry(branch("main0", "main3"), 100.0));
  }

  @Test
  void aProfileIsReadBackFromBoltsFormat() throws IOException {
    Profile large = LEFT.plus(1e7, Profile.EMPTY, 0);
    YamlProfile.of(large).write(folder.resolve("profile.yaml"));

    assertThat(YamlProfile.read(folder.resolve("profile.yaml")).toProfile()).isEqualTo(large);
  }

  private Recording add(Profile profile, double seconds) throws IOException {
    Recording run = new Recording("./app", OptionalDouble.of(seconds), profile);
    store.add(run);
    return run;
  }

  private static double shareOfLeft(MergedProfile merged, Merge merge) {
    Map<Edge, Double> counts = merged.profile(merge).counts();
    double left = counts.get(branch("main0", "main1"));
    return left / (left + counts.get(branch("main0", "main2")));
  }
}

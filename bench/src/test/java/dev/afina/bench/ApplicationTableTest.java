package dev.afina.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

final class ApplicationTableTest {
  @Test
  void showsWhatWonAndCountsAFailureAsNoGain() throws IOException {
    ApplicationResult won =
        new ApplicationResult(
            Application.VORTEX,
            Map.of(
                ApplicationVariant.ORIGINAL, new Result.Timed(2),
                ApplicationVariant.LLVM, new Result.Timed(0.5),
                ApplicationVariant.POLLY, Result.Dropped.WRONG,
                ApplicationVariant.AFINA, new Result.Timed(1)),
            Optional.of(
                ApplicationTuning.parse(
                    """
                    {"verdict": "faster", "seconds": 118.2,
                     "stages": [
                       {"name": "loops", "verdict": "faster", "speedup": {"estimate": 1.25}},
                       {"name": "settings", "verdict": "faster", "speedup": {"estimate": 1.6}},
                       {"name": "layout", "verdict": "no-gain", "speedup": {"estimate": 1.01}}],
                     "changes": [{"file": "state.c", "line": 7, "done": "tiled"}, {"done": "PGO"}]}
                    """)));
    ApplicationResult lost =
        new ApplicationResult(
            Application.STORM,
            Map.of(ApplicationVariant.ORIGINAL, new Result.Timed(1)),
            Optional.of(ApplicationTuning.parse("{\"verdict\": \"no-gain\", \"seconds\": 90}")));

    assertThat(new ApplicationTable(List.of(won, lost)).markdown().lines())
        .containsExactly(
            "| Program | gcc | clang or flang | Polly | PGO with LTO | Afina | Tuning | What won |",
            "| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |",
            "| `vortex` | 2.00 s | 0.50 s, 4.00× | wrong result | failed | 1.00 s, 2.00× | 118 s"
                + " | loops 1.25×, settings 1.60× |",
            "| `storm` | 1.00 s | failed | failed | failed | failed | 90 s | nothing |",
            "| **Geometric mean** | **1.00×** | **2.00×** | **1.00×** | **1.00×** | **1.41×** |  |"
                + "  |",
            "",
            "- `vortex`: `state.c:7` tiled; PGO");
    assertThat(won.afinaSucceeded()).isTrue();
    assertThat(lost.afinaSucceeded()).isFalse();
  }
}

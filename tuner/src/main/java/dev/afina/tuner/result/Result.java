package dev.afina.tuner.result;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.afina.tuner.race.Speedup;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a tuning found.
 *
 * @param speedup null unless a winner reached its confirmation
 * @param explanation how the winner was verified, or why there is none
 * @param tolerance within which the winner was verified; null if bit for bit
 * @param progress the best speed-up that the search had found, each time it rose
 * @param runs one for each run of the workload, if a winner reached its confirmation
 * @param seconds how long the tuning took
 */
@JsonPropertyOrder({
  "format",
  "verdict",
  "speedup",
  "speedupOnOneThread",
  "explanation",
  "reassociated",
  "tolerance",
  "changes"
})
public record Result(
    Verdict verdict,
    @Nullable Speedup speedup,
    String explanation,
    @Nullable Double tolerance,
    List<HotSpot> hotSpots,
    Samples samples,
    List<RunResult> runs,
    List<Milestone> progress,
    @JsonUnwrapped Setting setting,
    double seconds) {

  public Result {
    hotSpots = List.copyOf(hotSpots);
    runs = List.copyOf(runs);
    progress = List.copyOf(progress);
  }

  @JsonProperty
  public int format() {
    return 1;
  }

  @JsonProperty
  public List<HotSpot> changes() {
    return hotSpots.stream().filter(HotSpot::changed).toList();
  }

  @JsonProperty
  public boolean reassociated() {
    return hotSpots.stream().anyMatch(HotSpot::reassociated);
  }

  @JsonProperty
  public @Nullable Double speedupOnOneThread() {
    return samples.speedupOnOneThread().orElse(null);
  }
}

package dev.afina.layout.tune;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.afina.exec.Host;
import dev.afina.layout.store.HotFunction;
import dev.afina.layout.store.MergedProfile;
import dev.afina.tuner.race.Speedup;
import dev.afina.tuner.result.Milestone;
import dev.afina.tuner.result.Verdict;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that the tuning of an executable found, as result.json holds it.
 *
 * @param speedup null unless a winner reached its confirmation
 * @param changes the winner, if it was confirmed
 * @param candidates all that passed the check, fastest first
 * @param functions the busiest
 * @param history the latest runs among its profiles
 * @param seconds how long the tuning took
 */
@JsonPropertyOrder("format")
public record LayoutResult(
    Verdict verdict,
    @Nullable Speedup speedup,
    String explanation,
    List<Layout> changes,
    List<Layout> candidates,
    List<HotFunction> functions,
    List<MergedProfile.Entry> history,
    Samples samples,
    List<Milestone> progress,
    String command,
    Host machine,
    Map<String, String> tools,
    double seconds) {
  /**
   * One candidate.
   *
   * @param flags BOLT's
   * @param speedup in the search
   */
  public record Layout(String done, List<String> flags, double speedup) {}

  /** The seconds of the runs that confirm a winner. */
  public record Samples(List<Double> original, List<Double> tuned) {}

  @JsonProperty
  public int format() {
    return 1;
  }
}

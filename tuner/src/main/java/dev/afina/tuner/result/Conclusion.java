package dev.afina.tuner.result;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.afina.exec.process.Usage;
import dev.afina.tuner.compare.LastBits;
import dev.afina.tuner.race.Speedup;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What fresh runs have shown of a winner, or why there is none. Its fields are those of
 * result.json.
 *
 * @param speedup null unless a winner reached its confirmation
 * @param explanation how the winner was verified, or why there is none
 * @param tolerance within which the winner was verified; null if bit for bit
 * @param lastBits null unless a winner changes sources
 * @param runs one for each run of the workload, if a winner reached its confirmation
 */
@JsonPropertyOrder({"verdict", "speedup", "speedupOnOneThread", "explanation", "reassociated"})
public record Conclusion(
    Verdict verdict,
    @Nullable Speedup speedup,
    String explanation,
    @Nullable Double tolerance,
    @Nullable LastBits lastBits,
    Samples samples,
    Usages usage,
    List<RunResult> runs) {
  /** Of the runs that confirm a winner. */
  public record Usages(List<Usage> original, List<Usage> tuned) {}

  public static Conclusion without(Verdict verdict, String explanation) {
    return new Conclusion(
        verdict,
        null,
        explanation,
        null,
        null,
        Samples.NONE,
        new Usages(List.of(), List.of()),
        List.of());
  }

  public boolean won() {
    return verdict == Verdict.FASTER;
  }

  /** The same runs, which have not shown a gain after all. */
  public Conclusion lost(String why) {
    return new Conclusion(Verdict.NO_GAIN, speedup, why, null, null, samples, usage, runs);
  }

  @JsonProperty
  public boolean reassociated() {
    return tolerance != null;
  }

  @JsonProperty
  public @Nullable Double speedupOnOneThread() {
    return samples.speedupOnOneThread().orElse(null);
  }
}

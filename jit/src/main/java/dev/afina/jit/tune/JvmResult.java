package dev.afina.jit.tune;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.afina.exec.Host;
import dev.afina.exec.process.Usage;
import dev.afina.exec.trial.Outcome;
import dev.afina.jit.jvm.JavaCommand;
import dev.afina.jit.jvm.Jvm;
import dev.afina.tuner.race.Confirmation;
import dev.afina.tuner.race.Speedup;
import dev.afina.tuner.result.Milestone;
import dev.afina.tuner.result.Verdict;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that the tuning of a JVM program found, as result.json holds it.
 *
 * @param speedup null unless a winner reached its confirmation
 * @param choices all that the search had tried
 * @param flags those that the user had set
 * @param seconds how long the tuning took
 */
@JsonPropertyOrder("format")
public record JvmResult(
    Verdict verdict,
    @Nullable Speedup speedup,
    String explanation,
    List<Change> changes,
    List<Change> choices,
    List<HotMethod> methods,
    Pair<List<Double>> samples,
    Pair<List<Usage>> usage,
    List<Milestone> progress,
    String command,
    Host machine,
    Map<String, String> tools,
    Map<String, String> flags,
    double seconds) {

  /** Of the runs that confirm a winner. */
  public record Pair<T>(T original, T tuned) {}

  static JvmResult of(
      Finding finding,
      List<Change> choices,
      List<HotMethod> methods,
      JavaCommand command,
      Jvm jvm,
      Host host,
      double seconds) {
    Confirmation runs = finding.runs();
    return new JvmResult(
        finding.verdict(),
        runs.speedup().orElse(null),
        finding.explanation(),
        finding.changes(),
        choices,
        methods,
        new Pair<>(runs.originalSeconds(), runs.candidateSeconds()),
        new Pair<>(usageOf(runs.original()), usageOf(runs.candidate())),
        finding.progress(),
        command.toString(),
        host,
        Map.of("java", jvm.version()),
        jvm.usersSettings(),
        seconds);
  }

  private static List<Usage> usageOf(List<Outcome> runs) {
    return runs.stream().map(Outcome::usage).toList();
  }

  @JsonProperty
  public int format() {
    return 1;
  }
}

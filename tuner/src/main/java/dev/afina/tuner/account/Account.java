package dev.afina.tuner.account;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.afina.exec.Labels;
import dev.afina.exec.profile.Profile;
import dev.afina.exec.profile.Sample;
import dev.afina.tuner.Tuning;
import dev.afina.tuner.race.Speedup;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where the original's time goes, and what came of each part. It is the {@code profile} of
 * result.json.
 *
 * @param entries the costliest first
 * @param rest the share that the entries leave out
 * @param after the winner's profile, if there is one
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Account(
    @JsonProperty("account") List<Entry> entries,
    double rest,
    Breakdown before,
    @Nullable Breakdown after) {

  /** A procedure without what it calls, or a category. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Entry(
      String name,
      String category,
      String file,
      double share,
      double seconds,
      @Nullable Double secondsAfter,
      List<Note> notes) {}

  /**
   * What explains some of an entry's time.
   *
   * @param kind won, lost or blocked
   * @param place of the loop that it is about; empty if it is about the entry itself
   * @param share of the whole run
   * @param advice what the user could do; may be empty
   */
  public record Note(
      String kind, String place, double share, String id, String message, String advice) {}

  /** Empty if the original has no profile. */
  public static Optional<Account> of(Tuning tuning, Sources sources) {
    Profile before = tuning.before();
    if (before.samples().isEmpty()) {
      return Optional.empty();
    }
    Optional<Profile> after = winnersProfile(tuning, sources);
    Map<CostCentre, List<Sample>> samples = CostCentre.samplesOf(before, sources);
    Map<CostCentre, List<Sample>> samplesAfter =
        CostCentre.samplesOf(after.orElse(Profile.NONE), sources);
    Explainer explainer = new Explainer(sources, tuning.remarks());
    List<Entry> entries = new ArrayList<>();
    for (Shares.Of<CostCentre> each : Shares.leading(Shares.ranked(samples))) {
      CostCentre centre = each.key();
      double seconds = each.share() * before.seconds();
      Optional<Double> secondsAfter =
          after.map(it -> it.seconds() * Shares.sum(samplesAfter.getOrDefault(centre, List.of())));
      boolean halved = secondsAfter.filter(it -> it < seconds / 2).isPresent();
      entries.add(
          new Entry(
              centre.name(),
              Labels.of(centre.category()),
              sources.shown(centre.file()),
              each.share(),
              seconds,
              secondsAfter.orElse(null),
              explainer.notesOn(centre, samples.getOrDefault(centre, List.of()), halved)));
    }
    return Optional.of(
        new Account(
            entries,
            Math.max(0, 1 - entries.stream().mapToDouble(Entry::share).sum()),
            Breakdown.of(before, tuning.remarks(), sources),
            after.map(it -> Breakdown.of(it, tuning.remarks(), sources)).orElse(null)));
  }

  /** Its length follows from the confirmed speed-up, which is surer than one sampled run. */
  private static Optional<Profile> winnersProfile(Tuning tuning, Sources sources) {
    Profile sampled = tuning.after();
    Speedup speedup = tuning.whole().speedup();
    if (!tuning.whole().won() || speedup == null || sampled.samples().isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        new Profile(
            tuning.before().seconds() / speedup.estimate(),
            sampled.processes(),
            sampled.threads(),
            new OriginalLines(sources, tuning.winner().sources()).samplesOf(sampled)));
  }
}

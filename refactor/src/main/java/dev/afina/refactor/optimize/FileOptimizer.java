package dev.afina.refactor.optimize;

import dev.afina.frontend.Directives;
import dev.afina.frontend.Site;
import dev.afina.frontend.text.Edit;
import dev.afina.frontend.text.SourceFile;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Origin;
import dev.afina.ir.Reason;
import dev.afina.ir.Refusal;
import dev.afina.ir.Version;
import dev.afina.polyhedral.Machine;
import dev.afina.polyhedral.Optimizer;
import dev.afina.polyhedral.Request;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Applies as much of one request as is legal to each nest. */
public record FileOptimizer(Request request, Machine machine, Directives directives) {
  private static final Duration SOLVER_TIME_LIMIT = Duration.ofSeconds(20);

  private sealed interface Attempt {}

  private record Proposed(Origin origin, Version version, Edit edit) implements Attempt {}

  private record Refused(Reason reason) implements Attempt {}

  private record Fused(Proposed proposed, int members) {}

  /** Optimizes {@code sites} of {@code file}, or the largest nests inside those out of reach. */
  public Optimized optimize(SourceFile file, List<Site> sites) {
    List<Edit> edits = new ArrayList<>();
    List<Optimized.Fate> fates = new ArrayList<>();
    for (Attempt attempt : attempts(NestSurvey.of(sites, SOLVER_TIME_LIMIT, this::attempt))) {
      fates.add(
          switch (attempt) {
            case Proposed proposed -> admit(proposed, file, edits);
            case Refused refused -> new Optimized.LeftAlone(refused.reason());
          });
    }
    if (sites.isEmpty()) {
      fates.add(leftAlone(MissedReason.NO_LOOPS, new Origin(file.path().toString(), 1, 1)));
    }
    return new Optimized(file.edited(edits), fates);
  }

  /** One for each of {@code entries}, or for several whose nests are fused. */
  private List<Attempt> attempts(List<NestSurvey.Entry<Attempt>> entries) {
    List<Attempt> attempts = new ArrayList<>();
    int next = 0;
    while (next < entries.size()) {
      Optional<Fused> fused =
          request.fusesNests() ? fused(entries.subList(next, entries.size())) : Optional.empty();
      attempts.add(fused.isPresent() ? fused.get().proposed() : resultOf(entries.get(next)));
      next += fused.map(Fused::members).orElse(1);
    }
    return attempts;
  }

  private static Attempt resultOf(NestSurvey.Entry<Attempt> entry) {
    return switch (entry) {
      case NestSurvey.Modelled<Attempt> modelled -> modelled.result();
      case NestSurvey.OutOfReach<Attempt> unreached -> new Refused(unreached.reason());
    };
  }

  /** The longest region at the start of {@code entries} whose version fuses some of its nests. */
  private Optional<Fused> fused(List<NestSurvey.Entry<Attempt>> entries) {
    List<Site.Read> nests =
        entries.stream()
            .takeWhile(NestSurvey.Modelled.class::isInstance)
            .map(entry -> (Site.Read) entry.site())
            .toList();
    for (Region region : Region.opening(nests)) {
      List<Site> whole = List.of(region.whole());
      if (resultOf(NestSurvey.of(whole, SOLVER_TIME_LIMIT, this::attempt).getFirst())
              instanceof Proposed proposed
          && region.isFusedBy(proposed.version())) {
        return Optional.of(new Fused(proposed, region.members().size()));
      }
    }
    return Optional.empty();
  }

  /** The optimizer has considered the inner loops too, so its refusal holds for the whole nest. */
  private Attempt attempt(Site.Read site, Optimizer optimizer) {
    Version version;
    try {
      version = optimizer.version(request, machine);
    } catch (Refusal refusal) {
      return new Refused(refusal.reason());
    }
    // If the writer refuses, the survey goes on to the nests inside.
    return new Proposed(site.origin(), version, site.writer().tuned(version, directives));
  }

  private static Optimized.Fate admit(Proposed proposed, SourceFile file, List<Edit> edits) {
    if (!edits.isEmpty() && proposed.edit().start() < edits.getLast().end()) {
      return leftAlone(MissedReason.SHARED_LINES, proposed.origin());
    }
    edits.add(proposed.edit());
    if (file.edited(List.of(proposed.edit())).equals(file.stored())) {
      return leftAlone(MissedReason.ALREADY_OPTIMIZED, proposed.origin());
    }
    return new Optimized.Rewritten(proposed.origin(), proposed.version().changes());
  }

  private static Optimized.Fate leftAlone(MissedReason missed, Origin origin) {
    return new Optimized.LeftAlone(missed.at(origin).reason());
  }
}

package dev.afina.loops.search;

import dev.afina.build.Source;
import dev.afina.frontend.Site;
import dev.afina.ir.Reason;
import dev.afina.refactor.optimize.NestSurvey;
import dev.afina.tuner.BudgetPlanner;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntSupplier;

/** Picks the nests that get a probe where no samples tell which are hot. */
final class ProbeSites {
  /** After this share of the budget, nests are modelled only once they are known to be hot. */
  private static final double MODELLING_SHARE = 0.1;

  private final BudgetPlanner planner;
  private final IntSupplier ids;
  private final double modellingDeadline;
  private final List<ProbedNest> unprobed = new ArrayList<>();
  private final Set<Reason> refusals = new LinkedHashSet<>();

  ProbeSites(BudgetPlanner planner, IntSupplier ids) {
    this.planner = planner;
    this.ids = ids;
    modellingDeadline = planner.now() + MODELLING_SHARE * planner.nominalSeconds();
  }

  /** Takes {@code site} if it can be modelled, and else the loops inside it. */
  void add(Source source, Site site) {
    switch (site) {
      case Site.Unread unread -> {
        refusals.add(unread.reason());
        unread.inner().forEach(inner -> add(source, inner));
      }
      case Site.Read read when planner.now() < modellingDeadline -> addModelled(source, read);
      case Site.Read read -> unprobed.add(new ProbedNest(ids.getAsInt(), source, read));
    }
  }

  private void addModelled(Source source, Site site) {
    for (NestSurvey.Entry<Site.Read> entry :
        NestSurvey.of(List.of(site), planner.solverLimit(), (read, _) -> read)) {
      switch (entry) {
        case NestSurvey.Modelled<Site.Read> taken ->
            unprobed.add(new ProbedNest(ids.getAsInt(), source, taken.site()));
        case NestSurvey.OutOfReach<Site.Read> refused -> refusals.add(refused.reason());
      }
    }
  }

  /** The nests that were added since the last call. */
  List<ProbedNest> take() {
    List<ProbedNest> nests = List.copyOf(unprobed);
    unprobed.clear();
    return nests;
  }

  /** Why each other loop is out of reach. */
  List<Reason> refusals() {
    return List.copyOf(refusals);
  }
}

package dev.afina.loops.search;

import dev.afina.build.Source;
import dev.afina.build.SourceProgram;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.ir.Reason;
import dev.afina.loops.FrontEnds;
import dev.afina.refactor.optimize.NestSurvey;
import dev.afina.tuner.BudgetPlanner;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The nests of a program that are worth a probe, and why each other loop is out of reach. */
final class ProbeSites {
  /** After this share of the budget, nests are modelled only once they are known to be hot. */
  private static final double MODELLING_SHARE = 0.1;

  private final BudgetPlanner planner;
  private final double modellingDeadline;
  private final List<ProbedNest> nests = new ArrayList<>();
  private final Set<Reason> refusals = new LinkedHashSet<>();
  private int probeCount;
  private boolean authorUsesOpenMp;

  private ProbeSites(BudgetPlanner planner) {
    this.planner = planner;
    modellingDeadline = planner.now() + MODELLING_SHARE * planner.nominalSeconds();
  }

  static ProbeSites ofProgram(SourceProgram program, BudgetPlanner planner) throws IOException {
    ProbeSites sites = new ProbeSites(planner);
    for (Source source : program.sources()) {
      planner.requireTimeFor("reading the sources");
      SourceUnit unit = FrontEnds.of(source.language()).read(source.file(), source.compilation());
      sites.authorUsesOpenMp |= unit.usesOpenMp();
      unit.sites().forEach(site -> sites.add(source, site));
    }
    return sites;
  }

  /** Holds {@code loop} alone, or nothing if no probe can be put around it. */
  static ProbeSites ofLoop(ChosenLoop loop, BudgetPlanner planner) {
    ProbeSites sites = new ProbeSites(planner);
    sites.authorUsesOpenMp = loop.unit().usesOpenMp();
    if (loop.site() instanceof Site.Read read) {
      sites.nests.add(new ProbedNest(sites.probeCount++, loop.source(), read));
    }
    return sites;
  }

  private void add(Source source, Site site) {
    switch (site) {
      case Site.Unread unread -> {
        refusals.add(unread.reason());
        unread.inner().forEach(inner -> add(source, inner));
      }
      case Site.Read read when planner.now() < modellingDeadline -> addModelled(source, read);
      case Site.Read read -> nests.add(new ProbedNest(probeCount++, source, read));
    }
  }

  private void addModelled(Source source, Site site) {
    for (NestSurvey.Entry<Site.Read> entry :
        NestSurvey.of(List.of(site), planner.solverLimit(), (read, _) -> read)) {
      switch (entry) {
        case NestSurvey.Modelled<Site.Read> taken ->
            nests.add(new ProbedNest(probeCount++, source, taken.site()));
        case NestSurvey.OutOfReach<Site.Read> refused -> refusals.add(refused.reason());
      }
    }
  }

  /** Gives up {@code nest} for the nests inside it, and returns whether there are any. */
  boolean descendInto(ProbedNest nest) {
    int before = probeCount;
    nests.remove(nest);
    nest.site().inner().forEach(inner -> add(nest.source(), inner));
    return probeCount > before;
  }

  /** A probe for {@code region}, whose members keep theirs. */
  ProbedNest probe(Source source, Site.Read region) {
    return new ProbedNest(probeCount++, source, region);
  }

  /** Gives up all the nests of a file. */
  void leaveOut(Source source) {
    nests.removeIf(nest -> nest.source().path().equals(source.path()));
  }

  List<ProbedNest> nests() {
    return List.copyOf(nests);
  }

  List<Reason> refusals() {
    return List.copyOf(refusals);
  }

  /** Whether the original may itself gain from threads. */
  boolean authorUsesOpenMp() {
    return authorUsesOpenMp;
  }
}

package dev.afina.source.tune;

import dev.afina.nest.Reason;
import dev.afina.source.NestSurvey;
import dev.afina.source.build.Program;
import dev.afina.source.build.Source;
import dev.afina.source.read.Site;
import dev.afina.source.read.SourceUnit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The nests of a program that are worth a probe.
 *
 * @param refusals why each other loop is out of reach
 * @param authorUsesOpenMp whether the original may itself gain from threads
 */
record Survey(List<ProbedNest> nests, List<Reason> refusals, boolean authorUsesOpenMp) {
  /** After this share of the budget, nests are modelled only once they are known to be hot. */
  private static final double MODELLING_SHARE = 0.1;

  static Survey of(Program program, Timetable timetable) throws IOException {
    double deadline = timetable.now() + MODELLING_SHARE * timetable.nominalSeconds();
    List<ProbedNest> nests = new ArrayList<>();
    List<Reason> refusals = new ArrayList<>();
    boolean openMp = false;
    for (Source source : program.sources()) {
      timetable.requireTimeFor("reading the sources");
      SourceUnit unit = source.language().frontEnd().read(source.file(), source.compilation());
      openMp |= unit.usesOpenMp();
      for (Site site : unit.sites()) {
        List<NestSurvey.Entry<Site.Read>> entries =
            timetable.now() < deadline
                ? NestSurvey.of(List.of(site), timetable.solverLimit(), (read, _) -> read)
                : unmodelled(site);
        for (NestSurvey.Entry<Site.Read> entry : entries) {
          switch (entry) {
            case NestSurvey.Modelled<Site.Read> taken ->
                nests.add(new ProbedNest(nests.size(), source, taken.site()));
            case NestSurvey.OutOfReach<Site.Read> refused -> refusals.add(refused.reason());
          }
        }
      }
    }
    return new Survey(List.copyOf(nests), refusals.stream().distinct().toList(), openMp);
  }

  private static List<NestSurvey.Entry<Site.Read>> unmodelled(Site site) {
    return switch (site) {
      case Site.Read read -> List.of(new NestSurvey.Modelled<>(read, read));
      case Site.Unread unread -> {
        List<NestSurvey.Entry<Site.Read>> entries = new ArrayList<>();
        entries.add(new NestSurvey.OutOfReach<>(unread, unread.reason()));
        unread.inner().forEach(inner -> entries.addAll(unmodelled(inner)));
        yield entries;
      }
    };
  }
}

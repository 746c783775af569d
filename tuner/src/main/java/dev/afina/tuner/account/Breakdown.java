package dev.afina.tuner.account;

import dev.afina.exec.Labels;
import dev.afina.exec.profile.Frame;
import dev.afina.exec.profile.Profile;
import dev.afina.tuner.Remark;
import java.util.Comparator;
import java.util.List;

/** One profile by procedure, loop and line, the costliest first, as result.json holds it. */
public record Breakdown(
    double seconds,
    int processes,
    int threads,
    List<Procedure> procedures,
    List<Loop> loops,
    List<Line> lines) {

  /** A procedure without what it calls, or a category. */
  public record Procedure(
      String name, String category, String file, double share, double seconds) {}

  /** A loop with all that it calls. Its lines are those of the original. */
  public record Loop(String file, int line, int lastLine, double share, double seconds) {}

  /** A line with what it calls in libraries. */
  public record Line(String file, int line, String procedure, double share, double seconds) {}

  /** Of a {@code profile} whose lines are those of the original. */
  static Breakdown of(Profile profile, List<Remark> remarks, Sources sources) {
    double seconds = profile.seconds();
    List<Procedure> procedures =
        Shares.leading(Shares.ranked(CostCentre.samplesOf(profile, sources))).stream()
            .map(it ->
                new Procedure(
                    it.key().name(),
                    Labels.of(it.key().category()),
                    sources.shown(it.key().file()),
                    it.share(),
                    it.share() * seconds))
            .toList();
    List<Loop> loops =
        remarks.stream()
            .map(it -> {
              double share = profile.shareOf(it.file(), it.firstLine(), it.lastLine());
              String file = sources.shown(it.file().toString());
              return new Loop(file, it.firstLine(), it.lastLine(), share, share * seconds);
            })
            .filter(loop -> loop.share() > 0)
            .distinct()
            .sorted(Comparator.comparingDouble(Loop::share).reversed())
            .toList();
    List<Shares.Of<Frame>> byLine =
        Shares.by(
            profile.samples(),
            sample ->
                CostCentre.ownFrames(sample, sources).stream().findFirst().filter(Frame::hasLine));
    List<Line> lines =
        Shares.leading(byLine).stream()
            .map(it ->
                new Line(
                    sources.shown(it.key().file()),
                    it.key().line(),
                    it.key().procedure(),
                    it.share(),
                    it.share() * seconds))
            .toList();
    return new Breakdown(seconds, profile.processes(), profile.threads(), procedures, loops, lines);
  }
}

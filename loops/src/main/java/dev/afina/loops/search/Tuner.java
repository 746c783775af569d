package dev.afina.loops.search;

import dev.afina.build.FileProgram;
import dev.afina.build.FileSet;
import dev.afina.build.Program;
import dev.afina.build.ProjectProgram;
import dev.afina.build.Workshop;
import dev.afina.exec.Budget;
import dev.afina.exec.Progress;
import dev.afina.exec.process.Supervisor;
import dev.afina.ir.Nest;
import dev.afina.loops.venue.LocalVenue;
import dev.afina.loops.venue.SlurmVenue;
import dev.afina.loops.venue.Venue;
import dev.afina.polyhedral.Optimizer;
import dev.afina.tuner.history.History;
import dev.afina.tuner.out.OutFolder;
import dev.afina.tuner.result.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Tunes the loop nests of a C or Fortran program, and leaves the result in the out folder. */
public final class Tuner {
  private final Function<TuneRequest, BiFunction<Nest, Duration, Optimizer>> optimizers;
  private final Progress progress;

  public Tuner(Progress progress) {
    optimizers = request -> request.mayReassociate() ? Optimizer::reassociating : Optimizer::of;
    this.progress = progress;
  }

  /** A tuner whose candidates come from {@code optimizers}, given a nest and a time limit. */
  Tuner(BiFunction<Nest, Duration, Optimizer> optimizers, Progress progress) {
    this.optimizers = _ -> optimizers;
    this.progress = progress;
  }

  Result tune(TuneRequest request) throws IOException {
    try (OutFolder out = OutFolder.lock(request.out())) {
      return tune(request, out);
    }
  }

  public Result tune(TuneRequest request, OutFolder out) throws IOException {
    Budget budget = Budget.startingNow(request.budget());
    request.budget().ifPresent(progress::expect);

    try (Supervisor supervisor =
        Supervisor.inTemporaryFolder(request.directory(), request.environment())) {
      Workshop workshop = workshop(request, supervisor, budget);
      Timetable timetable = new Timetable(budget);
      Program program = build(request, workshop, timetable);
      progress.step("reading the sources");
      Survey survey = Survey.ofProgram(program, timetable);
      Venue venue = venue(request, workshop, program);
      Results results = new Results(request, workshop, program, venue.host(), out);
      Map<String, String> tools = results.tools();
      try (History history =
          new History(History.folder(request.environment()), venue.host().key())) {
        Lab lab = new Lab(venue, progress, request, survey, budget);
        Scout scout = new Scout(lab, survey, budget, timetable, history, optimizers.apply(request));
        Cycle cycle = new Cycle(scout, lab, budget, timetable);
        return results.write(cycle.run(), cycle, tools);
      }
    }
  }

  /**
   * Races {@code factors} on the loop at {@code line} of {@code file}. Nothing is stored.
   *
   * @throws dev.afina.ir.Refusal if none of them is legal
   */
  public FactorChoice chooseFactor(TuneRequest request, Path file, int line, List<Factor> factors)
      throws IOException {
    Budget budget = Budget.startingNow(request.budget());
    request.budget().ifPresent(progress::expect);
    try (Supervisor supervisor =
        Supervisor.inTemporaryFolder(request.directory(), request.environment())) {
      Workshop workshop = workshop(request, supervisor, budget);
      Timetable timetable = new Timetable(budget);
      Program program = build(request, workshop, timetable);
      progress.step("proving each factor legal");
      ChosenLoop loop = ChosenLoop.find(program, file, line);
      List<Entrant> entrants = loop.entrants(factors, timetable);
      Survey survey = Survey.ofLoop(loop, timetable);
      Lab lab = new Lab(LocalVenue.of(workshop, program), progress, request, survey, budget);
      return new FactorCycle(loop, lab, survey, budget, timetable).run(entrants);
    }
  }

  private Workshop workshop(TuneRequest request, Supervisor supervisor, Budget budget)
      throws IOException {
    return Workshop.inScratch(supervisor, budget, progress, request.environment(), request.out());
  }

  private static Venue venue(TuneRequest request, Workshop workshop, Program program)
      throws IOException {
    if (request.cluster().isEmpty()) {
      return LocalVenue.of(workshop, program);
    }
    Optional<FileSet> files =
        request.target() instanceof TuneRequest.OfFiles(FileSet set)
            ? Optional.of(set)
            : Optional.empty();
    return new SlurmVenue(workshop, request.cluster().get(), program, files);
  }

  private Program build(TuneRequest request, Workshop workshop, Timetable timetable)
      throws IOException {
    progress.step("building the original");
    double start = timetable.now();
    Program program =
        switch (request.target()) {
          case TuneRequest.OfFiles target -> new FileProgram(workshop, target.files());
          case TuneRequest.OfProject target -> new ProjectProgram(workshop, target.project());
        };
    // Data beside the sources is copied once, and later builds do not pay for it.
    timetable.noteFirstBuild(timetable.now() - start - workshop.tree().copyingSeconds());
    return program;
  }
}

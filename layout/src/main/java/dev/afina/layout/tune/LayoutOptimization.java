package dev.afina.layout.tune;

import dev.afina.exec.BadInput;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.runner.Program;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Outcome;
import dev.afina.layout.bolt.Bolt;
import dev.afina.layout.bolt.Executable;
import dev.afina.layout.bolt.NativeCommand;
import dev.afina.layout.bolt.ProfileImporter;
import dev.afina.layout.store.ProfileStore;
import dev.afina.layout.store.Recording;
import dev.afina.layout.store.Weighting;
import dev.afina.tuner.Delivery;
import dev.afina.tuner.Findings;
import dev.afina.tuner.Optimization;
import dev.afina.tuner.Search;
import dev.afina.tuner.SearchContext;
import dev.afina.tuner.history.History;
import dev.afina.tuner.history.HistoryFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Pattern;

/**
 * Puts the code of a linked program into another order, with BOLT.
 *
 * @param environment the user's, by which BOLT is found
 */
public record LayoutOptimization(Map<String, String> environment) implements Optimization {
  private static final String RELOCATIONS = "-Wl,--emit-relocs";

  @Override
  public String name() {
    return "layout";
  }

  @Override
  public Stage stage() {
    return Stage.POST_LINK;
  }

  @Override
  public boolean appliesTo(Program program) throws IOException {
    boolean applies = program.workload().executable().isPresent();
    if (applies) {
      Bolt.locate(environment);
    }
    return applies;
  }

  @Override
  public Findings nothingFound() {
    return Findings.empty("candidates", "functions", "history");
  }

  @Override
  public Optional<Delivery> delivery() {
    return Optional.of(new StoredLayout());
  }

  @Override
  public Optional<Pattern> alarm() {
    return Optional.of(NativeCommand.ALARM);
  }

  @Override
  public Search<?> open(SearchContext context) throws IOException {
    Path users = context.program().workload().executable().orElseThrow();
    Supervisor supervisor = context.build().supervisor();
    Configuration linked = context.base();
    if (!context.program().buildCommand(Map.of()).isEmpty()) {
      context.progress().step("linking the program for its layout");
      linked = linked.withLinkFlags(List.of(RELOCATIONS));
      context.evaluator().requireBuilt(linked);
    }
    Path copy = context.runner().executableOf(linked);
    try {
      Bolt bolt =
          new Bolt(
              Bolt.locate(environment),
              Executable.read(copy, supervisor),
              supervisor,
              context.planner()::preparingSeconds);
      Recording run = profile(context, linked, bolt);
      try (HistoryFile history = new HistoryFile(History.folder(environment))) {
        ProfileStore store = new ProfileStore(history, users, bolt.program()::has);
        store.add(run);
        return new LayoutSearch(context, linked, bolt, store.load(Weighting.USUAL));
      }
    } catch (BadInput failure) {
      throw new BadInput(
          failure.id(),
          String.valueOf(failure.getMessage()).replace(copy.toString(), users.toString()),
          failure);
    }
  }

  private static Recording profile(SearchContext context, Configuration linked, Bolt bolt)
      throws IOException {
    Outcome original = context.verifier().original();
    context.progress().step("profiling");
    Path folder = context.runner().newFolder("profiles");
    Outcome run =
        context
            .evaluator()
            .time(
                linked.withExecutable(LayoutSearch.shared(bolt.instrument(folder), context)),
                context.planner().remaining());
    if (run.ranOutOfTime()) {
      throw context.build().budget().outlastedBy("the instrumented program");
    }
    if (!run.endings().equals(original.endings())) {
      throw new BadInput(
          "no-profile",
          "an instrumented copy of the program " + run.ending().phrase() + "\n" + run.errors());
    }
    return new Recording(
        context.program().workload().label(),
        OptionalDouble.of(run.seconds()),
        new ProfileImporter(bolt).ofRunIn(folder));
  }
}

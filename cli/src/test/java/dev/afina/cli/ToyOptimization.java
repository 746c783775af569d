package dev.afina.cli;

import dev.afina.build.Source;
import dev.afina.build.SourceProgram;
import dev.afina.exec.runner.Program;
import dev.afina.exec.trial.Configuration;
import dev.afina.tuner.Candidate;
import dev.afina.tuner.Optimization;
import dev.afina.tuner.RaceSearch;
import dev.afina.tuner.Search;
import dev.afina.tuner.SearchContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** All that a new optimization takes. It removes one call or another from the sources. */
record ToyOptimization() implements Optimization {
  private record Removal(String description, Map<Path, String> sources) implements Candidate {
    @Override
    public Configuration applyTo(Configuration base) {
      return base.withSources(sources);
    }
  }

  @Override
  public String name() {
    return "toy";
  }

  @Override
  public Stage stage() {
    return Stage.SOURCE;
  }

  @Override
  public boolean appliesTo(Program program) {
    return program instanceof SourceProgram;
  }

  @Override
  public Search<?> open(SearchContext context) throws IOException {
    Source source = ((SourceProgram) context.program()).sources().getFirst();
    List<Removal> removals =
        Stream.of("idle();", "work();")
            .map(call ->
                new Removal(
                    "without " + call,
                    Map.of(source.path(), source.file().stored().replace(call, ""))))
            .toList();
    return RaceSearch.of(context, RaceSearch.Rule.CLEAR_GAIN, removals);
  }
}

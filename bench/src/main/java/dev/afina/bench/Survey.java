package dev.afina.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Tunes a program once, and measures that one copy for every part.
 *
 * @param runs of each build at the default size
 * @param patience see {@link SizeRace}
 */
record Survey(
    Set<Part> parts,
    int runs,
    Duration patience,
    Arguments arguments,
    Tuner tuner,
    OpenBlas openBlas) {
  /** A run of a tenth of a second is noisy, and more of them cost little. */
  private static final int SHORT_RUNS_PER_RUN = 3;

  /** Whether any part has a row for the program. */
  boolean covers(Program program) {
    return !parts.equals(Set.of(Part.BLAS)) || arguments.besideOpenBlas(program).isPresent();
  }

  Result of(Program program, Workbench workbench)
      throws IOException, InterruptedException, Failure {
    Files.copy(program.source(), workbench.folder().resolve(program.fileName()));
    Builder builder = new Builder(program, workbench);
    builder.buildOriginal(Contender.GCC);
    Optional<Result.Tuning> tuning = Optional.empty();
    List<Result.Product> products = List.of();
    boolean tuned = true;
    try {
      tuning = tune(builder);
      products = products(builder, tuning.isPresent() ? runs * SHORT_RUNS_PER_RUN : 1);
    } catch (Failure failure) {
      failure.warn();
      tuned = false;
    }
    return new Result(
        program.fileName(),
        tuned,
        parts.contains(Part.TIMES) ? times(builder, tuned) : Map.of(),
        products,
        parts.contains(Part.SIZES) && tuning.isPresent() ? sizes(program, workbench) : Map.of(),
        tuning);
  }

  /** Makes Afina's executable, from the original if there is no faster copy. */
  private Optional<Result.Tuning> tune(Builder builder)
      throws IOException, InterruptedException, Failure {
    Search search = tuner.tune(builder.program(), builder.workbench());
    if (!search.faster()) {
      builder.buildOriginal(Contender.AFINA);
      return Optional.empty();
    }
    Result.Compiled gnu = builder.buildTuned();
    Optional<Result.Compiled> clang =
        parts.contains(Part.TUNING) && !builder.program().isFortran()
            ? Optional.of(builder.checkWithClang())
            : Optional.empty();
    return Optional.of(new Result.Tuning(search.halfGainSeconds(), gnu, clang));
  }

  private List<Result.Product> products(Builder builder, int rounds)
      throws IOException, InterruptedException, Failure {
    Optional<List<String>> given = arguments.besideOpenBlas(builder.program());
    return parts.contains(Part.BLAS) && given.isPresent()
        ? openBlas.race(builder.program(), builder.workbench(), given.get(), rounds)
        : List.of();
  }

  private Map<Contender, Result.Outcome> times(Builder builder, boolean tuned)
      throws IOException, InterruptedException, Failure {
    List<Contender> built = new ArrayList<>(List.of(Contender.GCC));
    for (Contender peer : List.of(Contender.GRAPHITE, Contender.POLLY)) {
      try {
        builder.buildOriginal(peer);
        built.add(peer);
      } catch (Failure failure) {
        failure.warn();
      }
    }
    if (tuned) {
      built.addAll(List.of(Contender.AFINA_ON_ONE, Contender.AFINA));
    }
    Map<Contender, Result.Outcome> outcomes =
        new EnumMap<>(new Race(builder.workbench(), built, List.of()).run(runs));
    for (Contender contender : Contender.values()) {
      outcomes.putIfAbsent(contender, Result.Dropped.FAILED);
    }
    return outcomes;
  }

  private Map<Size, Result.Ratio> sizes(Program program, Workbench workbench)
      throws IOException, InterruptedException, Failure {
    SizeRace race = new SizeRace(workbench, runs * SHORT_RUNS_PER_RUN, patience);
    Map<Size, Result.Ratio> ratios = new EnumMap<>(Size.class);
    for (Size size : Size.values()) {
      Optional<List<String>> given = arguments.at(size, program);
      if (given.isPresent()) {
        ratios.put(size, race.run(size, given.get()));
      }
    }
    return ratios;
  }
}

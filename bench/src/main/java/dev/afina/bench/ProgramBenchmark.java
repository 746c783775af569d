package dev.afina.bench;

import dev.afina.bench.Arguments.Size;
import dev.afina.bench.Table.Part;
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
record ProgramBenchmark(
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

  Result of(Program program, RunDirectory directory) throws IOException, InterruptedException {
    Files.copy(program.source(), directory.folder().resolve(program.fileName()));
    Builder builder = new Builder(program, directory);
    builder.buildOriginal(Variant.GCC);
    Optional<Result.Tuning> tuning = Optional.empty();
    List<Result.Product> products = List.of();
    boolean tuned = true;
    try {
      tuning = tune(builder);
      products = products(builder, tuning.isPresent() ? runs * SHORT_RUNS_PER_RUN : 1);
    } catch (BenchmarkException failure) {
      failure.warn();
      tuned = false;
    }
    return new Result(
        program.fileName(),
        tuned,
        parts.contains(Part.TIMES) ? times(builder, tuned) : Map.of(),
        products,
        parts.contains(Part.SIZES) && tuning.isPresent() ? sizes(program, directory) : Map.of(),
        tuning);
  }

  /** Makes Afina's executable, from the original if there is no faster copy. */
  private Optional<Result.Tuning> tune(Builder builder) throws IOException, InterruptedException {
    Tuner.Summary search = tuner.tune(builder.program(), builder.directory());
    if (!search.faster()) {
      builder.buildOriginal(Variant.AFINA);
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
      throws IOException, InterruptedException {
    Optional<List<String>> given = arguments.besideOpenBlas(builder.program());
    return parts.contains(Part.BLAS) && given.isPresent()
        ? openBlas.race(builder.program(), builder.directory(), given.get(), rounds)
        : List.of();
  }

  private Map<Variant, Result.Outcome> times(Builder builder, boolean tuned)
      throws IOException, InterruptedException {
    List<Variant> built = new ArrayList<>(List.of(Variant.GCC));
    for (Variant peer : List.of(Variant.GRAPHITE, Variant.POLLY)) {
      try {
        builder.buildOriginal(peer);
        built.add(peer);
      } catch (BenchmarkException failure) {
        failure.warn();
      }
    }
    if (tuned) {
      built.addAll(List.of(Variant.AFINA_ON_ONE, Variant.AFINA));
    }
    Map<Variant, Result.Outcome> outcomes =
        new EnumMap<>(
            new VariantRace<>(builder.directory(), built, it -> it.with(List.of())).run(runs));
    for (Variant variant : Variant.values()) {
      outcomes.putIfAbsent(variant, Result.Dropped.FAILED);
    }
    return outcomes;
  }

  private Map<Size, Result.Ratio> sizes(Program program, RunDirectory directory)
      throws IOException, InterruptedException {
    SizeRace race = new SizeRace(directory, runs * SHORT_RUNS_PER_RUN, patience);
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

package dev.afina.bench;

import static dev.afina.bench.RunDirectory.ROOT;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Builds an application in the way of each variant, each in a copy of its own, and times them. */
final class ApplicationRace {
  private static final String FLAGS = "-O3 -march=native";
  private static final String POLLY_FLAGS = " -mllvm -polly -mllvm -polly-vectorizer=stripmine";

  private final Application application;
  private final RunDirectory directory;
  private final List<String> tuningOptions;
  private final int threads;
  private final String flags;

  /** The command of each variant that could be built. */
  private final Map<ApplicationVariant, List<String>> commands =
      new EnumMap<>(ApplicationVariant.class);

  private Optional<ApplicationTuning> tuning = Optional.empty();

  ApplicationRace(
      Application application, RunDirectory directory, List<String> tuningOptions, int threads) {
    this.threads = threads;
    flags = threads > 1 ? FLAGS + " -fopenmp" : FLAGS;
    this.application = application;
    this.directory = directory;
    this.tuningOptions = tuningOptions;
  }

  ApplicationResult run(int rounds) throws IOException, InterruptedException {
    for (ApplicationVariant variant : ApplicationVariant.values()) {
      try {
        commands.put(variant, build(variant));
      } catch (BenchmarkException failure) {
        if (variant == ApplicationVariant.ORIGINAL) {
          throw failure;
        }
        failure.warn();
      }
    }
    List<ApplicationVariant> built = List.copyOf(commands.keySet());
    return new ApplicationResult(
        application, new VariantRace<>(directory, built, this::invocation).run(rounds), tuning);
  }

  private Invocation invocation(ApplicationVariant variant) {
    return new Invocation("run-" + folder(variant), requireNonNull(commands.get(variant)), threads);
  }

  private static String folder(ApplicationVariant variant) {
    return variant.name().toLowerCase(Locale.ROOT);
  }

  /** Returns the command that runs the build. */
  private List<String> build(ApplicationVariant variant) throws IOException, InterruptedException {
    RunDirectory copy = directory.subdirectory(folder(variant));
    application.copy(ROOT.resolve("bench/applications"), copy);
    replace(copy.folder().resolve("Makefile"), FLAGS, flags);
    replace(copy.folder().resolve("afina.toml"), "threads = 1", "threads = " + threads);
    Application.Language language = application.language();
    List<String> command =
        new ArrayList<>(List.of(copy.folder().resolve(application.title()).toString()));
    switch (variant) {
      case ORIGINAL -> Application.make(copy);
      case LLVM -> Application.make(copy, language.withLlvm());
      case POLLY ->
          Application.make(copy, language.withLlvm(), language.withFlags(flags + POLLY_FLAGS));
      case PGO -> {
        Application.make(copy, language.withFlags(flags + " -flto -fprofile-generate"));
        copy.run("training", command).orThrow();
        Application.make(copy, language.withFlags(flags + " -flto -fprofile-use"));
      }
      case AFINA -> {
        if (tune(copy)) {
          copy.afina("build", "build");
          command.addFirst(copy.folder().resolve(Tuner.OUT).resolve("run").toString());
        } else {
          Application.make(copy);
        }
      }
    }
    return command;
  }

  private boolean tune(RunDirectory copy) throws IOException, InterruptedException {
    boolean gained = Tuner.gains(tuningOptions, copy);
    tuning = Optional.of(ApplicationTuning.parse(Tuner.resultIn(copy)));
    return gained;
  }

  private static void replace(Path file, String text, String other) throws IOException {
    Files.writeString(file, Files.readString(file).replace(text, other));
  }
}

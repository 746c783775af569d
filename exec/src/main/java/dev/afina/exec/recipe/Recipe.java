package dev.afina.exec.recipe;

import dev.afina.exec.Host;
import dev.afina.exec.trial.SourceKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** What a team keeps of its tunings: a winner for each processor. Paths start from its folder. */
public record Recipe(List<Winner> winners) {
  public static final String NAME = "afina.recipe";

  /** The folder beside it that holds the counts of PGO, in a folder for each processor. */
  public static final String COUNTS = "afina.counts";

  /** Names a recipe for {@code afina launch}, or is {@link #OFF}. */
  public static final String VARIABLE = "AFINA_RECIPE";

  public static final String OFF = "off";

  /** Names the processor whose winner a build follows, if that is not the one it runs on. */
  private static final String PROCESSOR_VARIABLE = "AFINA_PROCESSOR";

  /** Stands in a flag for the recipe's folder. */
  public static final String ROOT = "{root}";

  /** Stands in a flag for the folder of gfortran's own modules. */
  public static final String FORTRAN_MODULES = "{finclude}";

  public Recipe {
    winners = List.copyOf(winners);
  }

  /**
   * One tuning's result.
   *
   * @param measured what it gained, on what and when
   */
  public record Winner(String processor, String measured, Settings settings, List<Step> steps) {}

  /**
   * How the compilers are called, and the program is started.
   *
   * @param tunedWith for each language, the family of the user's compiler and then their -O flags
   */
  public record Settings(
      Map<SourceKind, List<String>> tunedWith,
      Map<SourceKind, String> compilers,
      Map<SourceKind, List<String>> flags,
      List<String> linkFlags,
      Map<String, String> variables,
      boolean largestStack,
      boolean hugeStaticData) {}

  /**
   * One change to a procedure.
   *
   * @param fields where it is and what it does, as its optimization spells that
   * @param remark the same for a reader
   */
  public record Step(String file, String procedure, Map<String, String> fields, String remark) {
    public Optional<String> field(String name) {
      return Optional.ofNullable(fields.get(name));
    }

    /** The items of a field, which commas separate. */
    public List<String> list(String name) {
      return field(name)
          .filter(value -> !value.isEmpty())
          .map(value -> List.of(value.split(",", -1)))
          .orElse(List.of());
    }
  }

  /** Where the counts for {@code processor} are, from the recipe's folder. */
  public static Path countsFor(String processor) {
    return Path.of(COUNTS, processor.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-"));
  }

  /** The winner that was tuned on {@code processor}, or else the first. */
  public Winner winnerFor(String processor) {
    return winners.stream()
        .filter(winner -> winner.processor().equals(words(processor)))
        .findFirst()
        .orElse(winners.getFirst());
  }

  /** The processor whose winner a build in {@code environment} follows. */
  public static String processorIn(Map<String, String> environment) throws IOException {
    return words(environment.getOrDefault(PROCESSOR_VARIABLE, Host.current().processor()));
  }

  /** A processor's name as a recipe has it. */
  public static String words(String processor) {
    return processor.strip().replaceAll("\\s+", " ");
  }

  /** The recipe in {@code root}, unless the {@code environment} turns it off. */
  public static Optional<Path> in(Path root, Map<String, String> environment) {
    return Optional.of(root.resolve(NAME))
        .filter(file -> !OFF.equals(environment.get(VARIABLE)) && Files.exists(file));
  }
}

package dev.afina.cli;

import static dev.afina.cli.RefactoringName.INTERCHANGE;
import static dev.afina.cli.RefactoringName.SKEW;
import static dev.afina.cli.RefactoringName.TILE;
import static dev.afina.cli.RefactoringName.UNROLL;
import static dev.afina.cli.RefactoringName.UNROLL_AND_JAM;
import static java.util.stream.Collectors.joining;

import dev.afina.exec.BadInput;
import dev.afina.refactor.Contract;
import dev.afina.refactor.Fission;
import dev.afina.refactor.Fuse;
import dev.afina.refactor.Hoist;
import dev.afina.refactor.Inline;
import dev.afina.refactor.Interchange;
import dev.afina.refactor.Parallelize;
import dev.afina.refactor.Refactoring;
import dev.afina.refactor.Reverse;
import dev.afina.refactor.ScalarReplace;
import dev.afina.refactor.Skew;
import dev.afina.refactor.Tile;
import dev.afina.refactor.Unroll;
import dev.afina.refactor.UnrollAndJam;
import dev.afina.refactor.UnrollFully;
import dev.afina.refactor.Unswitch;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that complete a {@link RefactoringName} into a {@link Refactoring}. */
final class RefactoringOptions {
  private static final String USUAL_FACTOR = "4";
  private static final int USUAL_SIZE = 32;
  static final int MAX_FACTOR = 64;
  static final int MAX_SIZE = 65_536;

  @Option(
      names = "--factor",
      paramLabel = "N",
      description =
          "Copies of the body (default: 4). unroll also takes `full`, and unroll-and-jam one"
              + " factor for each loop, as in 2,4. `auto` races the factors on your program."
              + " For skew, the slope (default: 1).")
  private @Nullable String factor;

  @Option(names = "--size", paramLabel = "N", description = "The side of a tile (default: 32).")
  private @Nullable Integer size;

  @Option(
      names = "--order",
      paramLabel = "k,i,j",
      description = "The loops' new order for interchange, outermost first.")
  private @Nullable String order;

  /** Rejects the options that {@code name} has no use for. */
  void check(RefactoringName name) {
    allowOnlyWith("--factor", factor, name, List.of(UNROLL_AND_JAM, UNROLL, SKEW));
    allowOnlyWith("--size", size, name, List.of(TILE));
    allowOnlyWith("--order", order, name, List.of(INTERCHANGE));
  }

  boolean racesFactors(RefactoringName name) {
    return "auto".equals(factor) && name != SKEW;
  }

  Refactoring complete(RefactoringName name) {
    return switch (name) {
      case UNROLL_AND_JAM ->
          new UnrollAndJam(factors("\\d{1,9}(,\\d{1,9})*", "a number, a list such as 2,4"));
      case UNROLL ->
          "full".equals(factor)
              ? new UnrollFully()
              : new Unroll(factors("\\d{1,9}", "one number, `full`").getFirst());
      case INTERCHANGE -> new Interchange(counters());
      case FUSE -> new Fuse();
      case FISSION -> new Fission();
      case TILE -> new Tile(tileSize());
      case REVERSE -> new Reverse();
      case SKEW -> new Skew(skewFactor());
      case HOIST -> new Hoist();
      case UNSWITCH -> new Unswitch();
      case SCALAR_REPLACE -> new ScalarReplace();
      case INLINE -> new Inline();
      case CONTRACT -> new Contract();
      case PARALLELIZE -> new Parallelize();
    };
  }

  private List<Integer> factors(String syntax, String described) {
    String typed = Objects.requireNonNullElse(factor, USUAL_FACTOR);
    if (!String.join(",", items(typed)).matches(syntax)) {
      throw usage("--factor takes %s or `auto` here, not `%s`".formatted(described, typed));
    }
    List<Integer> factors = items(typed).stream().map(Integer::valueOf).toList();
    double copies = factors.stream().mapToDouble(each -> each).reduce(1, (all, each) -> all * each);
    if (copies < 2 || copies > MAX_FACTOR) {
      throw usage(
          "--factor must make from 2 to %d copies of the body, and %s makes %.0f"
              .formatted(MAX_FACTOR, typed, copies));
    }
    return factors;
  }

  private int skewFactor() {
    String typed = Objects.requireNonNullElse(factor, "1");
    if (!typed.matches("[1-9]\\d?") || Integer.parseInt(typed) > MAX_FACTOR) {
      throw usage("--factor of skew must be from 1 to %d, not `%s`".formatted(MAX_FACTOR, typed));
    }
    return Integer.parseInt(typed);
  }

  private int tileSize() {
    int side = Objects.requireNonNullElse(size, USUAL_SIZE);
    if (side < 2 || side > MAX_SIZE) {
      throw usage("--size must be from 2 to %d, not %d".formatted(MAX_SIZE, side));
    }
    return side;
  }

  private List<String> counters() {
    if (order == null) {
      return List.of();
    }
    List<String> counters = items(order);
    if (counters.size() < 2
        || counters.contains("")
        || counters.stream().distinct().count() < counters.size()) {
      throw usage(
          "--order names two or more counters, each once, as in k,i,j; not `%s`".formatted(order));
    }
    return counters;
  }

  private static List<String> items(String list) {
    return Arrays.stream(list.split(",", -1)).map(String::strip).toList();
  }

  private static void allowOnlyWith(
      String option, @Nullable Object value, RefactoringName name, List<RefactoringName> takers) {
    if (value != null && !takers.contains(name)) {
      String names = takers.stream().map(String::valueOf).collect(joining(" or "));
      throw usage("%s goes with %s, not with %s".formatted(option, names, name));
    }
  }

  private static BadInput usage(String message) {
    return new BadInput("usage", message);
  }
}

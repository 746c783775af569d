package dev.afina.frontend;

import dev.afina.ir.Version;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Several versions of a nest in one build, among which the probe runtime chooses at each call:
 *
 * <pre>
 * afina_choose(id, limit - first, &amp;v);
 * if (v == 1) { v = 0;  SETUP  if (CONDITION) { BODY  v = 1; } }
 * if (v == 2) ...
 * if (v == 0) NEST
 * afina_finish(id, v);
 * </pre>
 *
 * The bounds are those of the outermost loop, and tell calls of different sizes apart. Their
 * difference is a {@code long long}, and all else is an {@code int}. Where it can be, v is
 * volatile, or gcc would take each later version for a rarer one, and at last for cold code.
 *
 * @param versions numbered from 1, since 0 is the original
 */
public record Multiversion(int id, List<Version> versions) {
  private static final Pattern BRANCH = Pattern.compile("afina_version(\\d+) == (\\d+)");

  public Multiversion {
    versions = List.copyOf(versions);
  }

  /** One version of one nest. */
  public record Branch(int id, int number) {}

  public String variable() {
    return "afina_version" + id;
  }

  /** The test that opens a branch, in C and in Fortran. */
  public String test(int number) {
    return variable() + " == " + number;
  }

  /** The last branch that opens in the first {@code lines} of a file's {@code text}. */
  public static Optional<Branch> lastBranch(String text, int lines) {
    return text.lines()
        .limit(lines)
        .flatMap(line -> BRANCH.matcher(line).results())
        .map(test -> new Branch(Integer.parseInt(test.group(1)), Integer.parseInt(test.group(2))))
        .reduce((_, later) -> later);
  }
}

package dev.afina.frontend.fortran.scan;

import dev.afina.frontend.Compilation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a file's suffix and the compiler's options say about its meaning.
 *
 * @param lineLimit the last column that the compiler reads
 * @param staticLocals whether every local variable keeps its value between calls
 * @param hasBlocks false under a standard that is older than the {@code block} construct
 * @param ignoredDirectives the kinds of lines that are comments here, and that tuned code can test
 *     for
 * @param includeDirectories in the order in which they are searched
 */
public record Dialect(
    boolean fixedForm,
    int lineLimit,
    boolean preprocessed,
    Kinds kinds,
    boolean staticLocals,
    boolean hasBlocks,
    Set<Statement.Kind> ignoredDirectives,
    List<Path> includeDirectories) {

  private static final int NO_LIMIT = 1_000_000;

  /** A file with these directives compiles only under {@code -cpp}, so its build must use that. */
  private static final Pattern NEEDS_PREPROCESSOR = Pattern.compile("\n# *(?:if|define|include)");

  public static Dialect of(Path file, String text, Compilation compilation) {
    List<String> flags =
        Stream.concat(compilation.compiler().stream(), compilation.flags().stream()).toList();
    String name = String.valueOf(file.getFileName());
    String suffix = name.substring(name.lastIndexOf('.') + 1);
    boolean fixedForm =
        last(flags, "-f(fixed|free)-form")
            .map("fixed"::equals)
            .orElse(suffix.matches("(?i)f|for|ftn|fpp|f77"));
    int lineLimit =
        last(flags, "-f" + (fixedForm ? "fixed" : "free") + "-line-length-(none|\\d{1,6})")
            .map(limit -> limit.matches("none|0+") ? NO_LIMIT : Integer.parseInt(limit))
            .orElse(fixedForm ? 72 : 132);
    boolean needsPreprocessor =
        suffix.matches("F.*|fpp") || NEEDS_PREPROCESSOR.matcher("\n" + text).find();
    boolean preprocessed = last(flags, "-(cpp|nocpp)").map("cpp"::equals).orElse(needsPreprocessor);
    return new Dialect(
        fixedForm,
        lineLimit,
        preprocessed,
        Kinds.of(flags),
        flags.contains("-fno-automatic"),
        !last(flags, "-std=(.*)").orElse("gnu").matches("f95|f2003"),
        ignoredDirectives(flags, preprocessed && needsPreprocessor),
        includeDirectories(file, flags, compilation.directory()));
  }

  /** OpenACC has no sentinel for conditional code, so only the preprocessor can test for it. */
  private static Set<Statement.Kind> ignoredDirectives(
      List<String> flags, boolean alwaysPreprocessed) {
    Set<Statement.Kind> kinds = EnumSet.noneOf(Statement.Kind.class);
    if (flags.stream()
        .noneMatch(flag -> Compilation.enablesOpenMp(flag) || flag.matches("-[fq]openmp-simd"))) {
      kinds.addAll(List.of(Statement.Kind.OPEN_MP, Statement.Kind.CONDITIONAL));
    }
    if (alwaysPreprocessed
        && flags.stream().noneMatch(flag -> flag.matches("-fopenacc|-acc(=.*)?"))) {
      kinds.add(Statement.Kind.OPEN_ACC);
    }
    return Set.copyOf(kinds);
  }

  /** The statements in {@code lines}. An {@code include} line is left as a statement. */
  List<Statement> statements(List<Line> lines) {
    return fixedForm ? FixedForm.statements(lines, lineLimit) : FreeForm.statements(lines);
  }

  private static Optional<String> last(List<String> flags, String regex) {
    Pattern pattern = Pattern.compile(regex);
    return flags.reversed().stream()
        .map(pattern::matcher)
        .filter(Matcher::matches)
        .map(matcher -> matcher.group(1))
        .findFirst();
  }

  private static List<Path> includeDirectories(Path file, List<String> flags, Path directory) {
    List<Path> directories = new ArrayList<>();
    directories.add(file.toAbsolutePath().resolveSibling(""));
    for (int index = 0; index < flags.size(); index++) {
      String flag = flags.get(index);
      if (flag.equals("-I") && index + 1 < flags.size()) {
        directories.add(directory.resolve(flags.get(index + 1)));
      } else if (flag.startsWith("-I")) {
        directories.add(directory.resolve(flag.substring(2)));
      }
    }
    return List.copyOf(directories);
  }

  /**
   * The kind numbers that a build gives to types declared without one.
   *
   * @param promotions options such as {@code -freal-4-real-8}, which widen a kind wherever it
   *     occurs
   */
  public record Kinds(int integer, int real, int doublePrecision, List<String> promotions) {
    static Kinds of(List<String> flags) {
      int real =
          Stream.of(16, 10, 8)
              .filter(kind -> flags.contains("-fdefault-real-" + kind))
              .findFirst()
              .orElse(4);
      return new Kinds(
          flags.contains("-fdefault-integer-8") ? 8 : 4,
          real,
          real == 4 || flags.contains("-fdefault-double-8") ? 8 : 16,
          flags.stream()
              .filter(flag -> flag.matches("-f(real|integer)-\\d+-\\1-\\d\\d?"))
              .toList());
    }

    /** The kind that {@code kind} of the type {@code family} has after the promotions. */
    public int promoted(String family, int kind) {
      String prefix = "-f" + family + "-" + kind + "-" + family + "-";
      return promotions.stream()
          .filter(flag -> flag.startsWith(prefix))
          .map(flag -> Integer.valueOf(flag.substring(prefix.length())))
          .findFirst()
          .orElse(kind);
    }
  }
}

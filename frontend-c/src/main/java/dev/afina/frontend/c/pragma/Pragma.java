package dev.afina.frontend.c.pragma;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One of the author's pragmas, in an active or an inactive branch.
 *
 * @param words what follows "pragma", with a blank between its tokens
 * @param isOperator whether it is spelled {@code _Pragma}, perhaps by a macro
 */
public record Pragma(String words, int start, int end, boolean isOperator) {
  /** Stands for a pragma that comes from a macro, which may be any OpenMP directive. */
  static final String UNKNOWN = "omp ...";

  private static final Pattern STANDS_ALONE =
      Pattern.compile(
          "(scop|endscop|message|region|endregion|mark|STDC|(GCC|clang) diagnostic"
              + "|omp (barrier|flush|taskwait|taskyield|threadprivate))\\b.*");
  private static final Pattern BELONGS_TO_BLOCK =
      Pattern.compile(
          "(omp (section|scan|declare|allocate|threadprivate|begin|end)|acc"
              + " (declare|routine|cache))\\b.*");
  private static final Pattern HINT =
      Pattern.compile(
          "(GCC (ivdep|unroll|novector)|ivdep|(no)?unroll(_and_jam)?|(no)?vector|loop_count|(simd|SIMD)(?!.*"
              + " (reduction|\\w*private|linear))|(no)?prefetch|distribute_point|nofusion|_CRI"
              + " (ivdep|concurrent|(no)?unroll|(prefer|no)?vector)|ibm independent_loop|clang"
              + " loop(?!.* vectorize(_width)? ))\\b.*");
  private static final Pattern PLAIN_LOOP =
      Pattern.compile("omp (parallel for simd|parallel for|simd)\\b(.*)");

  /** The clauses that give each thread a copy. */
  public static final String COPYING = "(first|last)?private|reduction|linear";

  static final Pattern CLAUSE = Pattern.compile("(\\w+)(?: \\( ((?:[^()]++|\\([^()]*+\\))*+)\\))?");
  private static final Set<String> PLAIN_CLAUSES =
      Set.of(
          "private",
          "firstprivate",
          "shared",
          "default",
          "schedule",
          "collapse",
          "num_threads",
          "proc_bind",
          "if",
          "simdlen",
          "safelen",
          "aligned");

  /** Whether it says nothing about the statement after it. */
  public boolean standsAlone() {
    return STANDS_ALONE.matcher(words).matches();
  }

  /** Whether it affects the program no more than a comment does. */
  public boolean isNoOp() {
    return standsAlone() && !isOpenMp() && !words.startsWith("STDC");
  }

  boolean isScopMark() {
    return words.matches("scop|endscop");
  }

  /** Whether it promises that neighbouring iterations of its loop are independent. */
  boolean claimsIndependence() {
    return words.matches(".*\\b(ivdep|assume_safety)\\b.*");
  }

  /** Whether a refactoring may keep it on its loop, or else drop it and run the loop serially. */
  boolean canBeCarried() {
    String withoutReductions = words.replaceAll("reduction \\([^()\\[]*\\)", "");
    return new Pragma(withoutReductions, start, end, isOperator).canBeDropped();
  }

  /** Whether the nest means the same without it, apart from the variables that it makes private. */
  public boolean canBeDropped() {
    Matcher loop = PLAIN_LOOP.matcher(words);
    if (isOperator || !loop.matches()) {
      return !isOperator && (isScopMark() || HINT.matcher(words).matches());
    }
    return CLAUSE
            .matcher(loop.group(2))
            .results()
            .allMatch(clause -> PLAIN_CLAUSES.contains(clause.group(1)))
        && namesIn("default").stream().allMatch(sharing -> sharing.matches("shared|none"));
  }

  public boolean isOpenMp() {
    return words.startsWith("omp ");
  }

  /** The macro that a build defines if it has the OpenMP or OpenACC that this belongs to. */
  public Optional<String> featureMacro() {
    return isOpenMp() && !words.equals(UNKNOWN)
        ? Optional.of("_OPENMP")
        : Optional.of("_OPENACC").filter(_ -> words.startsWith("acc "));
  }

  /** Whether {@code -fopenmp-simd} alone turns it on. */
  public boolean isSimd() {
    return words.matches("omp (\\w+ )*(simd|loop|tile|unroll)\\b.*");
  }

  /** Whether it declares a name or divides its block, and so cannot move into a new block. */
  public boolean belongsToBlock() {
    return BELONGS_TO_BLOCK.matcher(words).matches();
  }

  /** Whether the next statement runs in vector lanes or on a device, where less is allowed. */
  public boolean restrictsBody() {
    return words.equals(UNKNOWN)
        || words.matches("acc .*|omp (\\w+ )*(simd|target|teams|loop|tile|unroll)\\b.*");
  }

  /** How many nested loops it applies to. */
  public int depth() {
    return namesIn("collapse|ordered").stream()
        .mapToInt(count -> count.matches("\\d{1,4}") ? Integer.parseInt(count) : Integer.MAX_VALUE)
        .max()
        .orElse(1);
  }

  /** The words in the parentheses of the clauses that {@code clauses} matches. */
  public List<String> namesIn(String clauses) {
    return CLAUSE
        .matcher(words)
        .results()
        .filter(clause -> clause.group(1).matches(clauses) && clause.group(2) != null)
        .flatMap(clause -> Pattern.compile("\\w+").matcher(clause.group(2)).results())
        .map(MatchResult::group)
        .toList();
  }

  /** The text for messages. */
  public String quoted() {
    return words.equals(UNKNOWN) ? "_Pragma" : "#pragma " + tightened(words);
  }

  /** {@code words} without the blanks that nobody writes. */
  public static String tightened(String words) {
    return words.replaceAll(" ?([(:\\[]) ?| ([),\\]])", "$1$2");
  }
}

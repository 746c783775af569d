package dev.afina.frontend.fortran.flow;

import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.scan.Brackets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A parsed OpenMP or OpenACC directive.
 *
 * @param words the names of its constructs, such as "parallel" and "do"
 */
public record Clauses(boolean isEnd, List<String> words, List<Clause> all) {
  /** One clause, with the text in its parentheses. */
  public record Clause(String name, String inside) {}

  private static final Pattern WORD =
      Pattern.compile(
          "parallel|do|simd(?!len)|target|teams|distribute|task(loop|group|wait|yield)?|loop"
              + "|sections|single|workshare|master|masked|critical|ordered(?!\\()|scope"
              + "|tile(?=sizes|$)|unroll|kernels|serial|data|update|enter|exit");
  private static final Set<String> LOOP_WORDS =
      Set.of("do", "simd", "distribute", "taskloop", "loop", "tile", "unroll");

  public static Clauses of(String text) {
    boolean isEnd = text.startsWith("end");
    int position = isEnd ? "end".length() : 0;
    List<String> words = new ArrayList<>();
    Matcher word = WORD.matcher(text);
    while (word.region(position, text.length()).lookingAt()) {
      words.add(word.group());
      position = word.end();
    }
    List<Clause> all = new ArrayList<>();
    while (position < text.length()) {
      int open = text.indexOf('(', position);
      int end = open < 0 ? text.length() : Brackets.skip(text, open);
      String name = text.substring(position, open < 0 ? end : open).replace(",", "");
      String inside = open < 0 ? "" : text.substring(open + 1, Math.max(open + 1, end - 1));
      all.add(new Clause(name, inside));
      position = end;
    }
    return new Clauses(isEnd, List.copyOf(words), List.copyOf(all));
  }

  /** The text in each clause's parentheses, joined if the clause is repeated. */
  public Map<String, String> arguments() {
    return all.stream()
        .collect(
            Collectors.toMap(
                Clause::name, Clause::inside, (earlier, later) -> earlier + "," + later));
  }

  /** The names of which it gives each thread a copy. */
  public Set<String> copied() {
    return all.stream()
        .filter(clause -> clause.name().matches(".*(private|reduction|linear)"))
        .flatMap(clause -> Names.in(clause.inside()).stream())
        .collect(Collectors.toSet());
  }

  public boolean bindsLoop() {
    return words.stream().anyMatch(LOOP_WORDS::contains);
  }

  /** How many nested loops it governs. */
  public int loopsBound() {
    return Stream.of("collapse", "ordered", "tile", "sizes")
        .filter(arguments()::containsKey)
        .map(arguments()::get)
        .mapToInt(count -> count.matches("\\d{1,2}") ? Integer.parseInt(count) : Integer.MAX_VALUE)
        .max()
        .orElse(1);
  }

  /** Whether the loop gives the same results without it, private variables apart. */
  public boolean isPlain() {
    return Set.of("paralleldo", "paralleldosimd", "simd").contains(String.join("", words))
        && Set.of(
                "private",
                "shared",
                "default",
                "schedule",
                "collapse",
                "num_threads",
                "simdlen",
                "safelen")
            .containsAll(arguments().keySet())
        && arguments().getOrDefault("default", "shared").matches("shared|none");
  }

  public Set<String> privates() {
    return Names.in(arguments().getOrDefault("private", ""));
  }

  /** The names whose values it may read, at its start or at its end. */
  public Set<String> reads() {
    return arguments().entrySet().stream()
        .filter(clause -> !clause.getKey().matches("private|shared"))
        .flatMap(clause -> Names.in(clause.getValue()).stream())
        .collect(Collectors.toSet());
  }
}

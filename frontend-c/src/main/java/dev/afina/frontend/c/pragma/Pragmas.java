package dev.afina.frontend.c.pragma;

import dev.afina.frontend.c.macro.Expansion;
import dev.afina.frontend.c.parse.Lexer;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.parse.Token;
import dev.afina.ir.Execution;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorMacroExpansion;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorPragmaStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorStatement;
import org.eclipse.cdt.core.dom.ast.IASTStatement;

/** The pragmas of a file, and the statements that they apply to. */
public final class Pragmas {
  private static final String PREFIX = "# pragma ";

  private static final Pattern OPERATOR = Pattern.compile("_Pragma\\s*\\(\\s*\"([^\"]*)\"\\s*\\)");

  private final ParsedFile file;
  private final List<Pragma> all = new ArrayList<>();

  /** The pragmas of each statement, by the offset of its first token. */
  private final Map<Integer, List<Pragma>> bound = new HashMap<>();

  public Pragmas(ParsedFile file) {
    this.file = file;
    file.tokens().stream()
        .filter(token -> token.text().startsWith(PREFIX))
        .forEach(token ->
            all.add(
                new Pragma(
                    token.text().substring(PREFIX.length()), token.start(), token.end(), false)));
    for (IASTPreprocessorStatement directive : file.tree().getAllPreprocessorStatements()) {
      if (directive instanceof IASTPreprocessorPragmaStatement pragma
          && pragma.isPragmaOperator()
          && pragma.isPartOfTranslationUnitFile()) {
        all.add(new Pragma(wordsOf(pragma), Syntax.start(pragma), Syntax.end(pragma), true));
      }
    }
    all.stream().filter(pragma -> !pragma.standsAlone()).forEach(this::bind);
  }

  /** CDT keeps no text of a {@code _Pragma}. One that is only a part of a macro is unknown. */
  private String wordsOf(IASTPreprocessorPragmaStatement operator) {
    IASTPreprocessorMacroExpansion use = file.macroUses().get(Syntax.start(operator));
    Matcher written =
        OPERATOR.matcher(use == null ? operator.getRawSignature() : Expansion.textOf(use));
    return written.matches()
        ? Lexer.tokens(written.group(1)).stream().map(Token::text).collect(Collectors.joining(" "))
        : Pragma.UNKNOWN;
  }

  /** Finds the statement of {@code pragma}. Inactive code counts only in its own branch. */
  private void bind(Pragma pragma) {
    boolean leftBranch = false;
    int depth = 0;
    for (Token token : file.tokens().subList(file.tokenIndex(pragma.end()), file.tokens().size())) {
      if (token.isDirective()) {
        depth += token.nesting();
        leftBranch |= depth != 0 || token.isDirective("el.*");
      } else if (file.isActive(token) || !leftBranch) {
        bound.computeIfAbsent(token.start(), _ -> new ArrayList<>()).add(pragma);
        return;
      }
    }
  }

  public boolean useOpenMp() {
    return all.stream()
        .anyMatch(pragma -> pragma.isOpenMp() && !pragma.words().equals(Pragma.UNKNOWN));
  }

  /** Whether an OpenMP directive applies to {@code statement}. */
  public boolean governs(IASTNode statement) {
    return on(statement).stream().anyMatch(Pragma::isOpenMp);
  }

  /** Whether {@code token} is a pragma that may be treated as a comment. */
  public boolean isNoOp(Token token) {
    return isPragma(token, Pragma::isNoOp);
  }

  /** Whether {@code token} is the scop or endscop pragma that other polyhedral tools need. */
  public boolean isScopMark(Token token) {
    return isPragma(token, Pragma::isScopMark);
  }

  private boolean isPragma(Token token, Predicate<Pragma> test) {
    return token.isDirective()
        && all.stream().anyMatch(pragma -> pragma.start() == token.start() && test.test(pragma));
  }

  /** Whether a pragma between two offsets applies to {@code statement}. */
  public boolean isBoundTo(IASTStatement statement, int start, int end) {
    return on(statement).stream()
        .anyMatch(pragma -> start <= pragma.start() && pragma.start() < end);
  }

  /**
   * How {@code loop} runs according to its pragmas.
   *
   * @throws dev.afina.ir.Refusal if a refactored loop could not keep them
   */
  public Execution executionOf(IASTForStatement loop) {
    refuseAny(on(loop).stream().filter(pragma -> !pragma.canBeCarried()));
    return new Execution(
        governs(loop) ? Execution.Threads.DIRECTIVE : Execution.Threads.NONE,
        on(loop).stream().anyMatch(Pragma::claimsIndependence),
        List.of());
  }

  /** The words in the parentheses of those clauses on {@code loop} that {@code clauses} matches. */
  public List<String> namesIn(IASTForStatement loop, String clauses) {
    return on(loop).stream().flatMap(pragma -> pragma.namesIn(clauses).stream()).toList();
  }

  /** How many nested loops the pragmas on {@code loop} apply to. */
  public int depthAt(IASTForStatement loop) {
    return on(loop).stream().mapToInt(Pragma::depth).max().orElse(0);
  }

  /** The offset at which the last OpenMP directive on {@code loop} ends. */
  public OptionalInt endOfOpenMp(IASTForStatement loop) {
    return on(loop).stream().filter(Pragma::isOpenMp).mapToInt(Pragma::end).max();
  }

  /** The refusal of a change that the pragmas on {@code loop} do not allow. */
  public Refusal obstacleOn(IASTForStatement loop) {
    return obstacle(on(loop).getLast());
  }

  public boolean isInParallelRegion(IASTStatement nest) {
    return Syntax.outwards(nest.getParent()).anyMatch(this::governs);
  }

  /** Whether a clause in {@code function} may read the variable called {@code name}. */
  public boolean mayRead(String name, IASTNode function) {
    return within(function)
        .anyMatch(pragma -> pragma.namesIn("(?!private$|shared$).*").contains(name));
  }

  /**
   * The words in those clauses that {@code clauses} matches, of the directives that this build
   * obeys.
   */
  public Stream<String> obeyedNamesIn(String clauses) {
    return all.stream()
        .filter(pragma -> !isIgnored(pragma))
        .flatMap(pragma -> pragma.namesIn(clauses).stream());
  }

  public boolean isThreadPrivate(String name) {
    return all.stream()
        .anyMatch(pragma -> pragma.namesIn("threadprivate").contains(name) && !isIgnored(pragma));
  }

  /** Whether {@code pragma} belongs to an OpenMP or OpenACC that this build lacks. */
  boolean isIgnored(Pragma pragma) {
    return pragma
            .featureMacro()
            .filter(macro -> !file.compiler().macros().containsKey(macro))
            .isPresent()
        && !(pragma.isSimd() && file.compiler().hasOpenMpSimd());
  }

  /** Whether this build obeys an OpenMP directive on {@code statement}. */
  public boolean governsInThisBuild(IASTNode statement) {
    return on(statement).stream().anyMatch(pragma -> pragma.isOpenMp() && !isIgnored(pragma));
  }

  /** Refuses {@code nest} if a directive around it depends on its shape. */
  public void checkSurroundings(IASTStatement nest) {
    refuseAny(restricting(nest).stream());
  }

  /** The directives around {@code nest} that limit what may stand in its place. */
  List<Pragma> restricting(IASTStatement nest) {
    List<Pragma> found = new ArrayList<>();
    int loopsBetween = 0;
    for (IASTNode outer : Syntax.outwards(nest.getParent()).toList()) {
      loopsBetween += Syntax.isLoop(outer) ? 1 : 0;
      for (Pragma pragma : on(outer)) {
        if (pragma.restrictsBody() || pragma.depth() > Math.max(loopsBetween, 1)) {
          found.add(pragma);
        }
      }
    }
    return found;
  }

  /** Where {@code nest} starts, counting its pragmas and any {@code #if} around them. */
  public int startOf(IASTStatement nest) {
    return startOf(nest, on(nest));
  }

  /** The same, counting only {@code pragmas} and what follows them. */
  int startOf(IASTStatement nest, List<Pragma> pragmas) {
    int start = pragmas.stream().mapToInt(Pragma::start).min().orElse(Syntax.start(nest));
    int index = file.tokenIndex(Syntax.start(nest));
    int open = 0;
    while (open > 0 || file.tokens().get(index).start() > start) {
      Token token = file.tokens().get(--index);
      open -= token.nesting();
      boolean isAllowed =
          token.isDirective(open == 0 ? "pragma|if|ifdef|ifndef" : "pragma|if.*|el.*|endif")
              || isPartOfIgnored(token);
      if (!isAllowed || open < 0) {
        throw obstacle(pragmas.getFirst());
      }
    }
    return file.tokens().get(index).start();
  }

  boolean isPartOfIgnored(Token token) {
    return all.stream()
        .anyMatch(pragma ->
            pragma.start() <= token.start() && token.end() <= pragma.end() && isIgnored(pragma));
  }

  /** Refuses the first of {@code obstacles}, if there is one. */
  void refuseAny(Stream<Pragma> obstacles) {
    for (Pragma first : obstacles.limit(1).toList()) {
      throw obstacle(first);
    }
  }

  private Refusal obstacle(Pragma pragma) {
    return MissedReason.DIRECTIVE.at(file.source().origin(pragma.start()), pragma.quoted());
  }

  List<Pragma> on(IASTNode node) {
    return bound.isEmpty() || !(node instanceof IASTStatement)
        ? List.of()
        : bound.getOrDefault(Syntax.start(node), List.of());
  }

  private Stream<Pragma> within(IASTNode node) {
    return between(Syntax.start(node), Syntax.end(node));
  }

  Stream<Pragma> between(int start, int end) {
    return all.stream().filter(pragma -> start <= pragma.start() && pragma.start() < end);
  }

  /**
   * Whether a directive on {@code statement} or around it may not let its threads share {@code
   * name}.
   *
   * @param expanded gives all that some words may expand to
   */
  public boolean mayNotShare(
      String name, IASTNode statement, Function<List<String>, Set<String>> expanded) {
    return Syntax.outwards(statement)
        .flatMap(outer -> on(outer).stream())
        .anyMatch(pragma ->
            expanded.apply(pragma.namesIn(Pragma.COPYING)).contains(name)
                || (!pragma.namesIn("shared").contains(name)
                    && pragma.namesIn("default").stream()
                        .anyMatch(sharing ->
                            sharing.endsWith("private")
                                || (sharing.equals("none") && !on(statement).contains(pragma)))));
  }
}

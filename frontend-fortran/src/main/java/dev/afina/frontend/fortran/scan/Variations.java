package dev.afina.frontend.fortran.scan;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the statements of a preprocessed file that vary from build to build. */
final class Variations {
  private static final Pattern DIGITS = Pattern.compile("(?<![\\w$])\\d+|(?<=[\\d.][deDE])\\d+");

  /** The positions from {@code first} through {@code last}. */
  private record Window(int first, int last) {}

  private final List<Line> lines;
  private final Conditionals conditionals;
  private final MacroTable definitions;
  private final Dialect dialect;
  private final Includes includes;

  /** The lines of each compiled statement, and each other compiled line, by first position. */
  private final NavigableMap<Integer, Window> windows = new TreeMap<>();

  private final List<Variation> found = new ArrayList<>();

  Variations(List<Line> lines, Conditionals conditionals, MacroTable definitions, Dialect dialect) {
    this.lines = lines;
    this.conditionals = conditionals;
    this.definitions = definitions;
    this.dialect = dialect;
    this.includes = new Includes(dialect);
  }

  List<Variation> all() throws IOException {
    divide();
    Map<Window, List<Conditionals.Group>> interruptions = new HashMap<>();
    for (Conditionals.Group group : conditionals.groups()) {
      if (group.isReached()) {
        addSkipped(group);
        Stream.of(group.start(), group.end())
            .flatMap(edge -> statementAround(edge).stream())
            .forEach(
                window -> interruptions.computeIfAbsent(window, _ -> new ArrayList<>()).add(group));
      }
    }
    for (Window window : windows.values()) {
      addCompiled(window, interruptions.getOrDefault(window, List.of()));
    }
    return found;
  }

  private void divide() {
    List<Line> compiled =
        IntStream.range(0, lines.size())
            .filter(at -> conditionals.isCompiled(at) && !lines.get(at).text().isBlank())
            .filter(at -> !lines.get(at).isForPreprocessor())
            .mapToObj(at -> new Line(lines.get(at).text(), at, Provenance.WRITTEN))
            .toList();
    compiled.forEach(line -> windows.put(line.index(), new Window(line.index(), line.index())));
    for (Statement statement : dialect.statements(compiled)) {
      int first = Objects.requireNonNull(windows.floorKey(statement.firstLine()));
      windows.subMap(first, false, statement.lastLine(), true).clear();
      windows.merge(
          first,
          new Window(first, statement.lastLine()),
          (one, other) -> one.last > other.last ? one : other);
    }
  }

  /** The statement that is continued across the directive at {@code position}. */
  private Optional<Window> statementAround(int position) {
    return Optional.ofNullable(windows.floorEntry(position))
        .map(Map.Entry::getValue)
        .filter(window -> window.last > position);
  }

  private void addSkipped(Conditionals.Group group) throws IOException {
    int first = statementAround(group.start()).map(Window::first).orElse(group.start());
    // In fixed form, a skipped line may continue the statement before it.
    if (dialect.fixedForm() && first == group.start() && continuesStatement(group)) {
      first = lastStatementBefore(first);
    }
    int last = statementAround(group.end()).map(Window::last).orElse(group.end());
    Window window = new Window(first, Math.min(last, lines.size() - 1));
    PresenceCondition presence =
        new PresenceCondition(List.of(group), Set.of(), first, Optional.of(conditionals));
    Optional<Variation.LineRange> taken =
        group.branches.stream().filter(branch -> branch.taken).findFirst().flatMap(this::linesOf);
    IntPredicate outside = at -> !group.holds(at) && conditionals.isCompiled(at);
    for (Conditionals.Branch branch : group.branches) {
      if (!branch.taken) {
        List<Integer> positions = positions(window, outside.or(branch::holds));
        Set<List<Statement>> expansions = alternativeExpansions(positions);
        expansions.add(expansion(positions, Optional.empty()));
        for (List<Statement> expansion : expansions) {
          found.add(
              new Variation(
                  expansion, Variation.Role.SKIPPED, presence, lineAt(first), false, taken));
        }
      }
    }
  }

  private boolean continuesStatement(Conditionals.Group group) {
    return group.branches.stream()
        .filter(branch -> branch.start + 1 < lines.size())
        .anyMatch(branch ->
            lines
                .get(branch.start + 1)
                .text()
                .matches("(?s)( {5}[^ 0]|\t[1-9]|[!Cc*]\\$(?i:omp|acc)[^ 0]).*"));
  }

  private int lastStatementBefore(int position) {
    return windows.headMap(position, false).descendingKeySet().stream()
        .filter(at -> !dialect.statements(List.of(lines.get(at))).isEmpty())
        .findFirst()
        .orElse(position);
  }

  private void addCompiled(Window window, List<Conditionals.Group> interruptions)
      throws IOException {
    List<Conditionals.Branch> branches = conditionals.around(window.first).toList();
    List<Integer> positions = positions(window, conditionals::isCompiled);
    Set<List<Statement>> alternatives = alternativeExpansions(positions);
    if (isOpenStatement(positions)) {
      alternatives.add(List.of(noOp(lines.get(window.first))));
    }
    if (branches.isEmpty() && interruptions.isEmpty() && alternatives.isEmpty()) {
      return;
    }
    List<Statement> own = expansion(positions, Optional.empty());
    alternatives.remove(own);
    List<Conditionals.Group> groups =
        Stream.concat(branches.stream().map(branch -> branch.group), interruptions.stream())
            .toList();
    Line first = lines.get(window.first);
    Set<String> macros = alternatives.isEmpty() ? Set.of() : macrosIn(positions);
    PresenceCondition presence =
        new PresenceCondition(groups, macros, window.first, Optional.of(conditionals));
    boolean numbersOnly =
        alternatives.stream().allMatch(alternative -> shape(alternative).equals(shape(own)));
    for (List<Statement> alternative : alternatives) {
      List<Statement> statements = alternative.isEmpty() ? List.of(noOp(first)) : alternative;
      boolean alike = shape(alternative).equals(shape(own));
      found.add(
          new Variation(
              statements,
              Variation.Role.REDEFINED,
              presence,
              first.index(),
              alike,
              Optional.empty()));
    }
    if (!own.isEmpty() && !(groups.isEmpty() && alternatives.isEmpty())) {
      Optional<Variation.LineRange> branch =
          branches.stream()
              .findFirst()
              .filter(_ -> numbersOnly && interruptions.isEmpty())
              .flatMap(this::linesOf);
      addOrJoin(
          new Variation(
              own,
              Variation.Role.COMPILED,
              presence,
              first.index(),
              numbersOnly && groups.isEmpty(),
              branch));
    }
  }

  /** Whether these lines expand to nothing, while an option could make them a statement. */
  private boolean isOpenStatement(List<Integer> positions) throws IOException {
    return macrosIn(positions).stream()
            .anyMatch(macro -> definitions.isOverridable(macro, positions.getLast()))
        && !dialect.statements(positions.stream().map(lines::get).toList()).isEmpty()
        && expansion(positions, Optional.empty()).isEmpty();
  }

  /** Joins a header's statements into one variation, so that its interface blocks stay whole. */
  private void addOrJoin(Variation next) {
    Variation last = found.isEmpty() ? next : found.getLast();
    if (found.isEmpty()
        || last.role() != next.role()
        || last.line() != next.line()
        || !last.presence().groups.equals(next.presence().groups)
        || last.presence().involvesMacros()
        || next.presence().involvesMacros()) {
      found.add(next);
    } else {
      last.statements().addAll(next.statements());
    }
  }

  /** A {@code continue} that stands for a line which expands to nothing. */
  private static Statement noOp(Line line) {
    return new Statement(
        Statement.Kind.CODE, 0, "continue", line.index(), line.index(), 0, Provenance.EXPANDED);
  }

  /** Empty for a branch of a header, which has no lines in the file. */
  private Optional<Variation.LineRange> linesOf(Conditionals.Branch branch) {
    return Optional.of(new Variation.LineRange(lineAt(branch.start), lineAt(branch.end)))
        .filter(_ -> lines.get(branch.start).provenance() == Provenance.WRITTEN);
  }

  private int lineAt(int position) {
    return lines.get(Math.min(position, lines.size() - 1)).index();
  }

  private static List<Integer> positions(Window window, IntPredicate wanted) {
    return IntStream.rangeClosed(window.first, window.last).filter(wanted).boxed().toList();
  }

  private Set<String> macrosIn(List<Integer> positions) {
    Set<String> macros = new LinkedHashSet<>();
    positions.stream()
        .map(lines::get)
        .filter(line -> !line.isForPreprocessor())
        .forEach(line -> macros.addAll(definitions.usedBy(line.text())));
    return macros;
  }

  /** The statements of these lines under each alternative definition of each of their macros. */
  private Set<List<Statement>> alternativeExpansions(List<Integer> positions) throws IOException {
    Set<List<Statement>> expansions = new LinkedHashSet<>();
    for (String macro : macrosIn(positions)) {
      for (MacroDefinition alternative :
          definitions.alternatives(macro, positions.getLast()).toList()) {
        List<Statement> expansion = expansion(positions, Optional.of(alternative));
        if (alternative.position() >= 0 || mayCompile(expansion, positions)) {
          expansions.add(expansion);
        }
      }
    }
    return expansions;
  }

  /** Rejects impossible guesses: an attribute without a type, or code turned into a directive. */
  private boolean mayCompile(List<Statement> guess, List<Integer> positions) throws IOException {
    if (guess.isEmpty()) {
      return true;
    }
    return guess.getFirst().isCode()
        ? !guess.getFirst().text().startsWith(",")
        : expansion(positions, Optional.empty()).stream().noneMatch(own -> own.isCode());
  }

  private List<Statement> expansion(List<Integer> positions, Optional<MacroDefinition> alternative)
      throws IOException {
    List<Line> expanded = new ArrayList<>();
    for (int position : positions) {
      Line line = lines.get(position);
      // A missing header may hold anything, so treat it as an include line whose file is missing.
      String text =
          line.isForPreprocessor()
              ? line.text().matches("#\\s*include.*")
                  ? "      include '" + FlattenedSource.headerOf(line).orElse("?") + "'"
                  : ""
              : definitions.expand(line.text(), position, alternative);
      expanded.add(new Line(text, line.index(), Provenance.EXPANDED));
    }
    return includes.statements(expanded, 0);
  }

  private static List<String> shape(List<Statement> statements) {
    return statements.stream()
        .map(statement -> statement.kind() + DIGITS.matcher(statement.text()).replaceAll("0"))
        .toList();
  }
}

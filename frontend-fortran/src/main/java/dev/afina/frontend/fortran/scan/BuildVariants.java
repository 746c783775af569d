package dev.afina.frontend.fortran.scan;

import dev.afina.frontend.Compilation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** How one file differs from build to build: its varying statements, and what selects them. */
public final class BuildVariants {
  private final List<Line> lines;
  private final Optional<Conditionals> conditionals;
  private final Optional<MacroTable> definitions;
  private final List<Variation> variations = new ArrayList<>();
  private final List<Path> headers = new ArrayList<>();

  private BuildVariants(List<Line> lines, Optional<Conditionals> conditionals, List<String> flags) {
    this.lines = lines;
    this.conditionals = conditionals;
    this.definitions = conditionals.map(known -> new MacroTable(lines, known, flags));
  }

  /** For a file that is not preprocessed. */
  static BuildVariants ofPlain(List<Statement> statements) {
    BuildVariants builds = new BuildVariants(List.of(), Optional.empty(), List.of());
    builds.addSentinelLines(statements);
    return builds;
  }

  /** Empty if the preprocessor cannot tell which branches this build takes. */
  static Optional<BuildVariants> of(
      String text, List<Statement> statements, Dialect dialect, Compilation compilation)
      throws IOException {
    FlattenedSource flattened = FlattenedSource.of(text, dialect);
    List<Line> lines = flattened.lines();
    Optional<Conditionals> conditionals = Conditionals.of(lines, dialect, compilation);
    if (conditionals.isEmpty()) {
      return Optional.empty();
    }
    BuildVariants builds =
        new BuildVariants(
            lines,
            conditionals,
            Stream.concat(compilation.compiler().stream(), compilation.flags().stream()).toList());
    builds.variations.addAll(
        new Variations(lines, conditionals.get(), builds.definitions.orElseThrow(), dialect).all());
    builds.addSentinelLines(statements);
    builds.headers.addAll(flattened.headers());
    builds.variations.sort(Comparator.comparingInt(Variation::line));
    return Optional.of(builds);
  }

  private void addSentinelLines(List<Statement> statements) {
    for (Statement statement : statements) {
      if (statement.kind() == Statement.Kind.CONDITIONAL) {
        variations.add(
            new Variation(
                List.of(statement),
                Variation.Role.BEHIND_SENTINEL,
                PresenceCondition.OF_COMPILER,
                statement.firstLine(),
                false,
                Optional.empty()));
      }
    }
  }

  /** The files that any build brings in with {@code #include}. */
  List<Path> headers() {
    return headers;
  }

  /** In the order of their lines. */
  public List<Variation> variations() {
    return Collections.unmodifiableList(variations);
  }

  /** Whether a -D option can change the expansion of {@code macro} at {@code line}. */
  public boolean isOverridable(String macro, int line) {
    return definitions.stream()
        .anyMatch(known ->
            known.usedBy(macro).stream()
                .anyMatch(name -> known.isOverridable(name, position(line))));
  }

  /** Whether a -D option can give any text to one of the macros of {@code presence}. */
  public boolean isOverridable(PresenceCondition presence) {
    return definitions.stream()
        .anyMatch(known ->
            presence.macros.stream()
                .anyMatch(name -> known.isOverridable(name, presence.position)));
  }

  /**
   * The terms of an {@code #if} before {@code line} that hold only in builds which resolve {@code
   * presence} as this one does. Empty if no {@code #if} at that line can express this.
   */
  public Optional<List<String>> conditions(PresenceCondition presence, int line) {
    return conditionals
        .filter(_ -> presence.conditionals.equals(conditionals))
        .flatMap(known ->
            new GuardConditions(known, definitions.orElseThrow(), position(line))
                .conditions(presence));
  }

  /** What decides on the {@code #if} constructs that open in these lines. */
  public PresenceCondition within(int firstLine, int lastLine) {
    List<Conditionals.Group> groups =
        conditionals.stream()
            .flatMap(known -> known.groups().stream())
            .filter(group -> {
              int line = lines.get(group.start()).index();
              return firstLine <= line && line <= lastLine && group.isReached();
            })
            .toList();
    return new PresenceCondition(groups, Set.of(), position(firstLine), conditionals);
  }

  private int position(int line) {
    int found =
        Collections.binarySearch(
            lines, new Line("", line, Provenance.WRITTEN), Comparator.comparingInt(Line::index));
    return found >= 0 ? found : Math.min(-found - 1, lines.size() - 1);
  }
}

package dev.afina.frontend.fortran.write;

import dev.afina.frontend.fortran.flow.StepRange;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Specification.Declaration;
import dev.afina.frontend.fortran.scan.Provenance;
import dev.afina.frontend.fortran.scan.SourceLines;
import dev.afina.frontend.fortran.scan.StatementLayout.Row;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.Step;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Removes the declaration of a scalar that a refactoring left unused, to avoid a warning. */
final class UnusedVariables {
  private final SourceMap sourceMap;
  private final Scope unit;

  UnusedVariables(SourceMap sourceMap) {
    this.sourceMap = sourceMap;
    this.unit = sourceMap.scope().unit();
  }

  /**
   * The edit, if {@code loops} set a scalar that neither {@code nodes} nor other code needs. It
   * removes only one, since two edits could overlap in one declaration.
   */
  Optional<Edit> removal(List<Node> loops, List<Node> nodes) {
    Set<Variable> needed = Uses.variables(nodes);
    return Uses.changed(loops).stream()
        .filter(scalar -> scalar.home() == Variable.Home.OUTSIDE && !needed.contains(scalar))
        .map(scalar -> Names.key(scalar.name()))
        .filter(name -> !isInactive(name))
        .flatMap(name -> removal(name).stream())
        .findFirst();
  }

  private Optional<Edit> removal(String name) {
    List<Integer> users =
        IntStream.range(0, sourceMap.structure().size())
            .filter(at -> !sourceMap.extent().holds(at))
            .filter(at -> mayMention(sourceMap.structure().step(at), name))
            .boxed()
            .toList();
    boolean usedInside =
        unit.contained().stream()
            .flatMap(scope -> scope.steps().stream())
            .anyMatch(step -> mayMention(step, name));
    return users.size() == 1 && !usedInside ? without(name, users.getFirst()) : Optional.empty();
  }

  private boolean isInactive(String name) {
    return Stream.concat(Stream.of(unit), unit.contained().stream())
        .flatMap(scope -> scope.varyingSteps().stream())
        .anyMatch(step ->
            !step.isCompiled()
                && !step.variation().numbersOnly()
                && (step.names().contains(name) || mayMention(step.step(), name)));
  }

  private static boolean mayMention(Step step, String name) {
    String text = step.statement().text();
    return step.mentions().contains(name)
        || switch (step.syntax()) {
          case Declaration declaration -> declares(declaration, name);
          case Action _ when step.statement().isCode() -> Names.in(text).contains(name);
          default -> Names.inUnparsed(text).contains(name);
        };
  }

  private static boolean declares(Declaration declaration, String name) {
    return declaration.entities().stream()
        .anyMatch(entity -> Names.key(entity.name()).equals(name));
  }

  /** Empty unless the statement declares the name, on lines of its own. */
  private Optional<Edit> without(String name, int position) {
    Structure structure = sourceMap.structure();
    StepRange alone = new StepRange(position, position);
    if (!(structure.syntax(position) instanceof Declaration declaration)
        || !declares(declaration, name)
        || structure.statement(position).provenance() != Provenance.WRITTEN
        || !alone.wholeLines(structure).equals(alone)
        || declaration.entities().stream().anyMatch(entity -> entity.value().isPresent())) {
      return Optional.empty();
    }
    List<Row> rows = sourceMap.layout(position).rows();
    if (declaration.entities().size() > 1) {
      return rows.stream().flatMap(row -> without(name, row).stream()).findFirst();
    }
    SourceLines.Span span = alone.lines(structure, sourceMap.sourceLines());
    boolean isBare = span.lines().size() == 1 && rows.getFirst().comment().isEmpty();
    return isBare ? Optional.of(new Edit(span.start(), span.end(), "")) : Optional.empty();
  }

  private Optional<Edit> without(String name, Row row) {
    String word = Pattern.quote(name);
    String shorter =
        row.code()
            .replaceFirst(
                "(?i),\\s*" + word + "(?=\\s*(,|$))|(?<![\\w$])" + word + "\\s*,\\s*(?=\\w)", "");
    if (shorter.isBlank() || shorter.equals(row.code())) {
      return Optional.empty();
    }
    // A trailing comment keeps its column, as in fixed form it may start past the code's last.
    int removed = row.code().length() - shorter.length();
    String padding = row.comment().isEmpty() ? "" : " ".repeat(removed);
    int start = sourceMap.sourceLines().span(row.line(), row.line()).start() + row.lead().length();
    return Optional.of(new Edit(start, start + row.code().length(), shorter + padding));
  }
}

package dev.afina.frontend.fortran.write;

import dev.afina.frontend.fortran.flow.Stretch;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Specification.Declaration;
import dev.afina.frontend.fortran.scan.Listing;
import dev.afina.frontend.fortran.scan.Provenance;
import dev.afina.frontend.fortran.scan.Wording.Row;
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

/**
 * Takes out the declaration of a scalar that a refactoring leaves unused, since compilers warn of
 * it.
 */
final class UnusedVariables {
  private final Original original;
  private final Scope unit;

  UnusedVariables(Original original) {
    this.original = original;
    this.unit = original.scope().unit();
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
        IntStream.range(0, original.structure().size())
            .filter(at -> !original.extent().holds(at))
            .filter(at -> mayMention(original.structure().step(at), name))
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
    Structure structure = original.structure();
    Stretch alone = new Stretch(position, position);
    if (!(structure.syntax(position) instanceof Declaration declaration)
        || !declares(declaration, name)
        || structure.statement(position).provenance() != Provenance.WRITTEN
        || !alone.wholeLines(structure).equals(alone)
        || declaration.entities().stream().anyMatch(entity -> entity.value().isPresent())) {
      return Optional.empty();
    }
    List<Row> rows = original.wording(position).rows();
    if (declaration.entities().size() > 1) {
      return rows.stream().flatMap(row -> without(name, row).stream()).findFirst();
    }
    Listing.Span span = alone.lines(structure, original.listing());
    boolean isBare = span.lines().size() == 1 && rows.getFirst().remark().isEmpty();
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
    // Keep a trailing comment in its column, since in fixed form it may be past the code's last
    // column.
    int removed = row.code().length() - shorter.length();
    String padding = row.remark().isEmpty() ? "" : " ".repeat(removed);
    int start = original.listing().span(row.line(), row.line()).start() + row.lead().length();
    return Optional.of(new Edit(start, start + row.code().length(), shorter + padding));
  }
}

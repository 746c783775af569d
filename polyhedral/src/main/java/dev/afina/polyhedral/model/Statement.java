package dev.afina.polyhedral.model;

import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import dev.afina.transform.Privatization;
import dev.afina.transform.Rewrite;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A unit that a schedule moves as a whole. Two statements are equal only if they are the same. */
public final class Statement {
  private final int index;
  private final IterationSpace space;
  private final List<Node> body;
  private final List<Reference> references;
  private final Map<Expr, List<Reference>> byElement;

  Statement(int index, IterationSpace space, List<Node> body, List<Reference> references) {
    this.index = index;
    this.space = space;
    this.body = body;
    this.references = references;
    byElement =
        references.stream()
            .collect(
                Collectors.groupingBy(reference -> Rewrite.plain(reference.occurrence().access())));
  }

  /** Its position in the nest's text. */
  public int index() {
    return index;
  }

  Statement at(int newIndex) {
    return new Statement(newIndex, space, body, references);
  }

  /** Whether it only hands the last value of a temporary to the author's variable. */
  public boolean isCopyOut() {
    return Privatization.isCopyOut(body.getFirst());
  }

  public IterationSpace space() {
    return space;
  }

  public List<String> dimensions() {
    return space.dimensions();
  }

  public List<String> dimensionsExcept(Collection<String> kept) {
    return dimensions().stream().filter(name -> !kept.contains(name)).toList();
  }

  public int depth() {
    return space.loops().size();
  }

  /** What one instance runs, inside the conditions on data around it. */
  public List<Node> body() {
    return body;
  }

  public static List<Node> bodies(List<Statement> statements) {
    return statements.stream().flatMap(statement -> statement.body.stream()).toList();
  }

  /** In the order of execution; without counters, or scalars that no other statement sees. */
  public List<Reference> references() {
    return references;
  }

  /** The references that are spelled as {@code access} is, apart from parentheses and macros. */
  public List<Reference> referencesTo(Expr.Access access) {
    return byElement.getOrDefault(Rewrite.plain(access), List.of());
  }

  Stream<Reference> referencesTo(Variable variable) {
    return references.stream().filter(reference -> reference.variable().equals(variable));
  }

  @Override
  public String toString() {
    return "S" + index;
  }
}

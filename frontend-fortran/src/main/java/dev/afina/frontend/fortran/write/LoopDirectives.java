package dev.afina.frontend.fortran.write;

import dev.afina.frontend.fortran.flow.Clauses;
import dev.afina.frontend.fortran.flow.StepRange;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.scan.Statement;
import dev.afina.frontend.fortran.write.Margins.Shift;
import dev.afina.ir.Execution;
import dev.afina.ir.Execution.Threads;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the directives around a loop: the author's while they hold, or else new ones. */
record LoopDirectives(
    SourceMap sourceMap,
    Style style,
    StatementPrinter statements,
    SourceCopier copier,
    LineWriter lines) {

  /** Runs {@code writer}, which writes {@code loop}, between the loop's directives. */
  void around(Node.Loop loop, String margin, Shift shift, Runnable writer) {
    Optional<Integer> head = sourceMap.position(loop, Action.Do.class);
    Execution execution = loop.execution();
    Execution old =
        head.flatMap(_ -> sourceMap.ancestor(loop, Node.Loop.class))
            .map(Node.Loop::execution)
            .orElse(Execution.IN_ORDER);
    boolean kept = execution.threads() == old.threads() && execution.vector() == old.vector();
    Optional<StepRange> own = head.filter(_ -> kept).map(this::withDirectives);
    if (own.isPresent()) {
      int start = head.orElseThrow();
      IntStream.range(own.get().first(), start).forEach(at -> opening(at, loop, old, shift));
      writer.run();
      IntStream.rangeClosed(structure().end(start) + 1, own.get().last())
          .forEach(at -> copier.directive(at, shift));
      return;
    }
    boolean threads = execution.threads() != Threads.NONE;
    if (SourceMap.isConcurrent(loop) || !(threads || execution.vector())) {
      writer.run();
      return;
    }
    head.ifPresent(at -> copier.commentsOf(at, shift));
    lines.directive(margin, style.cased("!$omp"), statements.directive(loop, locals(loop)));
    writer.run();
    if (threads) {
      lines.directive(
          margin,
          style.cased("!$omp"),
          style.cased("end " + StatementPrinter.construct(execution)));
    }
  }

  private StepRange withDirectives(int head) {
    StepRange own = sourceMap.regions().withDirectives(head);
    return new StepRange(Math.max(own.first(), sourceMap.extent().first()), own.last());
  }

  /** Writes an opening directive, with clauses for the new variables declared outside the loop. */
  private void opening(int position, Node.Loop loop, Execution old, Shift shift) {
    Statement directive = structure().statement(position);
    if (directive.kind() != Statement.Kind.OPEN_MP) {
      copier.directive(position, shift);
      return;
    }
    Clauses clauses = Clauses.of(directive.text());
    requireFit(loop, old, clauses);
    Set<String> listed = Names.in(String.join(",", clauses.arguments().values()));
    Set<Variable> privates =
        Stream.concat(loop.execution().privates().stream(), locals(loop))
            .filter(variable -> !variable.equals(loop.counter()))
            .filter(variable -> !listed.contains(Names.key(variable.name())))
            .collect(Collectors.toCollection(LinkedHashSet::new));
    String added = statements.clause("private(", privates.stream());
    if (clauses.arguments().getOrDefault("default", "").equals("none")) {
      added += statements.clause("shared(", newlyShared(loop, listed, privates));
    }
    if (added.isEmpty()) {
      copier.directive(position, shift);
      return;
    }
    String first = sourceMap.sourceLines().lines().get(directive.firstLine());
    String margin =
        shift.applyTo(first.substring(0, first.length() - first.stripLeading().length()));
    if (copier.startStatement(position, shift)) {
      copier.comments(position).forEach(comment -> lines.authorsComment(margin, comment));
    }
    lines.directive(
        margin, first.strip().substring(0, "!$omp".length()), merged(words(directive) + added));
  }

  /** {@code directive}, with the added names merged into the author's clause where there is one. */
  private static String merged(String directive) {
    return directive.replaceAll(
        "(?i)(\\b(private|shared) *\\([^)]*?) *\\)(.*) \\2\\(([^)]*)\\)", "$1, $4)$3");
  }

  private Stream<Variable> locals(Node.Loop loop) {
    return sourceMap.isUnchanged(loop)
        ? Stream.empty()
        : sourceMap.newVariables(loop.body()).stream().map(Node.Declare::variable);
  }

  private Stream<Variable> newlyShared(Node.Loop loop, Set<String> listed, Set<Variable> privates) {
    Set<Variable> changed = Uses.changed(List.of(loop));
    Set<Variable> known =
        Uses.accesses(sourceMap.ancestor(loop, Node.Loop.class).orElseThrow().body())
            .map(Expr.Access::variable)
            .collect(Collectors.toSet());
    return Uses.accesses(List.of(loop))
        .map(Expr.Access::variable)
        .filter(variable -> variable.home() != Variable.Home.CONSTANT)
        .filter(variable -> variable.spelling().getFirst().matches("[\\w$]+\\(?"))
        .filter(variable -> !known.contains(variable) && !privates.contains(variable))
        .filter(variable -> variable.rank() > 0 || !changed.contains(variable))
        .filter(variable -> !listed.contains(Names.key(variable.name())));
  }

  private void requireFit(Node.Loop loop, Execution old, Clauses clauses) {
    Node.Loop before = sourceMap.ancestor(loop, Node.Loop.class).orElseThrow();
    Set<Variable> assigned = Uses.changed(List.of(loop));
    // A private copy starts without a value, so all of its assignments must stay in the loop.
    if (old.privates().stream()
        .anyMatch(
            variable -> Uses.mentions(List.of(loop), variable) && !assigned.contains(variable))) {
      throw MissedReason.DIRECTIVE_NO_LONGER_FITS.at(loop.origin(), "private");
    }
    if (clauses.arguments().containsKey("safelen") && !sourceMap.isUnchanged(loop)) {
      throw MissedReason.DIRECTIVE_NO_LONGER_FITS.at(loop.origin(), "safelen");
    }
    Node outer = loop;
    Node oldOuter = before;
    for (int level = 1; level < clauses.loopsBound(); level++) {
      if (outer.children().size() != 1
          || !(outer.children().getFirst() instanceof Node.Loop inner)
          || oldOuter.children().isEmpty()
          || !inner.expressions().equals(oldOuter.children().getFirst().expressions())) {
        throw MissedReason.DIRECTIVE_NO_LONGER_FITS.at(loop.origin(), "collapse");
      }
      outer = inner;
      oldOuter = oldOuter.children().getFirst();
    }
  }

  /** What follows the sentinels of {@code directive}, on one line. */
  private String words(Statement directive) {
    return sourceMap
        .sourceLines()
        .span(directive.firstLine(), directive.lastLine())
        .lines()
        .stream()
        .map(String::strip)
        .filter(line -> line.regionMatches(true, 1, "$omp", 0, "$omp".length()))
        .map(line -> line.substring(Math.min(line.length(), "!$omp&".length())))
        .map(line -> line.replaceAll("!.*|&", "").strip())
        .collect(Collectors.joining(" "));
  }

  private Structure structure() {
    return sourceMap.structure();
  }
}

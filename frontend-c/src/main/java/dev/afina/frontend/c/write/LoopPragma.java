package dev.afina.frontend.c.write;

import dev.afina.frontend.Directives;
import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The directive that tells the compiler how the iterations of a loop may run. */
final class LoopPragma {
  private LoopPragma() {}

  static void write(Node.Loop loop, Directives directives, NameAllocator names, LineWriter lines) {
    // clang knows no ivdep, and warns of each `omp simd` that it cannot obey.
    boolean gccAlone =
        loop.execution().vector()
            && (directives == Directives.COMPILER_HINTS || mayDefeatClang(loop));
    if (gccAlone) {
      lines.add("#ifndef __clang__");
    }
    of(loop, directives, names).ifPresent(pragma -> lines.add(pragma, " \\"));
    if (gccAlone) {
      lines.add("#endif");
    }
  }

  /** Writes the worksharing directive for {@code loop}, the last statement of a parallel region. */
  static void writeInRegion(Node.Loop loop, NameAllocator names, LineWriter lines) {
    boolean simd = loop.execution().vector() && !mayDefeatClang(loop);
    lines.add(withClauses(simd ? "for simd nowait" : "for nowait", loop, names), " \\");
  }

  private static boolean mayDefeatClang(Node.Loop loop) {
    return loop.depth() > 1
        || (loop.execution().threads() == Execution.Threads.NONE && storesUnderACondition(loop));
  }

  private static boolean storesUnderACondition(Node.Loop loop) {
    return loop.walk()
        .filter(Node.If.class::isInstance)
        .flatMap(Node::walk)
        .anyMatch(node ->
            node instanceof Node.Assign assign
                && assign.target().bare() instanceof Expr.Access element
                && !element.subscripts().isEmpty());
  }

  static Optional<Doc> of(Node.Loop loop, Directives directives, NameAllocator names) {
    Execution execution = loop.execution();
    boolean isThreaded = execution.threads() != Execution.Threads.NONE;
    if (directives == Directives.COMPILER_HINTS) {
      return execution.vector() ? Optional.of(Doc.of("#pragma GCC ivdep")) : Optional.empty();
    }
    if (!isThreaded && !execution.vector()) {
      return Optional.empty();
    }
    String construct =
        !isThreaded ? "simd" : execution.vector() ? "parallel for simd" : "parallel for";
    return Optional.of(withClauses(construct, loop, names));
  }

  private static Doc withClauses(String construct, Node.Loop loop, NameAllocator names) {
    Execution execution = loop.execution();
    List<Doc> words = new ArrayList<>(List.of(Doc.of("#pragma omp " + construct)));
    if (execution.threads() == Execution.Threads.DYNAMIC) {
      words.add(Doc.of("schedule(dynamic)"));
    }
    execution.lanes().ifPresent(lanes -> words.add(Doc.of("simdlen(" + lanes + ")")));
    List<Variable> privates =
        execution.privates().stream().filter(variable -> !variable.equals(loop.counter())).toList();
    clause("private(", privates, names).ifPresent(words::add);
    clause("lastprivate(", execution.lastPrivates(), names).ifPresent(words::add);
    for (Execution.Reduction reduction : execution.reductions()) {
      String operator =
          switch (reduction.operator()) {
            case MIN -> "min";
            case MAX -> "max";
            case SUBTRACT -> "+";
            default -> ExpressionPrinter.symbolOf(reduction.operator());
          };
      clause("reduction(" + operator + ":", List.of(reduction.variable()), names)
          .ifPresent(words::add);
    }
    return new Doc.Fill(words);
  }

  private static Optional<Doc> clause(
      String opening, List<Variable> variables, NameAllocator names) {
    List<Doc> list =
        variables.stream()
            .map(variable -> names.spellingOf(variable).getFirst().replace("[", ""))
            .distinct()
            .map(Doc::of)
            .toList();
    return list.isEmpty()
        ? Optional.empty()
        : Optional.of(Doc.separated(list, ",").between(opening, ")"));
  }
}

package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.ir.Expr;
import dev.afina.transform.bounds.IntegerExprs;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The procedures whose statements a nest holds in place of calls, and what that rests on. */
final class Copies {
  /** A call of {@code name} in {@code caller}, which runs {@code body}. */
  record Call(String name, Scope caller, Scope body) {}

  private final Set<Call> calls = new LinkedHashSet<>();
  private final Set<Expr> existences = new LinkedHashSet<>();
  private final Set<Expr> shapes = new LinkedHashSet<>();

  void add(Call call) {
    calls.add(call);
  }

  Set<Call> calls() {
    return calls;
  }

  Set<Scope> bodies() {
    return calls.stream().map(Call::body).collect(Collectors.toCollection(LinkedHashSet::new));
  }

  List<String> names() {
    return bodies().stream().map(body -> body.heading().orElseThrow().name()).toList();
  }

  /**
   * Notes a test such as {@code allocated(a)} or that of an option, which may rely on the earlier
   * ones.
   */
  void requireExistence(Expr test) {
    existences.add(test);
  }

  /** Notes a comparison of extents, which may rely on any existence. */
  void requireShape(Expr test) {
    shapes.add(test);
  }

  /** See {@link dev.afina.ir.Surroundings#premises}. */
  List<Expr> premises() {
    return Stream.concat(existences.stream(), shapes.stream().reduce(IntegerExprs::and).stream())
        .toList();
  }
}

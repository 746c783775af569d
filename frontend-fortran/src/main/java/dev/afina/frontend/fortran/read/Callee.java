package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.scan.Provenance;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.Step;
import dev.afina.frontend.fortran.scope.Symbol;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A small function that can be inlined, and which of its terms mean the same in the caller. */
record Callee(Scope body, Structure structure, Scope caller) {
  private static final int MOST_STEPS = 40;

  /** Empty if it is long, or if it may vary by build in a way that the caller cannot guard. */
  static Optional<Callee> of(PureFunction function, Scope caller) {
    Scope body = function.result().owner();
    List<Step> steps = body.steps();
    boolean isPlain =
        steps.size() <= MOST_STEPS
            && steps.stream().allMatch(step -> step.statement().provenance() == Provenance.WRITTEN)
            && (body.file().builds().equals(caller.file().builds())
                || FunctionVariants.isTheSameInAll(body));
    return Optional.of(body)
        .filter(_ -> isPlain)
        .map(_ -> new Callee(body, new Structure(body), caller))
        .filter(callee -> callee.structure.isBalanced());
  }

  /** Whether {@code name} is an automatic local scalar. */
  boolean isLocal(String name) {
    Symbol symbol = body.resolve(name);
    return symbol.owner().equals(body)
        && symbol.rank() == 0
        && !symbol.is(Symbol.Definition.class)
        && !symbol.sharesStorage()
        && !symbol.has(Attribute.SAVE);
  }

  /** Whether the caller can read {@code term}, given the values of the locals in {@code known}. */
  boolean carriesOver(Term term, Set<String> known) {
    return switch (term) {
      case Term.Name(String name) ->
          !caller.file().macros().integers().containsKey(name)
              && (known.contains(Names.key(name)) || isShared(name));
      case Term.Constant(_, String kind) -> kind.matches("\\d*") || isShared(kind);
      case Term.Applied(Term base, List<Term> arguments) ->
          (isIntrinsic(base) || carriesOver(base, Set.of()))
              && arguments.stream().allMatch(argument -> carriesOver(argument, known));
      case Term.Component(Term base, _) -> carriesOver(base, Set.of());
      case Term.Keyword(_, Term value) -> carriesOver(value, known);
      case Term.Group(Term inner) -> carriesOver(inner, known);
      case Term.Prefix(_, Term operand) -> carriesOver(operand, known);
      case Term.Infix(_, Term left, Term right) ->
          carriesOver(left, known) && carriesOver(right, known);
      case Term.Range _, Term.Pair _, Term.Opaque _ -> false;
    };
  }

  private boolean isShared(String name) {
    return body.declared(name).isPresent() && body.declared(name).equals(caller.declared(name));
  }

  private boolean isIntrinsic(Term function) {
    return function instanceof Term.Name(String name)
        && Intrinsic.named(Names.key(name)).filter(group -> !group.isInquiry()).isPresent()
        && body.seesIntrinsic(name)
        && caller.seesIntrinsic(name);
  }
}

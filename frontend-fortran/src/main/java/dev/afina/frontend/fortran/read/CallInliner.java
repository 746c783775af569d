package dev.afina.frontend.fortran.read;

import dev.afina.frontend.UntakenBranches;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.parse.TermParser;
import dev.afina.frontend.fortran.parse.TypeSpec;
import dev.afina.frontend.fortran.scan.Provenance;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.Step;
import dev.afina.frontend.fortran.scope.Symbol;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Refusal;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.Uses;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the statements of a procedure in place of its call. */
final class CallInliner {
  private static final int DEEPEST = 8;
  private static final int MOST_NODES = 5000;

  /** Each may double the statements that follow it. */
  private static final int MOST_RETURNS = 6;

  /** The statements of a call, and for a function the variable that they leave its value in. */
  record Inlined(List<Node> nodes, Optional<Term> result) {}

  /** What a call runs, with its arguments in the nest's words. */
  private record Target(String name, Scope body, List<Term> arguments) {}

  private final NestScope nestScope;
  private final boolean takesAll;
  private final UntakenBranches branches;
  private final Deque<Scope> running = new ArrayDeque<>();
  private long nodeCount;

  /** Unless it {@code takesAll}, it takes only the functions that the IR has no call for. */
  CallInliner(NestScope nestScope, boolean takesAll, UntakenBranches branches) {
    this.branches = branches;
    this.nestScope = nestScope;
    this.takesAll = takesAll;
    running.push(nestScope.scope().unit());
  }

  /** Those of the nest and of all its callees. */
  UntakenBranches branches() {
    return branches;
  }

  /** {@code text} is what follows the keyword {@code call}. */
  List<Node> subroutine(String text, Scope caller, Renaming renaming) {
    Term call = TermParser.parse(text);
    Term.Applied applied =
        call instanceof Term.Applied given ? given : new Term.Applied(call, List.of());
    return targetOf(applied, caller, renaming, Renaming.Functions.NONE)
        .filter(target -> takesAll && kindOf(target.body()) == Specification.UnitKind.SUBROUTINE)
        .map(target -> inlined(target, caller, renaming).nodes())
        .orElseThrow(() -> nestScope.refuse(MissedReason.PROCEDURE_CALL));
  }

  /** Takes over the functions without side effects, and adds their statements to {@code before}. */
  Renaming.Functions functions(Scope caller, Renaming renaming, List<Node> before) {
    return new Renaming.Functions() {
      @Override
      public Optional<Term> valueOf(Term.Applied call) {
        int known = before.size();
        Set<Variable> visible = Set.copyOf(nestScope.designators().keySet());
        try {
          Optional<Inlined> inlined =
              targetOf(call, caller, renaming, this)
                  .filter(target -> kindOf(target.body()) == Specification.UnitKind.FUNCTION)
                  .map(target -> inlined(target, caller, renaming))
                  .filter(found ->
                      Collections.disjoint(Uses.modified(found.nodes()), visible)
                          && Uses.modified(found.nodes()).stream()
                              .allMatch(variable -> variable.home() == Variable.Home.NEST));
          inlined.ifPresent(found -> before.addAll(found.nodes()));
          return inlined.flatMap(Inlined::result);
        } catch (Refusal staysACall) {
          if (call.base() instanceof Term.Component) {
            throw staysACall;
          }
          before.subList(known, before.size()).clear();
          return Optional.empty();
        }
      }
    };
  }

  private static Specification.UnitKind kindOf(Scope body) {
    return body.heading().orElseThrow().kind();
  }

  private Optional<Target> targetOf(
      Term.Applied call, Scope caller, Renaming renaming, Renaming.Functions functions) {
    Supplier<List<Term>> arguments =
        () ->
            call.arguments().stream()
                .map(argument -> renaming.apply(argument, caller, functions))
                .toList();
    if (call.base() instanceof Term.Component(Term base, String name)
        && Designator.of(call.base(), caller).isEmpty()) {
      Term object = renaming.apply(base, caller, Renaming.Functions.NONE);
      return Designator.of(object, nestScope.scope())
          .flatMap(found -> found.boundProcedure(name))
          .flatMap(CallTree::callee)
          .map(body ->
              new Target(
                  "", body, Stream.concat(Stream.of(object), arguments.get().stream()).toList()));
    }
    if (!(call.base() instanceof Term.Name(String name))) {
      return Optional.empty();
    }
    Symbol symbol = caller.resolve(name);
    if (symbol.rank() > 0
        || (Intrinsic.isHarmless(symbol.name()) && caller.seesIntrinsic(name))
        || (!takesAll && PureFunction.of(symbol).filter(PureFunction::takesValues).isPresent())) {
      return Optional.empty();
    }
    return CallTree.callee(symbol)
        .or(() -> behindInterface(symbol))
        .filter(body -> hasResultOf(symbol, body))
        .map(body -> new Target(name, body, arguments.get()));
  }

  /** The caller of an external function declares its type anew. */
  private boolean hasResultOf(Symbol declared, Scope body) {
    if (declared.is(Symbol.Body.class) || kindOf(body) != Specification.UnitKind.FUNCTION) {
      return true;
    }
    List<Type> types =
        Stream.of(declared, resultOf(body))
            .flatMap(symbol -> symbol.type().stream())
            .map(type -> nestScope.types().inThisBuild(type, declared.name()))
            .toList();
    return types.size() == 2 && types.getFirst().sameValuesAs(types.getLast());
  }

  private static Symbol resultOf(Scope function) {
    return function.resolve(function.heading().orElseThrow().related());
  }

  private static Optional<Scope> behindInterface(Symbol symbol) {
    return symbol
        .as(Symbol.Body.class)
        .map(Symbol.Body::scope)
        .filter(scope ->
            scope.kind() == Scope.Kind.INTERFACE_BODY
                && Stream.of(Attribute.DUMMY, Attribute.POINTER, Attribute.GENERIC)
                    .noneMatch(symbol::has))
        .filter(scope ->
            !Names.key(scope.steps().getFirst().statement().text())
                .matches(".*(module.*(subroutine|function)|bind\\().*"))
        .flatMap(scope -> scope.externalProcedure(symbol.name()));
  }

  private Inlined inlined(Target target, Scope caller, Renaming outer) {
    Scope body = target.body();
    Structure structure = new Structure(body);
    requireCopyable(body, structure);
    Renaming renaming = outer.inner(symbol -> symbol.owner().unit().equals(body));
    List<Node> copies =
        new ArgumentAssociation(nestScope, renaming).ofCall(byDummy(target, renaming));
    int first =
        IntStream.range(0, structure.size())
            .filter(at -> structure.syntax(at) instanceof Action)
            .findFirst()
            .orElse(structure.size());
    running.push(body);
    try {
      List<Node> nodes =
          nestScope
              .position()
              .inCallee(
                  body.file(),
                  !body.file().equals(nestScope.scope().file()),
                  () ->
                      new LoweringReader(
                              structure,
                              nestScope,
                              at -> IgnoredDirectives.isIgnoredInCallee(structure, at),
                              renaming,
                              this)
                          .procedure(first));
      nodeCount += Uses.nodes(nodes).count();
      if (nodeCount > MOST_NODES) {
        throw nestScope.refuse(MissedReason.TOO_LARGE_IN_FORTRAN);
      }
      Optional<Term> result =
          Optional.of(body)
              .filter(_ -> kindOf(body) == Specification.UnitKind.FUNCTION)
              .map(_ ->
                  renaming.apply(
                      new Term.Name(requireScalar(resultOf(body)).name()),
                      body,
                      Renaming.Functions.NONE));
      nestScope.copies().add(new Copies.Call(target.name(), caller, body));
      return new Inlined(Build.joined(copies, renaming.closed(nodes)), result);
    } finally {
      running.pop();
    }
  }

  private Symbol requireScalar(Symbol result) {
    if (result.rank() > 0) {
      throw nestScope.refuse(MissedReason.FUNCTION_ARGUMENTS, result.name());
    }
    return result;
  }

  private void requireCopyable(Scope body, Structure structure) {
    List<Step> steps = body.steps();
    String obstacle = "";
    if (running.contains(body) || running.size() > DEEPEST) {
      obstacle = "it is recursive, or called too deep down";
    } else if (!(body.file().equals(nestScope.scope().file())
            || FunctionVariants.isTheSameInAll(body))
        || !steps.stream().allMatch(CallInliner::isAsWritten)) {
      obstacle = "the preprocessor has a say in them";
    } else if (!structure.isBalanced()
        || steps.stream()
            .map(Step::syntax)
            .anyMatch(syntax ->
                syntax instanceof Specification.Entry
                    || syntax instanceof Specification.Unparsed
                    || syntax instanceof Specification.Include)) {
      obstacle = "it has an entry, or a statement that cannot be read";
    } else if (IntStream.range(0, structure.size())
            .filter(at -> LoweringReader.isReturn(structure.unguarded(at)))
            .count()
        > MOST_RETURNS) {
      obstacle = "it returns in too many places";
    } else if (body.variables()
        .anyMatch(local -> local.hasType(TypeSpec.Family.DERIVED) && !local.has(Attribute.DUMMY))) {
      obstacle = "it has a variable of a derived type, which may have a finalizer";
    }
    if (!obstacle.isEmpty()) {
      throw nestScope.refuse(
          MissedReason.CALLEE_NOT_COPIED, body.heading().orElseThrow().name(), obstacle);
    }
  }

  private static boolean isAsWritten(Step step) {
    Provenance provenance = step.statement().provenance();
    return provenance == Provenance.WRITTEN
        || (provenance == Provenance.INCLUDED && !step.scope().file().variesByBuild());
  }

  private Map<Symbol, Term> byDummy(Target target, Renaming renaming) {
    List<Symbol> dummies =
        target.body().heading().orElseThrow().dummies().stream()
            .map(target.body()::resolve)
            .toList();
    Map<Symbol, Term> actuals = new LinkedHashMap<>();
    for (int at = 0; at < Math.min(dummies.size(), target.arguments().size()); at++) {
      Term argument = target.arguments().get(at);
      actuals.put(
          argument instanceof Term.Keyword(String name, _)
              ? target.body().resolve(name)
              : dummies.get(at),
          CallReader.valueOf(argument));
    }
    List<Symbol> missing = dummies.stream().filter(dummy -> !actuals.containsKey(dummy)).toList();
    if (actuals.size() + missing.size() != dummies.size()
        || actuals.size() != target.arguments().size()
        || !missing.stream().allMatch(dummy -> dummy.has(Attribute.OPTIONAL))) {
      throw nestScope.refuse(
          MissedReason.MISMATCHED_CALL, target.body().heading().orElseThrow().name());
    }
    missing.forEach(renaming::leaveOut);
    return actuals;
  }
}

package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.scan.Statement;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Origin;
import dev.afina.ir.Refusal;
import dev.afina.ir.Variable;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Reads the steps of a loop into nodes. */
sealed class BodyReader permits EditableBodyReader, LoweringReader {
  private static final int LONGEST_ELSE_CHAIN = 100;
  private static final Set<String> INPUT_OUTPUT =
      Set.of("print", "write", "read", "open", "close", "inquire", "rewind", "backspace", "flush");

  private final Structure structure;
  private final NestScope nestScope;
  private final IntPredicate isIgnored;
  private final ExpressionReader expressions;

  /** {@code isIgnored} selects the positions of the directives that count as comments. */
  BodyReader(Structure structure, NestScope nestScope, IntPredicate isIgnored) {
    this.isIgnored = isIgnored;
    this.structure = structure;
    this.nestScope = nestScope;
    this.expressions = new ExpressionReader(nestScope);
  }

  Node.Loop loop(int start) {
    Origin origin = enter(start);
    Action.Do header = (Action.Do) structure.syntax(start);
    if (header.counter().isEmpty()) {
      throw nestScope.refuse(MissedReason.UNCOUNTED_LOOP_IN_FORTRAN);
    }
    Node.Loop loop =
        range(renamed(header, start), origin).withBody(nodes(start + 1, structure.end(start)));
    requireInvariantBounds(loop);
    return loop;
  }

  /** The {@code header} at {@code position}, in words that are valid where the nest stands. */
  Action.Do renamed(Action.Do header, int position) {
    return header;
  }

  /** Chooses by what {@code sense} makes of the {@code test} at {@code position}. */
  List<Node> choice(
      Term test,
      UnaryOperator<Expr> sense,
      int position,
      Supplier<List<Node>> whenTrue,
      Supplier<List<Node>> whenFalse) {
    Origin origin = enter(position);
    return List.of(
        new Node.If(
            sense.apply(expressions.condition(test)), whenTrue.get(), whenFalse.get(), origin));
  }

  /** The last step of the statement or construct at {@code position}. */
  int end(int position) {
    return structure.end(position);
  }

  /** The loop that {@code header} opens, without a body. */
  Node.Loop range(Action.Do header, Origin origin) {
    Variable counter = expressions.access(new Term.Name(header.counter())).variable();
    if (!counter.type().isInteger()
        || !Set.of(Variable.Home.OUTSIDE, Variable.Home.NEST).contains(counter.home())) {
      throw nestScope.refuse(MissedReason.LOOP_COUNTER, header.counter());
    }
    List<Expr> control = header.control().stream().map(expressions::read).toList();
    if (control.size() > 3 || !control.stream().allMatch(value -> value.type().isInteger())) {
      throw nestScope.refuse(MissedReason.LOOP_BOUNDS, header.counter());
    }
    Expr step =
        control.size() == 3 ? control.getLast() : new Expr.IntegerLiteral(1, counter.type());
    return new Node.Loop(
        counter,
        control.get(0),
        bound(step),
        control.get(1),
        step,
        List.of(),
        Execution.IN_ORDER,
        origin);
  }

  static Node.Bound bound(Expr step) {
    return step.bare() instanceof Expr.IntegerLiteral(long size, _)
        ? size < 0 ? Node.Bound.DOWN_TO : Node.Bound.UP_TO
        : Node.Bound.BY_STEP;
  }

  /** Refuses a loop that assigns its bounds. Fortran computes them once; new code may not. */
  static void requireInvariantBounds(Node.Loop loop) {
    Set<Variable> written = Uses.changed(List.of(loop));
    for (Expr operand : Stream.of(loop.limit(), loop.step()).flatMap(Expr::walk).toList()) {
      if (operand instanceof Expr.Access(Variable variable, _) && written.contains(variable)) {
        throw MissedReason.CHANGING_BOUND.at(loop.origin(), loop.counter().name(), variable.name());
      }
    }
  }

  Origin enter(int position) {
    Statement statement = structure.statement(position);
    return nestScope.position().moveTo(statement).origin();
  }

  List<Node> nodes(int from, int to) {
    List<Node> nodes = new ArrayList<>();
    int position = from;
    while (position < to) {
      enter(position);
      Optional<GotoIf> gotoIf = GotoIf.at(position, to, structure);
      if (gotoIf.isPresent()) {
        nodes.addAll(guard(gotoIf.get(), position));
        position = gotoIf.get().join();
        continue;
      }
      switch (structure.syntax(position)) {
        case Action action -> nodes.addAll(action(action, position));
        case Specification _ ->
            throw nestScope.refuse(
                MissedReason.UNSUPPORTED_STATEMENT, structure.statement(position).text());
      }
      position = end(position) + 1;
    }
    return nodes;
  }

  private List<Node> guard(GotoIf gotoIf, int position) {
    return choice(
        gotoIf.condition(),
        Rewrite::not,
        position,
        () -> nodes(gotoIf.from(), gotoIf.to()),
        () -> nodes(gotoIf.target(), gotoIf.join()));
  }

  List<Node> action(Action action, int position) {
    Origin origin = nestScope.position().origin();
    return switch (action) {
      case Action.Assignment assignment -> assignment(assignment, origin);
      case Action.Do _ -> List.of(loop(position));
      case Action.Open open when open.construct() == Action.Construct.IF -> branches(position, 0);
      case Action.Open open when open.construct() == Action.Construct.BLOCK ->
          block(position, origin);
      case Action.Guarded(Term condition, Action inner) ->
          choice(
              condition,
              UnaryOperator.identity(),
              position,
              () -> action(inner, position),
              List::of);
      case Action.Continue _ -> List.of();
      case Action.Directive _
          when isIgnored.test(position) || isHint(structure.statement(position)) ->
          List.of();
      case Action.Cycle(String name) when name.isEmpty() || nearestLoopIs(name, position) ->
          List.of(new Node.Continue(origin));
      case Action.GoTo _ when structure.jumpsToEndOfIteration(position) ->
          List.of(new Node.Continue(origin));
      default -> throw refusal(action, position);
    };
  }

  /** Whether it is a hint on vectors or unrolling, which new code can safely drop. */
  private static boolean isHint(Statement directive) {
    return directive.kind() == Statement.Kind.HINT
        || (directive.kind() == Statement.Kind.OPEN_MP
            && directive.text().matches("(end)?simd(,?s(imd|afe)len\\(\\w+\\))*+"));
  }

  Refusal refusal(Action action, int position) {
    return switch (action) {
      case Action.Directive _ -> nestScope.refuse(MissedReason.DIRECTIVE_INSIDE);
      case Action.Exit _ -> nestScope.refuse(MissedReason.EARLY_EXIT_IN_FORTRAN, "exit");
      case Action.Cycle(String name) ->
          nestScope.refuse(MissedReason.EARLY_EXIT_IN_FORTRAN, "cycle " + name);
      case Action.GoTo(int label) ->
          nestScope.refuse(
              leavesLoop(position) ? MissedReason.EARLY_EXIT_IN_FORTRAN : MissedReason.JUMP,
              "go to " + label);
      case Action.Other other when INPUT_OUTPUT.contains(other.keyword()) ->
          nestScope.refuse(MissedReason.INPUT_OUTPUT, other.keyword());
      case Action.Other other when other.keyword().equals("call") ->
          nestScope.refuse(MissedReason.PROCEDURE_CALL);
      case Action.Other other when !other.jumps().isEmpty() ->
          nestScope.refuse(MissedReason.JUMP, other.keyword());
      case Action.Other other ->
          nestScope.refuse(
              other.fallsThrough()
                  ? MissedReason.UNSUPPORTED_STATEMENT
                  : MissedReason.EARLY_EXIT_IN_FORTRAN,
              other.keyword());
      case Action.Open open ->
          nestScope.refuse(
              MissedReason.UNSUPPORTED_STATEMENT,
              Names.key(open.construct().name()).replace('_', ' '));
      default -> nestScope.refuse(MissedReason.UNBALANCED_CONSTRUCTS);
    };
  }

  List<Node> assignment(Action.Assignment assignment, Origin origin) {
    Scalarizer statement = new Scalarizer(assignment, nestScope);
    return statement.temporaries().isEmpty()
        ? statement.nodes()
        : scoped(statement.temporaries(), statement.nodes(), origin);
  }

  private List<Node> block(int head, Origin origin) {
    BlockDeclarations block = BlockDeclarations.of(head, structure, nestScope);
    return nestScope
        .locals()
        .within(
            block.scope(),
            block.names(),
            () ->
                scoped(
                    block.variables(nestScope),
                    nodes(block.firstAction(), structure.end(head)),
                    origin));
  }

  /**
   * The nodes for {@code body}, the only user of {@code locals}: a block's variables, or an
   * assignment's temporaries. For tuning they need no declarations, as a version adds its own.
   */
  List<Node> scoped(List<Variable> locals, List<Node> body, Origin origin) {
    return body;
  }

  private List<Node> branches(int head, int earlier) {
    enter(head);
    if (earlier > LONGEST_ELSE_CHAIN) {
      throw nestScope.refuse(MissedReason.TOO_LARGE_IN_FORTRAN);
    }
    int next = structure.nextBranch(head);
    List<Term> test = ((Action) structure.syntax(head)).reads();
    if (test.isEmpty()) {
      return nodes(head + 1, next);
    }
    return choice(
        test.getFirst(),
        UnaryOperator.identity(),
        head,
        () -> nodes(head + 1, next),
        () -> branches(next, earlier + 1));
  }

  private boolean nearestLoopIs(String name, int position) {
    return structure.syntax(structure.nearestLoop(position).orElseThrow()) instanceof Action.Do loop
        && loop.name().equals(name);
  }

  private boolean leavesLoop(int position) {
    return structure.nearestLoop(position).stream()
        .anyMatch(head ->
            structure.jumpTargets(position).stream()
                .anyMatch(target -> target <= head || target > structure.end(head)));
  }

  /**
   * What a {@code block} inside a nest declares, which must be plain scalars.
   *
   * @param names as they are written
   * @param firstAction the position of the first step after the declarations
   */
  private record BlockDeclarations(Scope scope, List<String> names, int firstAction) {
    /** Those of the block that opens at {@code head}. */
    static BlockDeclarations of(int head, Structure structure, NestScope nestScope) {
      List<String> names = new ArrayList<>();
      int position = head + 1;
      for (; !(structure.syntax(position) instanceof Action); position++) {
        nestScope.position().moveTo(structure.statement(position));
        if (!(structure.syntax(position) instanceof Specification.Declaration declaration)
            || declaration.type().isEmpty()
            || !declaration.attributes().isEmpty()
            || !declaration.entities().stream().allMatch(BlockDeclarations::isPlain)) {
          throw nestScope.refuse(MissedReason.BLOCK_DECLARATION);
        }
        declaration.entities().forEach(entity -> names.add(entity.name()));
      }
      return new BlockDeclarations(structure.step(head + 1).scope(), names, position);
    }

    /** Whether it is a scalar without an initial value, which would make it static. */
    private static boolean isPlain(Specification.Entity entity) {
      return entity.dimensions().isEmpty() && entity.value().isEmpty();
    }

    /** The declared variables. Call it inside {@link Locals#within} for this block. */
    List<Variable> variables(NestScope nestScope) {
      for (String name : names) {
        if (Intrinsic.named(Names.key(name)).isPresent()) {
          throw nestScope.refuse(MissedReason.BLOCK_HIDES_NAME, name);
        }
      }
      ExpressionReader expressions = new ExpressionReader(nestScope);
      return names.stream()
          .map(name -> expressions.access(new Term.Name(name)).variable())
          .toList();
    }
  }

  /**
   * An {@code if} construct as it was spelled before there was one.
   *
   * <pre>
   *     if (condition) go to 10
   *     ...       from, and up to but without to
   *     go to 20  to; without it, to, target and join are one step
   * 10  ...       target
   * 20  ...       join
   * </pre>
   */
  private record GotoIf(Term condition, int from, int to, int target, int join) {

    /** The one that starts at {@code position}, in a loop, and joins by {@code limit}. */
    static Optional<GotoIf> at(int position, int limit, Structure structure) {
      if (!(structure.syntax(position) instanceof Action.Guarded(Term condition, Action.GoTo _))
          || structure.jumpsToEndOfIteration(position)) {
        return Optional.empty();
      }
      return forwardTarget(position, limit, structure)
          .filter(target -> target > position + 1)
          .map(target -> {
            int before = target - 1;
            Optional<Integer> join =
                structure.syntax(before) instanceof Action.GoTo
                    ? forwardTarget(before, limit, structure)
                    : Optional.empty();
            return new GotoIf(
                condition,
                position + 1,
                join.isPresent() ? before : target,
                target,
                join.orElse(target));
          });
    }

    private static Optional<Integer> forwardTarget(int jump, int limit, Structure structure) {
      return structure.jumpTargets(jump).stream()
          .filter(target -> jump < target && target <= limit)
          .filter(target ->
              structure.around(target).findFirst().equals(structure.around(jump).findFirst()))
          .findFirst();
    }
  }
}

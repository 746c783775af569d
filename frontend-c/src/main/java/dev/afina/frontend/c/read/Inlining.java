package dev.afina.frontend.c.read;

import dev.afina.frontend.Subexpressions;
import dev.afina.frontend.c.memory.Place;
import dev.afina.frontend.c.names.CTypes;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Operator;
import dev.afina.ir.Refusal;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTArraySubscriptExpression;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTCompoundStatement;
import org.eclipse.cdt.core.dom.ast.IASTDeclarationStatement;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTEqualsInitializer;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpressionStatement;
import org.eclipse.cdt.core.dom.ast.IASTFieldReference;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTIfStatement;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTReturnStatement;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.ICompositeType;
import org.eclipse.cdt.core.dom.ast.IType;
import org.eclipse.cdt.core.dom.ast.IVariable;
import org.jspecify.annotations.Nullable;

/**
 * Inlines one call of a {@link Callee}: holds the values of its parameters and locals, in the
 * caller's terms. It throws a {@link Refusal} for whatever cannot be put in those terms.
 */
final class Inlining {
  private static final int DEEPEST = 4;
  private static final int MOST_BRANCHES = 16;
  private static final int LARGEST_VALUE = 400;

  private final Variables variables;
  private final IASTFunctionCallExpression call;
  private final Callee callee;
  private final NestScope scope;
  private final List<Callee> running = new ArrayList<>();
  private final Set<Variable> reads;
  private final Map<IASTNode, Expr> arguments = new LinkedHashMap<>();
  private final Map<IVariable, Address> pointers = new HashMap<>();
  private Map<IBinding, Expr> numbers = new HashMap<>();
  private int branches;

  /** For a call in the nest, whose arguments are read by {@code places} and {@code operand}. */
  Inlining(
      NestScope nest,
      Variables variables,
      IASTFunctionCallExpression call,
      Callee callee,
      PlaceReader places,
      Function<IASTExpression, Expr> operand) {
    this(nest, variables, call, callee, new HashSet<>());
    bindAll(places, operand);
  }

  private Inlining(
      NestScope nest,
      Variables variables,
      IASTFunctionCallExpression call,
      Callee callee,
      Set<Variable> reads) {
    this.variables = variables;
    this.call = call;
    this.callee = callee;
    this.reads = reads;
    scope = nest.inside(callee);
    running.add(callee);
  }

  private void bindAll(PlaceReader places, Function<IASTExpression, Expr> operand) {
    for (int index = 0; index < callee.parameters().size(); index++) {
      if (!(callee.parameters().get(index) instanceof IVariable parameter)
          || !(call.getArguments()[index] instanceof IASTExpression argument)) {
        throw refusal();
      }
      if (CTypes.isNumber(parameter.getType())) {
        Expr value = operand.apply(argument);
        arguments.put(argument, value);
        assign(parameter, value);
      } else {
        refer(parameter, argument, places);
      }
    }
  }

  /** The values of the arguments that are numbers, in order. */
  Map<IASTNode, Expr> arguments() {
    return arguments;
  }

  /** The variables that the callee's own text has read so far. */
  Set<Variable> reads() {
    return reads;
  }

  /** Whether the callee has a copy of a structure, through which it cannot write the original. */
  boolean hasCopies() {
    return pointers.keySet().stream().anyMatch(Inlining::isStructure);
  }

  private static boolean isStructure(IVariable local) {
    return CTypes.plain(local.getType()) instanceof ICompositeType;
  }

  /** What the call returns. */
  Expr result() {
    Type type = scope.types().of(call.getExpressionType()).orElseThrow(this::refusal);
    return small(returned(callee.statements(), type));
  }

  /** The value of the remaining {@code statements}, by following each path to its return. */
  private Expr returned(List<IASTNode> statements, Type type) {
    for (int at = 0; at < statements.size(); at++) {
      List<IASTNode> rest = statements.subList(at + 1, statements.size());
      switch (statements.get(at)) {
        case IASTReturnStatement exit when exit.getReturnValue() != null -> {
          return Arithmetic.converted(valueOf(exit.getReturnValue()), type);
        }
        case IASTCompoundStatement block -> {
          return returned(
              Stream.concat(Stream.of(block.getChildren()), rest.stream()).toList(), type);
        }
        case IASTIfStatement choice when branches < MOST_BRANCHES -> {
          branches++;
          return Arithmetic.converted(
              Arithmetic.choice(
                  operations().truth(choice.getConditionExpression()),
                  branch(choice.getThenClause(), rest, type),
                  branch(choice.getElseClause(), rest, type)),
              type);
        }
        case IASTNode simple -> run(simple);
      }
    }
    throw refusal();
  }

  /** The value that is returned after {@code clause}, whose assignments are then undone. */
  private Expr branch(@Nullable IASTNode clause, List<IASTNode> rest, Type type) {
    Map<IBinding, Expr> before = new HashMap<>(numbers);
    Expr value = returned(Stream.concat(Stream.ofNullable(clause), rest.stream()).toList(), type);
    numbers = before;
    return value;
  }

  /** Runs all statements but the last, and returns that one. */
  IASTNode upToLastStatement() {
    List<IASTNode> statements = callee.statements();
    if (statements.isEmpty()) {
      throw refusal();
    }
    statements.subList(0, statements.size() - 1).forEach(this::run);
    return statements.getLast();
  }

  /** Runs a declaration, or an assignment to a local. */
  private void run(IASTNode statement) {
    switch (statement) {
      case IASTDeclarationStatement declaration
          when declaration.getDeclaration() instanceof IASTSimpleDeclaration simple ->
          Stream.of(simple.getDeclarators()).forEach(this::declare);
      case IASTExpressionStatement simple
          when Syntax.bare(simple.getExpression()) instanceof IASTBinaryExpression store
              && Syntax.named(Syntax.target(store).orElse(null)).orElse(null)
                  instanceof IVariable local
              && isLocal(local) -> {
        Expr value = valueOf(store.getOperand2());
        Optional<Operator> update = Arithmetic.operatorOf(store);
        assign(
            local,
            update.isEmpty()
                ? value
                : Arithmetic.binary(update.get(), valueOf(store.getOperand1()), value));
      }
      default -> throw refusal();
    }
  }

  private void declare(IASTDeclarator declarator) {
    if (!(Syntax.nameOf(declarator).resolveBinding() instanceof IVariable local)
        || local.isStatic()
        || local.isExtern()) {
      throw refusal();
    }
    boolean isNumber = CTypes.isNumber(local.getType());
    if (declarator.getInitializer() instanceof IASTEqualsInitializer equals
        && equals.getInitializerClause() instanceof IASTExpression value) {
      if (isNumber) {
        assign(local, valueOf(value));
      } else {
        refer(local, value, places());
      }
    } else if (!isNumber || declarator.getInitializer() != null) {
      throw refusal();
    }
  }

  private void assign(IVariable local, Expr value) {
    if (CTypes.isVolatile(local.getType()) || scope.types().isReshaped(local)) {
      throw refusal();
    }
    Type type = scope.types().of(local.getType(), local).orElseThrow(this::refusal);
    numbers.put(local, small(Arithmetic.converted(value, type)));
  }

  /** Binds a local pointer or structure. A copy stays valid, as the callee only stores last. */
  private void refer(IVariable local, IASTExpression value, PlaceReader places) {
    boolean isCopy = isStructure(local);
    Address address = isCopy ? new Address.Of(places.place(value)) : places.address(value);
    IType declared =
        isCopy ? local.getType() : CTypes.element(local.getType()).orElseThrow(this::refusal);
    if (CTypes.isVolatile(declared)
        || scope.types().isReshaped(local)
        || !LocalPointers.areAlike(declared, places.target(address, value).type(), scope.types())) {
      throw refusal();
    }
    pointers.put(local, address);
  }

  private Expr valueOf(IASTExpression node) {
    return new Constants(scope, variables).read(node).orElseGet(() -> operation(node));
  }

  private Expr operation(IASTExpression node) {
    return switch (node) {
      case IASTIdExpression _ -> Syntax.named(node).map(numbers::get).orElseGet(() -> access(node));
      case IASTArraySubscriptExpression _, IASTFieldReference _ -> access(node);
      case IASTUnaryExpression unary when unary.getOperator() == IASTUnaryExpression.op_star ->
          access(node);
      case IASTFunctionCallExpression inner -> called(inner);
      default -> operations().read(node);
    };
  }

  private OperationReader operations() {
    return new OperationReader(scope, variables, pointers, this::valueOf);
  }

  private Expr called(IASTFunctionCallExpression inner) {
    CallReader calls = new CallReader(scope, variables, this::valueOf);
    Optional<Callee> next = Callee.of(inner, scope);
    if (next.isEmpty() || (scope.facts().functions().isPure(inner) && !calls.givesAnIndex(inner))) {
      return calls.read(inner);
    }
    if (running.size() == DEEPEST) {
      throw refusal();
    }
    Inlining nested = new Inlining(scope, variables, inner, next.get(), reads);
    nested.running.addAll(running);
    nested.bindAll(places(), this::valueOf);
    return nested.result();
  }

  Expr.Access access(IASTExpression node) {
    Expr.Access access = variables.access(outside(places().place(node)), call);
    reads.add(access.variable());
    return access;
  }

  Address address(IASTExpression node) {
    Address address = places().address(node);
    outside(places().target(address, call));
    return address;
  }

  private Place outside(Place place) {
    if (isLocal(place.base())) {
      throw refusal();
    }
    return place;
  }

  private boolean isLocal(IVariable variable) {
    return running.stream()
        .anyMatch(one -> scope.declarations().isDeclaredIn(variable, one.definition()));
  }

  private PlaceReader places() {
    return new PlaceReader(scope, pointers, this::valueOf);
  }

  /** Limits a value's size. Each use of a local copies it, so a few lines can make a huge tree. */
  private Expr small(Expr value) {
    if (Subexpressions.exceed(value, LARGEST_VALUE)) {
      throw refusal();
    }
    return value;
  }

  Refusal refusal() {
    return scope.refuse(MissedReason.IMPURE_CALL, call.getFunctionNameExpression());
  }
}

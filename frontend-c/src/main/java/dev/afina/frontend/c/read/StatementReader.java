package dev.afina.frontend.c.read;

import dev.afina.frontend.UntakenBranches;
import dev.afina.frontend.c.memory.Place;
import dev.afina.frontend.c.names.CTypes;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.parse.UnitText;
import dev.afina.frontend.c.read.LoopHeader.Countdown;
import dev.afina.frontend.c.sourcemap.VariableSets;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Refusal;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTBreakStatement;
import org.eclipse.cdt.core.dom.ast.IASTCaseStatement;
import org.eclipse.cdt.core.dom.ast.IASTCompoundStatement;
import org.eclipse.cdt.core.dom.ast.IASTContinueStatement;
import org.eclipse.cdt.core.dom.ast.IASTDeclarationStatement;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTDefaultStatement;
import org.eclipse.cdt.core.dom.ast.IASTDoStatement;
import org.eclipse.cdt.core.dom.ast.IASTEqualsInitializer;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpressionList;
import org.eclipse.cdt.core.dom.ast.IASTExpressionStatement;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTGotoStatement;
import org.eclipse.cdt.core.dom.ast.IASTIfStatement;
import org.eclipse.cdt.core.dom.ast.IASTLabelStatement;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTNullStatement;
import org.eclipse.cdt.core.dom.ast.IASTReturnStatement;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IASTSwitchStatement;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTWhileStatement;
import org.eclipse.cdt.core.dom.ast.IVariable;
import org.jspecify.annotations.Nullable;

/** Reads the loops, guards and assignments of a nest. */
final class StatementReader {

  private final NestScope scope;
  private final Variables variables;
  private final NestContext context;
  private final LocalPointers pointers;
  private final ExpressionReader expressions;

  /** Absent for a refactoring, which must keep the form of each statement. */
  private final Optional<NestReader> tuning;

  StatementReader(NestScope scope, Variables variables, NestContext context) {
    this(scope, variables, context, Optional.empty());
  }

  StatementReader(
      NestScope scope, Variables variables, NestContext context, Optional<NestReader> tuning) {
    this.tuning = tuning;
    this.context = context;
    this.scope = scope;
    this.variables = variables;
    this.pointers = new LocalPointers(scope, variables);
    this.expressions = new ExpressionReader(scope, variables, pointers.values());
  }

  static Refusal uncounted(IASTNode loop, ParsedFile file) {
    return MissedReason.UNCOUNTED_LOOP.at(
        file.origin(loop), loop instanceof IASTDoStatement ? "do" : "while");
  }

  Node.Loop root(IASTForStatement root) {
    List<Node> nodes = loop(root);
    if (nodes.size() == 1) {
      return (Node.Loop) nodes.getFirst();
    }
    throw scope.refuse(MissedReason.LOOP_START, root);
  }

  /** A reader for the body of a callee. */
  StatementReader inside(NestScope callee) {
    return new StatementReader(callee, variables, context, tuning);
  }

  ExpressionReader expressions() {
    return expressions;
  }

  LocalPointers pointers() {
    return pointers;
  }

  PlaceReader places() {
    return new PlaceReader(scope, pointers.values(), expressions::read);
  }

  List<Node> read(@Nullable IASTStatement statement) {
    return switch (statement) {
      case null -> List.of();
      case IASTNullStatement _ -> List.of();
      case IASTCompoundStatement block -> block(List.of(block.getStatements()));
      case IASTForStatement loop -> loop(loop);
      case IASTExpressionStatement simple -> assignments(simple.getExpression());
      case IASTDeclarationStatement declaration ->
          declaratorsOf(declaration).stream()
              .flatMap(each -> initialization(each).stream())
              .toList();
      case IASTIfStatement choice -> choice(choice);
      case IASTContinueStatement _ -> List.of(new Node.Continue(scope.origin(statement)));
      case IASTDoStatement once
          when Syntax.runsOnce(once) && Syntax.find(once, IASTContinueStatement.class).isEmpty() ->
          read(once.getBody());
      case IASTWhileStatement _, IASTDoStatement _ -> throw uncounted(statement, scope.file());
      case IASTBreakStatement _, IASTGotoStatement _, IASTReturnStatement _ ->
          throw scope.refuse(MissedReason.EARLY_EXIT, statement);
      case IASTLabelStatement _, IASTCaseStatement _, IASTDefaultStatement _ ->
          throw scope.refuse(MissedReason.LABEL, statement);
      case IASTSwitchStatement choice when tuning.isPresent() ->
          new SwitchReader(scope, this).read(choice);
      case IASTSwitchStatement _ -> throw scope.refuse(MissedReason.SWITCH, statement);
      default -> throw scope.refuse(MissedReason.UNSUPPORTED, statement);
    };
  }

  private List<Node> choice(IASTIfStatement choice) {
    IASTStatement taken = choice.getThenClause();
    UnitText source = scope.file().source();
    UntakenBranches.Lines lines =
        new UntakenBranches.Lines(
            source.fileAt(Syntax.start(taken)).path(),
            scope.origin(taken).line(),
            source.origin(Syntax.end(taken) - 1).line(),
            Syntax.start(taken));
    return tuning
        .map(NestReader::branches)
        .orElseGet(UntakenBranches::none)
        .choice(
            expressions.condition(choice.getConditionExpression()),
            lines,
            scope.origin(choice),
            () -> read(taken),
            () -> read(choice.getElseClause()));
  }

  List<Node> block(List<IASTStatement> statements) {
    return block(statements, List::of);
  }

  /** The {@code statements}, and then the {@code rest} of their scope. */
  List<Node> block(List<IASTStatement> statements, Supplier<List<Node>> rest) {
    List<Node> nodes = new ArrayList<>();
    Map<IASTStatement, Integer> declarations = new LinkedHashMap<>();
    for (IASTStatement statement : statements) {
      nodes.addAll(read(statement));
      if (statement instanceof IASTDeclarationStatement) {
        declarations.put(statement, nodes.size());
      }
    }
    nodes.addAll(rest.get());
    declarations.forEach(
        (declaration, end) -> pointers.check(declaration, nodes.subList(end, nodes.size())));
    return nodes;
  }

  /** The loop, after any other assignments that its first clause makes before the counter's. */
  private List<Node> loop(IASTForStatement loop) {
    LoopHeader header = header(loop);
    List<Node> nodes = new ArrayList<>(header.prelude());
    nodes.add(header.around(read(loop.getBody())));
    pointers.check(loop.getInitializerStatement(), nodes);
    return nodes;
  }

  LoopHeader header(IASTForStatement loop) {
    List<Node> start = new ArrayList<>(read(loop.getInitializerStatement()));
    List<Node> steps =
        new ArrayList<>(
            loop.getIterationExpression() == null
                ? List.of()
                : assignments(loop.getIterationExpression()));
    Variable counter = LoopHeader.counterOf(loop).map(variables.scalars()::get).orElse(null);
    if (counter != null) {
      moveToEnd(counter, start);
      moveToEnd(counter, steps);
      Countdown countdown = Countdown.of(loop).orElse(null);
      if (countdown != null) {
        return header(loop, countdown, counter, start);
      }
    }
    if (steps.size() > 1 && tuning.isEmpty() && Jumps.continues(loop.getBody())) {
      throw scope.refuse(MissedReason.LOOP_STEP, loop);
    }
    return new LoopHeader(scope, expressions, loop, start, steps);
  }

  private LoopHeader header(
      IASTForStatement loop, Countdown countdown, Variable index, List<Node> start) {
    Origin origin = scope.origin(loop);
    Optional<Expr> limit = countdown.limit().map(expressions::read);
    if (!index.type().isInteger() || index.type().bits() < Integer.SIZE) {
      throw MissedReason.LOOP_STEP.at(origin);
    }
    if (start.isEmpty()
        || !(start.getLast() instanceof Node.Assign setting)
        || !setting.written().equals(Expr.Access.of(index))
        || setting.update().isPresent()
        || !setting.value().type().isInteger()) {
      throw MissedReason.LOOP_START.at(origin);
    }
    if (limit.filter(value -> !value.type().isInteger()).isPresent()) {
      throw MissedReason.LOOP_CONDITION.at(origin, index.name());
    }
    if (context.isLiveAfter(index, loop)) {
      throw MissedReason.INDEX_READ_LATER.at(origin, index.name());
    }
    return new LoopHeader(scope, loop, start, variables.counterFor(loop, index), limit);
  }

  /** As {@link #header}, but {@code for (; i < n; i++)} is read as starting at a copy of i. */
  LoopHeader resumableHeader(IASTForStatement loop) {
    if (!(loop.getInitializerStatement() instanceof IASTNullStatement)
        || loop.getIterationExpression() == null) {
      return header(loop);
    }
    List<Node> steps = assignments(loop.getIterationExpression());
    if (steps.size() > 1 && Jumps.continues(loop.getBody())) {
      throw scope.refuse(MissedReason.LOOP_STEP, loop);
    }
    Expr.Access counter = ((Node.Assign) steps.getLast()).written();
    Variable copy = variables.unstored(counter.variable().name() + "_start", counter.type());
    Origin origin = scope.origin(loop.getInitializerStatement());
    List<Node> start =
        List.of(
            new Node.Declare(copy, List.of(), Optional.of(counter), origin),
            new Node.Assign(counter, Optional.empty(), Expr.Access.of(copy), origin));
    return new LoopHeader(scope, expressions, loop, start, steps);
  }

  /** Moves the assignment of {@code counter} after the assignments that it commutes with. */
  private void moveToEnd(Variable counter, List<Node> clause) {
    for (int index = 0; index + 1 < clause.size(); index++) {
      if (VariableSets.stores(List.of(clause.get(index))).contains(counter)
          && commute(clause.get(index), clause.get(index + 1))) {
        Collections.swap(clause, index, index + 1);
      }
    }
  }

  /** Whether neither of two assignments may change what the other touches. */
  private boolean commute(Node one, Node other) {
    return leavesAlone(one, other) && leavesAlone(other, one);
  }

  private boolean leavesAlone(Node assignment, Node other) {
    Variable stored = ((Node.Assign) assignment).written().variable();
    return VariableSets.mentions(List.of(other)).stream()
        .noneMatch(touched -> pointers.mayChange(stored, touched));
  }

  private List<Node> initialization(IASTDeclarator declarator) {
    IASTName name = Syntax.nameOf(declarator);
    IVariable variable = declaredBy(declarator);
    if (tuning.isPresent() && CTypes.isArray(variable.getType())) {
      return tuning.get().arrays().read(variable, declarator, expressions);
    }
    if (CTypes.isNumber(variable.getType())) {
      Expr target = variables.access(new Place.Named(variable), name);
      return initialValue(declarator)
          .map(value -> assigning(target, Optional.empty(), value, scope.origin(name)))
          .orElse(List.of());
    }
    declarePointer(variable, declarator);
    return List.of();
  }

  /** The scalars that {@code statement} declares. Its pointers are inlined from here on. */
  List<Node.Declare> declaration(IASTDeclarationStatement statement) {
    List<Node.Declare> nodes = new ArrayList<>();
    for (IASTDeclarator declarator : declaratorsOf(statement)) {
      IASTName name = Syntax.nameOf(declarator);
      IVariable variable = declaredBy(declarator);
      if (CTypes.isNumber(variable.getType())) {
        nodes.add(
            new Node.Declare(
                variables.access(new Place.Named(variable), name).variable(),
                List.of(),
                initialValue(declarator).map(expressions::read),
                scope.origin(name)));
      } else {
        declarePointer(variable, declarator);
      }
    }
    return nodes;
  }

  private List<IASTDeclarator> declaratorsOf(IASTDeclarationStatement statement) {
    if (!(statement.getDeclaration() instanceof IASTSimpleDeclaration declaration)
        || declaration.getDeclarators().length == 0) {
      throw scope.refuse(MissedReason.UNSUPPORTED, statement);
    }
    return List.of(declaration.getDeclarators());
  }

  private IVariable declaredBy(IASTDeclarator declarator) {
    IASTName name = Syntax.nameOf(declarator);
    if (!(name.resolveBinding() instanceof IVariable variable)
        || variable.isStatic()
        || variable.isExtern()) {
      throw scope.refuse(MissedReason.LOCAL_STORAGE, name);
    }
    if (CTypes.isUnknown(variable.getType())) {
      throw scope.file().unknown(name, variable.getName());
    }
    return variable;
  }

  private void declarePointer(IVariable variable, IASTDeclarator declarator) {
    IASTName name = Syntax.nameOf(declarator);
    if (!CTypes.isPointer(variable.getType())) {
      throw scope.refuse(MissedReason.LOCAL_STORAGE, name);
    }
    pointers.declare(variable, name, initialValue(declarator), expressions);
  }

  /**
   * The store of {@code source}, after the body of the function that it calls, if that is needed.
   */
  List<Node> assigning(
      Expr target, Optional<Operator> update, IASTExpression source, Origin origin) {
    try {
      return List.of(new Node.Assign(target, update, expressions.read(source), origin));
    } catch (Refusal refusal) {
      if (tuning.filter(NestReader::inlinesCalls).isEmpty()
          || !(Syntax.bare(source) instanceof IASTFunctionCallExpression call)) {
        throw refusal;
      }
      CallInliner.Inlined inlined = tuning.orElseThrow().calls().inline(call, this);
      Set<Variable> stored = VariableSets.stores(inlined.nodes());
      // C leaves open whether the target is found before or after the call.
      if (VariableSets.reads(target).stream()
          .anyMatch(read -> stored.stream().anyMatch(each -> pointers.mayChange(each, read)))) {
        throw scope.refuse(MissedReason.SIDE_EFFECT, source);
      }
      Expr value = Expr.Access.of(inlined.result().orElseThrow(() -> refusal));
      return Build.joined(inlined.nodes(), List.of(new Node.Assign(target, update, value, origin)));
    }
  }

  private Optional<IASTExpression> initialValue(IASTDeclarator declarator) {
    return switch (declarator.getInitializer()) {
      case null -> Optional.empty();
      case IASTEqualsInitializer equals
          when equals.getInitializerClause() instanceof IASTExpression value ->
          Optional.of(value);
      default -> throw scope.refuse(MissedReason.UNSUPPORTED, declarator);
    };
  }

  private List<Node> assignments(IASTExpression written) {
    IASTExpression node = Syntax.bare(written);
    if (node instanceof IASTExpressionList list) {
      return Arrays.stream(list.getExpressions())
          .flatMap(part -> assignments(part).stream())
          .toList();
    }
    IASTExpression assigned = Syntax.target(node).orElse(null);
    if (assigned == null) {
      if (node instanceof IASTFunctionCallExpression call) {
        Optional<Node> store =
            new AccessorReader(scope, variables, pointers.values(), expressions::read, call)
                .assignment();
        if (store.isPresent()) {
          return List.of(store.get());
        }
        if (tuning.filter(NestReader::inlinesCalls).isPresent()) {
          return tuning.orElseThrow().calls().inline(call, this).nodes();
        }
        new CallReader(scope, variables, expressions::read).pureCallee(call);
      }
      throw scope.refuse(MissedReason.UNSUPPORTED, node);
    }
    if (CTypes.isPointer(assigned.getExpressionType())) {
      throw scope.refuse(MissedReason.POINTER_ASSIGNED, assigned);
    }
    Expr target = expressions.read(assigned);
    if (!(target.bare() instanceof Expr.Access access)
        || access.variable().home() == Variable.Home.CONSTANT) {
      throw scope.refuse(MissedReason.UNSUPPORTED, node);
    }
    Origin origin = scope.origin(node);
    if (node instanceof IASTUnaryExpression unary) {
      Operator update = Syntax.change(unary) > 0 ? Operator.ADD : Operator.SUBTRACT;
      return List.of(
          new Node.Assign(
              target, Optional.of(update), new Expr.IntegerLiteral(1, Type.INT), origin));
    }
    IASTBinaryExpression assignment = (IASTBinaryExpression) node;
    IASTExpression source = Syntax.bare(assignment.getOperand2());
    Optional<Operator> update = Arithmetic.operatorOf(assignment);
    if (!(source instanceof IASTBinaryExpression) || Syntax.target(source).isEmpty()) {
      return assigning(target, update, assignment.getOperand2(), origin);
    }
    List<Node> inner = assignments(source);
    Expr value = valueOf((Node.Assign) inner.getLast(), source);
    return Build.joined(inner, List.of(new Node.Assign(target, update, value, origin)));
  }

  /** In {@code a = b = 0}, a gets the value of b, unless the store changes b's subscripts. */
  private Expr valueOf(Node.Assign inner, IASTNode node) {
    if (inner.written().subscripts().stream()
        .flatMap(subscript -> VariableSets.reads(subscript).stream())
        .anyMatch(read -> pointers.mayChange(inner.written().variable(), read))) {
      throw scope.refuse(MissedReason.SIDE_EFFECT, node);
    }
    return inner.target();
  }
}

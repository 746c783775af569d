package dev.afina.frontend.c.read;

import dev.afina.frontend.c.memory.Place;
import dev.afina.frontend.c.names.CTypes;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.pragma.NestPragmas;
import dev.afina.frontend.c.pragma.Pragmas;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTCompoundStatement;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTIfStatement;
import org.eclipse.cdt.core.dom.ast.IASTReturnStatement;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IVariable;

/** Reads the body of a function in the place of its call. */
final class CallInliner {
  private static final int MOST_NODES = 5000;

  private final NestScope scope;
  private final Variables variables;
  private final Pragmas pragmas;
  private final Deque<IASTFunctionDefinition> running = new ArrayDeque<>();
  private final Set<IASTFunctionDefinition> inlined = new LinkedHashSet<>();
  private long nodeCount;

  CallInliner(NestScope scope, Variables variables, Pragmas pragmas) {
    this.scope = scope;
    this.variables = variables;
    this.pragmas = pragmas;
    running.push(Syntax.functionOf(scope.root()));
  }

  /** The functions that have been read. */
  Set<IASTFunctionDefinition> callees() {
    return inlined;
  }

  /** The statements of a call, and where it leaves its value. */
  record Inlined(List<Node> nodes, Optional<Variable> result) {}

  /** The body of the function that {@code call} runs, for a statement of {@code caller}. */
  Inlined inline(IASTFunctionCallExpression call, StatementReader caller) {
    Callee callee =
        Callee.ofStatement(call, scope)
            .filter(found -> !running.contains(found.definition()))
            .orElseThrow(
                () -> scope.refuse(MissedReason.IMPURE_CALL, call.getFunctionNameExpression()));
    NestScope inside = scope.inside(callee);
    if (inlined.add(callee.definition())) {
      new NestPragmas(scope.file(), pragmas, List.of(callee.body())).check();
      NestReader.checkParsed(callee.body(), scope.file());
      new MacroCheck(inside).checkNest(callee.body());
    }
    StatementReader reader = caller.inside(inside);
    List<Node> nodes = new ArrayList<>();
    for (int index = 0; index < callee.parameters().size(); index++) {
      if (!(callee.parameters().get(index) instanceof IVariable parameter)
          || !(call.getArguments()[index] instanceof IASTExpression argument)) {
        throw scope.refuse(MissedReason.IMPURE_CALL, call.getFunctionNameExpression());
      }
      if (CTypes.isNumber(parameter.getType())) {
        Expr value = caller.expressions().read(argument);
        nodes.add(
            new Node.Assign(
                variables.access(new Place.Named(parameter), argument),
                Optional.empty(),
                value,
                scope.origin(argument)));
      } else {
        reader.pointers().bind(parameter, argument, caller.places());
      }
    }
    Optional<Variable> result =
        scope
            .types()
            .of(call.getExpressionType())
            .map(type ->
                variables.local(
                    Syntax.nameOf(callee.definition().getDeclarator()) + "_value", type));
    running.push(callee.definition());
    List<Node> body =
        functionBody(
            reader, List.of(((IASTCompoundStatement) callee.body()).getStatements()), result);
    running.pop();
    reader.pointers().check(callee.definition().getDeclarator(), body);
    nodes.addAll(body);
    nodeCount += Uses.nodes(body).count();
    if (nodeCount > MOST_NODES) {
      throw MissedReason.TOO_LARGE.at(scope.origin(call), MOST_NODES);
    }
    return new Inlined(nodes, result);
  }

  /**
   * The {@code statements} of a function, which leave its value in {@code result}. It may return at
   * its end, or from an {@code if} among them.
   */
  private List<Node> functionBody(
      StatementReader reader, List<IASTStatement> statements, Optional<Variable> result) {
    int exit =
        IntStream.range(0, statements.size())
            .filter(at -> !Syntax.find(statements.get(at), IASTReturnStatement.class).isEmpty())
            .findFirst()
            .orElse(statements.size());
    return reader.block(
        statements.subList(0, exit),
        () ->
            exit == statements.size()
                ? List.of()
                : returning(reader, statements.subList(exit, statements.size()), result));
  }

  private List<Node> returning(
      StatementReader reader, List<IASTStatement> statements, Optional<Variable> result) {
    IASTStatement first = statements.getFirst();
    Function<List<IASTStatement>, List<Node>> before =
        head ->
            functionBody(
                reader, Stream.concat(head.stream(), statements.stream().skip(1)).toList(), result);
    return switch (first) {
      case IASTReturnStatement exit when exit.getReturnValue() == null -> List.of();
      case IASTReturnStatement exit when result.isPresent() ->
          reader.assigning(
              Expr.Access.of(result.get()),
              Optional.empty(),
              exit.getReturnValue(),
              scope.origin(exit));
      case IASTCompoundStatement block -> before.apply(List.of(block.getStatements()));
      // The rest is read once, for the branch that comes to it.
      case IASTIfStatement choice when endsInReturn(choice.getThenClause()) ->
          List.of(
              new Node.If(
                  reader.expressions().condition(choice.getConditionExpression()),
                  functionBody(reader, List.of(choice.getThenClause()), result),
                  before.apply(Stream.ofNullable(choice.getElseClause()).toList()),
                  scope.origin(choice)));
      default ->
          throw scope.refuse(
              MissedReason.EARLY_EXIT, Syntax.find(first, IASTReturnStatement.class).getFirst());
    };
  }

  private static boolean endsInReturn(IASTStatement statement) {
    return statement instanceof IASTReturnStatement
        || (statement instanceof IASTCompoundStatement block
            && block.getStatements().length > 0
            && endsInReturn(List.of(block.getStatements()).getLast()));
  }
}

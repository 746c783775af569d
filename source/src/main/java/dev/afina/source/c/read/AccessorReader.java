package dev.afina.source.c.read;

import dev.afina.nest.Expr;
import dev.afina.nest.Node;
import dev.afina.nest.Refusal;
import dev.afina.nest.Type;
import dev.afina.source.c.macro.Expansion;
import dev.afina.source.c.macro.Span;
import dev.afina.source.c.memory.Place;
import dev.afina.source.c.names.CTypes;
import dev.afina.source.c.parse.CObjection;
import dev.afina.source.c.parse.Syntax;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTCastExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpressionStatement;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTLiteralExpression;
import org.eclipse.cdt.core.dom.ast.IASTMacroExpansionLocation;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTParameterDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTReturnStatement;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.IFunction;
import org.eclipse.cdt.core.dom.ast.IParameter;
import org.eclipse.cdt.core.dom.ast.IProblemBinding;
import org.eclipse.cdt.core.dom.ast.IType;
import org.eclipse.cdt.core.dom.ast.IVariable;
import org.jspecify.annotations.Nullable;

/**
 * Reads a call of a function that only returns or sets one element, such as {@code get(m, i, j)},
 * as an access to that element. It is spelled as a macro is, with the element in parentheses.
 */
final class AccessorReader {
  private final NestScope scope;
  private final Variables variables;
  private final PlaceReader callersPlaces;
  private final Function<IASTExpression, Expr> operand;
  private final IASTFunctionCallExpression call;
  private final Map<IBinding, Expr> numbers = new HashMap<>();
  private final Map<IVariable, Address> pointers = new HashMap<>();
  private final Map<IASTNode, Expr> arguments = new LinkedHashMap<>();

  AccessorReader(
      NestScope scope,
      Variables variables,
      Map<IVariable, Address> localPointers,
      Function<IASTExpression, Expr> operand,
      IASTFunctionCallExpression call) {
    this.scope = scope;
    this.variables = variables;
    this.callersPlaces = new PlaceReader(scope, localPointers, operand);
    this.operand = operand;
    this.call = call;
  }

  /** The element that the call returns, if it does nothing else. */
  Optional<Expr> element() {
    if (!(soleStatement() instanceof IASTReturnStatement result)
        || result.getReturnValue() == null) {
      return Optional.empty();
    }
    return accessTo(result.getReturnValue())
        .filter(access ->
            scope
                .types()
                .of(call.getExpressionType())
                .filter(access.type()::sameValuesAs)
                .isPresent())
        .map(access -> spelled(access, false));
  }

  /** The address that the call returns, if it does nothing else and needs each argument for it. */
  Optional<Address> address() {
    if (!(soleStatement() instanceof IASTReturnStatement result)
        || result.getReturnValue() == null
        || !Syntax.find(result, IASTName.class).stream()
            .map(IASTName::resolveBinding)
            .toList()
            .containsAll(parameters())) {
      return Optional.empty();
    }
    IASTExpression value = Syntax.bare(result.getReturnValue());
    IASTExpression pointer =
        value instanceof IASTCastExpression cast && CTypes.isPointer(cast.getExpressionType())
            ? cast.getOperand()
            : value;
    return withArguments(() -> calleesPlaces().address(pointer))
        .filter(address -> !parameters().contains(callersPlaces.target(address, call).base()));
  }

  /** The assignment of its last argument that the call makes, if it does nothing else. */
  Optional<Node> assignment() {
    if (!(soleStatement() instanceof IASTExpressionStatement statement)
        || !(Syntax.bare(statement.getExpression()) instanceof IASTBinaryExpression store)
        || store.getOperator() != IASTBinaryExpression.op_assign
        || !(Syntax.named(store.getOperand2()).orElse(null) instanceof IParameter value)
        || !value.equals(parameters().getLast())
        || Syntax.find(store.getOperand1(), IASTName.class).stream()
            .anyMatch(name -> value.equals(name.resolveBinding()))) {
      return Optional.empty();
    }
    return accessTo(store.getOperand1())
        .filter(access ->
            scope.types().of(value.getType()).filter(access.type()::sameValuesAs).isPresent())
        .flatMap(access ->
            Optional.ofNullable(arguments.remove(List.of(call.getArguments()).getLast()))
                .map(stored ->
                    new Node.Assign(
                        spelled(access, true),
                        Optional.empty(),
                        stored,
                        scope.file().origin(call))));
  }

  private Optional<IASTFunctionDefinition> definition() {
    return Syntax.named(call.getFunctionNameExpression())
        .filter(callee -> callee instanceof IFunction && !(callee instanceof IProblemBinding))
        .flatMap(callee -> scope.facts().functions().definitionOf((IFunction) callee));
  }

  private List<IBinding> parameters() {
    return Syntax.find(definition().orElseThrow().getDeclarator(), IASTParameterDeclaration.class)
        .stream()
        .map(parameter -> Syntax.nameOf(parameter.getDeclarator()).resolveBinding())
        .toList();
  }

  /** A macro in it might have another value where the element is written out. */
  private @Nullable IASTNode soleStatement() {
    return definition()
        .map(function -> function.getBody().getChildren())
        .filter(body ->
            body.length == 1
                && call.getArguments().length > 0
                && parameters().size() == call.getArguments().length)
        .map(body -> body[0])
        .filter(statement ->
            Arrays.stream(statement.getNodeLocations())
                .noneMatch(IASTMacroExpansionLocation.class::isInstance))
        .filter(statement ->
            Syntax.find(statement, IASTIdExpression.class).stream()
                .allMatch(id -> id.getName().resolveBinding() instanceof IParameter))
        .orElse(null);
  }

  private Optional<Expr.Access> accessTo(IASTExpression element) {
    return withArguments(() -> accessOf(element));
  }

  /** What {@code reading} makes of the callee's text, once its parameters have their values. */
  private <T> Optional<T> withArguments(Supplier<T> reading) {
    try {
      List<IBinding> parameters = parameters();
      for (int index = 0; index < parameters.size(); index++) {
        if (!(parameters.get(index) instanceof IVariable parameter)
            || !(call.getArguments()[index] instanceof IASTExpression argument)) {
          return Optional.empty();
        }
        bind(parameter, argument);
      }
      return Optional.of(reading.get());
    } catch (Refusal notAnAccessor) {
      return Optional.empty();
    }
  }

  private void bind(IVariable parameter, IASTExpression argument) {
    Type type = scope.types().of(parameter.getType(), parameter).orElse(null);
    if (type != null) {
      Expr value = operand.apply(argument);
      arguments.put(argument, value);
      numbers.put(parameter, converted(value, type));
      return;
    }
    Address address = callersPlaces.address(argument);
    IType target = callersPlaces.target(address, argument).type();
    if (CTypes.element(parameter.getType())
        .filter(declared ->
            !CTypes.isVolatile(declared) && LocalPointers.areAlike(declared, target, scope.types()))
        .isEmpty()) {
      throw notAnAccessor();
    }
    pointers.put(parameter, address);
  }

  private static Expr converted(Expr value, Type type) {
    if (value instanceof Expr.IntegerLiteral(long number, _)
        && number >= 0
        && type.isInteger()
        && type.bits() == Long.SIZE) {
      return new Expr.IntegerLiteral(number, type);
    }
    return value.type().sameValuesAs(type) ? value : new Expr.Cast(value, type);
  }

  private PlaceReader calleesPlaces() {
    return new PlaceReader(scope, pointers, this::valueOf);
  }

  private Expr.Access accessOf(IASTExpression element) {
    Place place = calleesPlaces().place(element);
    if (Syntax.named(element).isPresent()) {
      throw notAnAccessor();
    }
    return variables.access(place, call);
  }

  private Expr valueOf(IASTExpression written) {
    IASTExpression node = Syntax.bare(written);
    Optional<Expr> value =
        switch (node) {
          case IASTIdExpression _ -> Syntax.named(node).map(numbers::get);
          case IASTLiteralExpression _ ->
              Literals.read(node.toString(), scope.file().compiler().bitsOf("LONG"));
          case IASTBinaryExpression binary when Syntax.target(binary).isEmpty() ->
              Arithmetic.operatorOf(binary)
                  .map(operator ->
                      Arithmetic.binary(
                          operator, valueOf(binary.getOperand1()), valueOf(binary.getOperand2())));
          case IASTCastExpression cast ->
              scope
                  .types()
                  .of(cast.getExpressionType())
                  .map(type -> new Expr.Cast(valueOf(cast.getOperand()), type));
          default -> Optional.of(accessOf(node));
        };
    return value.orElseThrow(this::notAnAccessor);
  }

  /** As the call, unless a macro gives that, or a pointer in it names what may be changed. */
  private Expr spelled(Expr.Access access, boolean sets) {
    Expansion expansion = scope.expansion();
    Expr meaning = new Expr.Parenthesized(access);
    List<IASTNode> all = List.of(call.getArguments());
    if (!expansion.isWrittenAs(call)
        || !all.stream().allMatch(expansion::isWrittenAs)
        || all.stream()
            .limit(all.size() - (sets ? 1 : 0))
            .filter(argument -> !arguments.containsKey(argument))
            .flatMap(pointer -> Syntax.find(pointer, IASTIdExpression.class).stream())
            .anyMatch(id -> scope.changes(id.getName().resolveBinding()))) {
      return meaning;
    }
    Span text = expansion.textOf(call);
    int last = sets ? expansion.textOf(all.get(all.size() - 2)).last() : text.last();
    return new Expr.Macro(
        meaning,
        expansion.spelling(
            new Span(text.first(), last),
            arguments.keySet().stream().map(expansion::textOf).toList()),
        List.copyOf(arguments.values()));
  }

  private Refusal notAnAccessor() {
    return scope.refuse(CObjection.IMPURE_CALL, call.getFunctionNameExpression());
  }
}

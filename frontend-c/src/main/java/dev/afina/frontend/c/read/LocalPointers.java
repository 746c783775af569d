package dev.afina.frontend.c.read;

import dev.afina.frontend.c.memory.Place;
import dev.afina.frontend.c.names.CTypes;
import dev.afina.frontend.c.names.NumberTypes;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.sourcemap.Fragment;
import dev.afina.frontend.c.sourcemap.SourceMap.LocalPointer;
import dev.afina.frontend.c.sourcemap.VariableSets;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.cdt.core.dom.ast.IASTDeclarationStatement;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IArrayType;
import org.eclipse.cdt.core.dom.ast.ICompositeType;
import org.eclipse.cdt.core.dom.ast.IPointerType;
import org.eclipse.cdt.core.dom.ast.IType;
import org.eclipse.cdt.core.dom.ast.IVariable;

/** The pointers that a nest declares. Each has a single value, which replaces it at every use. */
final class LocalPointers {
  private final NestScope scope;
  private final Variables variables;

  private final Map<IVariable, Address> values = new HashMap<>();
  private final Map<IVariable, Set<Variable>> operands = new HashMap<>();

  LocalPointers(NestScope scope, Variables variables) {
    this.scope = scope;
    this.variables = variables;
  }

  /** A view that grows as pointers are declared. */
  Map<IVariable, Address> values() {
    return Collections.unmodifiableMap(values);
  }

  void declare(
      IVariable pointer,
      IASTName name,
      Optional<IASTExpression> initial,
      ExpressionReader expressions) {
    if (initial.isEmpty() || !scope.facts().escapes().assignmentsTo(pointer).isEmpty()) {
      throw scope.refuse(MissedReason.POINTER_ASSIGNED, name);
    }
    PlaceReader places = new PlaceReader(scope, values, expressions::read);
    Optional<Address> returned =
        Syntax.bare(initial.get()) instanceof IASTFunctionCallExpression call
            ? new AccessorReader(scope, variables, values, expressions::read, call).address()
            : Optional.empty();
    Address address = returned.orElseGet(() -> places.address(initial.get()));
    Place target = places.target(address, initial.get());
    if (scope.declares(target.base())) {
      throw scope.refuse(MissedReason.LOCAL_STORAGE, name);
    }
    add(pointer, name, address, target);
  }

  /** Gives a {@code parameter} the value of an {@code argument}, which the {@code caller} reads. */
  void bind(IVariable parameter, IASTExpression argument, PlaceReader caller) {
    if (!scope.facts().escapes().assignmentsTo(parameter).isEmpty()) {
      throw scope.refuse(MissedReason.POINTER_ASSIGNED, argument);
    }
    Address address = caller.address(argument);
    add(parameter, argument, address, caller.target(address, argument));
  }

  private void add(IVariable pointer, IASTNode name, Address address, Place target) {
    IType declared =
        CTypes.element(pointer.getType())
            .orElseThrow(() -> scope.refuse(MissedReason.LOCAL_STORAGE, name));
    if (CTypes.isVolatile(pointer.getType()) || CTypes.isVolatile(declared)) {
      throw scope.refuse(MissedReason.VOLATILE, name);
    }
    if (!areAlike(declared, target.type(), scope.types()) || scope.types().isReshaped(pointer)) {
      throw scope.refuse(MissedReason.LOCAL_STORAGE, name);
    }
    values.put(pointer, address);
    operands.put(
        pointer,
        target.subscripts().stream()
            .flatMap(subscript -> VariableSets.reads(subscript).stream())
            .collect(Collectors.toCollection(LinkedHashSet::new)));
  }

  boolean areDeclaredBy(IASTStatement statement) {
    return statement instanceof IASTDeclarationStatement
        && Syntax.find(statement, IASTDeclarator.class).stream()
            .anyMatch(declarator ->
                declarator.getName().resolveBinding() instanceof IVariable variable
                    && values.containsKey(variable));
  }

  /** The pointer that {@code fragment} declares, if it does nothing else. */
  Optional<LocalPointer> soleOf(Fragment fragment) {
    List<IASTDeclarator> declarators =
        fragment.statement().map(Syntax::declaratorsIn).orElse(List.of());
    return declarators.size() == 1
            && fragment.statement().filter(this::areDeclaredBy).isPresent()
            && declarators.getFirst().getName().resolveBinding() instanceof IVariable pointer
        ? Optional.of(new LocalPointer(pointer, fragment, operands.getOrDefault(pointer, Set.of())))
        : Optional.empty();
  }

  /** Refuses a pointer of {@code declaration} if an operand may change before a later use. */
  void check(IASTNode declaration, List<Node> restOfScope) {
    List<IASTName> names =
        Syntax.find(declaration, IASTDeclarator.class).stream()
            .map(IASTDeclarator::getName)
            .toList();
    for (IASTName name : names) {
      if (name.resolveBinding() instanceof IVariable pointer) {
        for (Variable operand : operands.getOrDefault(pointer, Set.of())) {
          if (VariableSets.stores(restOfScope).stream()
              .anyMatch(stored -> mayChange(stored, operand))) {
            throw MissedReason.POINTER_OPERAND_ASSIGNED.at(
                scope.origin(name), pointer.getName(), operand.name());
          }
        }
      }
    }
  }

  /** Whether a store to one variable may change what is read from another. */
  boolean mayChange(Variable stored, Variable read) {
    return variables
        .placeOf(read)
        .flatMap(
            place -> variables.placeOf(stored).filter(target -> scope.mayOverlap(target, place)))
        .isPresent();
  }

  /** Whether two types are the same. Two arrays are only if their lengths are constants. */
  static boolean areAlike(IType declared, IType actual, NumberTypes types) {
    if (CTypes.isNumber(declared)) {
      return types
          .of(declared)
          .flatMap(one -> types.of(actual).filter(one::sameValuesAs))
          .isPresent();
    }
    if (CTypes.plain(declared) instanceof IPointerType one
        && CTypes.plain(actual) instanceof IPointerType other) {
      return areAlike(one.getType(), other.getType(), types);
    }
    if (CTypes.plain(declared) instanceof IArrayType one
        && CTypes.plain(actual) instanceof IArrayType other) {
      return CTypes.lengthOf(one).isPresent()
          && CTypes.lengthOf(one).equals(CTypes.lengthOf(other))
          && areAlike(one.getType(), other.getType(), types);
    }
    return CTypes.plain(declared) instanceof ICompositeType structure
        && structure.isSameType(CTypes.plain(actual));
  }
}

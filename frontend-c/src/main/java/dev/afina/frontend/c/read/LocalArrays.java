package dev.afina.frontend.c.read;

import dev.afina.frontend.c.memory.Place;
import dev.afina.frontend.c.names.CTypes;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Type;
import dev.afina.transform.Build;
import dev.afina.transform.bounds.IntegerExprs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import org.eclipse.cdt.core.dom.ast.DOMException;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTEqualsInitializer;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTInitializerList;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IArrayType;
import org.eclipse.cdt.core.dom.ast.IEnumerator;
import org.eclipse.cdt.core.dom.ast.IVariable;

/** Reads the arrays that a nest and its callees declare. */
final class LocalArrays {
  private static final int LONGEST_INITIALIZER = 64;

  private final NestScope scope;
  private final Variables variables;
  private final Set<String> lengths = new LinkedHashSet<>();

  LocalArrays(NestScope scope, Variables variables) {
    this.scope = scope;
    this.variables = variables;
  }

  /** Constant expressions that hold in the builds whose arrays have the same lengths. */
  Set<String> lengthTests() {
    return lengths;
  }

  /** The declaration of {@code variable}, and the stores of its initializer. */
  List<Node> read(IVariable variable, IASTDeclarator declarator, ExpressionReader expressions) {
    Node.Declare array = declareArray(variable, Syntax.nameOf(declarator));
    return Build.joined(List.of(array), elementsOf(array, declarator, expressions));
  }

  /** The declaration of an array of numbers whose lengths are constants. */
  private Node.Declare declareArray(IVariable array, IASTName name) {
    Place element = new Place.Named(array);
    List<Integer> extents = new ArrayList<>();
    while (CTypes.plain(element.type()) instanceof IArrayType row) {
      extents.add(lengthOf(row, name));
      element = new Place.Element(element, new Expr.IntegerLiteral(0, Type.INT), row.getType());
    }
    if (!CTypes.isNumber(element.type())) {
      throw scope.refuse(MissedReason.LOCAL_STORAGE, name);
    }
    return new Node.Declare(
        variables.access(element, name).variable(), extents, Optional.empty(), scope.origin(name));
  }

  @SuppressWarnings("deprecation") // Nothing else gives the length as it is written.
  private int lengthOf(IArrayType row, IASTName name) {
    OptionalLong length = CTypes.lengthOf(row);
    IASTExpression written;
    try {
      written = row.getArraySizeExpression();
    } catch (DOMException unresolved) {
      throw scope.refuse(MissedReason.LOCAL_STORAGE, name);
    }
    if (length.isEmpty()
        || length.getAsLong() < 1
        || length.getAsLong() > Short.MAX_VALUE
        || written == null
        || Syntax.find(written, IASTName.class).stream()
            .anyMatch(each -> !(each.resolveBinding() instanceof IEnumerator))) {
      throw scope.refuse(MissedReason.LOCAL_STORAGE, name);
    }
    boolean isDigits = written.getRawSignature().matches("\\d+");
    if (!isDigits && !Syntax.isWithin(written, name.getParent())) {
      throw scope.refuse(MissedReason.LOCAL_STORAGE, name);
    }
    if (!isDigits) {
      lengths.add(
          "(%s) == %d"
              .formatted(written.getRawSignature().replaceAll("\\s+", " "), length.getAsLong()));
    }
    return (int) length.getAsLong();
  }

  /** The stores of a list in braces, for a short array of one dimension. */
  private List<Node> elementsOf(
      Node.Declare array, IASTDeclarator declarator, ExpressionReader expressions) {
    if (declarator.getInitializer() == null) {
      return List.of();
    }
    if (!(declarator.getInitializer() instanceof IASTEqualsInitializer equals)
        || !(equals.getInitializerClause() instanceof IASTInitializerList list)
        || !Arrays.stream(list.getClauses()).allMatch(IASTExpression.class::isInstance)
        || list.getSize() != list.getClauses().length
        || array.extents().size() > 1
        || array.extents().getFirst() > LONGEST_INITIALIZER) {
      throw scope.refuse(MissedReason.UNSUPPORTED, declarator);
    }
    return IntStream.range(0, array.extents().getFirst())
        .<Node>mapToObj(at ->
            new Node.Assign(
                new Expr.Access(array.variable(), List.of(IntegerExprs.number(at))),
                Optional.empty(),
                at < list.getSize()
                    ? expressions.read((IASTExpression) list.getClauses()[at])
                    : IntegerExprs.number(0),
                array.origin()))
        .toList();
  }
}

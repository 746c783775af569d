package dev.afina.frontend.c.read;

import dev.afina.frontend.c.macro.Expansion;
import dev.afina.frontend.c.memory.Place;
import dev.afina.frontend.c.names.CTypes;
import dev.afina.frontend.c.names.FunctionEffects;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.parse.Token;
import dev.afina.frontend.c.sourcemap.Fragment;
import dev.afina.frontend.c.sourcemap.SourceMap.Hole;
import dev.afina.ir.Expr;
import dev.afina.ir.Refusal;
import dev.afina.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTASMDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTArraySubscriptExpression;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTFieldReference;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTLiteralExpression;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;
import org.eclipse.cdt.core.dom.ast.ICompositeType;
import org.eclipse.cdt.core.dom.ast.IVariable;

/** The memory that a fragment may read and write, apart from its holes. When in doubt, it may. */
final class MemoryEffects {
  private static final Expr ANY_SUBSCRIPT = new Expr.IntegerLiteral(0, Type.INT);

  /** Either the reads or the writes. */
  private final class Accesses {
    private final List<Place> places = new ArrayList<>();
    private final Set<String> names = new HashSet<>();
    private boolean throughAnyPointer;

    void add(IASTExpression access) {
      try {
        places.add(new PlaceReader(scope, Map.of(), _ -> ANY_SUBSCRIPT).place(access));
      } catch (Refusal untraceable) {
        throughAnyPointer = true;
        Syntax.find(access, IASTIdExpression.class).stream()
            .filter(id -> !CTypes.isNumber(id.getExpressionType()))
            .forEach(id -> names.add(id.getName().toString()));
      }
    }

    boolean name(Place place) {
      return names.contains(place.base().getName())
          || places.stream().anyMatch(own -> scope.mayOverlap(own, place));
    }

    boolean reachUnseen(Place place) {
      boolean isExposed =
          !place.pointers().isEmpty() || scope.facts().escapes().isAddressable(place.base());
      boolean isShared = scope.declarations().functionOwning(place.base()).isEmpty();
      return (isExposed && throughAnyPointer) || ((isExposed || isShared) && runsUnseenCode);
    }
  }

  private final NestScope scope;

  private final Accesses reads = new Accesses();
  private final Accesses writes = new Accesses();
  private boolean runsUnseenCode;

  MemoryEffects(NestScope scope, Fragment fragment, List<Hole> holes) {
    this.scope = scope;

    Set<IASTExpression> filled =
        holes.stream().flatMap(hole -> hole.uses().stream()).collect(Collectors.toSet());
    fragment.find(IASTNode.class).stream()
        .filter(node -> !filled.contains(node))
        .forEach(this::add);
    addUnparsed(fragment, holes.stream().map(Hole::name).collect(Collectors.toSet()));
  }

  boolean mayRead(Place place) {
    return reads.name(place) || reads.reachUnseen(place);
  }

  /** Assigning a pointer counts as a write to all that is reached through it. */
  boolean mayWrite(Place place) {
    return Stream.concat(Stream.of(place), place.pointers().stream())
        .anyMatch(part -> writes.name(part) || (writes.reachUnseen(part) && !isConstant(part)));
  }

  private static boolean isConstant(Place place) {
    return place.pointers().isEmpty() && CTypes.isConstant(place.base().getType());
  }

  private void add(IASTNode node) {
    Syntax.target(node).ifPresent(writes::add);
    switch (node) {
      case IASTIdExpression id when id.getName().resolveBinding() instanceof IVariable ->
          reads.add(id);
      case IASTArraySubscriptExpression _, IASTFieldReference _ -> reads.add((IASTExpression) node);
      case IASTUnaryExpression unary when unary.getOperator() == IASTUnaryExpression.op_star ->
          reads.add(unary);
      case IASTFunctionCallExpression call -> addCall(call);
      case IASTASMDeclaration _ -> runsUnseenCode = true;
      case IASTDeclarator declarator ->
          runsUnseenCode |=
              Syntax.nameOf(declarator).resolveBinding() instanceof IVariable variable
                  && scope.types().isReshaped(variable);
      default -> {}
    }
  }

  private void addCall(IASTFunctionCallExpression call) {
    FunctionEffects functions = scope.facts().functions();
    if (functions.onlyPrints(call)) {
      reads.throughAnyPointer |=
          Arrays.stream(call.getArguments())
              .anyMatch(argument ->
                  argument instanceof IASTExpression text
                      && !(text instanceof IASTLiteralExpression)
                      && CTypes.element(text.getExpressionType())
                          .filter(type -> !(CTypes.plain(type) instanceof ICompositeType))
                          .isPresent());
    } else {
      runsUnseenCode |= !functions.isPure(call);
    }
  }

  /** Assumes the worst of names in inactive code, assembly, pragmas and dropped arguments. */
  private void addUnparsed(Fragment fragment, Set<Token> holes) {
    ParsedFile file = scope.file();
    boolean hasAssembly = !fragment.find(IASTASMDeclaration.class).isEmpty();
    for (Token token : file.tokensBetween(fragment.start(), fragment.end())) {
      if (token.isDirective()) {
        reads.names.addAll(scope.expanded(List.of(token.text().split(" ", -1))));
      } else if (!holes.contains(token)
          && (hasAssembly
              || !file.isActive(token)
              || scope.expansion().copiesOf(token).isEmpty())) {
        runsUnseenCode |= !file.isActive(token);
        reads.names.add(token.text());
        if (hasAssembly || !file.looksLikeValue(token)) {
          writes.names.add(token.text());
        }
      }
    }
    runsUnseenCode |=
        file.macroUses().subMap(fragment.start(), fragment.end()).values().stream()
            .anyMatch(Expansion::isEmpty);
  }
}

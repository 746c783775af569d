package dev.afina.source.c.read;

import dev.afina.nest.Expr;
import dev.afina.nest.Nest;
import dev.afina.nest.Node;
import dev.afina.nest.Origin;
import dev.afina.nest.Overlap;
import dev.afina.nest.Surroundings;
import dev.afina.nest.Variable;
import dev.afina.source.c.macro.Expansion;
import dev.afina.source.c.memory.Aliasing;
import dev.afina.source.c.memory.Place;
import dev.afina.source.c.names.FileFacts;
import dev.afina.source.c.names.Liveness;
import dev.afina.source.c.parse.CObjection;
import dev.afina.source.c.parse.Syntax;
import dev.afina.source.c.parse.Token;
import dev.afina.source.c.pragma.Pragmas;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorFunctionStyleMacroDefinition;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorMacroExpansion;
import org.eclipse.cdt.core.dom.ast.IASTProblemHolder;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IVariable;

/** Reads one for loop, and works out what the code around it means for it. */
final class NestReader {
  private static final Pattern FLOATING_POINT_ENVIRONMENT =
      Pattern.compile(
          "\\b(fe(set|get|test)(round|env|except)\\w*|_MM_SET_\\w+_MODE|_mm_setcsr)\\b");
  private static final Pattern ERRNO = Pattern.compile("\\berrno\\b");

  /** Every later phase walks the tree by recursion. */
  private static final int DEEPEST_TREE = 200;

  private final NestScope scope;
  private final FileFacts facts;
  private final Pragmas pragmas;
  private final Aliasing aliasing;
  private final Variables variables;

  private NestReader(NestScope scope, Pragmas pragmas) {
    this.scope = scope;
    this.facts = scope.facts();
    this.pragmas = pragmas;
    this.aliasing = new Aliasing(facts);
    this.variables = new Variables(scope, pragmas);
  }

  /** Throws a {@link Refusal} if the loop has no faithful translation. */
  static Nest read(IASTForStatement root, FileFacts facts, Pragmas pragmas) {
    if (Syntax.enclosing(root, IASTFunctionDefinition.class).isEmpty()) {
      throw facts.file().refuse(CObjection.SYNTAX, root);
    }
    pragmas.check(root);
    for (IASTProblemHolder problem : Syntax.find(root, IASTProblemHolder.class)) {
      throw facts.file().refuse(CObjection.SYNTAX, (IASTNode) problem);
    }
    for (IASTExpression part : Syntax.find(root, IASTExpression.class)) {
      if (Syntax.outwards(part).skip(DEEPEST_TREE).findAny().isPresent()) {
        throw CObjection.TOO_DEEP.at(facts.file().origin(part), DEEPEST_TREE);
      }
    }
    return new NestReader(NestScope.of(root, facts), pragmas).nest();
  }

  private Nest nest() {
    IASTForStatement root = scope.root();
    checkMacros();
    Node.Loop loop = new StatementReader(scope, variables, aliasing).root();
    Set<Variable> stores = Effects.stores(List.of(loop));
    List<Variable> all = List.copyOf(Effects.mentions(loop));
    checkPointers(all, stores, loop.origin());
    Syntax.find(root, IASTForStatement.class).stream()
        .filter(pragmas::governs)
        .forEach(parallel -> checkPrivates(parallel, all));
    return new Nest(
        loop,
        overlaps(all),
        stores.stream()
            .filter(stored -> stored.rank() == 0 && isLiveAfter(stored, root))
            .collect(Collectors.toSet()),
        new Surroundings(
            facts.declarations().takenAt(root),
            !pragmas.isInParallelRegion(root) && !needsThreadState(loop),
            true,
            true));
  }

  /**
   * Rounding modes, exception flags and errno belong to one thread, and others would not share
   * them.
   */
  private boolean needsThreadState(Node.Loop loop) {
    String text = facts.file().source().text();
    boolean calls =
        loop.walk()
            .flatMap(node -> node.expressions().stream())
            .flatMap(Expr::walk)
            .anyMatch(Expr.Call.class::isInstance);
    return FLOATING_POINT_ENVIRONMENT.matcher(text).find() || (calls && ERRNO.matcher(text).find());
  }

  private void checkMacros() {
    IASTForStatement root = scope.root();
    Expansion expansion = scope.expansion();
    var uses = scope.file().macroUses();
    for (IASTForStatement loop : Syntax.find(root, IASTForStatement.class)) {
      if (uses.containsKey(Syntax.start(loop))) {
        throw scope.refuse(CObjection.LOOP_IN_MACRO, loop);
      }
    }
    if (!expansion.isAllOf(root)) {
      throw scope.refuse(CObjection.LOOP_IN_MACRO, root);
    }
    for (IASTIdExpression id : Syntax.find(root, IASTIdExpression.class)) {
      if (!expansion.agreesOn(id.getName())) {
        throw scope.refuse(CObjection.UNTRACED_MACRO, id);
      }
    }
    // One that stands just before the nest may be a pragma in another build.
    Token before = scope.file().tokens().get(scope.file().tokenIndex(Syntax.start(root)) - 1);
    int from =
        Optional.ofNullable(uses.floorEntry(before.start()))
            .filter(use -> Syntax.end(use.getValue()) == before.end())
            .map(Map.Entry::getKey)
            .orElse(Syntax.start(root));
    for (IASTPreprocessorMacroExpansion use : uses.subMap(from, Syntax.end(root)).values()) {
      if (Expansion.isEmpty(use) && !isInDeclaration(use)) {
        throw scope.refuse(CObjection.EMPTY_MACRO, use);
      }
    }
  }

  /** In a declaration, what expands to nothing is a qualifier that this compiler lacks. */
  private boolean isInDeclaration(IASTPreprocessorMacroExpansion use) {
    return !(use.getMacroDefinition() instanceof IASTPreprocessorFunctionStyleMacroDefinition)
        && Syntax.find(scope.root(), IASTDeclarator.class).stream()
            .anyMatch(declarator ->
                Syntax.start(declarator.getParent()) < Syntax.start(use)
                    && Syntax.start(use) < Syntax.start(Syntax.nameOf(declarator)));
  }

  private void checkPointers(List<Variable> all, Set<Variable> stores, Origin origin) {
    List<Place> pointers =
        all.stream()
            .flatMap(variable -> variables.placeOf(variable).stream())
            .flatMap(place -> place.pointers().stream())
            .toList();
    for (Variable stored : stores) {
      Place target = variables.placeOf(stored).orElseThrow();
      for (Place pointer : pointers) {
        if (aliasing.mayOverlap(target, pointer)) {
          throw CObjection.POINTER_OVERWRITTEN.at(origin, target.outline(), pointer.outline());
        }
      }
    }
  }

  /** The author's parallel loop means what the serial one does only if its copies go unseen. */
  private void checkPrivates(IASTForStatement loop, List<Variable> all) {
    for (Variable variable : all) {
      Place place = variables.placeOf(variable).orElse(null);
      if (place == null || facts.declarations().isDeclaredIn(place.base(), loop)) {
        continue;
      }
      String name = place.base().getName();
      List<IASTNode> assignments =
          facts.usage().assignmentsTo(place.base()).stream()
              .filter(node -> Syntax.isWithin(node, loop))
              .toList();
      boolean isPlainScalar = place instanceof Place.Named;
      boolean isPrivate =
          pragmas.privateIn(loop).contains(name)
              || assignments.stream()
                  .anyMatch(node -> node.getParent() instanceof IASTForStatement);
      boolean isCopied = pragmas.copiedInto(loop).contains(name);
      if ((isPrivate && (!isPlainScalar || isLiveAfter(variable, loop)))
          || (isCopied && (isPlainScalar ? !assignments.isEmpty() : place.pointers().isEmpty()))) {
        throw CObjection.PRIVATE_VALUE.at(scope.file().origin(loop), name);
      }
    }
  }

  /** All can be tested: what has no address, a register or a bit-field, is never among them. */
  private List<Overlap> overlaps(List<Variable> all) {
    List<Variable> stored =
        all.stream().filter(variable -> variables.placeOf(variable).isPresent()).toList();

    List<Overlap> overlaps = new ArrayList<>();
    for (int index = 0; index < stored.size(); index++) {
      Variable one = stored.get(index);
      for (Variable other : stored.subList(index + 1, stored.size())) {
        if (aliasing.mayOverlap(
            variables.placeOf(one).orElseThrow(), variables.placeOf(other).orElseThrow())) {
          overlaps.add(new Overlap(one, other, true));
        }
      }
    }
    return overlaps;
  }

  private boolean isLiveAfter(Variable scalar, IASTStatement statement) {
    if (!(variables.placeOf(scalar).orElseThrow() instanceof Place.Named(IVariable variable))) {
      return true;
    }
    IASTFunctionDefinition function =
        Syntax.enclosing(statement, IASTFunctionDefinition.class).orElseThrow();
    return !facts.declarations().functionOwning(variable).equals(Optional.of(function))
        || facts.usage().isAddressable(variable)
        || (!facts.declarations().isDeclaredIn(variable, statement)
            && (!facts.usage().unparsedMentions(variable).isEmpty()
                || pragmas.mayRead(variable.getName(), function)
                || Liveness.isLiveAfter(
                    statement, variable, function, facts.declarations(), pragmas::governs)));
  }
}

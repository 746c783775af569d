package dev.afina.frontend.c.read;

import dev.afina.frontend.c.names.Declarations;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.parse.Token;
import dev.afina.frontend.c.pragma.Pragmas;
import dev.afina.frontend.c.read.LoopHeader.Countdown;
import dev.afina.frontend.c.sourcemap.Fragment;
import dev.afina.frontend.c.sourcemap.FragmentSplitter;
import dev.afina.frontend.c.sourcemap.SourceMap;
import dev.afina.frontend.c.sourcemap.SourceMap.Hole;
import dev.afina.frontend.c.sourcemap.SourceMap.LocalPointer;
import dev.afina.frontend.c.sourcemap.SourceMap.Translation;
import dev.afina.frontend.c.sourcemap.VariableSets;
import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Origin;
import dev.afina.ir.Reason;
import dev.afina.ir.Refusal;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTCompoundStatement;
import org.eclipse.cdt.core.dom.ast.IASTDeclarationStatement;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTIfStatement;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.jspecify.annotations.Nullable;

/** Reads the statements of a loop for refactoring. Those that the IR lacks become opaque. */
final class EditableBodyReader {
  private final NestScope scope;
  private final ParsedFile file;
  private final Variables variables;
  private final NestContext context;
  private final Pragmas pragmas;
  private final Exclusions exclusions;
  private final FragmentSplitter splitter;
  private final StatementReader statements;
  private final OpaqueReader opaques;
  private final Map<Origin, Translation> translations = new HashMap<>();
  private final Map<Origin, List<LocalPointer>> pointers = new HashMap<>();
  private final Deque<Variable> counters = new ArrayDeque<>();

  /** The names that opaque statements declare, and why. Code that uses one is opaque too. */
  private final Map<IBinding, Reason> hidden = new HashMap<>();

  /** The effects of opaque statements will be stated in terms of the {@code known} variables. */
  EditableBodyReader(
      NestScope scope,
      Variables variables,
      NestContext context,
      Pragmas pragmas,
      Exclusions exclusions,
      List<Variable> known) {
    this.scope = scope;
    this.file = scope.file();
    this.variables = variables;
    this.context = context;
    this.pragmas = pragmas;
    this.exclusions = exclusions;
    this.splitter = new FragmentSplitter(file, pragmas);
    this.statements = new StatementReader(scope, variables, context);
    this.opaques = new OpaqueReader(scope, variables, known);
  }

  /** The loop in {@code fragment}, preceded by the other assignments of its first clause. */
  List<Node> outermost(Fragment fragment) {
    return noted(fragment, loop((IASTForStatement) fragment.statement().orElseThrow()), List.of());
  }

  SourceMap sourceMap(List<Fragment> loops) {
    return new SourceMap(
        file,
        pragmas,
        loops,
        translations,
        statements.expressions().written(),
        variables.scalars(),
        Set.copyOf(statements.pointers().values().keySet()),
        pointers,
        statements.expressions().macroArguments());
  }

  private List<Node> noted(Fragment fragment, List<Node> nodes, List<Hole> holes) {
    Translation translation = new Translation(fragment, nodes, holes);
    nodes.stream()
        .flatMap(Node::walk)
        .forEach(node -> translations.putIfAbsent(node.origin(), translation));
    return nodes;
  }

  private List<Node> body(int headEnd, IASTStatement body) {
    List<Node> nodes = new ArrayList<>();
    Map<IASTStatement, Integer> declarations = new LinkedHashMap<>();
    for (Fragment fragment : splitter.ofBody(headEnd, body)) {
      nodes.addAll(read(fragment));
      fragment
          .statement()
          .filter(statements.pointers()::areDeclaredBy)
          .ifPresent(declaration -> declarations.put(declaration, nodes.size()));
      if (body.getParent() instanceof IASTForStatement loop
          && nodes.stream().allMatch(Node.Declare.class::isInstance)) {
        statements
            .pointers()
            .soleOf(fragment)
            .ifPresent(pointers.computeIfAbsent(file.origin(loop), _ -> new ArrayList<>())::add);
      }
    }
    declarations.forEach(
        (declaration, end) -> checkPointers(declaration, nodes.subList(end, nodes.size())));
    return nodes;
  }

  /** Keeps a local pointer's declaration if an opaque statement follows, since that may use it. */
  private void checkPointers(IASTStatement declaration, List<Node> restOfScope) {
    try {
      statements.pointers().check(declaration, restOfScope);
      Uses.opaques(restOfScope).forEach(opaque -> exclusions.exclude(declaration, opaque.why()));
    } catch (Refusal refusal) {
      exclusions.exclude(declaration, refusal.reason());
    }
  }

  private List<Node> read(Fragment fragment) {
    try {
      return noted(fragment, modelled(fragment), List.of());
    } catch (Refusal refusal) {
      Reason why = refusal.reason();
      translations.values().removeIf(inner -> fragment.contains(inner.fragment().start()));
      fragment.find(IASTName.class).stream()
          .filter(Declarations::declares)
          .forEach(name -> hidden.put(name.resolveBinding(), why));
      List<Hole> holes = opaques.holesIn(fragment, counters);
      return noted(fragment, List.of(opaques.read(fragment, holes, counters, why)), holes);
    }
  }

  private List<Node> modelled(Fragment fragment) {
    IASTStatement statement =
        fragment
            .statement()
            .filter(one ->
                fragment.start()
                    == (one instanceof IASTForStatement loop
                        ? pragmas.startOf(loop)
                        : Syntax.start(one)))
            .orElseThrow(() -> notOneStatement(fragment));
    boolean isWritten = !file.startsWithMacro(statement);
    return switch (statement) {
      case IASTForStatement loop -> {
        Jumps.breakOutOf(loop.getBody())
            .ifPresent(jump -> {
              throw scope.refuse(MissedReason.EARLY_EXIT, jump);
            });
        yield loop(loop);
      }
      case IASTIfStatement choice when isWritten -> List.of(choice(choice));
      case IASTCompoundStatement block when isWritten && file.tokensOf(block).getLast().is("}") ->
          List.of(new Node.Block(body(Syntax.start(block), block), file.origin(block)));
      default -> simple(statement);
    };
  }

  private Refusal notOneStatement(Fragment fragment) {
    Token first = file.tokensBetween(fragment.start(), fragment.end()).getFirst();
    MissedReason missed =
        first.isDirective("pragma")
            ? MissedReason.PRAGMA
            : first.isDirective() ? MissedReason.PREPROCESSOR : MissedReason.UNTRACED_MACRO;
    return file.refuse(missed, first);
  }

  private List<Node> simple(IASTStatement statement) {
    exclusions.check(statement);
    check(statement, Syntax.start(statement), Syntax.end(statement));
    if (statement instanceof IASTDeclarationStatement declaration) {
      return List.copyOf(statements.declaration(declaration));
    }
    for (IASTForStatement loop : Syntax.find(statement, IASTForStatement.class)) {
      throw scope.refuse(MissedReason.LOOP_IN_MACRO, loop);
    }
    List<Node> nodes = statements.read(statement);
    exclusions.check(nodes);
    return withDeclarations(statement, nodes);
  }

  /** Puts {@code nodes} in a block that declares the scalars which {@code owner} declares. */
  private List<Node> withDeclarations(IASTStatement owner, List<Node> nodes) {
    List<Node> block = new ArrayList<>(nodes);
    for (IASTDeclarator declarator : Syntax.declaratorsIn(owner).reversed()) {
      IASTName name = Syntax.nameOf(declarator);
      Variable variable = variables.scalars().get(name.resolveBinding());
      if (variable != null
          && nodes.stream()
              .noneMatch(node -> node instanceof Node.Loop loop && declares(loop, variable))) {
        declare(variable, file.origin(name), block);
      }
    }
    return block.stream().anyMatch(Node.Declare.class::isInstance)
        ? List.of(new Node.Block(block, file.origin(owner)))
        : nodes;
  }

  private static boolean declares(Node.Loop loop, Variable variable) {
    return loop.counter().equals(variable)
        || loop.body().stream()
            .anyMatch(node -> node instanceof Node.Declare own && own.variable().equals(variable));
  }

  /** Moves the declaration of a {@link Countdown} loop's index from its header to its body. */
  private Node.Loop withIndex(IASTForStatement loop, Node.Loop node) {
    if (Countdown.of(loop)
        .filter(countdown -> scope.declarations().isDeclaredIn(countdown.index(), loop))
        .isEmpty()) {
      return node;
    }
    List<Node> body = new ArrayList<>(node.body());
    Node.Assign setting = (Node.Assign) body.getFirst();
    declare(setting.written().variable(), setting.origin(), body);
    return node.withBody(body);
  }

  /** Declares {@code variable} first in {@code block}, merged with a leading assignment to it. */
  private static void declare(Variable variable, Origin origin, List<Node> block) {
    Optional<Expr> initial = Optional.empty();
    if (!block.isEmpty()
        && block.getFirst() instanceof Node.Assign assign
        && assign.update().isEmpty()
        && assign.written().variable().equals(variable)) {
      initial = Optional.of(assign.value());
      block.removeFirst();
    }
    block.addFirst(new Node.Declare(variable, List.of(), initial, origin));
  }

  private Node choice(IASTIfStatement choice) {
    int headEnd = file.headEnd(choice);
    check(choice.getConditionExpression(), Syntax.start(choice), headEnd);
    Expr condition = statements.expressions().condition(choice.getConditionExpression());
    List<Node> whenTrue = body(headEnd, choice.getThenClause());
    List<Node> whenFalse = List.of();
    if (choice.getElseClause() != null) {
      Token keyword = file.tokens().get(file.tokenIndex(Syntax.end(choice.getThenClause())));
      if (!keyword.is("else")) {
        throw scope.refuse(MissedReason.UNTRACED_MACRO, choice);
      }
      whenFalse = body(keyword.end(), choice.getElseClause());
    }
    return new Node.If(condition, whenTrue, whenFalse, file.origin(choice));
  }

  private List<Node> loop(IASTForStatement loop) {
    if (file.startsWithMacro(loop) || !scope.expansion().isWrittenAs(loop)) {
      throw scope.refuse(MissedReason.LOOP_IN_MACRO, loop);
    }
    int headEnd = file.headEnd(loop);
    Stream.of(loop.getChildren())
        .filter(clause -> !clause.equals(loop.getBody()))
        .forEach(clause -> check(clause, Syntax.start(loop), headEnd));
    Execution execution = pragmas.executionOf(loop);
    LoopHeader header =
        loop.equals(scope.root()) ? statements.resumableHeader(loop) : statements.header(loop);
    IASTStatement start = loop.getInitializerStatement();
    if (Syntax.declaratorsIn(start).stream()
        .anyMatch(declarator ->
            declarator.getInitializer() == null || declarator.getPointerOperators().length > 0)) {
      throw scope.refuse(MissedReason.LOOP_START, loop);
    }
    counters.push(header.counter());
    try {
      Node.Loop node = withIndex(loop, header.around(body(headEnd, loop.getBody())));
      List<Node> nodes = new ArrayList<>(header.prelude());
      if (pragmas.governs(loop)) {
        context.checkPrivates(loop, VariableSets.mentions(List.of(node)));
        checkClauses(loop, node);
      }
      nodes.add(node.withExecution(execution));
      return withDeclarations(start, nodes);
    } finally {
      counters.pop();
    }
  }

  /**
   * A directive's clauses are copied unchanged. So they must not name anything that a refactoring
   * of an outer loop replaces, nor an array whose elements it could keep in scalars.
   */
  private void checkClauses(IASTForStatement loop, Node.Loop node) {
    Set<String> used = scope.expanded(pragmas.namesIn(loop, "(?!private$|reduction$).*"));
    Set<String> copied = scope.expanded(pragmas.namesIn(loop, "private|reduction"));
    Set<String> reduced = scope.expanded(pragmas.namesIn(loop, "reduction"));
    boolean namesChanging =
        !scope.loops().contains(loop)
            && scope.loops().stream()
                .flatMap(outer -> Syntax.find(outer, IASTName.class).stream())
                .anyMatch(
                    name -> used.contains(name.toString()) && scope.changes(name.resolveBinding()));
    if (namesChanging
        || counters.stream().skip(1).anyMatch(outer -> copied.contains(outer.name()))
        || VariableSets.mentions(List.of(node)).stream()
            .anyMatch(variable -> variable.rank() > 0 && reduced.contains(variable.name()))) {
      throw pragmas.obstacleOn(loop);
    }
  }

  /** Refuses {@code part} if a directive, a macro or an opaque declaration may affect it. */
  private void check(IASTNode part, int start, int end) {
    for (Token token : file.tokensBetween(start, end)) {
      if (token.isDirective() || token.is("_Pragma")) {
        throw file.refuse(MissedReason.PREPROCESSOR, token);
      }
    }
    new MacroCheck(scope).check(part, start, end);
    for (IASTName name : Syntax.find(part, IASTName.class)) {
      Reason why = Declarations.declares(name) ? null : hidden.get(name.resolveBinding());
      if (why != null) {
        throw new Refusal(why);
      }
    }
  }

  /** The declarations and stores that one pass could not model, which the next keeps opaque. */
  static final class Exclusions {
    private final Map<IASTStatement, Reason> declarations = new HashMap<>();
    private final Map<Variable, Reason> stores = new HashMap<>();

    void exclude(IASTStatement declaration, Reason why) {
      declarations.putIfAbsent(declaration, why);
    }

    void excludeStores(Variable variable, Reason why) {
      stores.putIfAbsent(variable, why);
    }

    int size() {
      return declarations.size() + stores.size();
    }

    void check(IASTStatement statement) {
      refuse(declarations.get(statement));
    }

    void check(List<Node> nodes) {
      VariableSets.stores(nodes).forEach(stored -> refuse(stores.get(stored)));
    }

    private static void refuse(@Nullable Reason why) {
      if (why != null) {
        throw new Refusal(why);
      }
    }
  }
}

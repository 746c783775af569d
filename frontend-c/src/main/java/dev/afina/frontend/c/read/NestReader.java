package dev.afina.frontend.c.read;

import dev.afina.frontend.NestWriter;
import dev.afina.frontend.RegionExtender;
import dev.afina.frontend.SampledLines;
import dev.afina.frontend.Site;
import dev.afina.frontend.UntakenBranches;
import dev.afina.frontend.c.guard.NestGuards;
import dev.afina.frontend.c.memory.Place;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.parse.UnitText;
import dev.afina.frontend.c.pragma.NestPragmas;
import dev.afina.frontend.c.pragma.WorksharingPragma;
import dev.afina.frontend.c.sourcemap.VariableSets;
import dev.afina.frontend.c.write.CNestWriter;
import dev.afina.frontend.c.write.NestText;
import dev.afina.frontend.c.write.WorksharingPrinter;
import dev.afina.frontend.text.SourceFile;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Overlap;
import dev.afina.ir.Refusal;
import dev.afina.ir.Surroundings;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Flow;
import dev.afina.transform.Regions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTCompoundStatement;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTProblemHolder;
import org.eclipse.cdt.core.dom.ast.IASTStatement;

/**
 * Reads for loops in a row as a nest to be tuned; or any statements as a region, with its calls
 * inlined.
 */
final class NestReader {
  /** The limit on depth, since every later phase walks the tree by recursion. */
  private static final int DEEPEST_TREE = 200;

  private static final int MOST_STATEMENTS = 2000;

  private final List<IASTStatement> statements;
  private final FileAnalyses analyses;
  private final ParsedFile file;
  private final NestScope scope;
  private final Variables variables;
  private final NestContext context;
  private final UntakenBranches branches;

  /** Present if the nest is read as one thread's share of it. */
  private final Optional<WorksharingPragma> shared;

  private final CallInliner calls;
  private final LocalArrays arrays;

  /** Throws a {@link Refusal} if a statement has no faithful translation. */
  static Site.Read ofLoops(
      List<IASTForStatement> loops,
      FileAnalyses analyses,
      List<Site> inner,
      RegionExtender extender) {
    return read(
        List.copyOf(loops),
        () -> NestScope.of(loops, analyses.facts()),
        analyses,
        UntakenBranches.none(),
        inner,
        extender);
  }

  static Site.Read ofRegion(
      List<IASTStatement> statements, FileAnalyses analyses, SampledLines samples) {
    Site.Read region =
        read(
            statements,
            () -> NestScope.ofRegion(statements, analyses.facts()),
            analyses,
            new UntakenBranches(samples),
            List.of(),
            RegionExtender.NONE);
    UnitText text = analyses.facts().file().source();
    return text.appended().isEmpty()
        ? region
        : region.restingOn(
            NestScope.ofRegion(statements, analyses.facts()).callees().stream()
                .flatMap(Set::stream)
                .filter(IASTNode::isPartOfTranslationUnitFile)
                .map(callee -> text.fileAt(Syntax.start(callee)))
                .filter(file -> !file.equals(text.file()))
                .map(SourceFile::location)
                .collect(Collectors.toSet()));
  }

  /**
   * A plain {@code parallel for} is read as its serial loop if it can be, since that leaves more to
   * choose.
   */
  private static Site.Read read(
      List<IASTStatement> statements,
      Supplier<NestScope> checkedScope,
      FileAnalyses analyses,
      UntakenBranches branches,
      List<Site> inner,
      RegionExtender extender) {
    try {
      return branches.retrying(() ->
          new NestReader(statements, checkedScope, analyses, branches, Optional.empty())
              .read(inner, extender));
    } catch (Refusal refusal) {
      Optional<WorksharingPragma> pragma =
          WorksharingPragma.on(statements.getFirst(), analyses.facts().file(), analyses.pragmas());
      if (pragma.isEmpty() || statements.size() > 1) {
        throw refusal;
      }
      return branches.retrying(() ->
          new NestReader(statements, checkedScope, analyses, branches, pragma)
              .read(inner, RegionExtender.NONE));
    }
  }

  private NestReader(
      List<IASTStatement> statements,
      Supplier<NestScope> checkedScope,
      FileAnalyses analyses,
      UntakenBranches branches,
      Optional<WorksharingPragma> shared) {
    this.branches = branches;
    this.statements = statements;
    this.analyses = analyses;
    this.shared = shared;
    file = analyses.facts().file();
    new NestPragmas(file, analyses.pragmas(), statements).check(shared.isPresent());
    statements.forEach(statement -> checkParsed(statement, file));
    scope = checkedScope.get();
    statements.forEach(new MacroCheck(scope)::checkNest);
    variables = new Variables(scope, analyses.pragmas()).withThreadPrivates();
    context = new NestContext(scope, variables, analyses);
    calls = new CallInliner(scope, variables, analyses.pragmas());
    arrays = new LocalArrays(scope, variables);
  }

  private Site.Read read(List<Site> inner, RegionExtender extender) {
    Nest whole = nest();
    Optional<WorksharingPrinter> printer =
        shared.map(pragma -> new WorksharingLoop(scope, pragma).printerOf(whole));
    Nest nest = printer.map(found -> found.share().row()).orElse(whole);
    int end = Syntax.end(statements.getLast());
    int start = new NestPragmas(file, analyses.pragmas(), statements).start();
    NestWriter writer =
        new CNestWriter(() -> NestText.inC(file, statements.getFirst(), start, end), nest, guards())
            .copying(callees())
            .sharing(printer);
    return new Site.Read(nest, writer, file.source().origin(end - 1).line(), inner, extender);
  }

  UntakenBranches branches() {
    return branches;
  }

  CallInliner calls() {
    return calls;
  }

  LocalArrays arrays() {
    return arrays;
  }

  boolean inlinesCalls() {
    return scope.callees().isPresent();
  }

  private List<Node.Loop> loops() {
    StatementReader reader = new StatementReader(scope, variables, context, Optional.of(this));
    if (!inlinesCalls()) {
      return scope.loops().stream().map(reader::root).toList();
    }
    List<Node> nodes = reader.block(statements);
    if (nodes.isEmpty() || nodes.stream().anyMatch(Flow::mayContinue)) {
      throw scope.refuse(MissedReason.EARLY_EXIT, statements.getFirst());
    }
    return statements.size() == 1
            && statements.getFirst() instanceof IASTForStatement
            && nodes.size() == 1
        ? List.of((Node.Loop) nodes.getFirst())
        : List.of(
            Regions.once(
                nodes, variables.local("once", Type.INT), scope.origin(statements.getFirst())));
  }

  private Nest nest() {
    List<Node.Loop> loops = loops();
    context.checkStores(
        List.copyOf(loops),
        code(),
        loop -> shared.isPresent() && loop.equals(statements.getFirst()));
    calls.callees().forEach(context::checkSharedWith);
    Nest nest = context.nestOf(loops, true);
    // Every use of a local has been read, so no pointer can reach it unseen.
    List<Overlap> overlaps =
        nest.overlaps().stream()
            .filter(overlap ->
                (overlap.first().home() != Variable.Home.NEST
                        && overlap.second().home() != Variable.Home.NEST)
                    || isOfOneObject(overlap))
            .toList();
    Set<Variable> stored = VariableSets.stores(nest.nodes());
    Surroundings around = nest.surroundings();
    for (Expr premise :
        branches.premises(
            read -> stored.stream().anyMatch(each -> mayBeOne(each, read)), nest.origin())) {
      around = around.assuming(premise);
    }
    return new Nest(loops, overlaps, nest.liveAfter(), around);
  }

  private boolean mayBeOne(Variable one, Variable other) {
    return one.equals(other)
        || variables
            .placeOf(one)
            .flatMap(place -> variables.placeOf(other).map(own -> scope.mayOverlap(place, own)))
            .orElse(false);
  }

  private boolean isOfOneObject(Overlap overlap) {
    return variables
        .placeOf(overlap.first())
        .map(Place::base)
        .equals(variables.placeOf(overlap.second()).map(Place::base));
  }

  private List<IASTStatement> code() {
    return Stream.concat(
            statements.stream(), calls.callees().stream().map(IASTFunctionDefinition::getBody))
        .toList();
  }

  /** The names of the functions that were inlined. */
  private List<String> callees() {
    return calls.callees().stream()
        .map(callee -> Syntax.nameOf(callee.getDeclarator()).toString())
        .toList();
  }

  private NestGuards guards() {
    List<NestPragmas> all =
        Stream.concat(
                Stream.of(statements),
                calls.callees().stream().map(callee -> List.of(callee.getBody())))
            .map(part -> new NestPragmas(file, analyses.pragmas(), part))
            .toList();
    return analyses
        .buildGuards()
        .ofTuned(statements)
        .and(
            all.stream().flatMap(part -> part.conditions().stream()).distinct().toList(),
            Stream.concat(
                    all.stream().flatMap(part -> part.comparisons().stream()),
                    arrays.lengthTests().stream())
                .distinct()
                .toList(),
            file.source().path());
  }

  static void checkParsed(IASTStatement root, ParsedFile file) {
    if (Syntax.enclosing(root, IASTFunctionDefinition.class).isEmpty()) {
      throw file.refuse(MissedReason.SYNTAX, root);
    }
    for (IASTProblemHolder problem : Syntax.find(root, IASTProblemHolder.class)) {
      throw file.refuse(MissedReason.SYNTAX, (IASTNode) problem);
    }
    if (Syntax.find(root, IASTStatement.class).stream()
            .filter(statement -> !(statement instanceof IASTCompoundStatement))
            .count()
        > MOST_STATEMENTS) {
      throw MissedReason.TOO_LARGE.at(file.origin(root), MOST_STATEMENTS);
    }
    for (IASTExpression part : Syntax.find(root, IASTExpression.class)) {
      if (Syntax.outwards(part).skip(DEEPEST_TREE).findAny().isPresent()) {
        throw MissedReason.TOO_DEEP.at(file.origin(part), DEEPEST_TREE);
      }
    }
  }
}

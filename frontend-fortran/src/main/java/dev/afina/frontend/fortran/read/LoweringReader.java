package dev.afina.frontend.fortran.read;

import dev.afina.frontend.UntakenBranches;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.parse.Syntax;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.parse.TermParser;
import dev.afina.frontend.fortran.parse.TypeSpec;
import dev.afina.frontend.fortran.scan.Brackets;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.Symbol;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Origin;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.ContinueRemoval;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads steps for tuning. Calls, {@code associate}, {@code select case}, {@code where}, {@code
 * forall} and {@code do concurrent} become assignments, conditions and loops.
 */
final class LoweringReader extends BodyReader {
  private static final int MOST_CASES = 100;

  private final Structure structure;
  private final NestScope nestScope;
  private final IntPredicate isIgnored;
  private final Renaming renaming;
  private final CallInliner calls;

  LoweringReader(
      Structure structure,
      NestScope nestScope,
      IntPredicate isIgnored,
      Renaming renaming,
      CallInliner calls) {
    super(structure, nestScope, isIgnored);
    this.structure = structure;
    this.nestScope = nestScope;
    this.isIgnored = isIgnored;
    this.renaming = renaming;
    this.calls = calls;
  }

  static boolean isReturn(Syntax syntax) {
    return syntax instanceof Action.Other other && other.keyword().equals("return");
  }

  /** The executable statements of a callee, which start at {@code first}. */
  List<Node> procedure(int first) {
    int end =
        IntStream.range(first, structure.size())
            .filter(at ->
                structure.syntax(at) == Specification.Keyword.CONTAINS
                    || structure.syntax(at) == Specification.Keyword.END_UNIT)
            .findFirst()
            .orElse(structure.size());
    int declared =
        IntStream.range(first, end)
            .takeWhile(at ->
                !structure.statement(at).isCode() || structure.syntax(at) instanceof Specification)
            .filter(at -> structure.syntax(at) instanceof Specification)
            .max()
            .orElse(first - 1);
    return ContinueRemoval.apply(nodes(declared + 1, end));
  }

  private Scope scopeAt(int position) {
    return structure.step(position).scope();
  }

  private Term renamed(Term term, int position) {
    return renaming.apply(term, scopeAt(position), Renaming.Functions.NONE);
  }

  /** Reads with a renaming of its own what {@code reader} gives. */
  private List<Node> within(Predicate<Symbol> owns, Function<LoweringReader, List<Node>> reader) {
    Renaming inner = renaming.inner(owns);
    return inner.closed(
        reader.apply(new LoweringReader(structure, nestScope, isIgnored, inner, calls)));
  }

  @Override
  int end(int position) {
    return MaskedStatement.end(structure, position);
  }

  @Override
  Action.Do renamed(Action.Do header, int position) {
    if (!(renamed(new Term.Name(header.counter()), position)
        instanceof Term.Name(String counter))) {
      throw nestScope.refuse(MissedReason.LOOP_COUNTER, header.counter());
    }
    return new Action.Do(
        header.name(),
        header.terminal(),
        counter,
        header.control().stream().map(term -> renamed(term, position)).toList(),
        false);
  }

  @Override
  List<Node> choice(
      Term test,
      UnaryOperator<Expr> sense,
      int position,
      Supplier<List<Node>> whenTrue,
      Supplier<List<Node>> whenFalse) {
    enter(position);
    List<Node> before = new ArrayList<>();
    Term own =
        renaming.apply(
            test, scopeAt(position), calls.functions(scopeAt(position), renaming, before));
    // The other branch may name an argument that is absent.
    if (!renaming.isOutermost()
        && own.spelled().matches("(\\.not\\.)?\\.(true|false)\\.")
        && Names.key(test.spelled()).contains("present(")) {
      boolean holds = own.spelled().endsWith(".true.") != own.spelled().startsWith(".not.");
      return sense.apply(new Expr.BooleanLiteral(true)).equals(new Expr.BooleanLiteral(true))
              == holds
          ? whenTrue.get()
          : whenFalse.get();
    }
    Optional<UntakenBranches.Lines> lines = linesOfBranchAt(position);
    if (lines.isEmpty()) {
      return Build.joined(before, super.choice(own, sense, position, whenTrue, whenFalse));
    }
    Origin origin = enter(position);
    Expr condition = sense.apply(new ExpressionReader(nestScope).condition(own));
    return Build.joined(
        before, calls.branches().choice(condition, lines.get(), origin, whenTrue, whenFalse));
  }

  /** Empty for a jump or a mask, where the statement's place does not show them. */
  private Optional<UntakenBranches.Lines> linesOfBranchAt(int position) {
    Syntax syntax = structure.syntax(position);
    boolean isStatement = syntax instanceof Action.Guarded guarded && guarded.jumps().isEmpty();
    if (!isStatement && !(syntax instanceof Action.Open) && !(syntax instanceof Action.Branch)) {
      return Optional.empty();
    }
    int last = isStatement ? position : structure.nextBranch(position) - 1;
    return Optional.of(
        new UntakenBranches.Lines(
            scopeAt(position).file().path(),
            structure.statement(Math.min(position + 1, last)).firstLine() + 1,
            structure.statement(last).lastLine() + 1,
            position));
  }

  @Override
  Node.Loop loop(int start) {
    Action.Do header = (Action.Do) structure.syntax(start);
    if (!header.concurrent()) {
      return super.loop(start);
    }
    enter(start);
    return indexed(
        ConcurrentHeader.of(header),
        start,
        reader -> reader.nodes(start + 1, structure.end(start)));
  }

  @Override
  List<Node> action(Action action, int position) {
    Optional<MaskedStatement> masked = MaskedStatement.of(action);
    return switch (action) {
      case Action.Assignment assignment -> assignment(assignment, position);
      case Action.Other other when other.keyword().equals("call") ->
          calls.subroutine(other.reads().getFirst().spelled(), scopeAt(position), renaming);
      case Action.Other other when isReturn(other) && leavesCallee(other, position) ->
          List.of(new Node.Continue(nestScope.position().origin()));
      case Action.Other other when other.keyword().equals("where") ->
          List.of(
              new WhereReader(structure, position, nestScope, term -> renamed(term, position))
                  .read());
      case Action.Other other when other.keyword().equals("forall") ->
          List.of(forall(masked.orElseThrow(), position));
      case Action.Open open when open.construct() == Action.Construct.ASSOCIATE ->
          associate(open, position);
      case Action.Open open when open.construct() == Action.Construct.SELECT_CASE ->
          cases(open.reads().getFirst(), position);
      case Action.Open open
          when open.construct() == Action.Construct.BLOCK && !renaming.isOutermost() ->
          block(position);
      default -> super.action(action, position);
    };
  }

  private boolean leavesCallee(Action.Other statement, int position) {
    return !scopeAt(position).unit().equals(nestScope.scope().unit())
        && structure.nearestLoop(position).isEmpty()
        && statement.reads().getFirst().spelled().isEmpty();
  }

  private List<Node> assignment(Action.Assignment written, int position) {
    List<Node> before = new ArrayList<>();
    Term value =
        renaming.apply(
            written.value(),
            scopeAt(position),
            calls.functions(scopeAt(position), renaming, before));
    Action.Assignment own =
        ComplexParts.storedWhole(
            new Action.Assignment(renamed(written.target(), position), value), nestScope);
    return Build.joined(before, assignment(own, nestScope.position().origin()));
  }

  private List<Node> block(int head) {
    Scope block = scopeAt(head + 1);
    int first =
        IntStream.range(head + 1, structure.size())
            .filter(at -> structure.syntax(at) instanceof Action)
            .findFirst()
            .orElseThrow();
    if (block.variables().anyMatch(local -> local.hasType(TypeSpec.Family.DERIVED))) {
      throw nestScope.refuse(MissedReason.BLOCK_DECLARATION);
    }
    return within(
        symbol -> symbol.owner().equals(block), reader -> reader.nodes(first, structure.end(head)));
  }

  private List<Node> associate(Action.Open open, int head) {
    Scope construct = scopeAt(head + 1);
    List<Term> selectors = open.reads().stream().map(selector -> renamed(selector, head)).toList();
    return within(
        _ -> false,
        reader -> {
          ArgumentAssociation association = new ArgumentAssociation(nestScope, reader.renaming);
          for (int at = 0; at < selectors.size(); at++) {
            association.ofAlias(construct.resolve(open.aliases().get(at)), selectors.get(at));
          }
          return reader.nodes(head + 1, structure.end(head));
        });
  }

  /** No two cases have a value in common, so the default can come last wherever it stands. */
  private List<Node> cases(Term selector, int head) {
    List<Integer> branches =
        IntStream.iterate(
                structure.nextBranch(head), at -> at != structure.end(head), structure::nextBranch)
            .boxed()
            .sorted(Comparator.comparing(at -> ((Action) structure.syntax(at)).reads().isEmpty()))
            .toList();
    if (branches.size() > MOST_CASES) {
      throw nestScope.refuse(MissedReason.TOO_LARGE_IN_FORTRAN);
    }
    return cases(ArrayBinding.operand(selector), branches);
  }

  private List<Node> cases(Term selector, List<Integer> branches) {
    if (branches.isEmpty()) {
      return List.of();
    }
    int at = branches.getFirst();
    Supplier<List<Node>> body = () -> nodes(at + 1, structure.nextBranch(at));
    List<Term> values = ((Action) structure.syntax(at)).reads();
    if (values.isEmpty()) {
      return body.get();
    }
    Term test =
        Brackets.split(values.getFirst().spelled().replace(" ", ""), ",").stream()
            .map(value -> matches(selector, value))
            .reduce((one, other) -> new Term.Infix(".or.", one, other))
            .orElseThrow();
    if (values.getFirst().spelled().matches("(?s).*['\"].*")
        && values.getFirst().spelled().contains(" ")) {
      throw nestScope.refuse(MissedReason.UNSUPPORTED_EXPRESSION, values.getFirst().spelled());
    }
    return choice(
        test,
        UnaryOperator.identity(),
        at,
        body,
        () -> cases(selector, branches.subList(1, branches.size())));
  }

  private static Term matches(Term selector, String value) {
    List<Optional<Term>> ends = ArrayBinding.partsOf(value);
    if (ends.size() == 1) {
      return new Term.Infix("==", selector, TermParser.parse(value));
    }
    return Stream.concat(
            ends.getFirst().<Term>map(least -> new Term.Infix(">=", selector, least)).stream(),
            ends.getLast().<Term>map(greatest -> new Term.Infix("<=", selector, greatest)).stream())
        .reduce((one, other) -> new Term.Infix(".and.", one, other))
        .orElse(new Term.Opaque(value));
  }

  private Node forall(MaskedStatement statement, int position) {
    Node.Loop nest =
        indexed(
            ConcurrentHeader.of(statement.header()),
            position,
            reader ->
                statement
                    .assignment()
                    .map(assignment -> reader.assignment(assignment, position))
                    .orElseGet(() -> reader.nodes(position + 1, end(position))));
    // An inlined function leaves its value in a scalar, which differs between iterations too.
    Set<Variable> varying = Uses.changed(List.of(nest));
    new Elements(nestScope)
        .requireIndependent(List.of(nest), subscript -> Uses.mentionsAny(subscript, varying));
    return nest;
  }

  /** A loop for each index, with the first innermost. An index takes only its type from outside. */
  private Node.Loop indexed(
      Optional<ConcurrentHeader> read, int position, Function<LoweringReader, List<Node>> body) {
    ConcurrentHeader header =
        read.orElseThrow(() -> nestScope.refuse(MissedReason.CONCURRENT_CLAUSES));
    Origin origin = nestScope.position().origin();
    List<Node> nest =
        within(
            _ -> false,
            reader -> {
              header
                  .indices()
                  .forEach(
                      index -> reader.renaming.copy(scopeAt(position).resolve(index.counter())));
              List<Node.Loop> loops =
                  header.indices().reversed().stream()
                      .map(index -> range(reader.renamed(index, position), origin))
                      .toList();
              return Build.nested(
                  loops,
                  header
                      .mask()
                      .map(mask ->
                          reader.choice(
                              mask,
                              UnaryOperator.identity(),
                              position,
                              () -> body.apply(reader),
                              List::of))
                      .orElseGet(() -> body.apply(reader)));
            });
    Uses.loops(nest).limit(header.indices().size()).forEach(BodyReader::requireInvariantBounds);
    return (Node.Loop) nest.getFirst();
  }
}

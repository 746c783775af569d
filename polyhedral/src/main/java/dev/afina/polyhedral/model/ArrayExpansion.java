package dev.afina.polyhedral.model;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Macro;
import dev.afina.ir.Node;
import dev.afina.ir.Shape;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Build;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Temporary;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Gives each iteration of some loops its own copy of an array. The iteration that is the last to
 * write an element also copies it out to the author's array.
 *
 * @param loops from the outermost; they stand around every use of {@code array}
 */
record ArrayExpansion(Model model, Variable array, List<SourceLoop> loops) {
  private record Use(Statement statement, Reference reference) {
    boolean surelyWrites() {
      return reference.write() && !reference.occurrence().conditional();
    }
  }

  /**
   * Expands the arrays that each iteration of some outer loops fills before it reads them. Returns
   * {@code model} itself if that makes no loop parallel.
   */
  static Model ofWorkArrays(Model model) {

    Map<Variable, List<SourceLoop>> found = new LinkedHashMap<>();
    model.storages().values().stream()
        .filter(storage -> mayExpand(storage, model))
        .forEach(
            storage -> found.put(storage.variable(), refillingLoops(storage.variable(), model)));
    Predicate<SourceLoop> freed =
        loop ->
            model.carriedBy(loop).stream()
                .allMatch(dependence ->
                    found.getOrDefault(dependence.variable(), List.of()).contains(loop));
    Model result = model;
    for (Map.Entry<Variable, List<SourceLoop>> array : found.entrySet()) {
      if (array.getValue().stream().anyMatch(freed)) {
        result = new ArrayExpansion(result, array.getKey(), array.getValue()).apply();
      }
    }
    return result;
  }

  private static boolean mayExpand(Storage storage, Model model) {
    Variable array = storage.variable();
    List<Statement> users = model.users(array);
    return array.rank() > 0
        && storage.isExact()
        && users.stream().flatMap(user -> user.referencesTo(array)).anyMatch(read -> !read.write())
        && users.stream().allMatch(user -> canRename(user, array))
        && model.storages().keySet().stream()
            .allMatch(
                other -> other.equals(array) || !model.conflicts().mayShareStorage(array, other));
  }

  /** The outer loops, as many as possible, across which no value passes in {@code array}. */
  private static List<SourceLoop> refillingLoops(Variable array, Model model) {
    List<Statement> users = model.users(array);
    Set<String> selecting =
        model.storage(array).references().stream()
            .flatMap(reference -> reference.element().stream())
            .flatMap(Term::names)
            .collect(Collectors.toSet());
    List<SourceLoop> loops =
        users.getFirst().space().loops().stream()
            .takeWhile(loop -> !selecting.contains(loop.dimension()))
            .takeWhile(loop -> users.stream().allMatch(user -> user.space().loops().contains(loop)))
            .toList();
    while (!loops.isEmpty() && !new ArrayExpansion(model, array, loops).isRefilled()) {
      loops = loops.subList(0, loops.size() - 1);
    }
    return loops;
  }

  /** Whether every use of {@code array} can be renamed, which one inside a macro cannot. */
  private static boolean canRename(Statement statement, Variable array) {
    return Uses.subexpressions(statement.body())
        .allMatch(expr ->
            !(expr instanceof Macro macro)
                || isElementOf(array, macro)
                || Uses.hidden(macro).noneMatch(access -> access.variable().equals(array)));
  }

  private static boolean isElementOf(Variable array, Expr expr) {
    return expr.bare() instanceof Access access && access.variable().equals(array);
  }

  /** Whether each iteration writes an element unconditionally before any other access to it. */
  private boolean isRefilled() {
    return uses().allMatch(use -> use.surelyWrites() || !mayBeFirst(use));
  }

  private Stream<Use> uses() {
    return model.statements().stream()
        .flatMap(statement ->
            statement.referencesTo(array).map(reference -> new Use(statement, reference)));
  }

  /**
   * Whether {@code use} may be upward exposed: its iteration may not have written the element yet.
   */
  private boolean mayBeFirst(Use use) {
    List<Reference> own = use.statement.references();
    IntegerSet domain = use.reference.space().domain();
    IntegerSet first = use.statement.space().primed(domain).and(model.context());
    for (Use write : uses().filter(Use::surelyWrites).toList()) {
      if (own.subList(0, own.indexOf(use.reference)).contains(write.reference)
          && write.reference.indices().equals(use.reference.indices())
          && domain.isSubsetOf(write.reference.space().domain())) {
        return false;
      }
      first =
          first.minus(
              conflictingPairs(write, use)
                  .and(sameIteration())
                  .projectOut(write.statement.dimensions()));
    }
    return !first.isEmpty();
  }

  private IntegerSet conflictingPairs(Use first, Use second) {
    return model
        .conflicts()
        .conflictingPairs(first.statement, first.reference, second.statement, second.reference);
  }

  private Term sameIteration() {
    return Term.all(loops.stream().map(SourceLoop::sameIteration).toList());
  }

  private Model apply() {
    Variable copy =
        new Variable(
            -1 - array.id(),
            array.name(),
            array.type(),
            new Shape(array.rank(), false, 0),
            Variable.Home.NEST,
            List.of(),
            OptionalLong.empty());
    Statement last = model.users(array).getLast();
    List<Statement> statements = new ArrayList<>();
    for (Statement statement : model.statements()) {
      statements.add(renamed(statement, copy, statements.size()));
    }
    // The copy-out goes after the last user, and after the loop that holds that user.
    List<SourceLoop> around = last.space().loops().stream().limit(loops.size() + 1L).toList();
    int end = last.index() + 1;
    while (end < statements.size()
        && around.size() > loops.size()
        && statements.get(end).space().loops().containsAll(around)) {
      end++;
    }
    statements.addAll(
        end,
        uses()
            .filter(use -> use.surelyWrites() && mayBeFirst(use))
            .flatMap(write -> copyOut(write, copy).stream())
            .toList());
    List<Statement> numbered =
        IntStream.range(0, statements.size()).mapToObj(at -> statements.get(at).at(at)).toList();
    return model.expanding(
        new Temporary(copy, array, loops.size()), storage(copy, numbered), numbered);
  }

  private Statement renamed(Statement statement, Variable copy, int index) {
    return new Statement(
        index,
        statement.space(),
        Rewrite.expressions(statement.body(), expr -> renamed(expr, copy)),
        statement.references().stream()
            .map(reference ->
                reference.variable().equals(array)
                    ? inCopy(reference, reference.occurrence(), copy)
                    : new Reference(renamed(reference.occurrence(), copy), reference.indices()))
            .toList());
  }

  private Expr renamed(Expr expr, Variable copy) {
    return isElementOf(array, expr)
        ? new Access(copy, ((Access) expr.bare()).subscripts())
        : expr.map(operand -> renamed(operand, copy));
  }

  private Occurrence renamed(Occurrence occurrence, Variable copy) {
    return occurrence.with((Access) renamed(occurrence.access(), copy), 0);
  }

  /**
   * A reference to the copy. Its indices are the iteration's, then the element's from slowest to
   * fastest.
   */
  private Reference inCopy(Reference reference, Occurrence occurrence, Variable copy) {
    List<List<Optional<Term>>> subscripts = new ArrayList<>();
    int start = 0;
    for (List<Expr> strides : model.storage(array).strides()) {
      subscripts.add(reference.indices().subList(start, start + strides.size()));
      start += strides.size();
    }
    return new Reference(
        renamed(occurrence, copy),
        Stream.concat(
                loops.stream().map(loop -> Optional.<Term>of(Affine.of(loop.dimension()))),
                (array.shape().columnMajor() ? subscripts.reversed() : subscripts)
                    .stream().flatMap(List::stream))
            .toList());
  }

  /** The statement that copies out the elements of {@code write} that no later iteration writes. */
  private Optional<Statement> copyOut(Use write, Variable copy) {
    IntegerSet lasting = write.reference.space().domain();
    for (Use later : uses().filter(Use::surelyWrites).toList()) {
      lasting =
          lasting.minus(
              conflictingPairs(write, later)
                  .and(sameIteration().negate())
                  .projectOut(
                      later.statement.dimensions().stream().map(IterationSpace::primed).toList()));
    }
    if (lasting.and(model.context()).isEmpty()) {
      return Optional.empty();
    }
    List<SourceLoop> duplicates =
        write.statement.space().loops().stream()
            .map(loop -> loops.contains(loop) ? loop : loop.duplicate())
            .toList();
    IterationSpace space =
        new IterationSpace(duplicates, lasting.and(model.context()), List.of(), false);
    Occurrence written = write.reference.occurrence();
    Access element = written.access();
    Node assign = Build.assign(element, renamed(element, copy));
    return Optional.of(
        new Statement(
            0,
            space,
            List.of(assign),
            List.of(
                inCopy(
                    write.reference,
                    new Occurrence(element, false, 0, space, written.origin()),
                    copy),
                new Reference(
                    new Occurrence(element, true, 0, space, written.origin()),
                    write.reference.indices()))));
  }

  private static Storage storage(Variable copy, List<Statement> statements) {
    List<Reference> references =
        statements.stream().flatMap(statement -> statement.referencesTo(copy)).toList();
    return new Storage(
        copy,
        Collections.nCopies(references.getFirst().indices().size(), List.of(Monomial.ONE)),
        references);
  }
}

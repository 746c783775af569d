package dev.afina.polyhedral.model;

import dev.afina.ir.Expr.Access;
import dev.afina.ir.Nest;
import dev.afina.polyhedral.isl.Isl;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Aliasing;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The dependences of a nest as it is written, for the refactorings. Each assignment, condition and
 * loop header is a statement. A loop whose bounds are not affine is over-approximated.
 *
 * <p>A node is known by its path: its index in the nest's loops, then in each list of children.
 *
 * @param paths of the statements, by their index
 * @param affineLoops by path, the iteration space inside each loop whose iterations are known
 *     exactly
 * @param spellings the accesses as the author wrote them, before indices were inlined
 */
public record DependenceGraph(
    Model model,
    List<List<Integer>> paths,
    Map<List<Integer>, IterationSpace> affineLoops,
    Map<Occurrence, Access> spellings) {
  private static final int MOST_STATEMENTS = 400;

  /**
   * Models a nest without opaque statements.
   *
   * @throws dev.afina.ir.Refusal if it is too large
   */
  public static DependenceGraph of(Nest nest, Aliasing aliasing, Isl isl) {
    checkSize(nest);
    return new DependenceGraphBuilder(nest, aliasing, isl).model();
  }

  /** Refuses a nest that is too large for {@link #of}. */
  public static void checkSize(Nest nest) {
    ModelLimits.checkSize(nest, MOST_STATEMENTS);
  }

  /** The dependences between statements inside the nest's loops. */
  public Stream<DependenceEdge> pairs() {
    return model.dependences().stream()
        .filter(dependence -> dependence.source().depth() > 0 && dependence.sink().depth() > 0)
        .map(this::pair);
  }

  /** The pairs that have instances for which {@code condition} holds. */
  public Stream<DependenceEdge> satisfying(Function<DependenceEdge, Term> condition) {
    return pairs()
        .filter(pair -> {
          Term holds = condition.apply(pair);
          return !holds.equals(Operation.FALSE) && pair.dependence().pairs().intersects(holds);
        });
  }

  /** Two instances for which {@code condition} holds, in the user's terms; empty if none exist. */
  public Optional<String> counterexample(Function<DependenceEdge, Term> condition) {
    List<Dependence> found = satisfying(condition).map(DependenceEdge::dependence).toList();
    return Counterexample.among(found, dependence -> condition.apply(pair(dependence)), model);
  }

  /**
   * Whether {@code element} can be kept in a scalar while some statements run: no other access in
   * them conflicts with it.
   *
   * @param among which paths lead to those statements
   * @param depth how many loops are around them all
   */
  public boolean canPromote(Access element, Predicate<List<Integer>> among, int depth) {
    Map<Boolean, List<Reference>> byBeingIt =
        model.statements().stream()
            .filter(statement -> among.test(paths.get(statement.index())))
            .flatMap(statement -> statement.references().stream())
            .collect(
                Collectors.partitioningBy(
                    reference -> element.equals(spellings.get(reference.occurrence()))));
    List<Reference> own = byBeingIt.getOrDefault(true, List.of());
    boolean written = own.stream().anyMatch(Reference::write);
    return !own.isEmpty()
        && byBeingIt.getOrDefault(false, List.of()).stream()
            .filter(other -> written || other.write())
            .noneMatch(other ->
                own.stream().anyMatch(one -> model.conflicts().mayConflict(one, other, depth)));
  }

  private DependenceEdge pair(Dependence dependence) {
    return new DependenceEdge(
        dependence, paths.get(dependence.source().index()), paths.get(dependence.sink().index()));
  }
}

package dev.afina.polyhedral.model;

import dev.afina.ir.Expr;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Lists;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The loops and conditions around a point of a nest.
 *
 * @param domain the iterations that reach it, as far as affine conditions tell
 * @param predicates the conditions on data around it
 * @param certain whether, under the assumptions, it is reached at least once
 */
public record IterationSpace(
    List<SourceLoop> loops, IntegerSet domain, List<Expr> predicates, boolean certain) {

  public List<String> dimensions() {
    return loops.stream().map(SourceLoop::dimension).toList();
  }

  public Optional<SourceLoop> loopOn(Variable counter) {
    return loops.stream().filter(loop -> loop.counter().equals(counter)).findFirst();
  }

  IterationSpace inside(SourceLoop loop, IntegerSet iterations, boolean entered) {
    return new IterationSpace(Lists.append(loops, loop), iterations, predicates, entered);
  }

  IterationSpace where(Term condition) {
    return new IterationSpace(loops, domain.and(condition), predicates, false);
  }

  IterationSpace under(Expr predicate) {
    return new IterationSpace(loops, domain, Lists.append(predicates, predicate), false);
  }

  /** The name of a dimension in the second of two instances. */
  public static String primed(String dimension) {
    return dimension + "_2";
  }

  /** {@code points}, a set over this space's dimensions, as the second of two instances. */
  public IntegerSet primed(IntegerSet points) {
    return points.renamed(dimensions(), IterationSpace::primed);
  }

  public Term primed(Term term) {
    return term.substitute(
        dimensions().stream()
            .collect(Collectors.toMap(name -> name, name -> Affine.of(primed(name)))));
  }

  /** Whether an instance here runs before a primed instance at {@code other}, in the original. */
  Term precedes(IterationSpace other, boolean firstInText) {
    List<Term> times =
        loops.stream().takeWhile(other.loops::contains).map(SourceLoop::time).toList();
    List<Term> otherTimes = times.stream().map(other::primed).toList();
    Term earlier = Term.precedes(times, otherTimes);
    return firstInText ? earlier.or(Term.equal(times, otherTimes)) : earlier;
  }

  /** The iterations among {@code instances} that some instance at {@code other} follows. */
  IntegerSet followedBy(IntegerSet instances, IterationSpace other, boolean firstInText) {
    return instances
        .and(other.primed(other.domain))
        .and(precedes(other, firstInText))
        .projectOut(other.dimensions().stream().map(IterationSpace::primed).toList());
  }
}

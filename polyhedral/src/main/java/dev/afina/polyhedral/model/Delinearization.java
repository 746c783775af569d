package dev.afina.polyhedral.model;

import static dev.afina.transform.bounds.IntegerExprs.arithmetic;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.Conditional;
import dev.afina.ir.Expr.IntegerLiteral;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Recovers the dimensions of one subscript of an array: {@code a[i*n + j]} is {@code a[i][j]}.
 *
 * <p>That is sound as long as no two values of an index differ by as much as the next stride, for
 * then different indices are different elements. That becomes an assumption.
 */
final class Delinearization {
  private final List<Occurrence> occurrences;
  private final int position;
  private final AffineConverter converter;
  private final Assumptions assumptions;

  /** Whether the nest writes it under no name. */
  private final boolean isReadOnly;

  /** For each occurrence, an index for each of the strides. */
  record Dimensions(List<Expr> strides, List<List<Optional<Term>>> indices) {}

  private record Stride(long scale, List<Expr> factors) {}

  Delinearization(
      List<Occurrence> occurrences,
      int position,
      AffineConverter converter,
      Assumptions assumptions,
      boolean isReadOnly) {
    this.isReadOnly = isReadOnly;
    this.occurrences = occurrences;
    this.position = position;
    this.converter = converter;
    this.assumptions = assumptions;
  }

  Dimensions apply() {
    List<Expr> factors =
        occurrences.stream()
            .flatMap(occurrence -> strideFactors(Rewrite.plain(subscript(occurrence))))
            .distinct()
            .toList();
    return factors.isEmpty() ? whole() : cut(factors).orElseGet(this::whole);
  }

  private Expr subscript(Occurrence occurrence) {
    return occurrence.access().subscripts().get(position);
  }

  private Dimensions whole() {
    List<List<Optional<Term>>> indices = new ArrayList<>();
    for (Occurrence occurrence : occurrences) {
      Expr subscript = subscript(occurrence);
      indices.add(
          List.of(
              converter.attempt(
                  occurrence.space(),
                  occurrence.origin(),
                  conversion -> conversion.value(subscript, Type.LONG))));
    }
    return new Dimensions(List.of(Monomial.ONE), indices);
  }

  /** The invariant factors that multiply a varying value. */
  private Stream<Expr> strideFactors(Expr expr) {
    if (expr instanceof Access || converter.isInvariant(expr)) {
      return Stream.empty();
    }
    Stream<Expr> own =
        expr instanceof Binary binary && binary.is(Operator.MULTIPLY)
            ? Monomial.factorsOf(expr)
                .filter(
                    factor -> converter.isInvariant(factor) && !(factor instanceof IntegerLiteral))
            : Stream.empty();
    return Stream.concat(own, expr.operands().stream().flatMap(this::strideFactors));
  }

  private Optional<Dimensions> cut(List<Expr> factors) {
    List<List<Monomial>> expanded =
        occurrences.stream()
            .map(occurrence -> Monomial.expand(subscript(occurrence), factors))
            .toList();
    List<List<Expr>> products = productsLargestFirst(expanded);
    List<List<Monomial>> sums =
        expanded.stream().map(sum -> withWholeRows(sum, factors, products)).toList();
    List<Stride> strides = scaled(products, sums);
    List<List<Optional<Term>>> indices =
        IntStream.range(0, sums.size())
            .mapToObj(k ->
                strides.stream()
                    .map(stride -> index(occurrences.get(k), sums.get(k), stride))
                    .toList())
            .toList();
    Dimensions dimensions =
        new Dimensions(strides.stream().map(Delinearization::value).toList(), indices);
    if (isReadOnly && sums.stream().map(sum -> offsets(sum, factors)).distinct().count() > 1) {
      // Two blocks of one array are not within a row of each other, and without a write they need
      // not be.
      return Optional.of(dimensions);
    }
    List<IntegerSet> overflows = new ArrayList<>();
    for (int dimension = 1; dimension < strides.size(); dimension++) {
      overflow(
              indices,
              dimension,
              ratio(strides.get(dimension - 1), strides.get(dimension)),
              factors)
          .ifPresent(overflows::add);
    }
    Optional<IntegerSet> overflow = overflows.stream().reduce(IntegerSet::or);
    if (overflows.size() < strides.size() - 1
        || overflow.filter(assumptions::canExclude).isEmpty()) {
      return Optional.empty();
    }
    assumptions.exclude(overflow.get(), occurrences.getFirst().origin());
    return Optional.of(dimensions);
  }

  /** The parameters that move a subscript as a whole. */
  private List<Expr> offsets(List<Monomial> sum, List<Expr> factors) {
    return sum.stream()
        .filter(monomial -> monomial.factors().isEmpty())
        .map(Monomial::index)
        .filter(index ->
            converter.isInvariant(index)
                && !(index instanceof IntegerLiteral)
                && !factors.contains(index))
        .toList();
  }

  /** Of two strides with as many factors, that of the outer loop is taken to be the larger. */
  private List<List<Expr>> productsLargestFirst(List<List<Monomial>> sums) {
    Map<List<Expr>, Integer> depths = new LinkedHashMap<>(Map.of(List.of(), 0));
    for (int k = 0; k < sums.size(); k++) {
      List<SourceLoop> loops = occurrences.get(k).space().loops();
      for (Monomial monomial : sums.get(k)) {
        int depth =
            (int)
                loops.stream()
                    .takeWhile(loop -> !Uses.mentions(monomial.index(), loop.counter()))
                    .count();
        depths.merge(monomial.factors(), depth, Math::min);
      }
    }
    return depths.keySet().stream()
        .sorted(
            Comparator.<List<Expr>>comparingInt(product -> -product.size())
                .thenComparingInt(product -> depths.getOrDefault(product, 0)))
        .toList();
  }

  /**
   * Counts the last {@code n} of {@code i*n + j + n} as one more row, but not that of {@code i*n +
   * n - 1 - j}.
   */
  private List<Monomial> withWholeRows(
      List<Monomial> sum, List<Expr> factors, List<List<Expr>> products) {
    Predicate<Monomial> leavesRow =
        monomial ->
            monomial.coefficient() < 0
                || sum.stream()
                    .anyMatch(other ->
                        other.factors().equals(monomial.factors())
                            && other.coefficient() > 0
                            && !converter.isInvariant(other.index()));
    return sum.stream()
        .map(monomial ->
            factors.contains(monomial.index()) && leavesRow.test(monomial)
                ? monomial
                    .times(monomial.index(), Monomial.ONE, factors)
                    .filter(row -> products.contains(row.factors()))
                    .orElse(monomial)
                : monomial)
        .toList();
  }

  /**
   * In {@code 3*(i*n + j) + c} the rows are {@code 3*n} apart. Each scale divides the one above.
   */
  private static List<Stride> scaled(List<List<Expr>> products, List<List<Monomial>> sums) {
    List<Stride> strides = new ArrayList<>();
    BigInteger scale = BigInteger.ZERO;
    for (List<Expr> product : products) {
      scale =
          sums.stream()
              .flatMap(List::stream)
              .filter(monomial -> monomial.factors().equals(product))
              .map(monomial -> BigInteger.valueOf(monomial.coefficient()))
              .reduce(scale, BigInteger::gcd);
      scale = product.isEmpty() ? BigInteger.ONE : scale.max(BigInteger.ONE);
      strides.add(new Stride(scale.longValue(), product));
    }
    return strides;
  }

  private Optional<Term> index(Occurrence occurrence, List<Monomial> sum, Stride stride) {
    return converter.attempt(
        occurrence.space(),
        occurrence.origin(),
        conversion ->
            sum.stream()
                .filter(monomial -> monomial.factors().equals(stride.factors()))
                .map(monomial ->
                    conversion
                        .modular(monomial.index())
                        .map(term -> term.times(monomial.coefficient() / stride.scale())))
                .reduce(Optional.of(Affine.ZERO), (a, b) -> a.flatMap(left -> b.map(left::plus))));
  }

  /** Where two values of an index are {@code ratio} or more apart; empty if that is unknown. */
  private Optional<IntegerSet> overflow(
      List<List<Optional<Term>>> indices, int dimension, Expr ratio, List<Expr> factors) {
    if (indices.stream().anyMatch(index -> index.get(dimension).isEmpty())) {
      return Optional.empty();
    }
    IntegerSet values =
        IntStream.range(0, indices.size())
            .mapToObj(
                k -> new Reference(occurrences.get(k), indices.get(k)).values(dimension, "low"))
            .reduce(IntegerSet::or)
            .orElseThrow();
    IntegerSet pairs = values.and(values.renamed(List.of("low"), _ -> "high"));
    // The guard may evaluate a stride only if the nest is sure to.
    Occurrence surest =
        Collections.max(
            occurrences, Comparator.comparing(occurrence -> occurrence.space().certain()));
    List<Expr> evaluated =
        occurrences.stream()
            .filter(occurrence -> occurrence.space().certain())
            .flatMap(occurrence -> unconditionalParts(Rewrite.plain(subscript(occurrence))))
            .toList();
    IterationSpace space =
        evaluated.containsAll(factors) ? surest.space() : surest.space().where(Operation.TRUE);
    return converter
        .attempt(space, surest.origin(), conversion -> conversion.value(ratio, Type.LONG))
        .map(length -> pairs.and(Affine.of("high").minus(Affine.of("low")).atLeast(length)));
  }

  private static Stream<Expr> unconditionalParts(Expr expr) {
    return expr instanceof Conditional
        ? Stream.of(expr)
        : Stream.concat(
            Stream.of(expr), expr.operands().stream().flatMap(Delinearization::unconditionalParts));
  }

  private static Expr ratio(Stride larger, Stride smaller) {
    List<Expr> rest = new ArrayList<>(larger.factors());
    if (smaller.factors().stream().allMatch(rest::remove)) {
      return value(new Stride(larger.scale() / smaller.scale(), rest));
    }
    Expr divisor = value(smaller);
    return arithmetic(
        Operator.DIVIDE, value(larger), arithmetic(Operator.MAX, divisor, Monomial.ONE));
  }

  private static Expr value(Stride stride) {
    Stream<Expr> scale =
        stride.scale() == 1
            ? Stream.empty()
            : Stream.of(new IntegerLiteral(stride.scale(), Type.INT));
    return Stream.concat(scale, stride.factors().stream())
        .reduce((a, b) -> arithmetic(Operator.MULTIPLY, a, b))
        .orElse(Monomial.ONE);
  }
}

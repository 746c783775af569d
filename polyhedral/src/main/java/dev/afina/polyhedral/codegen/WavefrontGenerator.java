package dev.afina.polyhedral.codegen;

import dev.afina.ir.Execution;
import dev.afina.ir.Execution.Threads;
import dev.afina.ir.Node;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.schedule.Schedule.Span;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the loops of a wavefront, in which tile (a, b, ...) runs in wave a + b + ... */
final class WavefrontGenerator {
  private final CodeBuilder builder;
  private final Locals locals;
  private final List<Span> spans;
  private final Function<CodegenState, List<Node>> tileBody;
  private final String wave;

  /** Of the loops inside a wave. The last tile number follows from the others, so has no loop. */
  private final List<String> names;

  private final List<Term> numbers = new ArrayList<>();

  WavefrontGenerator(
      CodeBuilder builder,
      Locals locals,
      List<Span> spans,
      Function<CodegenState, List<Node>> tileBody) {
    this.builder = builder;
    this.locals = locals;
    this.spans = spans;
    this.tileBody = tileBody;
    wave = builder.exprs().fresh();
    names = Stream.generate(builder.exprs()::fresh).limit(spans.size() - 1L).toList();
    names.stream().map(Affine::of).forEach(numbers::add);
    numbers.add(numbers.stream().reduce(Affine.of(wave), Term::minus));
  }

  List<Node> write(CodegenState state) {
    IntegerSet tiles = state.image(this::inTiles);
    LoopHeader waves =
        LoopHeader.numbered(
            builder,
            wave,
            locals.counter(spans.getLast().axis(), "wave", state),
            tiles.projectOut(names),
            (statement, number) ->
                spans.stream()
                    .map(span -> tileNumber(span, statement))
                    .reduce(Affine.ZERO, Term::plus)
                    .equalTo(number),
            state);
    Scope scope = state.scope().using(waves.counter());
    for (int k = 0; k < spans.size(); k++) {
      scope = scope.starting(spans.get(k).axis(), numbers.get(k).times(spans.get(k).width()));
    }
    CodegenState inWave = waves.enter(state);
    List<Node> inner = alongWave(0, tiles, state.in(scope).knowing(inWave.context()), inWave);
    return waves.around(inner, Execution.IN_ORDER, state);
  }

  /**
   * The loops over the tiles of one wave from {@code level} on. Threads share the first.
   *
   * @param state without the divisions that confine it to the wave, as they blur inner bounds
   * @param exact with them
   */
  private List<Node> alongWave(
      int level, IntegerSet tiles, CodegenState state, CodegenState exact) {
    String name = names.get(level);
    List<String> rest = names.subList(level + 1, names.size());
    Span span = spans.get(level);
    // The last loop settles the last two tile numbers, and so the wave.
    BiFunction<Statement, Term, Term> member =
        (statement, number) ->
            rest.isEmpty()
                ? inTiles(statement).substitute(Map.of(name, number))
                : inTile(span, statement, number);
    LoopHeader header =
        LoopHeader.numbered(
            builder,
            name,
            locals.counter(span.axis(), "tile", state),
            tiles.projectOut(rest),
            member,
            state);
    CodegenState inside = header.enter(state);
    return header.around(
        rest.isEmpty() ? tileBody.apply(inside) : alongWave(level + 1, tiles, inside, inside),
        level == 0 ? Threads.DYNAMIC : Threads.NONE,
        rest.isEmpty() ? state : exact);
  }

  private Term inTiles(Statement statement) {
    return Term.all(
        IntStream.range(0, spans.size())
            .mapToObj(k -> inTile(spans.get(k), statement, numbers.get(k)))
            .toList());
  }

  private static Term tileNumber(Span span, Statement statement) {
    return Operation.of(
        Operation.Kind.FLOOR_DIVIDE, span.axis().time(statement), Affine.of(span.width()));
  }

  private static Term inTile(Span span, Statement statement, Term number) {
    Term start = number.times(span.width());
    return span.axis().time(statement).between(start, start.plus(span.width() - 1L));
  }
}

package dev.afina.speculate.model;

import dev.afina.bytecode.protocol.Message;
import dev.afina.ir.Expr;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Surroundings;
import dev.afina.ir.Variable;
import dev.afina.ir.Version;
import dev.afina.transform.Build;
import dev.afina.transform.CopyForwarding;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The nest that a chunk becomes if some guesses hold, with the inspection that tests them. */
public final class Prediction {
  private final Chunk chunk;
  private final List<Guess> guesses;
  private final Map<Expr, Expr> predicted = new HashMap<>();

  /** Reads the values that the nest takes as parameters. */
  private final List<Node> prelude = new ArrayList<>();

  private final Inspector inspector;
  private final byte[] inspect;

  public Prediction(Chunk chunk, List<Guess> guesses) {
    this.chunk = chunk;
    this.guesses = guesses;
    IndirectLoads.loadsOf(chunk)
        .filter(chunk::isInvariant)
        .forEach(load -> predicted.put(load, parameter(load)));
    List<Node> checks = new ArrayList<>(List.of(chunk.storeResult(Exprs.real(1))));
    for (Guess guess : guesses) {
      // For rows of equal length, read the first row's, so that the version serves other sizes too.
      Expr value =
          !guess.load().subscripts().isEmpty()
                  && guess.line().isFlat()
                  && chunk.bindingOf(guess.load().variable()).length()
              ? parameter(guess.load().map(_ -> Exprs.integer(0)))
              : guess.line().over(guess.loops());
      predicted.put(guess.load(), value);
      checks.add(guess.check(value, chunk.storeResult(Exprs.real(0))));
    }
    inspector = new Inspector(chunk, this::predict);
    inspect =
        chunk.routine(Stream.of(prelude, inspector.code(), checks).flatMap(List::stream).toList());
  }

  private Expr parameter(Expr.Access load) {
    Variable fresh = chunk.temporary(load.variable().name(), load.type());
    Variable parameter =
        Variable.scalar(fresh.id(), fresh.name(), fresh.type(), Variable.Home.OUTSIDE);
    prelude.add(Build.declare(parameter, load));
    return Expr.Access.of(parameter);
  }

  private Expr predict(Expr expr) {
    Expr value = predicted.get(expr);
    return value != null ? value : expr.map(this::predict);
  }

  public Nest nest() {
    List<Node> preserved =
        Rewrite.lists(
            List.of(chunk.root()),
            nodes -> nodes.stream().flatMap(this::preserveExceptions).toList());
    Node.Loop root = (Node.Loop) Rewrite.expressions(preserved, this::predict).getFirst();
    return CopyForwarding.apply(
        new Nest(root, List.of(), chunk.results(), new Surroundings(Set.of(), true, true, true)));
  }

  /**
   * Pins the values that the scheduler must not touch. It would drop an unused integer along with
   * its exception, or inline one that the inspection has not shown to be free of overflow.
   */
  private Stream<Node> preserveExceptions(Node node) {
    return switch (node) {
      case Node.Observe observe
          when inspector.provesSafe(observe)
              || !ExceptionAnalysis.mayThrow(predict(observe.value())) ->
          Stream.empty();
      case Node.Observe(Expr value) ->
          Stream.of(Build.assign(chunk.temporary("unused", value.type()), Exprs.pinned(value)));
      case Node.Assign assign when isIndexLike(assign) || isStoredBack(assign) ->
          Stream.of(
              new Node.Assign(
                  assign.target(), assign.update(), Exprs.pinned(assign.value()), assign.origin()));
      case Node.If guard when guard.children().isEmpty() ->
          preserveExceptions(new Node.Observe(guard.condition()));
      default -> Stream.of(node);
    };
  }

  private boolean isIndexLike(Node.Assign assign) {
    return assign.written().subscripts().isEmpty()
        && assign.target().type().isInteger()
        && assign.update().isEmpty()
        && !(assign.value() instanceof Expr.IntegerLiteral)
        && Uses.accesses(assign.value())
            .allMatch(access ->
                access.subscripts().isEmpty()
                    || chunk.isKnownBeforeChunk(Expr.Access.of(access.variable())));
  }

  /**
   * Detects {@code s = a[i]; loop s += x; a[i] = s}. The scheduler would keep only the loop, which
   * does not throw for a missing element if it has no iteration.
   */
  private boolean isStoredBack(Node.Assign load) {
    return load.written().subscripts().isEmpty()
        && load.update().isEmpty()
        && Uses.assignments(List.of(chunk.root()))
            .anyMatch(store ->
                store.target().equals(load.value()) && store.value().equals(load.target()));
  }

  private static boolean overwrites(Node node) {
    return switch (node) {
      case Node.Assign assign ->
          !assign.written().subscripts().isEmpty()
              && assign.update().isEmpty()
              && !Uses.mentions(assign.value(), assign.written().variable());
      case Node.If _ -> false;
      default -> node.children().stream().anyMatch(Prediction::overwrites);
    };
  }

  /** Unique among the predictions of one chunk. */
  public String name() {
    return guesses.toString();
  }

  /** The version's routine sets its result to 1 before it writes anything. */
  public Message.Offer offer(Message.Request request, String name, Version version) {
    ScratchBuffers buffers =
        ScratchBuffers.of(
            new RowWindows(chunk).apply(version.body()),
            version.usesThreads() ? request.threads() : 1,
            chunk);
    List<Node> run = new ArrayList<>(prelude);
    run.addAll(version.setup());
    run.addAll(
        Build.when(
            version.condition(),
            Stream.of(
                    buffers.allocations(),
                    List.of(chunk.storeResult(Exprs.real(1))),
                    buffers.body(),
                    chunk.epilogue())
                .flatMap(List::stream)
                .toList()));
    boolean mayFail =
        chunk.root().walk().anyMatch(ExceptionAnalysis::mayDivideByZero)
            || Uses.expressions(version.body()).anyMatch(ExceptionAnalysis::requires);
    List<String> changes = new ArrayList<>(version.changes());
    guesses.stream()
        .map(guess ->
            "took "
                + guess.load().variable().name()
                + (guess.load().subscripts().isEmpty() ? " to be 1" : " to be linear"))
        .distinct()
        .forEach(changes::add);
    return new Message.Offer(
        request.site(),
        name,
        String.join("; ", changes),
        !guesses.isEmpty(),
        mayFail,
        overwrites(chunk.root()),
        inspector.accesses(),
        inspect,
        chunk.routine(run));
  }
}

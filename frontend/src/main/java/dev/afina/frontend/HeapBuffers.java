package dev.afina.frontend;

import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Shape;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Moves a version's buffers from the stack, which may be small or deep in a recursion, to the heap.
 * Each becomes a slice of one pool per element type. A writer allocates the pools before anything
 * is changed, so that the original loop can still run if allocation fails.
 */
public final class HeapBuffers {
  /** In bytes. A pool has this many spare elements, so that its slices can be cache-aligned. */
  public static final int CACHE_LINE = 64;

  /** Buffers up to this total size stay on the stack, as they may be kept in registers. */
  private static final long STACK_BYTES = 512;

  private static final int FIRST_ID = Integer.MIN_VALUE;

  private final UnaryOperator<String> freshName;
  private final Variable threads;
  private final Variable thread;
  private final List<Pool> pools = new ArrayList<>();
  private final Map<Variable, Slice> slices = new HashMap<>();
  private final List<Node> body;
  private int nextId = FIRST_ID;

  /**
   * A heap array, indexed from 0.
   *
   * @param start the index of its first aligned element, which the writer computes
   * @param length how many elements to allocate
   */
  public record Pool(Variable array, Variable start, Expr length) {}

  /** Where a buffer lies. {@code origin} holds the index of its first element. */
  private record Slice(Variable pool, Variable origin, Expr offset, List<Integer> extents) {}

  /**
   * For the body of a version.
   *
   * @param freshName gives a name that starts with its argument, and that nothing else has
   */
  public HeapBuffers(List<Node> nodes, Directives directives, UnaryOperator<String> freshName) {
    this.freshName = freshName;
    threads = scalar(freshName.apply("threads"));
    thread = scalar(freshName.apply("thread"));
    Set<Variable> perThread =
        Uses.loops(nodes)
            .filter(directives::startsThreads)
            .flatMap(loop -> Uses.declarations(loop.body()))
            .map(Node.Declare::variable)
            .collect(Collectors.toSet());
    tooLargeForTheStack(nodes).stream()
        .collect(
            Collectors.groupingBy(
                buffer -> buffer.variable().type(), LinkedHashMap::new, Collectors.toList()))
        .forEach((type, buffers) -> layOut(type, buffers, perThread));
    body =
        Rewrite.expressions(
            Rewrite.lists(nodes, list -> list.stream().map(this::moved).toList()), this::inPool);
  }

  /** The nodes, with elements of the pools in place of the large buffers. */
  public List<Node> body() {
    return body;
  }

  public List<Pool> pools() {
    return List.copyOf(pools);
  }

  /** The number of threads that get slices. The writer sets it before it allocates. */
  public Variable threads() {
    return threads;
  }

  /** The current thread's number, from 0. The writer sets it in each region that uses it. */
  public Variable thread() {
    return thread;
  }

  /** Whether {@code nodes} use slices of which each thread has its own. */
  public boolean arePerThreadIn(List<Node> nodes) {
    return Uses.mentions(nodes, thread);
  }

  private static List<Node.Declare> tooLargeForTheStack(List<Node> nodes) {
    List<Node.Declare> large = new ArrayList<>();
    long bytes = 0;
    for (Node.Declare buffer :
        Uses.declarations(nodes)
            .filter(declare -> !declare.extents().isEmpty())
            .distinct()
            .sorted(Comparator.comparingLong(HeapBuffers::elements))
            .toList()) {
      bytes += elements(buffer) * buffer.variable().type().bits() / Byte.SIZE;
      if (bytes > STACK_BYTES) {
        large.add(buffer);
      }
    }
    return large;
  }

  private static long elements(Node.Declare buffer) {
    return buffer.extents().stream().mapToLong(extent -> extent).reduce(1, Math::multiplyExact);
  }

  /** The shared buffers come first, then all those of thread 0, then those of thread 1. */
  private void layOut(Type type, List<Node.Declare> buffers, Set<Variable> perThread) {
    String name = freshName.apply("pool");
    Variable array =
        new Variable(
            nextId++,
            name,
            type,
            new Shape(1, false, 0),
            Variable.Home.NEST,
            List.of(),
            OptionalLong.empty());
    Variable start = scalar(freshName.apply("pool_start"));
    Map<Boolean, List<Node.Declare>> byOwner =
        buffers.stream()
            .collect(Collectors.partitioningBy(buffer -> perThread.contains(buffer.variable())));
    List<Node.Declare> own = byOwner.getOrDefault(true, List.of());
    long ownLength = own.stream().mapToLong(HeapBuffers::padded).sum();
    long shared = slice(byOwner.getOrDefault(false, List.of()), array, Expr.Access.of(start), 0);
    var _ =
        slice(own, array, plus(Expr.Access.of(start), ownLength, Expr.Access.of(thread)), shared);
    pools.add(
        new Pool(
            array, start, plus(number(shared + CACHE_LINE), ownLength, Expr.Access.of(threads))));
  }

  /** Lays out {@code buffers} from {@code base + first} on, and returns the offset after them. */
  private long slice(List<Node.Declare> buffers, Variable pool, Expr base, long first) {
    long offset = first;
    for (Node.Declare buffer : buffers) {
      Variable origin = scalar(buffer.variable().name());
      slices.put(
          buffer.variable(),
          new Slice(pool, origin, plus(base, 1, number(offset)), buffer.extents()));
      offset += padded(buffer);
    }
    return offset;
  }

  /** Pads by elements, so that the layout holds if another build changes the type's size. */
  private static long padded(Node.Declare buffer) {
    return Math.ceilDiv(elements(buffer), CACHE_LINE) * CACHE_LINE;
  }

  private Node moved(Node node) {
    Slice slice = node instanceof Node.Declare declare ? slices.get(declare.variable()) : null;
    if (slice != null) {
      return Build.declare(slice.origin(), slice.offset());
    }
    // All vector lanes would share one slice, so the loop cannot stay vectorized.
    if (node instanceof Node.Loop loop && loop.execution().vector() && declaresSlice(loop)) {
      Execution old = loop.execution();
      return loop.withExecution(
          new Execution(
              old.threads(), false, old.privates(), old.lastPrivates(), old.reductions()));
    }
    return node;
  }

  private boolean declaresSlice(Node.Loop loop) {
    return Uses.declarations(loop.body())
        .anyMatch(declare ->
            slices.values().stream().anyMatch(slice -> slice.origin().equals(declare.variable())));
  }

  private Expr inPool(Expr expr) {
    Expr changed = expr.map(this::inPool);
    if (!(changed instanceof Expr.Access(Variable buffer, List<Expr> subscripts))) {
      return changed;
    }
    Slice slice = slices.get(buffer);
    if (slice == null) {
      return changed;
    }
    boolean reversed = buffer.shape().columnMajor();
    List<Expr> slowestFirst = reversed ? subscripts.reversed() : subscripts;
    List<Integer> extents = reversed ? slice.extents().reversed() : slice.extents();
    long stride = extents.stream().mapToLong(extent -> extent).reduce(1, Math::multiplyExact);
    Expr index = Expr.Access.of(slice.origin());
    for (int at = 0; at < extents.size(); at++) {
      stride /= extents.get(at);
      index = plus(index, stride, slowestFirst.get(at));
    }
    return new Expr.Access(slice.pool(), List.of(index));
  }

  // sum + factor * value, in 64 bits
  private static Expr plus(Expr sum, long factor, Expr value) {
    Expr term =
        value instanceof Expr.IntegerLiteral(long constant, _)
            ? number(factor * constant)
            : factor == 1
                ? value
                : new Expr.Binary(Operator.MULTIPLY, number(factor), value, Type.LONG);
    return factor == 0 || term.equals(number(0))
        ? sum
        : new Expr.Binary(Operator.ADD, sum, term, Type.LONG);
  }

  private static Expr number(long value) {
    return new Expr.IntegerLiteral(value, Type.LONG);
  }

  private Variable scalar(String name) {
    return Variable.scalar(nextId++, name, Type.LONG, Variable.Home.NEST);
  }
}

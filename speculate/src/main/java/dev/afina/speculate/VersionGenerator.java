package dev.afina.speculate;

import static java.util.Objects.requireNonNull;

import dev.afina.bytecode.protocol.Message;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Version;
import dev.afina.polyhedral.Optimizer;
import dev.afina.polyhedral.Plan;
import dev.afina.polyhedral.codegen.Floor;
import dev.afina.polyhedral.schedule.Strategy;
import dev.afina.speculate.model.Prediction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Computes the versions of one prediction, and offers each as soon as it is ready. It stays only a
 * little ahead of the agent's trials, since its work takes cores from the program.
 */
final class VersionGenerator {
  private static final Duration TIME_LIMIT = Duration.ofSeconds(5);

  /** Each version that is tried costs the program some compilation. */
  private static final int MOST_VERSIONS = 6;

  private final Message.Request request;
  private final Prediction prediction;
  private final Nest nest;
  private final PriorityExecutor workers;
  private final Consumer<Message> agent;

  /** An optimizer serves one worker at a time. */
  private final Queue<Optimizer> idle = new ConcurrentLinkedQueue<>();

  private final Set<List<Node>> bodies = ConcurrentHashMap.newKeySet();
  private final Set<String> offered = ConcurrentHashMap.newKeySet();
  private final AtomicReference<String> firstFailure = new AtomicReference<>("");
  private final Queue<Strategy> waiting = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean planned = new AtomicBoolean();
  private final AtomicInteger started = new AtomicInteger();

  /** Counts the waiting and running plans, plus 1 until the further plans are known. */
  private final AtomicInteger unfinished = new AtomicInteger(1);

  VersionGenerator(
      Message.Request request,
      Prediction prediction,
      PriorityExecutor workers,
      Consumer<Message> agent) {
    this.request = request;
    this.prediction = prediction;
    this.workers = workers;
    this.agent = agent;
    nest = prediction.nest();
  }

  void start() {
    List<Strategy> first =
        request.incremental()
            ? HotSpotStrategies.first(nest, request.threads())
            : List.of(HotSpotStrategies.pluto(request.threads()));
    unfinished.addAndGet(first.size());
    waiting.addAll(first);
    IntStream.range(0, workers.count()).forEach(_ -> advance());
  }

  /** Starts the next plan, if the version named {@code run} is one of this generator's. */
  void advanceAfter(String run) {
    if (offered.contains(run)) {
      advance();
    }
  }

  private void advance() {
    workers.submit(
        started.getAndIncrement(),
        () -> {
          Strategy next = waiting.poll();
          if (next != null) {
            if (!attempt(optimizer -> offer(optimizer, next))) {
              advance();
            }
            finishOne();
          } else if (planned.compareAndSet(false, true)) {
            // The others skew and fuse, which a nest of two loops needs only if nothing else is
            // legal.
            boolean wanted = !hasEnough() && (nest.depth() > 2 || bodies.isEmpty());
            if (request.incremental() && wanted && attempt(this::planFurther)) {
              IntStream.range(0, workers.count()).forEach(_ -> advance());
            }
            finishOne();
          }
        });
  }

  private boolean planFurther(Optimizer optimizer) {
    List<Strategy> further =
        new ArrayList<>(HotSpotStrategies.further(optimizer, request.threads()));
    if (workers.count() > 1) {
      further.stream()
          .filter(HotSpotStrategies::isExpensive)
          .findFirst()
          .filter(further::remove)
          .ifPresent(further::addFirst);
    }
    unfinished.addAndGet(further.size());
    return waiting.addAll(further);
  }

  /** Returns false if the plan gives nothing new. */
  private boolean offer(Optimizer optimizer, Strategy strategy) {
    if (hasEnough()) {
      return false;
    }
    Plan plan = new Plan(strategy, Floor.NONE);
    String name = plan.encode() + " " + prediction.name();
    // One that an earlier run has judged still counts, and still shows which others are its twins.
    Version version = optimizer.version(plan);
    if (!bodies.add(version.body()) || request.judged().contains(name)) {
      return false;
    }
    offered.add(name);

    agent.accept(prediction.offer(request, name, version));
    return true;
  }

  private boolean hasEnough() {
    return bodies.size() >= Math.min(request.plans(), MOST_VERSIONS);
  }

  private boolean attempt(Predicate<Optimizer> job) {
    try {
      Optimizer optimizer =
          Objects.requireNonNullElseGet(idle.poll(), () -> Optimizer.of(nest, TIME_LIMIT));
      try {
        return job.test(optimizer);
      } finally {
        idle.add(optimizer);
      }
    } catch (RuntimeException | StackOverflowError failure) {
      firstFailure.compareAndSet("", CompileTask.describe(failure));
      return false;
    }
  }

  private void finishOne() {
    if (unfinished.decrementAndGet() == 0) {
      agent.accept(new Message.End(request.site(), requireNonNull(firstFailure.get())));
      idle.forEach(Optimizer::close);
    }
  }
}

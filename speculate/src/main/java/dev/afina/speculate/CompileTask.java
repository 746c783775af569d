package dev.afina.speculate;

import static java.util.Objects.requireNonNull;

import dev.afina.bytecode.lift.Lifter;
import dev.afina.bytecode.protocol.Message;
import dev.afina.ir.MissedReason;
import dev.afina.ir.MissingLibrary;
import dev.afina.ir.Refusal;
import dev.afina.speculate.model.Chunk;
import dev.afina.speculate.model.Guess;
import dev.afina.speculate.model.IndirectLoads;
import dev.afina.speculate.model.Prediction;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The scheduler's work on one loop. One {@code End} answers the request, and one each sample. */
final class CompileTask {
  private final Message.Request request;
  private final PriorityExecutor workers;
  private final Consumer<Message> agent;

  private final Set<List<Guess>> tried = ConcurrentHashMap.newKeySet();
  private final List<VersionGenerator> generators = new CopyOnWriteArrayList<>();
  private volatile CompletableFuture<byte[]> awaited = new CompletableFuture<>();
  private volatile @Nullable Chunk chunk;

  CompileTask(Message.Request request, PriorityExecutor workers, Consumer<Message> agent) {
    this.request = request;
    this.workers = workers;
    this.agent = agent;
  }

  /** Lifts the loop, and schedules it without guesses. It blocks on each class that it needs. */
  void study() {
    schedule(() -> {
      Chunk lifted = new Chunk(Lifter.lift(request, this::classFile));
      chunk = lifted;
      agent.accept(lifted.study(request.site()));
      return new Prediction(lifted, List.of());
    });
  }

  void guessFrom(double[] outputs) {
    schedule(() -> {
      Chunk lifted = requireNonNull(chunk);
      List<Guess> guesses = new IndirectLoads(lifted).fit(outputs);
      if (guesses.isEmpty() || !tried.add(guesses)) {
        throw MissedReason.NO_LINE.at(lifted.origin());
      }
      return new Prediction(lifted, guesses);
    });
  }

  void advanceAfter(String run) {
    generators.forEach(generator -> generator.advanceAfter(run));
  }

  private void schedule(Supplier<Prediction> prediction) {
    try {
      VersionGenerator generator = new VersionGenerator(request, prediction.get(), workers, agent);
      generators.add(generator);
      generator.start();
    } catch (RuntimeException | StackOverflowError failure) {
      agent.accept(new Message.End(request.site(), describe(failure)));
    }
  }

  static String describe(Throwable failure) {
    return switch (failure) {
      case Refusal refusal ->
          "line " + refusal.reason().origin().line() + ": " + refusal.reason().message();
      case MissingLibrary missing -> String.valueOf(missing.getMessage());
      default ->
          "the scheduler failed: "
              + failure
              + Stream.of(failure.getStackTrace())
                  .limit(1)
                  .map(place -> " at " + place)
                  .collect(Collectors.joining());
    };
  }

  private Optional<byte[]> classFile(String name) {
    CompletableFuture<byte[]> answer = new CompletableFuture<>();
    awaited = answer;
    agent.accept(new Message.Need(request.site(), name));
    return Optional.of(answer.join()).filter(bytes -> bytes.length > 0);
  }

  void supply(byte[] classFile) {
    awaited.complete(classFile);
  }
}

package dev.afina.speculate;

import static java.util.Objects.requireNonNull;

import dev.afina.bytecode.lift.Lifter;
import dev.afina.bytecode.lift.RunningProgram;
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
final class CompileTask implements RunningProgram {
  private final Message.Request request;
  private final PriorityExecutor workers;
  private final Consumer<Message> agent;

  private final Set<List<Guess>> tried = ConcurrentHashMap.newKeySet();
  private final List<VersionGenerator> generators = new CopyOnWriteArrayList<>();
  private volatile CompletableFuture<Message> awaited = new CompletableFuture<>();
  private volatile @Nullable Chunk chunk;

  CompileTask(Message.Request request, PriorityExecutor workers, Consumer<Message> agent) {
    this.request = request;
    this.workers = workers;
    this.agent = agent;
  }

  /**
   * Lifts the loop, and schedules it unless a sample is to come. It blocks on each class that it
   * needs.
   */
  void study() {
    schedule(() -> {
      Chunk lifted = new Chunk(Lifter.lift(request, this));
      chunk = lifted;
      Message.Study study = lifted.study(request.site());
      agent.accept(study);
      return Optional.of(study)
          .filter(_ -> study.observe().length == 0)
          .map(_ -> new Prediction(lifted, List.of()));
    });
  }

  /** A model with guesses allows more, so the one without comes only when they fail. */
  void guessFrom(double[] outputs) {
    schedule(() -> {
      Chunk lifted = requireNonNull(chunk);
      List<Guess> guesses = new IndirectLoads(lifted).fit(outputs);
      if (tried.add(guesses)) {
        return Optional.of(new Prediction(lifted, guesses));
      }
      if (tried.add(List.of())) {
        return Optional.of(new Prediction(lifted, List.of()));
      }
      throw MissedReason.NO_LINE.at(lifted.origin());
    });
  }

  void advanceAfter(String run) {
    generators.forEach(generator -> generator.advanceAfter(run));
  }

  private void schedule(Supplier<Optional<Prediction>> next) {
    try {
      next.get()
          .ifPresentOrElse(
              prediction -> {
                VersionGenerator generator =
                    new VersionGenerator(request, prediction, workers, agent);
                generators.add(generator);
                generator.start();
              },
              () -> agent.accept(new Message.End(request.site(), "")));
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

  @Override
  public Optional<byte[]> classFile(String name) {
    Message.Supply answer = (Message.Supply) ask(new Message.Need(request.site(), name));
    return Optional.of(answer.classFile()).filter(bytes -> bytes.length > 0);
  }

  @Override
  public String classIn(int slot, List<Message.FieldLoad> fieldLoads) {
    return ((Message.ClassAnswer) ask(new Message.ClassQuery(request.site(), fieldLoads, slot)))
        .descriptor();
  }

  private Message ask(Message question) {
    CompletableFuture<Message> answer = new CompletableFuture<>();
    awaited = answer;
    agent.accept(question);
    return answer.join();
  }

  void receive(Message answer) {
    awaited.complete(answer);
  }
}

package dev.afina.speculate;

import static java.util.Objects.requireNonNull;

import dev.afina.bytecode.protocol.Message;
import dev.afina.bytecode.protocol.MessageReader;
import dev.afina.bytecode.protocol.MessageWriter;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The main loop of the scheduler's process. It serves one agent until that disconnects. */
public final class Service {
  private final MessageReader in;
  private final MessageWriter out;
  private final PriorityExecutor workers;
  private final Map<Integer, CompileTask> tasks = new HashMap<>();

  private Service(InputStream fromAgent, OutputStream toAgent, int cores) {
    in = new MessageReader(fromAgent);
    out = new MessageWriter(toAgent);
    // The program itself keeps a core busy.
    workers = new PriorityExecutor(Math.clamp(cores - 1L, 1, 4));
  }

  /** With {@code --warm-up}, it first computes all versions of the {@link WarmUp} loop. */
  public static void start(List<String> arguments, InputStream fromAgent, OutputStream toAgent)
      throws IOException, InterruptedException {
    if (arguments.contains("--warm-up")) {
      WarmUp.schedule();
    } else if (fromAgent.available() == 0) {
      // No request is waiting, so warm up: a cold start is most of the first version's delay.
      WarmUp.task(_ -> {}).study();
    }
    new Service(fromAgent, toAgent, Runtime.getRuntime().availableProcessors()).run();
  }

  private void run() throws IOException {
    try {
      while (true) {
        receive(in.read());
      }
    } catch (EOFException _) {
      tasks.clear();
    }
  }

  private void receive(Message message) throws IOException {
    switch (message) {
      case Message.Request request -> {
        CompileTask task = new CompileTask(request, workers, this::send);
        tasks.put(request.site(), task);
        Thread.ofPlatform().daemon().start(task::study);
      }
      case Message.Supply _, Message.ClassAnswer _ -> taskOf(message).receive(message);
      case Message.More more -> taskOf(more).advanceAfter(more.name());
      case Message.Sample sample -> {
        CompileTask task = taskOf(sample);
        workers.submit(0, () -> task.guessFrom(sample.outputs()));
      }
      default -> throw new IOException("a message that only the scheduler sends");
    }
  }

  private CompileTask taskOf(Message message) {
    return requireNonNull(tasks.get(message.site()));
  }

  private void send(Message message) {
    try {
      out.write(message);
    } catch (IOException gone) {
      throw new UncheckedIOException(gone);
    }
  }
}

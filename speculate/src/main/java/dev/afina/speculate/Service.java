package dev.afina.speculate;

import static java.util.Objects.requireNonNull;

import dev.afina.bytecode.exchange.Message;
import dev.afina.bytecode.exchange.MessageReader;
import dev.afina.bytecode.exchange.MessageWriter;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Serves one agent, until it has gone. */
public final class Service {
  private final MessageReader in;
  private final MessageWriter out;
  private final Workers workers;
  private final Map<Integer, Commission> commissions = new HashMap<>();

  private Service(InputStream fromAgent, OutputStream toAgent, int cores) {
    in = new MessageReader(fromAgent);
    out = new MessageWriter(toAgent);
    // The program itself keeps a core busy.
    workers = new Workers(Math.clamp(cores - 1L, 1, 4));
  }

  /**
   * With {@code --warm-up} among the {@code arguments}, it serves all of a {@link Specimen} first.
   */
  public static void start(List<String> arguments, InputStream fromAgent, OutputStream toAgent)
      throws IOException, InterruptedException {
    if (arguments.contains("--warm-up")) {
      Specimen.schedule();
    } else if (fromAgent.available() == 0) {
      // It was started ahead of need, and a cold start is most of the first version's delay.
      Specimen.commission(_ -> {}).study();
    }
    new Service(fromAgent, toAgent, Runtime.getRuntime().availableProcessors()).run();
  }

  private void run() throws IOException {
    try {
      while (true) {
        receive(in.read());
      }
    } catch (EOFException _) {
      commissions.clear();
    }
  }

  private void receive(Message message) throws IOException {
    switch (message) {
      case Message.Request request -> {
        Commission commission = new Commission(request, workers, this::send);
        commissions.put(request.site(), commission);
        Thread.ofPlatform().daemon().start(commission::study);
      }
      case Message.Supply supply -> commissionOf(supply).supply(supply.classFile());
      case Message.More more -> commissionOf(more).advanceAfter(more.name());
      case Message.Sample sample -> {
        Commission commission = commissionOf(sample);
        workers.submit(0, () -> commission.guessFrom(sample.notes()));
      }
      default -> throw new IOException("a message that only the scheduler sends");
    }
  }

  private Commission commissionOf(Message message) {
    return requireNonNull(commissions.get(message.site()));
  }

  private void send(Message message) {
    try {
      out.write(message);
    } catch (IOException gone) {
      throw new UncheckedIOException(gone);
    }
  }
}

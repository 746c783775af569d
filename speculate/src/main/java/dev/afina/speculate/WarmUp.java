package dev.afina.speculate;

import static java.util.Objects.requireNonNull;

import dev.afina.bytecode.protocol.Message;
import dev.afina.bytecode.protocol.MessageWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;

/** A matrix product that warms the scheduler up, and loads the classes for its CDS archive. */
final class WarmUp {
  private static final int THREADS = 2;

  private WarmUp() {}

  /** Only its bytecode is used, and it must stay the second method. */
  static void multiply(
      int[] start, double[][] left, double[][] right, double[][] product, double[] flat, int size) {
    for (int i = 0; i < product.length; i++) {
      double[] row = product[i];
      for (int j = 0; j < size; j++) {
        double sum = start[i];
        for (int k = 0; k < right.length; k++) {
          sum += left[i][k] * right[k][j] * flat[i * size + k];
        }
        row[j] = Math.max(sum, 0);
      }
    }
  }

  static CompileTask task(Consumer<Message> agent) throws IOException {
    byte[] classFile;
    try (InputStream file = requireNonNull(WarmUp.class.getResourceAsStream("WarmUp.class"))) {
      classFile = file.readAllBytes();
    }
    List<String> classes = List.of("", "[[D", "", "[I", "[[D", "[[D", "[D");
    return new CompileTask(
        new Message.Request(
            0, classFile, 1, 0, classes, THREADS, true, Integer.MAX_VALUE, List.of()),
        new PriorityExecutor(1),
        agent);
  }

  /** Returns the number of versions. */
  static int schedule() throws IOException, InterruptedException {
    BlockingQueue<Message> answers = new LinkedBlockingQueue<>();
    CompileTask task = task(answers::add);
    task.study();
    int versions = 0;
    for (Message answer = answers.take();
        !(answer instanceof Message.End);
        answer = answers.take()) {
      new MessageWriter(OutputStream.nullOutputStream()).write(answer);
      if (answer instanceof Message.Offer offer) {
        versions++;
        task.advanceAfter(offer.name());
      }
    }
    return versions;
  }
}

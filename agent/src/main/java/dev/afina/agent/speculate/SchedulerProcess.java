package dev.afina.agent.speculate;

import static java.util.Objects.requireNonNull;

import dev.afina.agent.setup.Threads;
import dev.afina.bytecode.protocol.Message;
import dev.afina.bytecode.protocol.MessageReader;
import dev.afina.bytecode.protocol.MessageWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The process that computes versions. It is started when it is first needed, and once only. */
final class SchedulerProcess implements Runnable {
  private final Path launcher;
  private final BlockingQueue<Message> answers = new LinkedBlockingQueue<>();
  private volatile @Nullable Process process;
  private volatile @Nullable String endReason;
  private @Nullable MessageWriter out;

  SchedulerProcess(Path launcher) {
    this.launcher = launcher;
  }

  void send(Message message) {
    start();
    try {
      if (out != null && endReason == null) {
        out.write(message);
      }
    } catch (IOException failure) {
      endReason = "the scheduler has ended";
    }
  }

  synchronized void start() {
    if (endReason != null || process != null) {
      return;
    }
    try {
      Process started =
          new ProcessBuilder(launcher.toString(), "scheduler")
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      process = started;
      out = new MessageWriter(started.getOutputStream());
      Threads.start("afina-scheduler", this);
    } catch (IOException failure) {
      endReason = "the scheduler did not start: " + failure.getMessage();
    }
  }

  @Override
  public void run() {
    MessageReader in = new MessageReader(requireNonNull(process).getInputStream());
    try {
      while (true) {
        answers.add(in.read());
      }
    } catch (IOException | OutOfMemoryError ended) {
      endReason = "the scheduler has ended";
    }
  }

  @Nullable Message poll(long milliseconds) throws InterruptedException {
    return answers.poll(milliseconds, TimeUnit.MILLISECONDS);
  }

  boolean wasStarted() {
    return process != null;
  }

  /** Why no more answers will come; null while some may. */
  @Nullable String endReason() {
    return answers.isEmpty() ? endReason : null;
  }

  /** Kills the process, or the JVM's exit would wait for the thread that reads from it. */
  synchronized void stop() {
    endReason = "the program ended first";
    Process running = process;
    if (running != null) {
      running.toHandle().destroyForcibly();
    }
  }
}

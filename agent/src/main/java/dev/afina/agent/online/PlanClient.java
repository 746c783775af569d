package dev.afina.agent.online;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.agent.probe.MethodRegistry;
import dev.afina.agent.setup.Log;
import dev.afina.bytecode.MethodBody;
import dev.afina.bytecode.MethodId;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.Writer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.management.JMException;
import jdk.jfr.consumer.RecordingStream;

/**
 * Reports the hot methods to the server once per epoch, and applies its answer. The program's
 * threads never wait for it. docs/jit-learning.md has the protocol.
 */
public final class PlanClient implements Runnable {
  private static final String PROTOCOL = "1";
  private static final double HOT_SHARE = 0.01;
  private static final Duration SAMPLE_PERIOD = Duration.ofMillis(10);
  private static final Duration SHORTEST_EPOCH = Duration.ofMillis(500);
  private static final Duration RECORDING_KEPT = Duration.ofMinutes(1);

  private final Path socket;
  private final MethodRegistry registry;
  private final LoadedClasses loaded;
  private final Recompiler recompiler;
  private final Log log;
  private final Set<MethodId> recompiled = new HashSet<>();
  private Epoch epoch = new Epoch();

  public PlanClient(
      Path socket, Instrumentation jvm, MethodRegistry registry, LoadedClasses loaded, Log log) {

    this.socket = socket;
    this.registry = registry;
    this.loaded = loaded;
    this.recompiler = new Recompiler(jvm);
    this.log = log;
  }

  @Override
  public void run() {
    try (SocketChannel server = SocketChannel.open(UnixDomainSocketAddress.of(socket));
        RecordingStream recording = new RecordingStream()) {
      Writer requests = Channels.newWriter(server, UTF_8);
      BufferedReader answers = new BufferedReader(Channels.newReader(server, UTF_8));
      send(requests, "hello", PROTOCOL, programName());
      streamEvents(recording, requests, answers);
    } catch (IOException failure) {
      giveUp("no server answers at " + socket + " (" + failure.getMessage() + ")");
    } catch (IllegalStateException | LinkageError noRecorder) {
      // This also happens when the program ends before the recorder has started.
      log.debug("no flight recorder:", noRecorder);
    }
  }

  /** Returns when the server is lost, or the JVM shuts down. */
  private void streamEvents(RecordingStream recording, Writer requests, BufferedReader answers) {
    recording.setMaxAge(RECORDING_KEPT);
    recording.enable("jdk.ExecutionSample").withPeriod(SAMPLE_PERIOD);
    recording.enable("jdk.Compilation").withThreshold(Duration.ZERO);
    recording.onEvent("jdk.ExecutionSample", sample -> epoch.addSample(sample));
    recording.onEvent("jdk.Compilation", compilation -> epoch.addCompilation(compilation));
    recording.onFlush(() -> {
      // The recorder may flush twice in a row, and an epoch between the two would have no timed
      // call.
      if (epoch.hasLasted(SHORTEST_EPOCH) && !exchange(requests, answers)) {
        recording.close();
      }
    });
    recording.start();
  }

  /** The program's main class or jar. */
  private static String programName() {
    return System.getProperty("sun.java.command", "").split("\\s", 2)[0];
  }

  /** Ends the epoch, reports it and applies the answer. Returns false if the server is lost. */
  private boolean exchange(Writer requests, BufferedReader answers) {
    Epoch ended = epoch;
    epoch = new Epoch();
    ended.addTimes(registry);
    ActiveFrames activeFrames = new ActiveFrames(loaded, ended);
    try {
      report(ended, activeFrames, requests);
      applyAnswer(answers);
      return true;
    } catch (IOException | JMException | UnmodifiableClassException | RuntimeException failure) {
      giveUp("the server at " + socket + " is lost (" + failure.getMessage() + ")");
      undo(activeFrames);
      return false;
    }
  }

  private void report(Epoch ended, ActiveFrames activeFrames, Writer requests) throws IOException {
    Set<MethodId> notable = new HashSet<>(recompiled);
    ended.sampled().stream().filter(it -> ended.share(it) >= HOT_SHARE).forEach(notable::add);
    for (MethodId method : notable) {
      Optional<MethodBody> body = loaded.find(method);
      if (body.isPresent() && !activeFrames.blocksRecompilingClassOf(method)) {
        send(
            requests,
            "hot",
            method.toString(),
            Double.toString(ended.share(method)),
            Long.toString(ended.callNanos(method)),
            Long.toString(ended.compileNanos(method)),
            body.get().features().toString());
      }
    }
    send(requests, "end");
  }

  private void applyAnswer(BufferedReader answers)
      throws IOException, JMException, UnmodifiableClassException {
    List<MethodId> changed = new ArrayList<>();
    for (String line = answers.readLine(); !"end".equals(line); line = answers.readLine()) {
      if (line == null) {
        throw new EOFException("it has closed the connection");
      }
      log.debug("the server says", line);
      String[] fields = line.split("\t", -1);
      switch (fields[0]) {
        case "directives" -> recompiler.install(Integer.parseInt(fields[1]), fields[2]);
        case "recompile" -> changed.add(MethodId.parse(fields[1]));
        default -> throw new IOException("it says `" + line + "`");
      }
    }
    recompiled.addAll(changed);
    recompiler.recompile(changed);
  }

  /** Restores the defaults, since a plan on trial may be bad and the server cannot revert it. */
  private void undo(ActiveFrames activeFrames) {
    try {
      recompiler.install(0, "");
      recompiler.recompile(
          recompiled.stream().filter(it -> !activeFrames.blocksRecompilingClassOf(it)).toList());
    } catch (IOException | JMException | UnmodifiableClassException failure) {
      log.debug("the plans stay:", failure);
    }
  }

  private void giveUp(String cause) {
    log.warning(cause + "; the program goes on without it", "no-server");
  }

  private static void send(Writer requests, String... fields) throws IOException {
    requests.write(String.join("\t", fields) + "\n");
    requests.flush();
  }
}

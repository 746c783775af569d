package dev.afina.agent.online;

import dev.afina.bytecode.MethodBody;
import dev.afina.bytecode.MethodId;
import dev.afina.bytecode.NanoPattern;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Finds the classes that must not be retransformed now. A call that is running when its class is
 * retransformed stays in the interpreter until it returns, which ruins a long loop.
 */
final class ActiveFrames {
  private static final double BUSY_SHARE = 0.02;

  private final LoadedClasses loaded;
  private final Epoch epoch;
  private final Map<String, List<StackTraceElement>> framesByClass;

  ActiveFrames(LoadedClasses loaded, Epoch epoch) {
    this.loaded = loaded;
    this.epoch = epoch;
    framesByClass =
        Thread.getAllStackTraces().values().stream()
            .flatMap(Arrays::stream)
            .collect(Collectors.groupingBy(StackTraceElement::getClassName));
  }

  boolean blocksRecompilingClassOf(MethodId method) {
    List<StackTraceElement> frames = framesByClass.getOrDefault(method.className(), List.of());
    return !frames.isEmpty()
        && loaded.methodsOf(method.owner()).stream()
            .anyMatch(body -> frames.stream().anyMatch(frame -> wouldStayInterpreted(body, frame)));
  }

  private boolean wouldStayInterpreted(MethodBody body, StackTraceElement frame) {
    boolean longRunning =
        frame.getMethodName().equals(body.id().name())
            && body.is(NanoPattern.LOOPING)
            && epoch.callNanos(body.id()) == 0;
    return longRunning
        && (epoch.share(body.id()) >= BUSY_SHARE || body.loopsAfter(frame.getLineNumber()));
  }
}

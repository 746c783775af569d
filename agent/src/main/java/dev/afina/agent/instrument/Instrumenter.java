package dev.afina.agent.instrument;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.agent.probe.MethodRegistry;
import dev.afina.agent.setup.Log;
import dev.afina.agent.setup.ProbeOptions;
import dev.afina.agent.setup.ProbeOptions.Probe;
import dev.afina.bytecode.MethodBody;
import dev.afina.bytecode.MethodHeader;
import dev.afina.bytecode.MethodReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.util.TraceClassVisitor;

/** Chooses the methods that get a counter or a timer. */
public final class Instrumenter extends ProgramTransformer {
  private final ProbeOptions options;
  private final MethodRegistry registry;
  private final Log log;

  public Instrumenter(ProbeOptions options, MethodRegistry registry, Log log) throws IOException {
    this.options = options;
    this.registry = registry;
    this.log = log;
    if (options.recordsCode()) {
      Files.createDirectories(options.path());
      Files.write(listing(), new byte[0]);
    }
  }

  @Override
  protected byte @Nullable [] transform(
      ClassLoader loader, String name, boolean redefined, byte[] original) {

    try {
      return instrument(loader, new ClassReader(original));
    } catch (IOException | RuntimeException failure) {
      String cause = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
      log.warning(name.replace('/', '.') + " is left as it is: " + cause, "not-instrumented");
      return null;
    }
  }

  private byte @Nullable [] instrument(ClassLoader loader, ClassReader type) throws IOException {
    List<MethodHeader> methods = MethodHeader.allIn(type);
    BitSet chosen = new BitSet();
    for (int position = 0; position < methods.size(); position++) {
      chosen.set(position, canHoldAProbe(methods.get(position)));
    }
    if (options.filter() && !chosen.isEmpty()) {
      dropTrivial(new MethodReader(loader).read(type, chosen), chosen);
    }
    if (chosen.isEmpty()) {
      return null;
    }
    if (!seesAgent(loader)) {
      throw new IllegalStateException("its class loader hides the agent from it");
    }
    byte[] instrumented = new MethodProbeInserter(type, methods, chosen, options, registry).bytes();
    log.debug("instrumented", type.getClassName());
    if (options.recordsCode()) {
      list(instrumented);
    }
    return instrumented;
  }

  private boolean canHoldAProbe(MethodHeader method) {
    // A timer needs a handler, and none may cover a constructor's call of super().
    return (options.probe() == Probe.COUNTER || !method.isInitializer())
        && (method.codeBytes() >= options.leastBytes() || method.mayLoop());
  }

  private void dropTrivial(List<MethodBody> bodies, BitSet chosen) {
    int position = -1;
    for (MethodBody body : bodies) {
      position = chosen.nextSetBit(position + 1);
      if (body.isTrivial()) {
        log.debug("filtered out", body.id());
        chosen.clear(position);
      }
    }
  }

  private synchronized void list(byte[] instrumented) throws IOException {
    StringWriter text = new StringWriter();
    new ClassReader(instrumented).accept(new TraceClassVisitor(new PrintWriter(text)), 0);
    Files.write(listing(), text.toString().getBytes(UTF_8), StandardOpenOption.APPEND);
  }

  private Path listing() {
    return options.path().resolve("code.txt");
  }
}

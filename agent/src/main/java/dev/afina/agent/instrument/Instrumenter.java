package dev.afina.agent.instrument;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.afina.agent.probe.MethodRegistry;
import dev.afina.agent.setup.Log;
import dev.afina.agent.setup.Probe;
import dev.afina.agent.setup.ProbeOptions;
import dev.afina.bytecode.MethodBody;
import dev.afina.bytecode.MethodHeader;
import dev.afina.bytecode.MethodReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.instrument.ClassFileTransformer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.ProtectionDomain;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.util.TraceClassVisitor;

/** Chooses the methods that get a probe. The JDK's classes get none. */
public final class Instrumenter implements ClassFileTransformer {
  private final ProbeOptions options;
  private final MethodRegistry registry;
  private final Log log;
  private final LoaderVisibility visibility = new LoaderVisibility();

  public Instrumenter(ProbeOptions options, MethodRegistry registry, Log log) throws IOException {
    this.options = options;
    this.registry = registry;
    this.log = log;
    if (options.recordsCode()) {
      Files.createDirectories(options.path());
      Files.write(listing(), new byte[0]);
    }
  }

  /** Whether a class is the program's own, and not the JDK's or the agent's. */
  public static boolean isProgram(
      Module module, @Nullable ClassLoader loader, @Nullable String name) {
    return loader != null
        && name != null
        && !loader.equals(ClassLoader.getPlatformClassLoader())
        && !(module.isNamed() && module.getName().startsWith("jdk."))
        && !name.startsWith("jdk/internal/")
        && !name.startsWith("dev/afina/agent/");
  }

  @Override
  public byte @Nullable [] transform(
      Module module,
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] original) {
    if (!isProgram(module, loader, name)) {
      return null;
    }
    try {
      return instrument(requireNonNull(loader), new ClassReader(original));
    } catch (IOException | RuntimeException failure) {
      String cause = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
      log.warning(
          requireNonNull(name).replace('/', '.') + " is left as it is: " + cause,
          "not-instrumented");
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
    if (!visibility.seesAgent(loader)) {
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
    // No handler may cover a constructor's call of its superclass's.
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

package dev.afina.agent.online;

import static java.util.Objects.requireNonNull;

import dev.afina.agent.instrument.Instrumenter;
import dev.afina.bytecode.MethodBody;
import dev.afina.bytecode.MethodId;
import dev.afina.bytecode.MethodReader;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** Keeps the program's class files as they load, to read the methods of those that get hot. */
public final class LoadedClasses implements ClassFileTransformer {
  private final Map<String, byte[]> files = new ConcurrentHashMap<>();

  @Override
  public byte @Nullable [] transform(
      Module module,
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] original) {
    if (Instrumenter.isProgram(module, loader, name)) {
      files.put(requireNonNull(name), original);
    }
    return null;
  }

  /** Empty for a class that is not the program's, or that cannot be read. */
  List<MethodBody> methodsOf(String owner) {
    byte[] file = files.get(owner);
    try {
      return file == null
          ? List.of()
          : new MethodReader(ClassLoader.getSystemClassLoader())
              .withLines()
              .read(new ClassReader(file));
    } catch (IllegalArgumentException unreadable) {
      return List.of();
    }
  }

  Optional<MethodBody> find(MethodId method) {
    return methodsOf(method.owner()).stream().filter(body -> body.id().equals(method)).findFirst();
  }
}

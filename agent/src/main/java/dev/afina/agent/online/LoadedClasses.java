package dev.afina.agent.online;

import dev.afina.agent.instrument.ProgramTransformer;
import dev.afina.bytecode.MethodBody;
import dev.afina.bytecode.MethodId;
import dev.afina.bytecode.MethodReader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** Keeps the program's class files as they load, to read the methods of those that get hot. */
public final class LoadedClasses extends ProgramTransformer {
  private final Map<String, byte[]> files = new ConcurrentHashMap<>();

  @Override
  protected byte @Nullable [] transform(
      ClassLoader loader, String name, boolean redefined, byte[] original) {
    files.put(name, original);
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

package dev.afina.agent.instrument;

import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** A transformer of the program's own classes. It is never given the JDK's or the agent's. */
public abstract class ProgramTransformer implements ClassFileTransformer {
  private final Map<ClassLoader, Boolean> loadersThatSeeAgent =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** Returns the new class file, or null to leave the class as it is. */
  protected abstract byte @Nullable [] transform(
      ClassLoader loader, String name, boolean redefined, byte[] original);

  @Override
  public final byte @Nullable [] transform(
      Module module,
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] original) {
    if (loader == null
        || name == null
        || loader.equals(ClassLoader.getPlatformClassLoader())
        || (module.isNamed() && module.getName().startsWith("jdk."))
        || name.startsWith("jdk/internal/")
        || name.startsWith("dev/afina/agent/")) {
      return null;
    }
    return transform(loader, name, redefined != null, original);
  }

  /**
   * Whether the classes of {@code loader} can call the agent, as a probe must. No lock is held
   * while the loader is asked, since it may hold its own and wait for ours.
   */
  protected final boolean seesAgent(ClassLoader loader) {
    Boolean sees = loadersThatSeeAgent.get(loader);
    if (sees == null) {
      try {
        sees =
            Class.forName(ProgramTransformer.class.getName(), false, loader)
                == ProgramTransformer.class;
      } catch (ClassNotFoundException | LinkageError hidden) {
        sees = false;
      }
      loadersThatSeeAgent.put(loader, sees);
    }
    return sees;
  }
}

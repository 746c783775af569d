package dev.afina.agent.online;

import dev.afina.bytecode.MethodId;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.Set;
import java.util.stream.Collectors;
import javax.management.JMException;
import javax.management.ObjectName;

/** Changes the JVM's compiler directives, and has methods compiled again under them. */
final class Recompiler {
  private final Instrumentation jvm;

  /** How many directives at the top of the JVM's stack are Afina's. The rest are the user's. */
  private int installed;

  Recompiler(Instrumentation jvm) {
    this.jvm = jvm;
  }

  /** Replaces Afina's earlier directives with these, of which there are {@code count}. */
  void install(int count, String directives) throws IOException, JMException {
    for (; installed > 0; installed--) {
      diagnose("compilerDirectivesRemove", new Object[0], new String[0]);
    }
    if (count == 0) {
      return;
    }
    Path file = Files.createTempFile("afina-", ".json");
    try {
      Files.writeString(file, directives);
      String answer =
          diagnose(
              "compilerDirectivesAdd",
              new Object[] {new String[] {'"' + file.toString() + '"'}},
              new String[] {String[].class.getName()});
      if (!answer.strip().equals(count + " compiler directives added")) {
        throw new IOException("the JVM refused a plan: " + answer.strip());
      }
      installed = count;
    } finally {
      Files.delete(file);
    }
  }

  private static String diagnose(String command, Object[] arguments, String[] types)
      throws JMException {
    ObjectName commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
    return String.valueOf(
        ManagementFactory.getPlatformMBeanServer().invoke(commands, command, arguments, types));
  }

  /** A directive alone recompiles nothing, so this discards the code of the methods' classes. */
  void recompile(Collection<MethodId> methods) throws UnmodifiableClassException {
    Set<String> names = methods.stream().map(MethodId::className).collect(Collectors.toSet());
    Class<?>[] classes =
        Arrays.stream(jvm.getAllLoadedClasses())
            .filter(type -> names.contains(type.getName()) && jvm.isModifiableClass(type))
            .toArray(Class<?>[]::new);
    if (classes.length > 0) {
      jvm.retransformClasses(classes);
    }
  }
}

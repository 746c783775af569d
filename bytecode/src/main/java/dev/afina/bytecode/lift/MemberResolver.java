package dev.afina.bytecode.lift;

import dev.afina.ir.MissedReason;
import dev.afina.ir.Origin;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Resolves the fields and methods that a nest names, as the JVM would. */
final class MemberResolver {
  private final RunningProgram program;
  private final Map<String, Optional<ClassNode>> classes = new HashMap<>();

  /** A member, with the class that declares it. */
  record Found<T>(ClassNode owner, T member) {}

  MemberResolver(ClassNode own, RunningProgram program) {
    this.program = program;
    classes.put(own.name, Optional.of(own));
  }

  static ClassNode parse(byte[] classFile) {
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(type, ClassReader.SKIP_FRAMES);
    return type;
  }

  private Optional<ClassNode> find(String name) {
    return name.startsWith("java/")
        ? Optional.empty()
        : classes.computeIfAbsent(name, key -> program.classFile(name).map(MemberResolver::parse));
  }

  private ClassNode named(String name, Origin origin) {
    return find(name)
        .orElseThrow(() -> MissedReason.UNKNOWN_CLASS.at(origin, name.replace('/', '.')));
  }

  Found<FieldNode> field(FieldInsnNode use, Origin origin) {
    for (ClassNode type = named(use.owner, origin); ; type = named(type.superName, origin)) {
      for (FieldNode field : type.fields) {
        if (field.name.equals(use.name) && field.desc.equals(use.desc)) {
          return new Found<>(type, field);
        }
      }
      // An interface's field of the same name would come before the superclass's.
      if (use.getOpcode() == Opcodes.GETSTATIC && !type.interfaces.isEmpty()) {
        throw MissedReason.UNKNOWN_CLASS.at(origin, type.interfaces.get(0).replace('/', '.'));
      }
    }
  }

  /**
   * The first method that matches {@code use} in the class {@code start} or a superclass. Empty if
   * that cannot be read.
   */
  Optional<Found<MethodNode>> method(MethodInsnNode use, String start) {
    for (Optional<ClassNode> type = find(start);
        type.isPresent();
        type = find(type.get().superName)) {
      for (MethodNode method : type.get().methods) {
        if (method.name.equals(use.name) && method.desc.equals(use.desc)) {
          return Optional.of(new Found<>(type.get(), method));
        }
      }
    }
    return Optional.empty();
  }

  /**
   * What a virtual call runs on an object of the class {@code receiver} (JVMS 5.4.6). Default
   * methods are not searched.
   */
  Optional<Found<MethodNode>> selected(MethodInsnNode use, String receiver) {
    Optional<Found<MethodNode>> declared = method(use, use.owner);
    return method(use, receiver)
        .filter(found ->
            (found.member().access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC)) == 0
                && (declared.isEmpty()
                    ? (found.member().access & Opcodes.ACC_PUBLIC) != 0
                    : (declared.get().member().access
                                & (Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED))
                            != 0
                        || packageOf(declared.get().owner()).equals(packageOf(found.owner()))));
  }

  private static String packageOf(ClassNode type) {
    return type.name.substring(0, type.name.lastIndexOf('/') + 1);
  }
}

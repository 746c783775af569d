package dev.afina.bytecode.lift;

import dev.afina.ir.MissedReason;
import dev.afina.ir.Origin;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Resolves the fields and methods that a nest names, as the JVM would. */
final class MemberResolver {
  private final Function<String, Optional<byte[]>> classFiles;
  private final Map<String, Optional<ClassNode>> classes = new HashMap<>();

  /** A member, with the class that declares it. */
  record Found<T>(ClassNode owner, T member) {}

  MemberResolver(ClassNode own, Function<String, Optional<byte[]>> classFiles) {
    this.classFiles = classFiles;
    classes.put(own.name, Optional.of(own));
  }

  static ClassNode parse(byte[] classFile) {
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(type, ClassReader.SKIP_FRAMES);
    return type;
  }

  ClassNode named(String name, Origin origin) {
    return classes
        .computeIfAbsent(name, key -> classFiles.apply(name).map(MemberResolver::parse))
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

  Found<MethodNode> method(MethodInsnNode use, Origin origin) {
    for (String name = use.owner; !name.startsWith("java/"); name = named(name, origin).superName) {
      for (MethodNode method : named(name, origin).methods) {
        if (method.name.equals(use.name) && method.desc.equals(use.desc)) {
          return new Found<>(named(name, origin), method);
        }
      }
    }
    throw MissedReason.UNKNOWN_CALL.at(origin, use.owner.replace('/', '.') + "." + use.name);
  }
}

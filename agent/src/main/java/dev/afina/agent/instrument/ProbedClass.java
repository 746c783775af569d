package dev.afina.agent.instrument;

import dev.afina.agent.probe.Counters;
import dev.afina.agent.probe.Roster;
import dev.afina.agent.probe.Timers;
import dev.afina.agent.setup.Options;
import dev.afina.agent.setup.Probe;
import dev.afina.bytecode.MethodId;
import dev.afina.bytecode.Outline;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** A class with probes in some of its methods. It gains no member, so reflection sees no change. */
final class ProbedClass extends ClassVisitor {
  private static final String COUNTERS = Type.getInternalName(Counters.class);

  private final ClassReader original;
  private final List<Outline> methods;
  private final BitSet chosen;
  private final Options options;
  private final Roster roster;
  private boolean hasFrames;
  private int place = -1;

  /**
   * Of its {@code methods}, those at the {@code chosen} places get one, unless they are skipped.
   */
  ProbedClass(
      ClassReader original, List<Outline> methods, BitSet chosen, Options options, Roster roster) {
    super(Opcodes.ASM9, new ClassWriter(original, 0));
    this.original = original;
    this.methods = methods;
    this.chosen = chosen;
    this.options = options;
    this.roster = roster;
  }

  byte[] bytes() {
    original.accept(this, options.probe() == Probe.COUNTER ? 0 : ClassReader.EXPAND_FRAMES);
    return ((ClassWriter) getDelegate()).toByteArray();
  }

  @Override
  public void visit(
      int version,
      int access,
      String name,
      @Nullable String signature,
      @Nullable String superName,
      String @Nullable [] interfaces) {
    hasFrames = (version & 0xFFFF) >= Opcodes.V1_6;
    super.visit(version, access, name, signature, superName, interfaces);
  }

  @Override
  public MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    MethodVisitor writer = super.visitMethod(access, name, descriptor, signature, exceptions);
    if (!chosen.get(++place)) {
      return writer;
    }
    String method = new MethodId(original.getClassName(), name, descriptor).toString();
    if (options.skip().covers(method)) {
      return writer;
    }
    int id = roster.enrol(method);
    if (options.probe() == Probe.COUNTER) {
      return counted(writer, id);
    }
    Timers.prepare(id, options.sampleSize());
    return new TimedMethod(writer, id, options.probe(), methods.get(place).locals(), hasFrames);
  }

  private static MethodVisitor counted(MethodVisitor writer, int id) {
    return new MethodVisitor(Opcodes.ASM9, writer) {
      @Override
      public void visitCode() {
        super.visitCode();
        super.visitLdcInsn(id);
        super.visitMethodInsn(Opcodes.INVOKESTATIC, COUNTERS, "count", "(I)V", false);
      }

      @Override
      public void visitMaxs(int maxStack, int maxLocals) {
        super.visitMaxs(Math.max(1, maxStack), maxLocals);
      }
    };
  }
}

package dev.afina.agent.instrument;

import dev.afina.agent.probe.Counters;
import dev.afina.agent.probe.MethodRegistry;
import dev.afina.agent.probe.Timers;
import dev.afina.agent.setup.ProbeOptions;
import dev.afina.agent.setup.ProbeOptions.Probe;
import dev.afina.bytecode.MethodHeader;
import dev.afina.bytecode.MethodId;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Adds counters or timers to a class. It adds no member, so reflection sees no change. */
final class MethodProbeInserter extends ClassVisitor {
  private static final String COUNTERS = Type.getInternalName(Counters.class);

  private final ClassReader original;
  private final List<MethodHeader> methods;
  private final BitSet chosen;
  private final ProbeOptions options;
  private final MethodRegistry registry;
  private boolean hasFrames;
  private int position = -1;

  /** The {@code methods} whose indices are {@code chosen} get a probe, unless they are skipped. */
  MethodProbeInserter(
      ClassReader original,
      List<MethodHeader> methods,
      BitSet chosen,
      ProbeOptions options,
      MethodRegistry registry) {
    super(Opcodes.ASM9, new ClassWriter(original, 0));
    this.original = original;
    this.methods = methods;
    this.chosen = chosen;
    this.options = options;
    this.registry = registry;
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
    if (!chosen.get(++position)) {
      return writer;
    }
    String method = new MethodId(original.getClassName(), name, descriptor).toString();
    if (options.skip().covers(method)) {
      return writer;
    }
    int id = registry.idOf(method);
    if (options.probe() == Probe.COUNTER) {
      return counted(writer, id);
    }
    Timers.prepare(id, options.sampleSize());
    return new TimerInserter(
        writer, id, options.probe(), methods.get(position).locals(), hasFrames);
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

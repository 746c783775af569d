package dev.afina.bytecode;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Reads the methods of classes, without loading any. */
public final class MethodReader {
  /** No real hierarchy is this deep, but a damaged one may be a cycle. */
  private static final int MOST_ANCESTORS = 100;

  private static final int MOST_METHODS = 0xFFFF;

  private final ClassLoader ancestors;
  private final int skipped;

  /** The class files of superclasses are looked up in {@code ancestors}. */
  public MethodReader(ClassLoader ancestors) {
    this(ancestors, ClassReader.SKIP_FRAMES | ClassReader.SKIP_DEBUG);
  }

  private MethodReader(ClassLoader ancestors, int skipped) {
    this.ancestors = ancestors;
    this.skipped = skipped;
  }

  /** A slower reader, whose methods know on which lines their loops are. */
  public MethodReader withLines() {
    return new MethodReader(ancestors, ClassReader.SKIP_FRAMES);
  }

  /** The methods of {@code type} that have bytecode, in the order of the class file. */
  public List<MethodBody> read(ClassReader type) {
    BitSet all = new BitSet();
    all.set(0, MOST_METHODS);
    return read(type, all);
  }

  /** Reads only the methods whose indices among all methods of the class are {@code wanted}. */
  public List<MethodBody> read(ClassReader type, BitSet wanted) {
    List<MethodBody> methods = new ArrayList<>();
    ClassVisitor collector =
        new ClassVisitor(Opcodes.ASM9) {
          private int position;

          @Override
          public @Nullable MethodVisitor visitMethod(
              int access,
              String name,
              String descriptor,
              @Nullable String signature,
              String @Nullable [] exceptions) {
            if (!wanted.get(position++)
                || (access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) != 0) {
              return null;
            }
            MethodId id = new MethodId(type.getClassName(), name, descriptor);
            boolean runsAThread =
                name.equals("run") && descriptor.equals("()V") && isThread(type.getSuperName());
            InstructionCounter counter = new InstructionCounter(id);
            methods.add(new MethodBody(id, access, exceptions != null, runsAThread, counter));
            return counter;
          }
        };
    type.accept(collector, skipped);
    return methods;
  }

  private boolean isThread(@Nullable String type) {
    for (int depth = 0; type != null && depth < MOST_ANCESTORS; depth++) {
      if (type.equals("java/lang/Thread")) {
        return true;
      }
      type = superclassOf(type);
    }
    return false;
  }

  private @Nullable String superclassOf(String type) {
    try (InputStream file = ancestors.getResourceAsStream(type + ".class")) {
      return file == null ? null : new ClassReader(file).getSuperName();
    } catch (IOException | IllegalArgumentException unreadable) {
      return null;
    }
  }
}

package dev.afina.agent.speculate;

import dev.afina.agent.site.Place;
import dev.afina.agent.site.Site;
import dev.afina.bytecode.Outline;
import dev.afina.bytecode.exchange.Slots;
import dev.afina.bytecode.loops.Code;
import dev.afina.bytecode.loops.CountedLoop;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.MethodNode;

/** Adds probes to the promising loops of one class. Its other methods are copied as they are. */
final class ProbedLoops extends ClassVisitor {
  /** HotSpot does not compile a longer method. */
  private static final int HUGE_METHOD = 8000;

  private final ClassReader type;
  private final byte[] classFile;
  private final WeakReference<ClassLoader> loader;
  private final List<Outline> methods;
  private final Map<Integer, BitSet> promising;
  private final Register register;
  private int nextMethod;

  ProbedLoops(
      ClassReader type,
      byte[] classFile,
      ClassLoader loader,
      List<Outline> methods,
      Map<Integer, BitSet> promising,
      Register register) {
    super(Opcodes.ASM9, new ClassWriter(type, 0));
    this.type = type;
    this.classFile = classFile;
    this.loader = new WeakReference<>(loader);
    this.methods = methods;
    this.promising = promising;
    this.register = register;
  }

  byte[] bytes() {
    type.accept(this, 0);
    return ((ClassWriter) cv).toByteArray();
  }

  @Override
  public MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    MethodVisitor copy = super.visitMethod(access, name, descriptor, signature, exceptions);
    int place = nextMethod++;
    BitSet loops = promising.get(place);
    if (loops == null) {
      return copy;
    }
    return new MethodNode(Opcodes.ASM9, access, name, descriptor, signature, exceptions) {
      @Override
      public void visitEnd() {
        probe(this, place, loops);
        accept(copy);
      }
    };
  }

  /** From the last jump back to the first, so that a loop comes before those inside it. */
  private void probe(MethodNode method, int place, BitSet loops) {
    Code code = new Code(method);
    String title = Register.title(methods.get(place));
    int room = code.hasSubroutines() ? 0 : HUGE_METHOD - methods.get(place).codeBytes();
    Deque<Map.Entry<CountedLoop, Site>> around = new ArrayDeque<>();
    for (int number = loops.length() - 1; number >= 0; number = loops.previousSetBit(number - 1)) {
      int end = code.jumpsBack().get(number);
      int line = code.line(code.target(end));
      CountedLoop loop = CountedLoop.endingAt(code, end).orElse(null);
      List<CountedLoop.Local> locals = loop == null ? List.of() : loop.locals();
      String obstacle = obstacle(loop, locals, room);
      if (loop == null || !obstacle.isEmpty()) {
        register.leaveAlone(title, line, obstacle);
        continue;
      }
      while (!around.isEmpty() && !around.element().getKey().contains(loop)) {
        around.pop();
      }
      Site site =
          register.add(
              new Place(loader, classFile, title, line, place, number, locals.size()),
              around.isEmpty() ? null : around.element().getValue());
      around.push(Map.entry(loop, site));
      method.instructions.insertBefore(
          code.at(loop.header()), LoopProbe.of(site.id(), loop, locals));
      room -= LoopProbe.bytesFor(locals);
    }
    method.maxStack += LoopProbe.STACK_WORDS;
  }

  private String obstacle(@Nullable CountedLoop loop, List<CountedLoop.Local> locals, int room) {
    if (loop == null) {
      return "it does not count an int up or down to a limit";
    }
    for (CountedLoop.Local local : locals) {
      if (local.written() && local.load() == Opcodes.ALOAD) {
        return "a variable holds different arrays in turn";
      }
    }
    FrameNode frame = LoopProbe.frameAt(loop);
    if (frame != null && frame.stack != null && !frame.stack.isEmpty()) {
      return "it stands inside an expression";
    }
    boolean fits =
        LoopProbe.bytesFor(locals) <= room
            && Slots.COUNTER + locals.size() <= Slots.COUNT
            && !register.isFull();
    return fits ? "" : "there is no room for a probe";
  }
}

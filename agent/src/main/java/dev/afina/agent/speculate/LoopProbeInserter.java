package dev.afina.agent.speculate;

import dev.afina.agent.site.Site;
import dev.afina.bytecode.LineRange;
import dev.afina.bytecode.MethodHeader;
import dev.afina.bytecode.loops.CountedLoop;
import dev.afina.bytecode.loops.MethodCode;
import dev.afina.bytecode.protocol.Slots;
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
final class LoopProbeInserter extends ClassVisitor {
  /** HotSpot does not compile a longer method. */
  private static final int HUGE_METHOD = 8000;

  private final ClassReader type;
  private final byte[] classFile;
  private final WeakReference<ClassLoader> loader;
  private final List<MethodHeader> methods;
  private final Map<Integer, BitSet> promising;
  private final SiteRegistry registry;
  private int nextMethod;

  LoopProbeInserter(
      ClassReader type,
      byte[] classFile,
      ClassLoader loader,
      List<MethodHeader> methods,
      Map<Integer, BitSet> promising,
      SiteRegistry registry) {
    super(Opcodes.ASM9, new ClassWriter(type, 0));
    this.type = type;
    this.classFile = classFile;
    this.loader = new WeakReference<>(loader);
    this.methods = methods;
    this.promising = promising;
    this.registry = registry;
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
    int position = nextMethod++;
    BitSet loops = promising.get(position);
    if (loops == null) {
      return copy;
    }
    return new MethodNode(Opcodes.ASM9, access, name, descriptor, signature, exceptions) {
      @Override
      public void visitEnd() {
        probe(this, position, loops);
        accept(copy);
      }
    };
  }

  private void probe(MethodNode method, int position, BitSet loops) {
    MethodCode code = new MethodCode(method);
    String title = SiteRegistry.title(methods.get(position));
    int room = HUGE_METHOD - methods.get(position).codeBytes();
    Deque<Map.Entry<CountedLoop, Site>> around = new ArrayDeque<>();
    for (int number = loops.nextSetBit(0);
        number >= 0 && !code.hasSubroutines();
        number = loops.nextSetBit(number + 1)) {
      int header = code.headers().get(number);
      LineRange lines = code.lines(header, code.endOfLoopAt(header));
      CountedLoop loop = CountedLoop.at(code, header).orElse(null);
      List<CountedLoop.Local> locals = loop == null ? List.of() : loop.locals();
      String reason = whyNoProbe(loop, locals, room);
      if (loop == null || !reason.isEmpty()) {
        registry.leaveAlone(title, lines, reason);
        continue;
      }
      while (!around.isEmpty() && !around.element().getKey().contains(loop)) {
        around.pop();
      }
      Site site =
          registry.add(
              new Site.Location(loader, classFile, title, lines, position, number, locals.size()),
              around.isEmpty() ? null : around.element().getValue());
      around.push(Map.entry(loop, site));
      method.instructions.insertBefore(
          code.at(loop.header()), LoopProbe.of(site.id(), loop, locals));
      room -= LoopProbe.bytesFor(locals);
    }
    method.maxStack += LoopProbe.STACK_WORDS;
  }

  private String whyNoProbe(@Nullable CountedLoop loop, List<CountedLoop.Local> locals, int room) {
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
            && !registry.isFull();
    return fits ? "" : "there is no room for a probe";
  }
}

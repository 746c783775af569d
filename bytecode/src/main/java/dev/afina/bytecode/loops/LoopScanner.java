package dev.afina.bytecode.loops;

import static java.util.Objects.requireNonNull;

import dev.afina.bytecode.LineRange;
import dev.afina.bytecode.MethodHeader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/**
 * Picks the promising loops of a method from its bytes. Every class that loads pays for this, so no
 * instruction is decoded into an object.
 */
public final class LoopScanner {
  private static final int WIDE = 196;

  /** The length of each instruction, by opcode; 0 where it varies (JVMS 6.5). */
  private static final String LENGTHS =
      "11111111111111112323322222111111111111111111111111111122222111111111111111111111"
          + "11111111111111111111111111111111111111111111111111113111111111111111111113333333"
          + "333333333200111111333333355323113311043355";

  private static final Set<String> SLOW_MATH =
      Set.of(
          "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "exp", "log", "log10", "pow",
          "tanh", "cbrt", "hypot");

  private final MethodHeader method;
  private final ClassReader type;
  private final char[] buffer;
  private final BitSet promising = new BitSet();
  private String barrierReason = "";
  private String callee = "";
  private final List<Rejection> rejections = new ArrayList<>();

  /** The last instruction of each loop, by its header. */
  private final TreeMap<Integer, Integer> ends = new TreeMap<>();

  /** The loops around the instruction, innermost first. */
  private final Deque<Integer> open = new ArrayDeque<>();

  /** A condition skips the code up to here, and no loop is in that. */
  private int skippedUntil = -1;

  // The offset at which each kind of instruction was last seen.
  private int barrier = -1;
  private int skippedBarrier = -1;
  private int speculative = -1;
  private int data = -1;
  private int store = -1;
  private int arithmetic = -1;
  private int heavyCall = -1;
  private int lastHeader = -1;

  /**
   * The outcome of a scan.
   *
   * @param promising the loops worth a probe, numbered in the order of their headers
   * @param rejections the nests that store into an array, and are not among them
   */
  public record Result(BitSet promising, List<Rejection> rejections) {}

  /** A nest, and what it does that no version could. */
  public record Rejection(LineRange lines, String reason) {}

  private LoopScanner(MethodHeader method) {
    this.method = method;
    type = method.type();
    buffer = new char[type.getMaxStringLength()];
  }

  public static Result scan(MethodHeader method) {
    LoopScanner scanner = new LoopScanner(method);
    scanner.findLoops();
    if (!scanner.ends.isEmpty()) {
      scanner.scanLoops();
    }
    return new Result(scanner.promising, scanner.rejections);
  }

  private void findLoops() {
    int end = method.codeStart() + method.codeBytes();
    for (int at = method.codeStart(); at < end; at += lengthAt(at)) {
      if (isJump(type.readByte(at)) && target(at) <= at) {
        ends.put(target(at), at);
      }
    }
    LoopExtents.close(ends);
  }

  private void scanLoops() {
    for (Map.Entry<Integer, Integer> next = ends.firstEntry();
        next != null;
        next = ends.higherEntry(next.getValue())) {
      for (int at = next.getKey(); at <= next.getValue(); at += lengthAt(at)) {
        if (ends.containsKey(at)) {
          open.push(at);
          lastHeader = at;
        }
        scanInstruction(at, type.readByte(at));
        while (!open.isEmpty() && endOf(open.element()) == at) {
          judge(open.pop(), at);
        }
      }
    }
  }

  private int endOf(int header) {
    return requireNonNull(ends.get(header));
  }

  private static boolean isJump(int opcode) {
    return (opcode >= Opcodes.IFEQ && opcode <= Opcodes.GOTO)
        || opcode == Opcodes.IFNULL
        || opcode == Opcodes.IFNONNULL;
  }

  private int target(int jump) {
    return jump + type.readShort(jump + 1);
  }

  private int lengthAt(int at) {
    int opcode = type.readByte(at);
    int table = at + 4 - (at - method.codeStart()) % 4;
    return switch (opcode) {
      case Opcodes.TABLESWITCH ->
          table - at + 16 + 4 * (type.readInt(table + 8) - type.readInt(table + 4));
      case Opcodes.LOOKUPSWITCH -> table - at + 8 + 8 * type.readInt(table + 4);
      case WIDE -> type.readByte(at + 1) == Opcodes.IINC ? 6 : 4;
      default -> LENGTHS.charAt(opcode) - '0';
    };
  }

  private void scanInstruction(int at, int opcode) {
    if (isJump(opcode)) {
      noteJump(at);
    }
    switch (opcode) {
      case Opcodes.INVOKESTATIC,
          Opcodes.INVOKEVIRTUAL,
          Opcodes.INVOKESPECIAL,
          Opcodes.INVOKEINTERFACE ->
          noteCall(at, opcode);
      case Opcodes.AASTORE -> markBarrier(at, "stores a reference into an array");
      case Opcodes.PUTFIELD, Opcodes.PUTSTATIC -> noteFieldStore(at);
      case Opcodes.NEW,
          Opcodes.NEWARRAY,
          Opcodes.ANEWARRAY,
          Opcodes.MULTIANEWARRAY,
          Opcodes.INVOKEDYNAMIC ->
          markBarrier(at, "makes an object");
      case Opcodes.MONITORENTER, Opcodes.MONITOREXIT -> markBarrier(at, "takes a lock");
      case Opcodes.TABLESWITCH, Opcodes.LOOKUPSWITCH -> markBarrier(at, "has a switch");
      case Opcodes.INSTANCEOF -> markBarrier(at, "tests a class");
      case Opcodes.CHECKCAST, Opcodes.IFNULL, Opcodes.IFNONNULL -> speculative = at;
      default -> {
        if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
          store = at;
          data = at;
        } else if (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
          data = at;
        } else if ((opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN)
            || opcode == Opcodes.ATHROW) {
          noteExit(at);
        } else if (opcode >= Opcodes.IADD
            && opcode <= Opcodes.DDIV
            && (opcode - Opcodes.IADD) % 4 >= 2) {
          // Of the four types of each operator, the last two are float and double.
          arithmetic = at;
        }
      }
    }
  }

  private void noteJump(int at) {
    int target = target(at);
    if (target > at && target <= endOf(open.element()) && ends.subMap(at, target).isEmpty()) {
      skippedUntil = Math.max(skippedUntil, target);
    }
  }

  /** What leads up to a throw or a return is left to the original, whatever it does. */
  private void noteExit(int at) {
    if (at < skippedUntil) {
      skippedBarrier = -1;
      speculative = at;
    } else {
      markBarrier(at, "may return or throw");
    }
  }

  private int nameAndTypeOf(int at) {
    return type.getItem(type.readUnsignedShort(type.getItem(type.readUnsignedShort(at + 1)) + 2));
  }

  private void noteFieldStore(int at) {
    if (type.readUTF8(nameAndTypeOf(at) + 2, buffer).length() == 1) {
      speculative = at;
    } else {
      markBarrier(at, "stores a reference into a field");
    }
  }

  private void noteCall(int at, int opcode) {
    String owner = type.readClass(type.getItem(type.readUnsignedShort(at + 1)), buffer);
    String name = type.readUTF8(nameAndTypeOf(at), buffer);
    String descriptor = type.readUTF8(nameAndTypeOf(at) + 2, buffer);
    if (PureCalls.has(owner, name, descriptor)) {
      heavyCall = SLOW_MATH.contains(name) ? at : heavyCall;
    } else if (owner.startsWith("java/")
        || descriptor.contains("Ljava/")
        || name.equals("<init>")) {
      markBarrier(at, name);
      callee = owner;
    } else {
      data = at;
      boolean takesArrays = descriptor.lastIndexOf('[', descriptor.indexOf(')')) > 0;
      boolean takesObjects = descriptor.indexOf(';') >= 0;
      heavyCall = takesArrays && !takesObjects ? at : heavyCall;
      speculative = takesObjects || opcode == Opcodes.INVOKEINTERFACE ? at : speculative;
      // A setter, or a routine that works on its arguments in place.
      boolean mayStore = descriptor.endsWith("V") && !descriptor.startsWith("()") && !takesObjects;
      store = mayStore ? at : store;
    }
  }

  private void markBarrier(int at, String what) {
    if (at < skippedUntil) {
      skippedBarrier = at;
    } else {
      barrier = at;
    }
    barrierReason = what;
    callee = "";
  }

  /** A probe in a cheap innermost loop would cost more than any version could gain. */
  private void judge(int header, int end) {
    int number = ends.headMap(header).size();
    boolean nested = lastHeader > header;
    if (!nested) {
      // In an innermost loop, a branch that cannot be lifted is unlikely to be cold.
      barrier = Math.max(barrier, skippedBarrier >= header ? skippedBarrier : -1);
    }
    if (barrier < header) {
      // Parsers and collections have loops with exits, fields and interfaces too, and gain nothing.
      boolean plain = speculative < header && skippedBarrier < header;
      boolean works = nested ? data >= header : heavyCall >= header && store >= header;
      promising.set(number, works && (plain || arithmetic >= header));
    }
    if (nested && store >= header && !promising.get(number)) {
      String reason =
          callee.isEmpty()
              ? barrierReason
              : "calls " + callee.replace('/', '.') + "." + barrierReason;
      rejections.add(
          new Rejection(
              method.lines(header, end),
              barrier < header
                  ? "has exits, objects or field stores, and no floating-point arithmetic"
                  : reason));
    }
  }
}

package dev.afina.bytecode.loops;

import dev.afina.bytecode.LineRange;
import dev.afina.bytecode.MethodHeader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/**
 * Picks the promising loops of a method in one pass over its bytes. Every class that loads pays for
 * this, so nothing is decoded into objects.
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
  private int loops;

  // The offset at which each kind of instruction was last seen.
  private int barrier = -1;
  private int data = -1;
  private int store = -1;
  private int heavyCall = -1;
  private int innermostHeader = -1;

  /**
   * The outcome of a scan.
   *
   * @param promising the loops worth a probe, numbered in the order of their backward jumps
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
    int end = method.codeStart() + method.codeBytes();
    for (int at = method.codeStart(); at < end; at += scanner.lengthAt(at)) {
      scanner.scanInstruction(at, method.type().readByte(at));
    }
    return new Result(scanner.promising, scanner.rejections);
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
    switch (opcode) {
      case Opcodes.GOTO -> noteJump(at + type.readShort(at + 1), at);
      case Opcodes.INVOKESTATIC,
          Opcodes.INVOKEVIRTUAL,
          Opcodes.INVOKESPECIAL,
          Opcodes.INVOKEINTERFACE ->
          noteCall(at, opcode);
      case Opcodes.AASTORE -> markBarrier(at, "stores a reference into an array");
      case Opcodes.PUTFIELD, Opcodes.PUTSTATIC -> markBarrier(at, "assigns a field");
      case Opcodes.NEW,
          Opcodes.NEWARRAY,
          Opcodes.ANEWARRAY,
          Opcodes.MULTIANEWARRAY,
          Opcodes.INVOKEDYNAMIC ->
          markBarrier(at, "makes an object");
      case Opcodes.MONITORENTER, Opcodes.MONITOREXIT -> markBarrier(at, "takes a lock");
      case Opcodes.TABLESWITCH, Opcodes.LOOKUPSWITCH -> markBarrier(at, "has a switch");
      case Opcodes.CHECKCAST, Opcodes.INSTANCEOF, Opcodes.IFNULL, Opcodes.IFNONNULL ->
          markBarrier(at, "tests a reference");
      default -> {
        if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
          store = at;
          data = at;
        } else if (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
          data = at;
        } else if ((opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN)
            || opcode == Opcodes.ATHROW) {
          markBarrier(at, "may return or throw");
        }
      }
    }
  }

  private void noteCall(int at, int opcode) {
    int member = type.getItem(type.readUnsignedShort(at + 1));
    int nameAndType = type.getItem(type.readUnsignedShort(member + 2));
    String owner = type.readClass(member, buffer);
    String name = type.readUTF8(nameAndType, buffer);
    String descriptor = type.readUTF8(nameAndType + 2, buffer);
    if (PureCalls.has(owner, name, descriptor)) {
      heavyCall = SLOW_MATH.contains(name) ? at : heavyCall;
    } else if (opcode == Opcodes.INVOKEINTERFACE
        || owner.startsWith("java/")
        || descriptor.indexOf(';') >= 0) {
      markBarrier(at, name);
      callee = owner;
    } else {
      data = at;
      heavyCall = descriptor.startsWith("([") || descriptor.contains("[D") ? at : heavyCall;
    }
  }

  private void markBarrier(int at, String what) {
    barrier = at;
    barrierReason = what;
    callee = "";
  }

  /** A probe in a cheap innermost loop would cost more than any version could gain. */
  private void noteJump(int header, int at) {
    if (header > at) {
      return;
    }
    boolean nested = innermostHeader > header;
    if (barrier < header) {
      promising.set(loops, nested ? data >= header : heavyCall >= header && store >= header);
    } else if (nested && store >= header) {
      String reason =
          callee.isEmpty()
              ? barrierReason
              : "calls " + callee.replace('/', '.') + "." + barrierReason;
      rejections.add(new Rejection(method.lines(header, at), reason));
    }
    innermostHeader = Math.max(innermostHeader, header);
    loops++;
  }
}

package dev.afina.bytecode;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;

/** A method that has bytecode, and what one pass over it found. */
public final class MethodBody {
  private static final List<CompositePattern> COMPOSITES = List.of(CompositePattern.values());

  private final MethodId id;
  private final int access;
  private final boolean declaresExceptions;
  private final boolean runsAThread;
  private final InstructionCounter counter;

  MethodBody(
      MethodId id,
      int access,
      boolean declaresExceptions,
      boolean runsAThread,
      InstructionCounter counter) {
    this.id = id;
    this.access = access;
    this.declaresExceptions = declaresExceptions;
    this.runsAThread = runsAThread;
    this.counter = counter;
  }

  public MethodId id() {
    return id;
  }

  public int instructions() {
    return counter.instructions;
  }

  /** How many words its parameters and variables take. */
  public int locals() {
    return counter.locals;
  }

  /** Whether a loop may begin after {@code line}. True if the line numbers are unknown. */
  public boolean loopsAfter(int line) {
    return counter.lastLoopLine == 0 || counter.lastLoopLine > Math.max(0, line);
  }

  /** Whether one of the composite patterns holds. */
  public boolean isTrivial() {
    for (CompositePattern composite : COMPOSITES) {
      if (composite.holdsFor(this)) {
        return true;
      }
    }
    return false;
  }

  public boolean is(NanoPattern pattern) {
    return switch (pattern) {
      case NO_PARAMS -> id.descriptor().startsWith("()");
      case NO_RETURN -> id.descriptor().endsWith(")V");
      case RECURSIVE -> counter.callsItself;
      case SAME_NAME -> counter.callsSameName;
      case LEAF -> !counter.has(OpcodeCategory.INVOKE);
      case OBJECT_CREATOR -> counter.has(Opcodes.NEW);
      case FIELD_READER -> counter.has(OpcodeCategory.GET);
      case FIELD_WRITER -> counter.has(OpcodeCategory.PUT);
      case TYPE_MANIPULATOR -> counter.has(Opcodes.CHECKCAST) || counter.has(Opcodes.INSTANCEOF);
      case STRAIGHT_LINE ->
          !counter.has(OpcodeCategory.BRANCH) && !counter.has(OpcodeCategory.SWITCH);
      case LOOPING -> counter.lastLoopLine >= 0;
      case EXCEPTIONS -> declaresExceptions || counter.has(Opcodes.ATHROW);
      case LOCAL_READER ->
          counter.count(Opcodes.ILOAD, Opcodes.ALOAD) > 0 || counter.has(Opcodes.IINC);
      case LOCAL_WRITER ->
          counter.count(Opcodes.ISTORE, Opcodes.ASTORE) > 0 || counter.has(Opcodes.IINC);
      case ARRAY_CREATOR ->
          counter.count(Opcodes.NEWARRAY, Opcodes.ANEWARRAY) > 0
              || counter.has(OpcodeCategory.MULTI_NEWARRAY);
      case ARRAY_READER -> counter.has(OpcodeCategory.ARRAY_LOAD);
      case ARRAY_WRITER -> counter.has(OpcodeCategory.ARRAY_STORE);
      case THREAD -> runsAThread;
      case ARITHMETIC -> counter.has(OpcodeCategory.ARITHMETIC);
    };
  }

  /** In the order of {@link Features#NAMES}. */
  public Features features() {
    List<Double> values = new ArrayList<>();
    values.add((double) instructions());
    values.add((double) locals());
    values.add(bit((access & Opcodes.ACC_SYNCHRONIZED) != 0));
    values.add(bit(counter.handlesExceptions));
    values.add(bit(is(NanoPattern.LEAF)));
    values.add(bit((access & Opcodes.ACC_FINAL) != 0));
    values.add(bit((access & Opcodes.ACC_PRIVATE) != 0));
    values.add(bit((access & Opcodes.ACC_STATIC) != 0));
    for (OpcodeCategory category : OpcodeCategory.values()) {
      values.add((double) category.countIn(counter) / instructions());
    }
    for (NanoPattern pattern : NanoPattern.values()) {
      values.add(bit(is(pattern)));
    }
    for (CompositePattern composite : COMPOSITES) {
      values.add(bit(composite.holdsFor(this)));
    }
    return new Features(values);
  }

  private static double bit(boolean holds) {
    return holds ? 1 : 0;
  }
}

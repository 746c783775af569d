package dev.afina.bytecode;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;

/** A method that has bytecode, and what one pass over it found. */
public final class MethodBody {
  private static final List<Composite> COMPOSITES = List.of(Composite.values());

  private final MethodId id;
  private final int access;
  private final boolean declaresExceptions;
  private final boolean runsAThread;
  private final Census census;

  MethodBody(
      MethodId id, int access, boolean declaresExceptions, boolean runsAThread, Census census) {
    this.id = id;
    this.access = access;
    this.declaresExceptions = declaresExceptions;
    this.runsAThread = runsAThread;
    this.census = census;
  }

  public MethodId id() {
    return id;
  }

  public int instructions() {
    return census.instructions();
  }

  /** How many words its parameters and variables take. */
  public int locals() {
    return census.locals();
  }

  /** Whether a loop may begin after {@code line}. One may, if the lines are not known. */
  public boolean loopsAfter(int line) {
    return census.lastLoopLine() == 0 || census.lastLoopLine() > Math.max(0, line);
  }

  /** Whether one of the composite patterns holds. */
  public boolean isTrivial() {
    for (Composite composite : COMPOSITES) {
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
      case RECURSIVE -> census.callsItself();
      case SAME_NAME -> census.callsItsNamesake();
      case LEAF -> !census.has(Category.INVOKE);
      case OBJECT_CREATOR -> census.has(Opcodes.NEW);
      case FIELD_READER -> census.has(Category.GET);
      case FIELD_WRITER -> census.has(Category.PUT);
      case TYPE_MANIPULATOR -> census.has(Opcodes.CHECKCAST) || census.has(Opcodes.INSTANCEOF);
      case STRAIGHT_LINE -> !census.has(Category.BRANCH) && !census.has(Category.SWITCH);
      case LOOPING -> census.lastLoopLine() >= 0;
      case EXCEPTIONS -> declaresExceptions || census.has(Opcodes.ATHROW);
      case LOCAL_READER ->
          census.count(Opcodes.ILOAD, Opcodes.ALOAD) > 0 || census.has(Opcodes.IINC);
      case LOCAL_WRITER ->
          census.count(Opcodes.ISTORE, Opcodes.ASTORE) > 0 || census.has(Opcodes.IINC);
      case ARRAY_CREATOR ->
          census.count(Opcodes.NEWARRAY, Opcodes.ANEWARRAY) > 0
              || census.has(Category.MULTI_NEWARRAY);
      case ARRAY_READER -> census.has(Category.ARRAY_LOAD);
      case ARRAY_WRITER -> census.has(Category.ARRAY_STORE);
      case THREAD -> runsAThread;
      case ARITHMETIC -> census.has(Category.ARITHMETIC);
    };
  }

  /** In the order of {@link Features#NAMES}. */
  public Features features() {
    List<Double> values = new ArrayList<>();
    values.add((double) instructions());
    values.add((double) locals());
    values.add(bit((access & Opcodes.ACC_SYNCHRONIZED) != 0));
    values.add(bit(census.handlesExceptions()));
    values.add(bit(is(NanoPattern.LEAF)));
    values.add(bit((access & Opcodes.ACC_FINAL) != 0));
    values.add(bit((access & Opcodes.ACC_PRIVATE) != 0));
    values.add(bit((access & Opcodes.ACC_STATIC) != 0));
    for (Category category : Category.values()) {
      values.add((double) category.countIn(census) / instructions());
    }
    for (NanoPattern pattern : NanoPattern.values()) {
      values.add(bit(is(pattern)));
    }
    for (Composite composite : COMPOSITES) {
      values.add(bit(composite.holdsFor(this)));
    }
    return new Features(values);
  }

  private static double bit(boolean holds) {
    return holds ? 1 : 0;
  }
}

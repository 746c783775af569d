package dev.afina.bytecode;

import org.objectweb.asm.Opcodes;

/** The kinds of instruction whose share of a method is a feature. */
enum OpcodeCategory {
  ARRAY_LOAD(Opcodes.IALOAD, Opcodes.SALOAD),
  ARRAY_STORE(Opcodes.IASTORE, Opcodes.SASTORE),
  ARITHMETIC(Opcodes.IADD, Opcodes.IINC),
  COMPARE(Opcodes.LCMP, Opcodes.DCMPG),
  BRANCH(Opcodes.IFEQ, Opcodes.RET, Opcodes.IFNULL, Opcodes.IFNONNULL),
  SWITCH(Opcodes.TABLESWITCH, Opcodes.LOOKUPSWITCH),
  PUT(Opcodes.PUTSTATIC, Opcodes.PUTSTATIC, Opcodes.PUTFIELD, Opcodes.PUTFIELD),
  GET(Opcodes.GETSTATIC, Opcodes.GETSTATIC, Opcodes.GETFIELD, Opcodes.GETFIELD),
  INVOKE(Opcodes.INVOKEVIRTUAL, Opcodes.INVOKEDYNAMIC),
  NEW(Opcodes.NEW, Opcodes.ANEWARRAY),
  ARRAY_LENGTH(Opcodes.ARRAYLENGTH, Opcodes.ARRAYLENGTH),
  ATHROW(Opcodes.ATHROW, Opcodes.ATHROW),
  CHECKCAST(Opcodes.CHECKCAST, Opcodes.CHECKCAST),
  MONITOR(Opcodes.MONITORENTER, Opcodes.MONITOREXIT),
  MULTI_NEWARRAY(Opcodes.MULTIANEWARRAY, Opcodes.MULTIANEWARRAY),
  CONVERSION(Opcodes.I2L, Opcodes.I2S);

  private final int first;
  private final int last;
  private final int otherFirst;
  private final int otherLast;

  OpcodeCategory(int first, int last) {
    this(first, last, 0, -1);
  }

  /** Two inclusive ranges of opcodes. */
  OpcodeCategory(int first, int last, int otherFirst, int otherLast) {
    this.first = first;
    this.last = last;
    this.otherFirst = otherFirst;
    this.otherLast = otherLast;
  }

  int countIn(InstructionCounter counter) {
    return counter.count(first, last) + counter.count(otherFirst, otherLast);
  }
}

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

  @SuppressWarnings("ImmutableEnumChecker") // The array is never written.
  private final int[] ranges;

  /** Takes the first and the last opcode of each of its ranges. */
  OpcodeCategory(int... ranges) {
    this.ranges = ranges;
  }

  int countIn(InstructionCounter counter) {
    int sum = 0;
    for (int index = 0; index < ranges.length; index += 2) {
      sum += counter.count(ranges[index], ranges[index + 1]);
    }
    return sum;
  }
}

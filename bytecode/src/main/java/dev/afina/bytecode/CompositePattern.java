package dev.afina.bytecode;

import static dev.afina.bytecode.NanoPattern.ARITHMETIC;
import static dev.afina.bytecode.NanoPattern.FIELD_READER;
import static dev.afina.bytecode.NanoPattern.FIELD_WRITER;
import static dev.afina.bytecode.NanoPattern.LEAF;
import static dev.afina.bytecode.NanoPattern.LOCAL_READER;
import static dev.afina.bytecode.NanoPattern.LOOPING;
import static dev.afina.bytecode.NanoPattern.NO_RETURN;

/** The combinations of nano-patterns that mark a method as not worth a timer. */
enum CompositePattern {
  ACCESS,
  MODIFY,
  SAME_NAME,
  RECURSIVE,
  THREAD;

  String column() {
    return name().replace('_', ' ');
  }

  boolean holdsFor(MethodBody method) {
    return switch (this) {
      case ACCESS -> !method.is(NO_RETURN) && method.is(FIELD_READER) && onlyMovesData(method);
      case MODIFY ->
          method.is(NO_RETURN)
              && method.is(LEAF)
              && method.is(FIELD_WRITER)
              && onlyMovesData(method);
      case SAME_NAME -> method.is(NanoPattern.SAME_NAME);
      case RECURSIVE -> method.is(NanoPattern.RECURSIVE);
      case THREAD -> method.is(NanoPattern.THREAD);
    };
  }

  private static boolean onlyMovesData(MethodBody method) {
    return !method.is(LOOPING) && method.is(LOCAL_READER) && !method.is(ARITHMETIC);
  }
}

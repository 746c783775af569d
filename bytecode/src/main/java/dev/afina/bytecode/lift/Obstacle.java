package dev.afina.bytecode.lift;

import dev.afina.ir.Objection;

/** Why a loop's bytecode is no nest. */
public enum Obstacle implements Objection {
  NOT_COUNTED("a loop here does not count an int up or down to a limit"),
  LEAVES_LOOP("a jump leaves a loop, or skips a part of it"),
  COUNTER_OUTLIVES("the counter %s is read after its loop"),
  SWAPS_ARRAYS("%s holds different arrays in turn"),
  CHANGES_TYPE("a variable holds values of different types in turn"),
  ARRAY_OF_OBJECTS("it uses an array of objects, or one that is null"),
  VOLATILE_FIELD("it reads the volatile field %s"),
  UNKNOWN_CALL("it calls %s, which cannot be inlined"),
  UNKNOWN_CLASS("it uses %s, which cannot be read or has not been initialized"),
  UNKNOWN_INSTRUCTION("it has an effect other than on arrays and local variables"),
  UNUSED_VALUE("it computes a value only to drop it"),
  TOO_LARGE("it has too many branches, calls or inputs");

  private final String template;

  Obstacle(String template) {
    this.template = template;
  }

  @Override
  public String template() {
    return template;
  }
}

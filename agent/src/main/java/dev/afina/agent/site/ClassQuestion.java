package dev.afina.agent.site;

import dev.afina.agent.chunk.FieldLoader;
import dev.afina.agent.chunk.Frame;
import org.jspecify.annotations.Nullable;

/**
 * Asks for the class of an object that a loop reaches through fields. The loop's next visit
 * answers, so that the agent never keeps the program's objects.
 */
public final class ClassQuestion {
  private final FieldLoader fields;
  private final int slot;
  private volatile @Nullable String answer;

  public ClassQuestion(FieldLoader fields, int slot) {
    this.fields = fields;
    this.slot = slot;
  }

  /** Empty for null. A hidden class has a new name in each run, and no class file. */
  static String descriptorOf(@Nullable Class<?> type) {
    return type == null ? "" : (type.isHidden() ? Object.class : type).descriptorString();
  }

  void answerFrom(Frame frame) throws IllegalAccessException {
    if (answer == null) {
      answer = descriptorOf(fields.load(frame) ? frame.classIn(slot) : null);
    }
  }

  /** Null until the loop has been visited. */
  public @Nullable String answer() {
    return answer;
  }
}

package dev.afina.exec;

import java.time.Duration;

/** Hears what a long job is doing. Its calls come one at a time. */
public interface Progress {
  /** The job expects to end within {@code total} of its start. A later call corrects it. */
  void expect(Duration total);

  /** What the job does from now on, such as "checking the results". */
  void step(String activity);

  /** A line that is worth keeping on the screen. */
  void note(String message);

  /**
   * Why something was left alone.
   *
   * @param place {@code file:line:col}
   * @param id a stable name for this kind of reason
   */
  void reason(String place, String id, String message);

  /** Why a candidate that has no place in a file was left alone. */
  default void refuse(String id, String message) {
    reason("afina", id, message);
  }
}

package dev.afina.exec.trial;

import java.io.IOException;

/** Runs trials, one at a time, each from the same inputs and with no old outputs. */
public interface Executor {
  Outcome run(Trial trial) throws IOException;

  /** How often it has gone on to another machine. Times from two machines cannot be compared. */
  default int moves() {
    return 0;
  }
}

package dev.afina.exec.process;

import java.util.List;

/** How a child process ended. */
public record Ending(Kind kind, int status) {
  public static final Ending SUCCESS = new Ending(Kind.EXITED, 0);
  public static final Ending OUT_OF_TIME = new Ending(Kind.OUT_OF_TIME, 0);
  public static final Ending FLOODED = new Ending(Kind.FLOODED, 0);

  /** What a shell reports for a command that is not installed. */
  public static final Ending NOT_FOUND = new Ending(Kind.EXITED, 127);

  /** Java, shells and MPI launchers all report a signal as its number plus this. */
  private static final int SIGNAL_BASE = 128;

  private static final List<String> SIGNALS =
      List.of(
          """
          HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT \
          STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS\
          """
              .split(" ", -1));

  /** The ways to end. */
  public enum Kind {
    EXITED,
    SIGNALLED,
    OUT_OF_TIME,
    /** Stopped because it printed more than is captured. */
    FLOODED
  }

  public static Ending of(int status) {
    boolean signalled = status > SIGNAL_BASE && status <= SIGNAL_BASE + SIGNALS.size();
    return new Ending(signalled ? Kind.SIGNALLED : Kind.EXITED, status);
  }

  public static Ending ofSignal(int number) {
    return of(SIGNAL_BASE + number);
  }

  /** Whether it ran to its end, with whatever status. */
  public boolean exited() {
    return kind == Kind.EXITED;
  }

  public boolean succeeded() {
    return equals(SUCCESS);
  }

  /** What follows the subject in a message: "died of SIGSEGV". */
  public String phrase() {
    return switch (kind) {
      case EXITED -> "exited with status " + status;
      case SIGNALLED -> "died of SIG" + SIGNALS.get(status - SIGNAL_BASE - 1);
      case OUT_OF_TIME -> "did not end in time";
      case FLOODED -> "printed more than " + (Supervisor.OUTPUT_LIMIT_BYTES >> 20) + " MB";
    };
  }
}

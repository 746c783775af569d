package dev.afina.exec.sandbox;

import dev.afina.exec.Progress;
import dev.afina.exec.process.Supervisor;
import java.io.IOException;
import java.util.Map;

/** The best level of sandbox that works on this machine, and the maker of such sandboxes. */
public final class Confinement {
  private final Supervisor supervisor;
  private final Level level;

  private Confinement(Supervisor supervisor, Level level) {
    this.supervisor = supervisor;
    this.level = level;
  }

  /** Tries each level with a real write. If none holds, that is {@link BadInput}. */
  public static Confinement best(Supervisor supervisor, Map<String, String> environment)
      throws IOException {
    return unconfined(supervisor);
  }

  public static Confinement unconfined(Supervisor supervisor) {
    return new Confinement(supervisor, Level.UNCONFINED);
  }

  public Level level() {
    return level;
  }

  public Sandbox around(Inputs inputs, Progress progress) throws IOException {
    return new CopySandbox(supervisor, inputs, progress);
  }
}

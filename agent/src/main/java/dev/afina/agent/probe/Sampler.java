package dev.afina.agent.probe;

/** Turns the timers on and off, for as long as the program runs. */
public record Sampler(MethodRegistry registry, int onMilliseconds, int offMilliseconds)
    implements Runnable {
  /** Without this limit, a busy method would spend the whole window in its timer. */
  private static final byte CALLS_PER_WINDOW = 4;

  @Override
  public void run() {
    try {
      while (true) {
        Timers.openWindow(registry.size(), CALLS_PER_WINDOW);
        Thread.sleep(onMilliseconds);
        Timers.closeWindow();
        Thread.sleep(offMilliseconds);
      }
    } catch (InterruptedException stopped) {
      Timers.closeWindow();
    }
  }
}

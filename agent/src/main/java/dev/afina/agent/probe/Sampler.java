package dev.afina.agent.probe;

/** Turns the timers on and off, for as long as the program runs. */
public final class Sampler implements Runnable {
  /** Without this limit, a busy method would spend the whole window in its timer. */
  private static final byte CALLS_PER_WINDOW = 4;

  private final MethodRegistry registry;
  private final int onMilliseconds;
  private final int offMilliseconds;

  public Sampler(MethodRegistry registry, int onMilliseconds, int offMilliseconds) {

    this.registry = registry;
    this.onMilliseconds = onMilliseconds;
    this.offMilliseconds = offMilliseconds;
  }

  @Override
  public void run() {
    try {
      while (true) {
        Timers.want(registry.size(), CALLS_PER_WINDOW);
        Thread.sleep(onMilliseconds);
        Timers.want(registry.size(), (byte) 0);
        Thread.sleep(offMilliseconds);
      }
    } catch (InterruptedException stopped) {
      Timers.want(registry.size(), (byte) 0);
    }
  }
}

package dev.afina.cli.terminal;

import dev.afina.exec.Progress;
import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;

/** Shows progress as a moving bar on a terminal, and as one line for each step anywhere else. */
public final class TerminalProgress implements Progress, AutoCloseable {
  private static final Duration REDRAW_PERIOD = Duration.ofMillis(500);

  private final Terminal terminal;
  private final Listener listener;
  private final long startNanos = System.nanoTime();
  private final Timer clock = new Timer("progress", true);
  private Duration expected = Duration.ZERO;
  private String activity = "";

  /** Also hears each reason. */
  public interface Listener {
    void reason(String place, String id, String message);
  }

  TerminalProgress(Terminal terminal, Listener listener) {
    this.listener = listener;
    this.terminal = terminal;
    if (terminal.isInteractive()) {
      TimerTask redraw =
          new TimerTask() {
            @Override
            public void run() {
              draw();
            }
          };
      clock.schedule(redraw, 0, REDRAW_PERIOD.toMillis());
    }
  }

  @Override
  public synchronized void expect(Duration total) {
    expected = total;
  }

  @Override
  public synchronized void step(String next) {
    if (next.equals(activity)) {
      return;
    }
    activity = next;
    if (terminal.isInteractive()) {
      draw();
    } else {
      terminal.remark("afina: " + next);
    }
  }

  @Override
  public void note(String message) {
    terminal.remark("afina: " + message);
  }

  @Override
  public synchronized void reason(String place, String id, String message) {
    listener.reason(place, id, message);
    terminal.report(place, Severity.NOTE, message, id);
  }

  private synchronized void draw() {
    if (!activity.isEmpty()) {
      Duration elapsed = Duration.ofNanos(System.nanoTime() - startNanos);
      terminal.showStatus(new ProgressBar(elapsed, expected).render() + "  " + activity);
    }
  }

  @Override
  public synchronized void close() {
    clock.cancel();
    activity = "";
    terminal.eraseStatus();
  }
}

package dev.afina.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.ir.Reason;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.Map;

/** Results go to stdout, and everything else to stderr. */
public final class Terminal {
  private static final String ERASE_LINE = "\r\033[K";
  private static final String STOP_WRAPPING = "\033[?7l";
  private static final String RESUME_WRAPPING = "\033[?7h";

  private final PrintStream out;
  private final PrintStream err;
  private final boolean interactive;
  private final boolean coloured;
  private boolean statusShown;

  public Terminal(
      OutputStream out, OutputStream err, boolean errIsTerminal, Map<String, String> environment) {
    this.out = new PrintStream(out, true, UTF_8);
    this.err = new PrintStream(err, true, UTF_8);
    interactive = errIsTerminal && !"dumb".equals(environment.get("TERM"));
    coloured = interactive && environment.getOrDefault("NO_COLOR", "").isEmpty();
  }

  /** Prints a line of the result. */
  public synchronized void result(String line) {
    eraseStatus();
    out.println(line);
  }

  /** Prints a result whose bytes must not be re-encoded, such as a patch. */
  public synchronized void result(byte[] bytes) {
    eraseStatus();
    out.writeBytes(bytes);
  }

  /** Prints a line that is no part of the result. */
  public synchronized void remark(String line) {
    eraseStatus();
    err.println(line);
  }

  /** Prints {@code place: severity: message [id]}. Any further lines of the message follow it. */
  public void report(String place, Severity severity, String message, String id) {
    String[] firstAndRest = message.strip().split("\\R", 2);
    remark("%s: %s %s [%s]".formatted(place, severity.label(coloured), firstAndRest[0], id));
    if (firstAndRest.length > 1) {
      remark(firstAndRest[1]);
    }
  }

  /** Reports something that has no place in a file. */
  public void report(Severity severity, String message, String id) {
    report("afina", severity, message, id);
  }

  /** Says why something was left alone. */
  public void report(Reason reason) {
    report(reason.origin().toString(), Severity.NOTE, reason.message(), reason.id());
  }

  /** Starts to show the progress of a long job. */
  public TerminalProgress progress() {
    return progress((_, _, _) -> {});
  }

  public TerminalProgress progress(TerminalProgress.Listener listener) {
    return new TerminalProgress(this, listener);
  }

  public OutputStream outStream() {
    return out;
  }

  public PrintWriter outWriter() {
    return new PrintWriter(out, true, UTF_8);
  }

  public PrintWriter errWriter() {
    return new PrintWriter(err, true, UTF_8);
  }

  /** Whether some of the result was lost, as on a full disk. */
  public boolean lostResults() {
    return out.checkError();
  }

  public boolean isInteractive() {
    return interactive;
  }

  /** Shows a line that the next output replaces. It must not wrap, or it could not be erased. */
  synchronized void showStatus(String line) {
    err.print(ERASE_LINE + STOP_WRAPPING + line + RESUME_WRAPPING);
    statusShown = true;
  }

  synchronized void eraseStatus() {
    if (statusShown) {
      err.print(ERASE_LINE);
      statusShown = false;
    }
  }
}

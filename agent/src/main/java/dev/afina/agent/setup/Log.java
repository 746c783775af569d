package dev.afina.agent.setup;

/** The agent's messages. They go to stderr, since stdout is the program's. */
public record Log(boolean verbose) {
  public void error(String message, String id) {
    System.err.println("afina: error: " + message + " [" + id + "]");
  }

  public void warning(String message, String id) {
    System.err.println("afina: warning: " + message + " [" + id + "]");
  }

  public void debug(String event, Object subject) {
    if (verbose) {
      System.err.println("afina: debug: " + event + " " + subject);
    }
  }
}

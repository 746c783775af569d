package dev.afina.bench;

/** A command that failed, or a benchmark that cannot start, with a message for the user. */
final class BenchmarkException extends RuntimeException {
  BenchmarkException(String message) {
    super(message);
  }

  /** Prints a failure that does not stop the benchmark. */
  void warn() {
    System.err.println("bench/run: warning: " + getMessage());
  }
}

package dev.afina.tuner;

/** Turns a part of a winner into files in the out folder. */
public interface Delivery {
  /** All that it may write there. */
  List<Path> names();

  /** Writes the files into {@code staging}, as they must be once they are moved to {@code out}. */
  void write(Configuration winner, Path staging, Path out) throws IOException;

  /** The command that uses them, given how the user would type the out folder. */
  String command(Path out);
}

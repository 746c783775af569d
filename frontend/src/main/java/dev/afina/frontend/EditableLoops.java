package dev.afina.frontend;

/** Reads the loops of one file for refactoring. Not thread-safe. */
public interface EditableLoops {
  /**
   * The loop at {@code site}.
   *
   * @throws dev.afina.ir.Refusal if it is not a counted loop, or cannot be lifted out of the file
   */
  EditableLoop loop(Site site);

  /**
   * The loop at {@code site} and the loop that follows it, with only comments between them.
   *
   * @throws dev.afina.ir.Refusal as {@link #loop} does, or if there is no such loop
   */
  EditableLoop withNext(Site site);
}

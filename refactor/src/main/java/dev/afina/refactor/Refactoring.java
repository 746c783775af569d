package dev.afina.refactor;

/** A change to a loop that the user picks, and Afina proves. */
public sealed interface Refactoring permits NestRefactoring, Inline {
  /** As on the command line. */
  String name();

  /** As in an editor's menu. */
  String title();
}

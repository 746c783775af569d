package dev.afina.frontend.fortran.scan;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The {@code #if} groups and macros that decide whether a build has some text, and its form. */
public final class PresenceCondition {
  /** For a {@code !$} line, which the compiler and not the preprocessor turns on. */
  static final PresenceCondition OF_COMPILER =
      new PresenceCondition(List.of(), Set.of(), 0, Optional.empty());

  final List<Conditionals.Group> groups;
  final Set<String> macros;
  final int position;

  /** The conditionals of the file that the text is in. */
  final Optional<Conditionals> conditionals;

  PresenceCondition(
      List<Conditionals.Group> groups,
      Set<String> macros,
      int position,
      Optional<Conditionals> conditionals) {
    this.groups = groups;
    this.macros = macros;
    this.position = position;
    this.conditionals = conditionals;
  }

  public boolean involvesBranches() {
    return !groups.isEmpty();
  }

  public boolean involvesMacros() {
    return !macros.isEmpty();
  }
}

package dev.afina.frontend.fortran.scan;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What decides whether a build compiles some text, and how it reads it. */
public final class Choice {
  /** Of a {@code !$} line, on which the preprocessor has no say. */
  static final Choice OF_COMPILER = new Choice(List.of(), Set.of(), 0, Optional.empty());

  final List<Conditionals.Group> groups;
  final Set<String> macros;
  final int position;

  /** Those of the file in which it is made. */
  final Optional<Conditionals> conditionals;

  Choice(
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

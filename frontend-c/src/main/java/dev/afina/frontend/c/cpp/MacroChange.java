package dev.afina.frontend.c.cpp;

import dev.afina.frontend.c.parse.Lexer;
import java.util.Optional;

/**
 * A definition of a macro, or an {@code #undef}, in any branch.
 *
 * @param text what follows "#define"; empty for an {@code #undef}
 * @param position among the {@link UnitTokens}
 */
public record MacroChange(
    String name, Optional<String> text, int position, Branch branch, Source source) {
  /** Who makes the change. */
  public enum Source {
    /** The compiler or its standard library. */
    STANDARD,
    /** A -D flag or a generated header, which may say anything in another build. */
    BUILD,
    AUTHOR
  }

  public Optional<Macro> macro() {
    return text.map(definition -> Macro.of(Lexer.tokens(definition)));
  }

  /** Whether a flag can put any other definition in its place, as with a default under #ifndef. */
  public boolean isOverridable() {
    return source == Source.BUILD
        || (source == Source.AUTHOR
            && text.isPresent()
            && branch.conditions().stream()
                .anyMatch(condition -> condition.names().contains(name)));
  }

  public boolean isConditional() {
    return !branch.conditions().isEmpty();
  }
}

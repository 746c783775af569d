package dev.afina.frontend.c.cpp;

import dev.afina.frontend.c.parse.Lexer;
import java.util.Optional;

/**
 * A {@code #define} or an {@code #undef}, in an active or an inactive branch.
 *
 * @param text what follows "#define"; empty for an {@code #undef}
 * @param position among the {@link UnitTokens}
 */
public record MacroChange(
    String name, Optional<String> text, int position, Branch branch, Source source) {
  /** Where the change comes from. */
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

  /** Whether a -D flag can replace the definition, as it can a default under #ifndef. */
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

package dev.afina.frontend.fortran.scan;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A {@code #define}, an {@code #undef} or a {@code -D} option.
 *
 * @param parameters empty for an object-like macro
 * @param body empty for an {@code #undef}
 * @param position in the {@link FlattenedSource}; -1 if it is not in a file
 */
record MacroDefinition(
    String name, Optional<List<String>> parameters, Optional<String> body, int position) {
  private static final Pattern DIRECTIVE =
      Pattern.compile("(?s)#\\s*(define|undef)\\s+(\\w++)(?:\\(([^)]*)\\))?(.*)");
  private static final Pattern TYPE =
      Pattern.compile("(?i)real|double *(precision|complex)|integer|complex|logical");
  private static final Pattern ATTRIBUTE = Pattern.compile("(?i)(,? *)(allocatable|target|save)");

  static Optional<MacroDefinition> of(String line, int position) {
    Matcher directive = DIRECTIVE.matcher(line);
    if (!directive.matches()) {
      return Optional.empty();
    }
    return Optional.of(
        new MacroDefinition(
            directive.group(2),
            Optional.ofNullable(directive.group(3))
                .map(list -> List.of(list.strip().split("\\s*,\\s*", -1))),
            Optional.of(directive.group(4).strip())
                .filter(_ -> directive.group(1).equals("define")),
            position));
  }

  /** The definition that the option {@code -D} followed by {@code setting} makes. */
  static Optional<MacroDefinition> ofOption(String setting) {
    return of(
        "#define " + (setting.contains("=") ? setting.replaceFirst("=", " ") : setting + " 1"), -1);
  }

  MacroDefinition undefined() {
    return new MacroDefinition(name, Optional.empty(), Optional.empty(), -1);
  }

  /** For a macro that an option can set: sample definitions that represent all its values. */
  Stream<MacroDefinition> replacements() {
    String text = body.orElse("");
    Matcher attribute = ATTRIBUTE.matcher(text);
    if (text.isEmpty()) {
      // Left unexpanded, a use of the macro shows the arguments that another build may read.
      return Stream.of(
          withBody("!$omp parallel do"),
          parameters.isPresent() ? undefined() : withBody(", pointer"));
    }
    if (text.matches("(?i)pure|elemental|recursive")) {
      return Stream.of(withBody(""));
    }
    if (text.matches("!.*|[Cc*]")) {
      return Stream.of(withBody("!$omp"), withBody(""));
    }
    if (TYPE.matcher(text).lookingAt() && !text.matches("(?i)real\\w.*")) {
      return Stream.of(withBody("integer(1)"), withBody("real(10)"));
    }
    return Stream.of(withBody(attribute.matches() ? attribute.group(1) + "pointer" : text + "1"));
  }

  private MacroDefinition withBody(String text) {
    return new MacroDefinition(name, parameters, Optional.of(text), -1);
  }
}

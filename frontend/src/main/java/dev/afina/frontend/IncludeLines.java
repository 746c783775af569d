package dev.afina.frontend;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the {@code #include} lines of a text, whether or not a build compiles them. */
public final class IncludeLines {
  private static final Pattern INCLUDE =
      Pattern.compile("(?m)^[ \\t]*#[ \\t]*include[ \\t]*[\"<](?:[^\">\\n]*/)?([^\">\\n]+)[\">]");

  private IncludeLines() {}

  /** The names of the included files, without their folders. */
  public static Stream<String> namesIn(String text) {
    return INCLUDE.matcher(text).results().map(include -> include.group(1));
  }
}

package dev.afina.cli;

import dev.afina.exec.BadInput;
import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A FILE[:LINE] argument. A column may follow, so that a place can be pasted from a message. */
record FileAndLine(Path file, OptionalInt line) {
  private static final Pattern WITH_LINE = Pattern.compile("(.+?):(-?\\d+)(:\\d+)?:?");

  static FileAndLine parse(String argument) {
    Matcher parts = WITH_LINE.matcher(argument);
    if (!parts.matches()) {
      return new FileAndLine(Path.of(argument), OptionalInt.empty());
    }
    if (!parts.group(2).matches("0*[1-9]\\d{0,8}")) {
      throw new BadInput("no-loop", "no loop starts at " + argument + ": there is no such line");
    }
    return new FileAndLine(
        Path.of(parts.group(1)), OptionalInt.of(Integer.parseInt(parts.group(2))));
  }
}

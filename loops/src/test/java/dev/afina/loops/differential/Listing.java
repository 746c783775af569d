package dev.afina.loops.differential;

import java.util.List;

/** The text of a kernel, and its flags in each {@link Configuration}. */
record Listing(String text, List<String> firstFlags, List<String> secondFlags) {
  List<String> flags(Configuration configuration) {
    return configuration.choose(firstFlags, secondFlags);
  }

  String report() {
    return "first flags: %s\nsecond flags: %s\n%s"
        .formatted(String.join(" ", firstFlags), String.join(" ", secondFlags), text);
  }

  Listing withText(String newText) {
    return new Listing(newText, firstFlags, secondFlags);
  }
}

package dev.afina.loops.differential;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Writes the directives of one kernel, and collects the flags that they need. */
final class Preprocessor {
  /** What stands before the kernel. */
  private final Set<String> definitions = new LinkedHashSet<>();

  private final Set<String> firstFlags = new LinkedHashSet<>();
  private final Set<String> secondFlags = new LinkedHashSet<>();

  /** Adds a flag to both configurations. */
  void require(String flag) {
    firstFlags.add(flag);
    secondFlags.add(flag);
  }

  Listing listing(String code) {
    return new Listing(
        String.join("", definitions) + code, List.copyOf(firstFlags), List.copyOf(secondFlags));
  }

  /** Lines that leave {@code first} to the first configuration, and {@code second} to the other. */
  String conditional(Selector selector, String first, String second) {
    String option = selector.option();
    String flag = "-D" + option;
    switch (selector.test()) {
      case IFDEF_IN_FIRST -> firstFlags.add(flag);
      case IFDEF, IFNDEF, IF_NONZERO, DERIVED -> secondFlags.add(flag);
      case IF_GREATER, ELIF, ELIF_BETWEEN, NESTED -> {
        firstFlags.add(flag + "=1");
        secondFlags.add(flag + "=2");
      }
    }
    if (selector.test() == Selector.Test.DERIVED) {
      definitions.add("#ifdef %1$s\n#define USE_%1$s\n#endif\n".formatted(option));
    }
    String template =
        switch (selector.test()) {
          case IFDEF -> "#ifdef %1$s\n%3$s#else\n%2$s#endif\n";
          case IFNDEF -> "#ifndef %1$s\n%2$s#else\n%3$s#endif\n";
          case IFDEF_IN_FIRST -> "#if defined(%1$s)\n%2$s#else\n%3$s#endif\n";
          case IF_NONZERO -> "#if %1$s\n%3$s#else\n%2$s#endif\n";
          case IF_GREATER -> "#if defined(%1$s) && %1$s > 1\n%3$s#else\n%2$s#endif\n";
          case ELIF ->
              "#if %1$s == 1\n%2$s#elif %1$s == 2\n%3$s#else\n#error no such mode\n#endif\n";
          case ELIF_BETWEEN -> "#if %1$s > 2\n%3$s#elif %1$s < 2\n%2$s#else\n%3$s#endif\n";
          case NESTED -> "#ifdef %1$s\n#if %1$s != 1\n%3$s#else\n%2$s#endif\n#endif\n";
          case DERIVED -> "#ifdef USE_%1$s\n%3$s#else\n%2$s#endif\n";
        };
    return template.formatted(option, first, second).replace("#else\n#endif", "#endif");
  }

  /** Defines a macro before the kernel. {@code head} is its name, and any parameters. */
  void define(Selector selector, String head, String first, String second) {
    switch (head.contains("(") ? Selector.Origin.CONDITIONAL : selector.origin()) {
      case CONDITIONAL ->
          definitions.add(conditional(selector, directive(head, first), directive(head, second)));
      case COMMAND_LINE -> {
        firstFlags.add("-D" + head + "=" + first);
        secondFlags.add("-D" + head + "=" + second);
      }
      case DEFAULT -> {
        definitions.add("#ifndef " + head + "\n" + directive(head, first) + "#endif\n");
        secondFlags.add("-D" + head + "=" + second);
      }
    }
  }

  private static String directive(String head, String body) {
    return ("#define " + head + " " + body).strip() + "\n";
  }
}

package dev.afina.frontend.c.parse;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The user's options that change what a C file means.
 *
 * @param preprocessing those that decide the predefined macros and the search for headers
 * @param forcedHeaders the files that are read before the source, by {@code -include}
 */
record CompilerFlags(List<String> preprocessing, List<String> forcedHeaders) {
  private static final Pattern TAKES_VALUE =
      Pattern.compile("-[DUI]|-i(system|quote|dirafter|sysroot)|--sysroot|-target");
  private static final Pattern HAS_IRRELEVANT_VALUE =
      Pattern.compile("-o|-x|-M[FTQ]|-X\\w+|-mllvm|--param");
  private static final Pattern MATTERS =
      Pattern.compile(
          "(?s)-[DUIOm].*|-f(?!dump|plugin|opt-info|syntax-only).*|--?std=.*|-Wp,-[DUI].*"
              + "|-i(system|quote|dirafter|sysroot).*|--(sysroot|target)=.*"
              + "|-ansi|-nostdinc|-pthread|-undef");

  static CompilerFlags of(List<String> flags) {
    List<String> preprocessing = new ArrayList<>();
    List<String> forcedHeaders = new ArrayList<>();
    for (Iterator<String> rest = flags.iterator(); rest.hasNext(); ) {
      String flag = rest.next();
      if (flag.matches("-include|-imacros") && rest.hasNext()) {
        forcedHeaders.add(rest.next());
      } else if (flag.matches("-(include|imacros).+")) {
        forcedHeaders.add(flag.substring("-include".length()));
      } else if (TAKES_VALUE.matcher(flag).matches() && rest.hasNext()) {
        preprocessing.addAll(List.of(flag, rest.next()));
      } else if (HAS_IRRELEVANT_VALUE.matcher(flag).matches() && rest.hasNext()) {
        rest.next();
      } else if (MATTERS.matcher(flag).matches()) {
        preprocessing.add(flag);
      }
    }
    return new CompilerFlags(preprocessing, forcedHeaders);
  }
}

package dev.afina.build;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The options of a compiler whose value is a path, joined to them or in the next word. */
final class PathOptions {
  private static final Pattern OPTION =
      Pattern.compile("(-[IJL]|-iquote|-isystem|-idirafter|-include|-imacros)(.*)");

  private PathOptions() {}

  /** {@code words} with each such path replaced, by a function of the option and the path. */
  static List<String> map(List<String> words, BinaryOperator<String> replacement) {
    List<String> mapped = new ArrayList<>();
    for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
      String word = rest.next();
      Matcher option = OPTION.matcher(word);
      if (!option.matches()) {
        mapped.add(word);
      } else if (option.group(2).isEmpty() && rest.hasNext()) {
        mapped.addAll(List.of(word, replacement.apply(word, rest.next())));
      } else {
        mapped.add(option.group(1) + replacement.apply(option.group(1), option.group(2)));
      }
    }
    return mapped;
  }

  static List<String> pathsIn(List<String> words) {
    List<String> paths = new ArrayList<>();
    map(
        words,
        (_, path) -> {
          paths.add(path);
          return path;
        });
    return paths;
  }
}

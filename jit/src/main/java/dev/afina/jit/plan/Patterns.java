package dev.afina.jit.plan;

import dev.afina.bytecode.MethodId;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** HotSpot's patterns for methods. One that it cannot parse keeps the JVM from starting. */
final class Patterns {
  /**
   * This rejects the names of Kotlin's tests, for example. The lengths keep a command on one line.
   */
  private static final Pattern PARSABLE =
      Pattern.compile(
          "[\\w$/]{1,250}(\\*\\.\\*|\\.\\*|\\.([\\w$]{1,200}\\*?|<init>)\\([\\w$/;\\[)]{1,500})");

  /** The prefixes of the JVM's commands and types. It misreads a method with such a name. */
  private static final Pattern KEYWORD =
      Pattern.compile(
          "(?i)help|quiet|log|option|exclude|(dont)?inline|blackhole|unknown|u?intx|bool|double"
              + "|(print|break|trace|dump|compile|vectorize|ccstr|mem|max|igv|testoption|replay|repeat"
              + "|background|blocklayout|clonemap|incremental|(no|use)rtm|(control|disable)intr)\\w*");

  private Patterns() {}

  /**
   * A keyword's last letter becomes a wildcard, so similar names with that descriptor match too.
   */
  static Optional<String> of(MethodId method) {
    String name = method.name();
    String spelled = KEYWORD.matcher(name).matches() ? name.replaceFirst(".$", "*") : name;
    return Optional.of(method.owner() + "." + spelled + method.descriptor())
        .filter(PARSABLE.asMatchPredicate());
  }

  /** For all methods in the packages of these classes, and in those below. */
  static List<String> ofPackages(Collection<String> owners) {
    Set<String> packages =
        owners.stream()
            .map(Patterns::packageOf)
            .filter(it -> !it.isEmpty())
            .collect(Collectors.toSet());
    Stream<String> outermost =
        packages.stream()
            .filter(inner ->
                packages.stream()
                    .noneMatch(outer -> !inner.equals(outer) && inner.startsWith(outer)))
            .map(name -> name + "*.*");
    Stream<String> unpackaged =
        owners.stream().filter(owner -> packageOf(owner).isEmpty()).distinct().map(it -> it + ".*");
    return Stream.concat(outermost, unpackaged)
        .filter(PARSABLE.asMatchPredicate())
        .sorted()
        .toList();
  }

  private static String packageOf(String owner) {
    return owner.substring(0, owner.lastIndexOf('/') + 1);
  }
}

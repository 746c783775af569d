package dev.afina.build;

import dev.afina.exec.trial.SourceKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Orders Fortran files so that each module is compiled before it is used. */
final class ModuleOrder {
  private static final String STATEMENT = "(?im)(?:^|^\u00ef\u00bb\u00bf|;)[ \\t]*";
  private static final Pattern DEFINITION =
      Pattern.compile(
          STATEMENT
              + "(?:module[ \\t]+|submodule[ \\t]*\\([^)]*\\)[ \\t]*)(\\w+)[ \\t]*(?:$|[!;])");
  private static final Pattern USE =
      Pattern.compile(
          STATEMENT
              + "(?:use\\b(?:[ \\t]*,[ \\t]*non_intrinsic)?[\\s:&]*(\\w+)"
              + "|submodule[ \\t]*\\((?:[ \\t]*\\w+[ \\t]*:)?[ \\t]*(\\w+))");

  private final Map<String, Source> definers = new HashMap<>();
  private final Set<Path> visited = new HashSet<>();
  private final List<Source> ordered = new ArrayList<>();

  private ModuleOrder() {}

  /**
   * Files that need nothing of each other keep their order. A cycle is the compiler's to report.
   */
  static List<Source> of(List<Source> sources) {
    ModuleOrder order = new ModuleOrder();
    for (Source source : sources) {
      names(DEFINITION, source).forEach(module -> order.definers.putIfAbsent(module, source));
    }
    sources.forEach(order::visit);
    return List.copyOf(order.ordered);
  }

  private void visit(Source source) {
    if (visited.add(source.path())) {
      names(USE, source).stream().map(definers::get).filter(Objects::nonNull).forEach(this::visit);
      ordered.add(source);
    }
  }

  private static List<String> names(Pattern statement, Source source) {
    if (source.kind() != SourceKind.FORTRAN) {
      return List.of();
    }
    return statement
        .matcher(source.file().text())
        .results()
        .map(match -> Objects.requireNonNullElse(match.group(1), match.group(match.groupCount())))
        .map(name -> name.toLowerCase(Locale.ROOT))
        .toList();
  }
}

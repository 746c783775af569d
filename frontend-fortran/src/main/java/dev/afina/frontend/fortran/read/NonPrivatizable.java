package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.scope.Scope;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the variables that OpenMP forbids in a {@code private} clause. */
final class NonPrivatizable {
  private static final Pattern FORMAT_EXPRESSION = Pattern.compile("<[^>]*>");

  private NonPrivatizable() {}

  /** In lower case, those of {@code unit}, of its hosts, and of their contained procedures. */
  static Set<String> in(Scope unit) {
    Set<String> names = new HashSet<>();
    for (Scope host : unit.outwards().toList()) {
      names.addAll(namedBy(host).toList());
      for (Scope inner : host.contained()) {
        namedBy(inner)
            .filter(name -> inner.resolve(name).equals(unit.resolve(name)))
            .forEach(names::add);
      }
    }
    unit.steps().stream()
        .map(step -> Names.key(step.statement().text()))
        .filter(text -> text.startsWith("format("))
        .flatMap(format ->
            FORMAT_EXPRESSION.matcher(format.replaceAll("'[^']*'|\"[^\"]*\"", "")).results())
        .forEach(expression -> names.addAll(Names.in(expression.group())));
    return names;
  }

  private static Stream<String> namedBy(Scope scope) {
    return Stream.concat(
        scope.marked(Attribute.NAMELIST).stream(),
        scope
            .statementFunctions()
            .flatMap(definition ->
                Stream.concat(definition.dummies().stream(), definition.value().names().stream())));
  }
}

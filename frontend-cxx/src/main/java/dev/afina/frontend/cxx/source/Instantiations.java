package dev.afina.frontend.cxx.source;

import dev.afina.frontend.cxx.clang.Cursor;
import dev.afina.frontend.cxx.clang.CxxType;
import dev.afina.frontend.cxx.clang.Kind;
import dev.afina.frontend.cxx.clang.Span;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Origin;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the instantiations of the user's templates in a unit, and the tests that select one. */
public final class Instantiations {
  private static final int MOST_FUNCTIONS = 3000;

  private final Map<Span, List<Cursor>> byBody = new HashMap<>();

  public Instantiations(UserFiles files) {
    Deque<Cursor> waiting =
        files.declarations().stream()
            .filter(each -> each.kind().isFunction() && !each.isDependent())
            .sorted(Comparator.comparing(each -> !each.span().file().equals(files.unit().main())))
            .collect(Collectors.toCollection(ArrayDeque::new));
    Set<Cursor> seen = new HashSet<>();
    while (!waiting.isEmpty() && seen.size() < MOST_FUNCTIONS) {
      for (Cursor use : waiting.remove().walk()) {
        use.referenced()
            .filter(callee ->
                use.is(Kind.CALL, Kind.NAME)
                    && callee.kind().isFunction()
                    && callee.pattern().isPresent()
                    && !callee.isInSystemHeader()
                    && !callee.isDependent())
            .filter(seen::add)
            .flatMap(Cursor::definition)
            .ifPresent(instance -> {
              waiting.add(instance);
              instance
                  .body()
                  .ifPresent(body ->
                      byBody.computeIfAbsent(body.span(), _ -> new ArrayList<>()).add(instance));
            });
      }
    }
  }

  public List<Cursor> of(Cursor template) {
    return template.body().map(body -> byBody.get(body.span())).orElse(List.of());
  }

  /**
   * Constant expressions that hold only in {@code instance}, an instantiation of {@code template}.
   *
   * @throws dev.afina.ir.Refusal if there are none
   */
  public static List<String> testsFor(
      Cursor instance, Cursor template, Names names, Origin origin) {
    List<Cursor> levels =
        Stream.concat(Stream.of(instance), instance.owners())
            .filter(each ->
                each.pattern()
                    .filter(pattern ->
                        pattern.is(
                            Kind.FUNCTION_TEMPLATE,
                            Kind.CLASS_TEMPLATE,
                            Kind.PARTIAL_SPECIALIZATION))
                    .isPresent())
            .toList()
            .reversed();
    // A member that is defined outside its class names the parameters anew.
    Deque<Cursor> parameters =
        template.outwards().toList().reversed().stream()
            .flatMap(each -> each.children().stream())
            .filter(
                each -> each.is(Kind.TYPE_PARAMETER, Kind.VALUE_PARAMETER, Kind.TEMPLATE_PARAMETER))
            .collect(Collectors.toCollection(ArrayDeque::new));
    if (levels.stream()
            .anyMatch(level ->
                level.templateArgumentCount() < 0
                    || level.pattern().orElseThrow().is(Kind.PARTIAL_SPECIALIZATION))
        || levels.stream().mapToInt(Cursor::templateArgumentCount).sum() != parameters.size()
        || parameters.isEmpty()) {
      throw MissedReason.UNTESTABLE_INSTANTIATION.at(
          origin, "it is a member template or a partial specialization");
    }
    List<String> tests = new ArrayList<>();
    for (Cursor level : levels) {
      for (int at = 0; at < level.templateArgumentCount(); at++) {
        Cursor parameter = parameters.remove();
        OptionalLong value = level.valueArgument(at);
        CxxType type = level.typeArgument(at);
        if (parameter.name().isEmpty()
            || parameter.text().matches("(?s).*(\\.\\.\\.|\\bauto\\b).*")
            || !(parameter.is(Kind.TYPE_PARAMETER) ? names.canName(type) : value.isPresent())) {
          throw MissedReason.UNTESTABLE_INSTANTIATION.at(
              origin, "the argument for `" + parameter.quoted() + "` cannot be named here");
        }
        tests.add(
            value.isPresent()
                ? "(long)%s == %d".formatted(parameter.name(), value.getAsLong())
                : "__is_same(%s, %s)".formatted(parameter.name(), type.spelling()));
      }
    }
    return tests;
  }
}

package dev.afina.frontend.c.write;

import dev.afina.frontend.FreshNames;
import dev.afina.frontend.Subexpressions;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Names the variables that new code declares, so that they hide nothing that the code needs. */
final class NameAllocator {
  private static final Pattern IDENTIFIER = Pattern.compile("(?<![\\w$.]|->)[\\p{Alpha}_$][\\w$]*");

  /** The outer names that the code refers to. */
  private final Set<String> needed = new HashSet<>();

  private final Set<String> taken;
  private final Set<String> reserved = new HashSet<>();
  private final Deque<Map<Variable, String>> scopes = new ArrayDeque<>();

  /**
   * For printing {@code nodes}.
   *
   * @param taken in lower case, what the user's code has named
   */
  NameAllocator(List<Node> nodes, Set<String> taken) {
    this.taken = taken;
    Set<Variable> declared = new HashSet<>();
    for (Node node : nodes.stream().flatMap(Node::walk).toList()) {
      if (node instanceof Node.Declare declare) {
        declared.add(declare.variable());
      } else if (node instanceof Node.Loop loop && loop.counter().home() == Variable.Home.NEST) {
        declared.add(loop.counter());
      } else if (node instanceof Node.Loop loop) {
        needed.add(loop.counter().name());
      }
    }
    declared.forEach(variable -> reserved.add(variable.name().toLowerCase(Locale.ROOT)));
    Subexpressions.of(nodes)
        .flatMap(part ->
            switch (part) {
              case Expr.Access access when !declared.contains(access.variable()) ->
                  access.variable().spelling().stream();
              case Expr.Call call -> Stream.of(call.function());
              default -> Stream.<String>empty();
            })
        .flatMap(text -> IDENTIFIER.matcher(text).results())
        .forEach(found -> needed.add(found.group()));
    enter();
  }

  void enter() {
    scopes.push(new HashMap<>());
  }

  void leave() {
    scopes.pop();
  }

  /** Puts {@code variable} in the current scope, under its own name if that is free. */
  String declare(Variable variable) {
    String name = isVisible(variable.name()) ? fresh(variable.name()) : variable.name();
    scopes.getFirst().put(variable, name);
    return name;
  }

  /** An unused name that starts with {@code stem}. */
  String fresh(String stem) {
    return FreshNames.first(
        stem,
        name -> {
          String key = name.toLowerCase(Locale.ROOT);
          return !isVisible(name) && !reserved.contains(key) && !taken.contains(key);
        });
  }

  /** As {@link #fresh}, and reserves the name. */
  String claim(String stem) {
    String name = fresh(stem);
    needed.add(name);
    return name;
  }

  /** The text around the subscripts of {@code variable}. */
  List<String> spellingOf(Variable variable) {
    Optional<String> declared =
        scopes.stream().map(scope -> scope.get(variable)).filter(Objects::nonNull).findFirst();
    if (declared.isEmpty() && !variable.spelling().isEmpty()) {
      return variable.spelling();
    }
    return List.of(
        (declared.orElse(variable.name()) + "[]".repeat(variable.rank())).split("(?<=\\[)", -1));
  }

  /** Keeps new variables from hiding {@code outer}. */
  void need(List<String> outer) {
    needed.addAll(outer);
  }

  /** Declares a name that cannot be changed, and returns whether it was free. */
  boolean reserve(String name) {
    boolean isFree = !isVisible(name);
    scopes.getFirst().put(Variable.scalar(-1, name, Type.INT, Variable.Home.NEST), name);
    return isFree;
  }

  boolean isDeclared(Variable variable) {
    return scopes.stream().anyMatch(scope -> scope.containsKey(variable));
  }

  boolean isVisible(String name) {
    return needed.contains(name) || scopes.stream().anyMatch(scope -> scope.containsValue(name));
  }
}

package dev.afina.frontend.fortran.write;

import dev.afina.frontend.Subexpressions;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Type;
import dev.afina.transform.Rewrite;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Converts integer arguments to the kind that the author declared for them. New counters and
 * constants are default integers, which an option may widen.
 */
final class ArgumentKinds {
  /** These intrinsics take an integer of any kind, with the same result. */
  private static final Pattern CONVERSION =
      Pattern.compile("(?i)(real|dble|d?float|d?cmplx|n?int)\\b.*");

  private record Slot(String function, int index) {}

  private final Map<Slot, Type> kinds = new HashMap<>();
  private final Set<Expr> authors = new HashSet<>();

  ArgumentKinds(List<Node> original, Style style) {
    TypeNames types = new TypeNames(style);
    for (Expr call : Subexpressions.of(original).toList()) {
      List<Expr> arguments = argumentsOf(call);
      for (int at = 0; at < arguments.size(); at++) {
        Type type = arguments.get(at).type();
        authors.add(arguments.get(at));
        if (type.isInteger() && types.isDefault(type) && !type.spelling().isEmpty()) {
          kinds.put(new Slot(nameOf(call), at), type);
        }
      }
    }
  }

  List<Node> keptIn(List<Node> nodes) {
    return kinds.isEmpty() ? nodes : Rewrite.expressions(nodes, this::keptIn);
  }

  private Expr keptIn(Expr expression) {
    Expr inner = expression.map(this::keptIn);
    List<Expr> given = argumentsOf(inner);
    List<Expr> arguments =
        IntStream.range(0, given.size())
            .mapToObj(at -> converted(given.get(at), kinds.get(new Slot(nameOf(inner), at))))
            .toList();
    return switch (inner) {
      case Expr.Call call when !given.isEmpty() ->
          new Expr.Call(call.function(), arguments, call.type());
      case Expr.Macro call when !given.isEmpty() ->
          new Expr.Macro(call.meaning(), call.spelling(), arguments);
      default -> inner;
    };
  }

  private Expr converted(Expr argument, @Nullable Type type) {
    Expr value = argument instanceof Expr.Parenthesized(Expr enclosed) ? enclosed : argument;
    if (type == null
        || authors.contains(argument)
        || (value instanceof Expr.Access && value.type().equals(type))) {
      return argument;
    }
    // A constant alone would be printed without its kind.
    return new Expr.Cast(
        value instanceof Expr.IntegerLiteral ? new Expr.Parenthesized(value) : value, type);
  }

  private static List<Expr> argumentsOf(Expr expression) {
    return switch (expression) {
      case Expr _ when CONVERSION.matcher(nameOf(expression)).matches() -> List.of();
      case Expr.Call call -> call.arguments();
      case Expr.Macro call -> call.arguments();
      default -> List.of();
    };
  }

  private static String nameOf(Expr expression) {
    return switch (expression) {
      case Expr.Call call -> call.function();
      case Expr.Macro call -> String.join("", call.spelling());
      default -> "";
    };
  }
}

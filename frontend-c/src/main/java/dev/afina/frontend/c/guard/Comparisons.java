package dev.afina.frontend.c.guard;

import dev.afina.frontend.c.cpp.Macro;
import dev.afina.frontend.c.cpp.NumericMacros;
import dev.afina.frontend.c.parse.Token;
import java.util.List;

/** Builds constant expressions that are true if a name means what it does in this build. */
final class Comparisons {
  private Comparisons() {}

  static String ofTypes(String name, String type) {
    return "__builtin_types_compatible_p(" + name + ", " + type + ")";
  }

  /** Tests that {@code macro} is still a constant of the same type. It may have any value. */
  static List<String> ofNumber(Macro macro) {
    String body = Token.spelling(macro.body());
    String type = macro.body().size() == 1 ? NumericMacros.typeOf(body) : "";
    return List.of(
        ofTypes(
            "__typeof__(" + macro.name() + ")",
            NumericMacros.isTypeWord(type) ? type : "__typeof__(" + body + ")"),
        "__builtin_constant_p(" + macro.name() + ")");
  }

  /** Tests that {@code name} is still one signed operand, unlike {@code 4+1} or {@code 5u}. */
  static String ofOperand(String name) {
    // sizeof binds only to the first operand, and also compiles if the macro is floating-point.
    return "sizeof +%1$s == sizeof +(%1$s) && 0 * %1$s - 1 < 0".formatted(name);
  }

  /** Tests that {@code macro} has the same body. Both are stringified, so their blanks agree. */
  static String ofText(Macro macro) {
    String use =
        macro.name()
            + macro.parameters().map(names -> "(" + String.join(", ", names) + ")").orElse("");
    StringBuilder body = new StringBuilder();
    List<Token> tokens = macro.body();
    for (int index = 0; index < tokens.size(); index++) {
      Token token = tokens.get(index);
      Token before = tokens.get(Math.max(index - 1, 0));
      boolean isGlued =
          token.is("##") || before.is("#") || (before.is("##") && !isAfterComma(tokens, index - 1));
      body.append(before.end() < token.start() && !isGlued ? " " : "");
      if (!token.is("#") && !token.is("##")) {
        body.append(before.is("#") ? '"' + token.text() + '"' : token.text());
      }
    }
    return "!__builtin_strcmp(%s((%s)), %s((%s)))"
        .formatted(BuildGuard.TEXT, use, BuildGuard.TEXT, body)
        .replace("__VA_ARGS__", "afina_rest");
  }

  /** In {@code , ## __VA_ARGS__} nothing is pasted. */
  private static boolean isAfterComma(List<Token> tokens, int paste) {
    return paste > 0 && tokens.get(paste - 1).is(",");
  }
}

package dev.afina.frontend.c.macro;

import dev.afina.frontend.c.macro.TracedToken.Invocation;
import dev.afina.frontend.c.parse.Lexer;
import dev.afina.frontend.c.parse.Token;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorMacroExpansion;
import org.eclipse.cdt.core.dom.ast.IMacroBinding;

/** Repeats the parser's macro expansion, to record which macro gave each token. CDT does not. */
final class MacroExpander {
  private final Map<String, IMacroBinding> macros = new HashMap<>();
  private final Set<String> active = new HashSet<>();
  private final Set<Integer> pasted = new HashSet<>();
  private final Set<Integer> quoted = new HashSet<>();
  private int serial;

  /** The tokens that {@code use}, which is written as {@code tokens}, expands to. */
  List<TracedToken> expand(IASTPreprocessorMacroExpansion use, List<TracedToken> tokens) {
    macros.clear();
    Stream.concat(Stream.of(use.getMacroReference()), Arrays.stream(use.getNestedMacroReferences()))
        .forEach(name -> macros.put(name.toString(), (IMacroBinding) name.resolveBinding()));
    return expand(tokens);
  }

  private List<TracedToken> expand(List<TracedToken> tokens) {
    Deque<TracedToken> input = new ArrayDeque<>(tokens);
    List<TracedToken> output = new ArrayList<>();
    while (!input.isEmpty()) {
      TracedToken token = input.pop();
      IMacroBinding macro = macros.get(token.text());
      if (macro == null || macro.isDynamic() || token.isPainted()) {
        output.add(token);
      } else if (active.contains(token.text())) {
        output.add(token.painted());
      } else if (macro.isFunctionStyle() && !startsWithArguments(input)) {
        output.add(token);
      } else {
        List<TracedToken> result = invoke(macro, token, input);
        if (!result.isEmpty() && startsWithArguments(input)) {
          // The expansion may end with the name of a macro that takes these arguments.
          input.push(result.removeLast());
        }
        output.addAll(result);
      }
    }
    return output;
  }

  /** Whether {@code ##} was applied to the token written at {@code position}. */
  boolean wasPasted(int position) {
    return pasted.contains(position);
  }

  /** Whether {@code #} was applied to the token written at {@code position}. */
  boolean wasQuoted(int position) {
    return quoted.contains(position);
  }

  private static boolean startsWithArguments(Deque<TracedToken> input) {
    return !input.isEmpty() && input.getFirst().is("(");
  }

  private List<TracedToken> invoke(
      IMacroBinding macro, TracedToken name, Deque<TracedToken> input) {
    Map<String, List<TracedToken>> arguments = new HashMap<>();
    TracedToken last = macro.isFunctionStyle() ? takeArguments(macro, input, arguments) : name;
    List<TracedToken> body = substitute(macro, arguments);
    active.add(name.text());
    List<TracedToken> result = expand(body);
    active.remove(name.text());
    if (!macro.isFunctionStyle()
        && result.stream().noneMatch(token -> Lexer.isIdentifier(token.text()))) {
      result.replaceAll(token -> token.partOf(name.text()));
    }
    if (!result.isEmpty()) {
      Optional<Span> written =
          name.written().isPresent() && last.written().isPresent()
              ? Optional.of(new Span(name.written().getAsInt(), last.written().getAsInt()))
              : Optional.empty();
      Invocation invocation =
          new Invocation(serial++, name.text(), !macro.isFunctionStyle(), written);
      result.set(0, result.getFirst().opening(invocation));
      result.set(result.size() - 1, result.getLast().closing(invocation));
    }
    return result;
  }

  /** Moves the arguments from {@code input} to their parameters; returns the last parenthesis. */
  private static TracedToken takeArguments(
      IMacroBinding macro, Deque<TracedToken> input, Map<String, List<TracedToken>> arguments) {
    List<List<TracedToken>> lists = new ArrayList<>();
    for (char[] parameter : macro.getParameterPlaceholderList()) {
      lists.add(new ArrayList<>());
      arguments.put(new String(parameter), lists.getLast());
    }
    TracedToken token = input.pop();
    int index = 0;
    int depth = 1;
    while (!input.isEmpty()) {
      token = input.pop();
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      if (depth == 0) {
        break;
      } else if (depth == 1 && token.is(",") && index + 1 < lists.size()) {
        index++;
      } else if (index < lists.size()) {
        lists.get(index).add(token);
      }
    }
    return token;
  }

  private List<TracedToken> substitute(
      IMacroBinding macro, Map<String, List<TracedToken>> arguments) {
    List<Token> body = Lexer.tokens(new String(macro.getExpansionImage()));
    List<TracedToken> result = new ArrayList<>();
    int operandStart = 0;
    for (int index = 0; index < body.size(); index++) {
      String word = body.get(index).text();
      String before = index > 0 ? body.get(index - 1).text() : "";
      if (word.equals("##") || word.equals("#")) {
        continue;
      }
      List<TracedToken> literal = List.of(TracedToken.of(word, OptionalInt.empty()));
      List<TracedToken> operand = arguments.getOrDefault(word, literal);
      if (before.equals("##")) {
        paste(result, result.size() > operandStart, operand);
        continue;
      }
      operandStart = result.size();
      boolean isPasted = index + 1 < body.size() && body.get(index + 1).is("##");
      if (before.equals("#")) {
        // It is harmless if a rewrite changes the text in an assertion's message.
        if (!macro.getName().equals("assert")) {
          operand.forEach(token -> token.written().ifPresent(quoted::add));
        }
        result.add(TracedToken.of(stringOf(operand), OptionalInt.empty()));
      } else {
        result.addAll(isPasted || !arguments.containsKey(word) ? operand : expand(operand));
      }
    }
    return result;
  }

  /** What {@code #} makes of {@code operand}, but for its spacing. */
  private static String stringOf(List<TracedToken> operand) {
    return operand.stream()
        .map(token -> token.text().replace("\\", "\\\\").replace("\"", "\\\""))
        .collect(Collectors.joining(" ", "\"", "\""));
  }

  private void paste(List<TracedToken> result, boolean hasLeft, List<TracedToken> right) {
    if (!hasLeft || right.isEmpty()) {
      result.addAll(right);
      return;
    }
    TracedToken left = result.removeLast();
    left.written().ifPresent(pasted::add);
    right.getFirst().written().ifPresent(pasted::add);
    result.add(left.pastedTo(right.getFirst()));
    result.addAll(right.subList(1, right.size()));
  }
}

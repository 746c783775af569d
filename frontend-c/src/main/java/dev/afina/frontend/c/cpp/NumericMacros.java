package dev.afina.frontend.c.cpp;

import dev.afina.frontend.c.macro.Expansion;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTArrayModifier;
import org.eclipse.cdt.core.dom.ast.IASTArraySubscriptExpression;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTLiteralExpression;
import org.eclipse.cdt.core.dom.ast.IASTMacroExpansionLocation;
import org.jspecify.annotations.Nullable;

/** Finds the macros that stand for numbers, and those that another build may make real. */
public final class NumericMacros {
  private static final Pattern LITERAL = Pattern.compile("\\.?\\d.*|'.*");
  private static final Pattern OPERATOR =
      Pattern.compile("[-+*/%()<>&|^~!?:]|<<|>>|[<>=!]=|&&|\\|\\|");
  private static final Pattern TYPE_WORD =
      Pattern.compile(
          "(un)?signed|char|short|int|long|float|double|_Complex|_Bool|u?int\\d+_t|s?size_t|ptrdiff_t");
  private static final Set<Integer> ON_INTEGERS =
      Set.of(
          IASTBinaryExpression.op_modulo,
          IASTBinaryExpression.op_shiftLeft,
          IASTBinaryExpression.op_shiftRight,
          IASTBinaryExpression.op_binaryAnd,
          IASTBinaryExpression.op_binaryOr,
          IASTBinaryExpression.op_binaryXor);

  private final ParsedFile file;
  private final UnitTokens unit;
  private @Nullable Set<String> sizes;

  public NumericMacros(ParsedFile file, UnitTokens unit) {
    this.file = file;
    this.unit = unit;
  }

  public static boolean isTypeWord(String word) {
    return TYPE_WORD.matcher(word).matches();
  }

  /**
   * If {@code macro} expands to a number at {@code position}, the things that decide its type: the
   * types of its literals, and the type words of its casts.
   */
  public Optional<Set<String>> typesIn(Macro macro, int position) {
    Set<String> types = new HashSet<>();
    Set<String> seen = new HashSet<>(Set.of(macro.name()));
    Deque<Macro> waiting = new ArrayDeque<>(List.of(macro));
    boolean hasValue = false;
    while (!waiting.isEmpty()) {
      Macro next = waiting.pop();
      if (next.parameters().isPresent()) {
        return Optional.empty();
      }
      for (String word : next.words()) {
        Optional<Macro> inner = unit.macros().current(word, position).flatMap(MacroChange::macro);
        if (inner.isPresent()) {
          inner.filter(_ -> seen.add(word)).ifPresent(waiting::add);
        } else if (LITERAL.matcher(word).matches()) {
          hasValue = true;
          types.add(typeOf(word));
        } else if (isTypeWord(word) || word.equals("sizeof")) {
          hasValue |= word.equals("sizeof");
          types.add("(" + word + ")");
        } else if (!OPERATOR.matcher(word).matches()) {
          return Optional.empty();
        }
      }
    }
    return hasValue ? Optional.of(types) : Optional.empty();
  }

  /** The type of a plain literal. For any other, a key that only literals of its type share. */
  public static String typeOf(String literal) {
    if (literal.matches("\\d{1,9}|0[xX]\\p{XDigit}{1,7}|'.*")) {
      return "int";
    } else if (literal.matches("\\d{1,9}[uUlL]+")) {
      return literal.replaceAll("\\d", "").toUpperCase(Locale.ROOT);
    } else if (literal.matches("(?=.*[.eE])[\\d.]+([eE][-+]?\\d+)?[fF]?")) {
      return literal.matches(".*[fF]") ? "float" : "double";
    }
    return literal;
  }

  /** Whether a flag may replace {@code macro}. */
  public boolean isOverridable(String macro) {
    return unit.macros().changesOf(macro).stream().anyMatch(MacroChange::isOverridable);
  }

  /** Whether a flag may give a real value to {@code macro}, or to a macro that it uses. */
  public boolean mayBeReal(String macro) {
    MacroTable macros = unit.macros();
    return macros.varies(macro)
        && macros.wordsOf(macro).stream().anyMatch(word -> isOverridable(word) && !isSize(word));
  }

  /** Whether the file compiles only if {@code macro} is an integer, as when it sizes an array. */
  public boolean isSize(String macro) {
    if (sizes == null) {
      sizes = findSizes();
    }
    return sizes.contains(macro);
  }

  private Set<String> findSizes() {
    Set<String> found = new HashSet<>();
    for (IASTDeclaration declaration : file.tree().getDeclarations()) {
      if (unit.rangeOf(declaration).isPresent()) {
        Syntax.find(declaration, IASTExpression.class).stream()
            .filter(NumericMacros::mustBeInteger)
            .forEach(integer -> addMacrosOf(integer, found));
      }
    }
    return found;
  }

  private static boolean mustBeInteger(IASTExpression operand) {
    return operand.getParent() instanceof IASTArrayModifier
        || IASTArraySubscriptExpression.SUBSCRIPT.equals(operand.getPropertyInParent())
        || (operand.getParent() instanceof IASTBinaryExpression binary
            && ON_INTEGERS.contains(binary.getOperator()));
  }

  /** Adds the macros that must be integers for {@code integer} to be one. */
  private void addMacrosOf(IASTExpression integer, Set<String> found) {
    Deque<IASTExpression> waiting = new ArrayDeque<>(List.of(integer));
    while (!waiting.isEmpty()) {
      IASTExpression part = Syntax.bare(waiting.pop());
      if (part instanceof IASTBinaryExpression binary
          && binary.getOperator() <= IASTBinaryExpression.op_minus) {
        Stream.of(binary.getOperand1(), binary.getOperand2())
            .filter(Objects::nonNull)
            .forEach(waiting::add);
      } else if (part instanceof IASTLiteralExpression
          && part.getNodeLocations()[0] instanceof IASTMacroExpansionLocation
          && unit.rangeOf(part).filter(range -> mayAdd(range, found)).isPresent()) {
        Expansion expansion = new Expansion(part);
        if (expansion.agreesOn(part)) {
          found.addAll(expansion.macrosOf(expansion.spanOf(part).first()));
        }
      }
    }
  }

  /** Whether {@code use} has a varying macro that is not yet found. This saves a slow expansion. */
  private boolean mayAdd(UnitTokens.Range use, Set<String> found) {
    return unit.codeIn(use)
        .mapToObj(unit::word)
        .anyMatch(word -> !found.contains(word) && unit.macros().varies(word));
  }
}

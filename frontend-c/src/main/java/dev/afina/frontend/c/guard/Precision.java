package dev.afina.frontend.c.guard;

import dev.afina.frontend.c.cpp.Macro;
import dev.afina.frontend.c.cpp.UnitTokens;
import dev.afina.frontend.c.names.CTypes;
import dev.afina.frontend.c.names.FileFacts;
import dev.afina.frontend.c.names.NumberTypes;
import dev.afina.ir.Type;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.IFunction;
import org.eclipse.cdt.core.dom.ast.IType;
import org.eclipse.cdt.core.dom.ast.IVariable;

/**
 * Recognizes a typedef or macro that chooses between float and double. If all the reals of a nest
 * have that one type, no proof depends on the choice. Then only code that declares further reals
 * needs a guard for it.
 */
final class Precision {
  private static final Set<String> TYPES = Set.of("float", "double");

  private Precision() {}

  /** Whether all the reals among {@code bindings} are declared with the same type name. */
  static boolean isUniform(Set<IBinding> bindings, FileFacts facts, IASTNode nest) {
    NumberTypes types = new NumberTypes(facts.file(), facts.declarations(), nest);
    List<Type> reals =
        bindings.stream()
            .flatMap(binding ->
                binding instanceof IVariable variable
                    ? types.of(bottomOf(variable.getType()), variable).stream()
                    : Stream.empty())
            .filter(Type::rounds)
            .distinct()
            .toList();
    // A void pointer may be cast to any real type. An inlined accessor may lose conversions that
    // this build does not need and another does.
    return reals.size() == 1
        && !reals.getFirst().spelling().isEmpty()
        && bindings.stream()
            .noneMatch(binding ->
                binding instanceof IVariable variable && CTypes.isVoidPointer(variable.getType()))
        && bindings.stream()
            .allMatch(binding ->
                !(binding instanceof IFunction function) || facts.functions().isPure(function));
  }

  private static IType bottomOf(IType type) {
    return CTypes.element(type).map(Precision::bottomOf).orElse(type);
  }

  static boolean isChosenBy(Macro macro) {
    return macro.parameters().isEmpty()
        && macro.words().size() == 1
        && TYPES.containsAll(macro.words());
  }

  /** Whether each typedef that mentions {@code name} in a conditional makes it float or double. */
  static boolean isChosenBy(String name, UnitTokens unit) {
    return unit.branches().stream()
        .flatMapToInt(unit::codeIn)
        .filter(at -> unit.word(at).equals(name) && isInTypedef(at, unit))
        .allMatch(at -> isDeclaredAt(at, unit));
  }

  /** Whether {@code position} is that of the name in a typedef of float or double. */
  static boolean isDeclaredAt(int position, UnitTokens unit) {
    return position >= 2
        && position + 1 < unit.size()
        && !unit.at(position).isGenerated()
        && unit.word(position - 2).equals("typedef")
        && TYPES.contains(unit.word(position - 1))
        && unit.word(position + 1).equals(";");
  }

  private static boolean isInTypedef(int position, UnitTokens unit) {
    int at = unit.codeBefore(position);
    while (at >= 0 && !Set.of(";", "{", "}", "typedef").contains(unit.word(at))) {
      at = unit.codeBefore(at);
    }
    // The name of a structure's typedef follows a brace.
    return at >= 0
        && (unit.word(at).equals("typedef")
            || (unit.word(at).equals("}")
                && position + 1 < unit.size()
                && unit.word(position + 1).equals(";")));
  }
}

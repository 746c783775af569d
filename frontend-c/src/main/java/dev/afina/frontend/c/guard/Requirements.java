package dev.afina.frontend.c.guard;

import dev.afina.frontend.c.cpp.Branch;
import dev.afina.frontend.c.cpp.Macro;
import dev.afina.frontend.c.cpp.MacroChange;
import dev.afina.frontend.c.cpp.MacroTable;
import dev.afina.frontend.c.cpp.NumericMacros;
import dev.afina.frontend.c.cpp.UnitTokens;
import dev.afina.frontend.c.parse.Token;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Origin;
import dev.afina.ir.Refusal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Collects, for one nest, what another build must have in common with this one. */
final class Requirements {
  private static final Pattern RESTRICT = Pattern.compile("_*restrict_*");

  /** Words of a declaration that no proof depends on, unless it relied on {@code restrict}. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          "_*(restrict|inline|always_inline|forceinline|noinline|attribute|declspec|aligned|align|unused"
              + "|visibility|dll(ex|im)port|hot|cold)_*|_Alignas|register|[(),]|\\d+|\".*\"");

  /** The role of the text that a macro occurs in. */
  enum Use {
    /** It was translated to IR, so the types of its constants matter. */
    CODE,
    /** It declares a type or an attribute. */
    DECLARATION,
    /** It was only searched for effects on the nest's variables. */
    CONTEXT
  }

  private record Visit(String macro, int changesBefore, Use use) {}

  private final UnitTokens unit;
  private final MacroTable macros;
  private final NumericMacros numbers;
  private final int nest;
  private final Origin origin;
  private final boolean allowsAnyPrecision;
  private final BranchConditions branches;
  private final Set<String> comparisons = new LinkedHashSet<>();
  private final Set<String> sizes = new LinkedHashSet<>();
  private final Set<Visit> visited = new HashSet<>();

  /** For a nest that starts at the position {@code nest}. */
  Requirements(
      UnitTokens unit, NumericMacros numbers, int nest, Origin origin, boolean allowsAnyPrecision) {
    this.allowsAnyPrecision = allowsAnyPrecision;
    this.unit = unit;
    this.macros = unit.macros();
    this.numbers = numbers;
    this.nest = nest;
    this.origin = origin;
    this.branches = new BranchConditions(unit, nest);
  }

  /** Whether a choice of {@link Precision} needs no guard. */
  boolean allowsAnyPrecision() {
    return allowsAnyPrecision;
  }

  BuildGuard guard() {
    return new BuildGuard(
        branches.terms(), List.copyOf(comparisons), List.copyOf(sizes), unit.headers());
  }

  /** Requires that {@code branch} is compiled, or skipped, as in this build. */
  void branch(Branch branch) {
    if (!tryBranches(List.of(branch))) {
      throw untestable(unit.at(branch.start()).token().quoted());
    }
  }

  boolean tryBranches(Collection<Branch> all) {
    return branches.keep(all);
  }

  void comparison(String comparison) {
    comparisons.add(comparison);
  }

  /** Requires that the macros among {@code words} mean at {@code position} what they do now. */
  void words(List<String> words, IntUnaryOperator position, Use use) {
    int brackets = 0;
    for (int index = 0; index < words.size(); index++) {
      String word = words.get(index);
      brackets += word.equals("[") ? 1 : word.equals("]") ? -1 : 0;
      // No proof depends on the length of an array.
      if (use != Use.DECLARATION || brackets <= 0 || mayBeRestrict(word)) {
        macro(word, position.applyAsInt(index), use);
      }
    }
  }

  /** Requires that {@code name} keeps its definition at {@code position}, or stays undefined. */
  void macro(String name, int position, Use use) {
    if (macros.changesOf(name).isEmpty()
        || !visited.add(new Visit(name, macros.between(name, -1, position).size(), use))) {
      return;
    }
    Optional<MacroChange> current = macros.current(name, position);
    Optional<Macro> macro = current.flatMap(MacroChange::macro);
    List<MacroChange> later = macros.alternatives(name, position);
    List<MacroChange> earlier = current.map(macros::fallbacks).orElse(List.of());
    boolean isExempt = isExempt(macro, position, use);
    List<MacroChange> alike =
        Stream.concat(earlier.stream(), later.stream())
            .filter(other -> isExempt || !other.isOverridable())
            .filter(other ->
                macro.isPresent()
                    ? isAlike(macro.get(), other, position, use)
                    : other.text().isEmpty())
            .toList();
    List<Branch> deciding =
        new ArrayList<>(
            later.stream()
                .filter(other -> !alike.contains(other))
                .map(MacroChange::branch)
                .toList());
    boolean isOverridable = current.filter(MacroChange::isOverridable).isPresent();
    // Without its definition, the name may be a variable or a function.
    boolean needsCurrent = !alike.containsAll(earlier) || (alike.isEmpty() && !isOverridable);
    current.filter(_ -> needsCurrent).ifPresent(change -> deciding.add(change.branch()));
    if ((isOverridable && !isExempt) || !tryBranches(deciding)) {
      compare(name, macro, position);
    }
    if (isOverridable
        && use == Use.CODE
        && macro.filter(number -> isSignedOperand(number, position)).isPresent()) {
      (isExempt ? sizes : comparisons).add(Comparisons.ofOperand(name));
    }
    Stream.concat(current.stream(), alike.stream())
        .filter(change -> change.source() != MacroChange.Source.STANDARD)
        .flatMap(change -> change.macro().stream())
        .forEach(definition -> words(definition.words(), _ -> position, use));
  }

  private boolean isNumber(Optional<Macro> macro, int position) {
    return macro.flatMap(definition -> numbers.typesIn(definition, position)).isPresent();
  }

  /** Whether it is a number of which a flag can change only the value, and not the type. */
  private boolean isExempt(Optional<Macro> macro, int position, Use use) {
    return isNumber(macro, position)
        && (use != Use.CODE || numbers.isSize(macro.orElseThrow().name()));
  }

  /** Whether all that was proved with {@code macro} holds with the definition in {@code change}. */
  private boolean isAlike(Macro macro, MacroChange change, int position, Use use) {
    Macro other = change.macro().orElse(null);
    if (other == null) {
      // An #undef: either a definition follows, or the name is declared. Both get their own guard.
      return macros.between(change.name(), change.position() + 1, position).stream()
          .anyMatch(later -> later.branch().equals(change.branch()));
    }
    Optional<Set<String>> types = numbers.typesIn(macro, position);
    Optional<Set<String>> otherTypes = numbers.typesIn(other, position);
    if (types.isPresent()
        && otherTypes.isPresent()
        && (use != Use.CODE
            || (types.equals(otherTypes) && isOperand(macro) && isOperand(other)))) {
      return true;
    }
    return macro.isSameAs(other)
        || (allowsAnyPrecision && Precision.isChosenBy(macro) && Precision.isChosenBy(other))
        || (isHarmless(macro)
            && isHarmless(other)
            && types.isEmpty()
            && otherTypes.isEmpty()
            && use == Use.DECLARATION
            && (!isRestrict(macro) || isRestrict(other)));
  }

  private boolean isSignedOperand(Macro number, int position) {
    return numbers
            .typesIn(number, position)
            .filter(Set.of("int", "L", "LL")::containsAll)
            .isPresent()
        && number.words().stream().allMatch(word -> macros.changesOf(word).isEmpty())
        && isOperand(number);
  }

  private static boolean isOperand(Macro number) {
    List<String> words = number.words();
    int depth = 0;
    for (int index = words.getFirst().equals("-") ? 1 : 0; index + 1 < words.size(); index++) {
      depth += words.get(index).equals("(") ? 1 : words.get(index).equals(")") ? -1 : 0;
      if (depth == 0) {
        return false;
      }
    }
    return true;
  }

  private static boolean isHarmless(Macro macro) {
    return macro.words().stream().allMatch(HARMLESS.asMatchPredicate())
        && (macro.words().size() == macro.body().size()
            || macro.words().stream().anyMatch(word -> word.contains("align")));
  }

  private static boolean isRestrict(Macro macro) {
    return macro.words().stream().anyMatch(RESTRICT.asMatchPredicate());
  }

  private boolean mayBeRestrict(String word) {
    return macros.wordsOf(word).stream().anyMatch(RESTRICT.asMatchPredicate());
  }

  /** Compares the macro itself, for when no {@code #if} condition tells which definition it has. */
  private void compare(String name, Optional<Macro> definition, int position) {
    for (MacroChange change : macros.between(name, position, nest)) {
      if (change.branch().isActive() || !tryBranches(List.of(change.branch()))) {
        throw untestable(name);
      }
    }
    Macro macro = definition.orElse(null);
    if (macro == null) {
      branches.requireUndefined(name, Path.of(origin.file()));
    } else if (isNumber(definition, position)) {
      comparisons.addAll(Comparisons.ofNumber(macro));
    } else if (macro.parameters().isEmpty()
        && !macro.body().isEmpty()
        && macro.words().stream().allMatch(NumericMacros::isTypeWord)) {
      comparisons.add(Comparisons.ofTypes(name, Token.spelling(macro.body())));
    } else {
      comparisons.add(Comparisons.ofText(macro));
    }
  }

  private Refusal untestable(String what) {
    return MissedReason.UNTESTABLE_BUILD.at(origin, what);
  }
}

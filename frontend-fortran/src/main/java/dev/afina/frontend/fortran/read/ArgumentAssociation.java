package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.parse.TypeSpec;
import dev.afina.frontend.fortran.scope.DeclaredType;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.Symbol;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Tells a {@link Renaming} what dummy arguments and associate names stand for. Actual terms are
 * renamed already.
 */
record ArgumentAssociation(NestScope nestScope, Renaming renaming) {
  /** Returns the assignments to the dummy arguments that are copies. */
  List<Node> ofCall(Map<Symbol, Term> actuals) {
    List<Node> copies = new ArrayList<>();
    // The bounds of an array may name the scalars.
    actuals.forEach((dummy, actual) -> {
      if (dummy.rank() == 0) {
        scalar(dummy, actual).ifPresent(copies::add);
      }
    });
    actuals.forEach((dummy, actual) -> {
      if (dummy.rank() > 0) {
        array(dummy, actual);
      }
    });
    return copies;
  }

  void ofAlias(Symbol alias, Term selector) {
    Optional<Designator> variable = variableOf(selector);
    if (variable.isEmpty()) {
      renaming.bind(alias, ArrayBinding.operand(renaming.fix(selector)));
      return;
    }
    fixSubscripts(variable.get());
    boolean isWhole =
        variable.get().last().rank() == variable.get().rank()
            && variable.get().parts().getLast().subscripts().isEmpty();
    if (variable.get().rank() == 0) {
      renaming.bind(alias, selector);
    } else {
      Section section = new Section(variable.get(), selector, nestScope);
      List<Term> lowers =
          section.triplets().stream()
              .map(triplet -> isWhole ? triplet.first() : ArrayBinding.ONE)
              .toList();
      renaming.bind(alias, binding(section, lowers, new ShapeTests(nestScope, alias, selector)));
    }
  }

  private Optional<Designator> variableOf(Term actual) {
    boolean isMacro =
        actual instanceof Term.Name(String name)
            && nestScope.scope().file().macros().integers().containsKey(name);
    return Designator.of(actual, nestScope.scope()).filter(_ -> !isMacro);
  }

  private void fixSubscripts(Designator variable) {
    variable.parts().stream().flatMap(part -> part.subscripts().stream()).forEach(renaming::fix);
  }

  private Optional<Node> scalar(Symbol dummy, Term actual) {
    ShapeTests tests = new ShapeTests(nestScope, dummy, actual);
    renaming.noteOnEntry(dummy, actual);
    Optional<Designator> variable = variableOf(actual);
    if (dummy.hasType(TypeSpec.Family.CHARACTER)) {
      throw nestScope.refuse(MissedReason.UNSUPPORTED_TYPE_IN_FORTRAN, dummy.name());
    }
    if (variable.isPresent()) {
      requireType(dummy, variable.get(), tests);
      if (variable.get().rank() > 0) {
        throw tests.refusal();
      }
    }
    if (variable.isPresent() && !dummy.has(Attribute.VALUE)) {
      fixSubscripts(variable.get());
      renaming.bind(dummy, actual);
      return Optional.empty();
    }
    Node.Assign copy = new ExpressionReader(nestScope).assignment(renaming.copy(dummy), actual);
    if (!copy.target().type().sameValuesAs(copy.value().type())) {
      throw tests.refusal();
    }
    return Optional.of(copy);
  }

  /** No compiler checks the call of an external procedure. */
  private void requireType(Symbol dummy, Designator actual, ShapeTests tests) {
    DeclaredType wanted = nestScope.requireKnown(dummy).type().orElseThrow(tests::refusal);
    DeclaredType given = nestScope.requireKnown(actual.last()).type().orElseThrow(tests::refusal);
    boolean isSame =
        dummy.hasType(TypeSpec.Family.DERIVED)
            ? !dummy.has(Attribute.INTENT_OUT) && definitionOf(wanted).equals(definitionOf(given))
            : nestScope
                .types()
                .inThisBuild(wanted, dummy.name())
                .sameValuesAs(nestScope.types().inThisBuild(given, actual.last().name()));
    boolean mayBeAbsent = dummy.has(Attribute.OPTIONAL) && Variables.mayBeAbsent(actual);
    if (!isSame
        || mayBeAbsent
        || dummy.has(Attribute.VOLATILE)
        || dummy.has(Attribute.EXTERNAL)
        || (dummy.has(Attribute.ALLOCATABLE) && dummy.has(Attribute.INTENT_OUT))) {
      throw tests.refusal();
    }
  }

  private static Symbol definitionOf(DeclaredType type) {
    return type.scope()
        .outwards()
        .filter(outer -> outer.kind() != Scope.Kind.TYPE)
        .findFirst()
        .orElseThrow()
        .resolve(type.spec().derived());
  }

  private void array(Symbol dummy, Term actual) {
    ShapeTests tests = new ShapeTests(nestScope, dummy, actual);
    Designator variable =
        variableOf(actual).filter(_ -> !dummy.has(Attribute.VALUE)).orElseThrow(tests::refusal);
    requireType(dummy, variable, tests);
    fixSubscripts(variable);
    if (dummy.has(Attribute.POINTER) || dummy.has(Attribute.ALLOCATABLE)) {
      if (!variable
              .last()
              .has(dummy.has(Attribute.POINTER) ? Attribute.POINTER : Attribute.ALLOCATABLE)
          || !variable.parts().getLast().subscripts().isEmpty()) {
        throw tests.refusal();
      }
      renaming.bind(dummy, actual);
      return;
    }
    List<List<Optional<Term>>> bounds =
        dummy.dimensions().stream().map(ArrayBinding::partsOf).toList();
    List<Term> lowers =
        bounds.stream()
            .map(both ->
                both.size() == 1
                    ? ArrayBinding.ONE
                    : both.getFirst()
                        .map(lower -> renaming.bound(lower, dummy))
                        .orElse(ArrayBinding.ONE))
            .toList();
    if (dummy.has(Attribute.ASSUMED_SHAPE)) {
      renaming.bind(dummy, binding(new Section(variable, actual, nestScope), lowers, tests));
    } else {
      List<Optional<Term>> uppers =
          bounds.stream()
              .map(both ->
                  both.getLast()
                      .filter(upper -> !upper.spelled().equals("*"))
                      .map(upper -> renaming.bound(upper, dummy)))
              .toList();
      renaming.bind(dummy, sequence(variable, lowers, uppers, tests));
    }
  }

  private static ArrayBinding binding(Section section, List<Term> lowers, ShapeTests tests) {
    List<Section.Triplet> triplets = section.triplets();
    if (triplets.size() != lowers.size()
        || !triplets.stream().allMatch(triplet -> triplet.step().equals(ArrayBinding.ONE))) {
      throw tests.refusal();
    }
    return new ArrayBinding(
        IntStream.range(0, lowers.size())
            .mapToObj(at ->
                new ArrayBinding.Dimension(
                    lowers.get(at), triplets.get(at).first(), triplets.get(at).last()))
            .toList(),
        section::element);
  }

  /**
   * An array of explicit shape takes the elements of its argument in their order. Its subscripts
   * are those of the argument only if it has the same columns, and ends within its last dimension.
   */
  private ArrayBinding sequence(
      Designator variable, List<Term> lowers, List<Optional<Term>> uppers, ShapeTests tests) {
    int rank = lowers.size();
    Designator.Part last = variable.parts().getLast();
    boolean isSection = variable.rank() == rank;
    if (!isSection && (variable.rank() > 0 || last.subscripts().size() < rank)) {
      throw tests.refusal();
    }
    List<Term> colons = new ArrayList<>(last.subscripts());
    IntStream.range(0, isSection ? 0 : rank).forEach(at -> colons.set(at, new Term.Range(":")));
    List<Designator.Part> parts = new ArrayList<>(variable.parts());
    parts.set(parts.size() - 1, new Designator.Part(last.symbol(), last.written(), colons));
    ArrayBinding whole =
        binding(new Section(new Designator(parts), tests.actual(), nestScope), lowers, tests);
    List<ArrayBinding.Dimension> dimensions = new ArrayList<>();
    for (int at = 0; at < rank; at++) {
      ArrayBinding.Dimension given = whole.dimensions().get(at);
      Term first = isSection ? given.first() : last.subscripts().get(at);
      Optional<Term> upper = uppers.get(at);
      ArrayBinding.Dimension own =
          new ArrayBinding.Dimension(
              given.lower(),
              first,
              () -> ArrayBinding.shifted(upper.orElseThrow(tests::refusal), given.lower(), first));
      if (at < rank - 1) {
        tests.require(first, "==", given.first());
        tests.require(own.last().get(), "==", given.last().get());
      } else if (!isSection && last.subscripts().size() > rank) {
        tests.require(own.last().get(), "<=", given.last().get());
      }
      dimensions.add(own);
    }
    return new ArrayBinding(dimensions, whole.element());
  }
}

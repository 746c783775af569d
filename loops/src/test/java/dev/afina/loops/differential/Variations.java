package dev.afina.loops.differential;

import static dev.afina.ir.Operator.ADD;
import static dev.afina.ir.Operator.DIVIDE;
import static dev.afina.ir.Operator.MAX;
import static dev.afina.ir.Operator.MULTIPLY;
import static dev.afina.ir.Operator.REMAINDER;

import dev.afina.loops.differential.Definition.Form;
import dev.afina.loops.differential.Definition.Typed;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Gives a kernel its {@link Variation}s. In both configurations, subscripts stay in bounds and
 * values small.
 */
final class Variations {
  private static final int DEPENDENT_CHANCE = 55;

  /** Low, since a test of one variation may select the original, and so hide a fault in another. */
  private static final int CHANCE_OF_TWO = 15;

  private final Dice dice;
  private final Style style;
  private final Values values;
  private final List<Definition> definitions = new ArrayList<>();
  private Optional<Selector> overlap = Optional.empty();
  private Kernel kernel;
  private int names;

  private Variations(Dice dice, Kernel kernel) {
    this.dice = dice;
    this.kernel = kernel;
    style = kernel.style();
    values = new Values(dice, style);
  }

  /** {@code kernel}, by chance with variations, and often with one of the {@code favoured}. */
  static Kernel addTo(Kernel kernel, List<Variation> favoured, Dice dice) {
    return dice.chance(DEPENDENT_CHANCE) ? new Variations(dice, kernel).varied(favoured) : kernel;
  }

  private Kernel varied(List<Variation> favoured) {
    int wanted = dice.chance(CHANCE_OF_TWO) ? 2 : 1;
    Set<Variation> order = new LinkedHashSet<>();
    // Few kernels have arrays that overlap.
    if (dice.chance(style.dialect() == Dialect.C ? 20 : 50)) {
      order.add(Variation.ALIAS);
    }
    if (dice.chance(50)) {
      order.addAll(dice.shuffled(favoured));
    }
    order.addAll(dice.shuffled(List.of(Variation.values())));
    List<Variation> added = new ArrayList<>();
    for (Variation variation : order) {
      boolean allowed =
          variation.keepsIndependence() || style.spelling() != Style.Spelling.CONCURRENT;
      if (added.size() < wanted && allowed && add(variation)) {
        added.add(variation);
      }
    }
    return kernel.with(new Variants(added, definitions, overlap));
  }

  /** False if the kernel has no place for it. */
  private boolean add(Variation variation) {
    TypeVariations types = new TypeVariations(dice, kernel);
    return switch (variation) {
      case REAL_TYPE -> types.real(name("real"), selector()).map(definitions::add).orElse(false);
      case INTEGER_TYPE ->
          types.integer(name("int"), selector()).map(definitions::add).orElse(false);
      case FACTOR -> replaceOne(stores(), this::withFactor);
      case EXTENT ->
          dice.chance(50)
              ? replaceOne(stores(), this::withOffset)
              : replaceOne(ascendingLoops(), this::withConstantControl);
      case INDEX_FUNCTION -> replaceOne(stores(), store -> withSubscript(store, this::indexCall));
      case VALUE_FUNCTION -> replaceOne(stores(), this::withValueCall);
      case STATEMENT_MACRO -> replaceOne(stores(), this::asMacro);
      case ALIAS -> {
        overlap = Optional.of(selector()).filter(_ -> style.overlaps());
        yield overlap.isPresent();
      }
      case LATER_READ -> addLaterRead();
      case DIRECTIVE -> replaceOne(openMpLoops(), this::withDirective);
      case EXTRA_STATEMENT ->
          replaceOne(
              dice.chance(30) ? stores() : kernel.body(),
              statement -> List.of(statement, onlyInSecond(disturbance(values.constant()))));
    };
  }

  private <T extends Statement> boolean replaceOne(
      List<? extends T> candidates, Function<T, List<Statement>> replacement) {
    if (candidates.isEmpty()) {
      return false;
    }
    T chosen = dice.among(candidates);
    kernel = kernel.with(Statement.replace(chosen, replacement.apply(chosen), kernel.body()));
    return true;
  }

  private List<Statement.Store> stores() {
    return kernel
        .statements(Statement.Store.class)
        .filter(store -> store.target() instanceof Term.Element)
        .toList();
  }

  private List<Statement> withFactor(Statement.Store store) {
    NumberType other = dice.among(List.of(NumberType.DOUBLE, NumberType.FLOAT));
    Typed first = dice.chance(50) ? whole(2) : new Typed(values.constant(), style.valueType());
    Typed second =
        !style.isInteger() && dice.chance(25)
            ? new Typed(new Term.Wide(), NumberType.LONG)
            : new Typed(new Term.Decimal("0.9", other), other);
    Term factor = constant(first, second);
    return List.of(
        store, values.accumulate(store.target(), factor.with(MULTIPLY, dice.among(Loops.SIZES))));
  }

  private List<Statement> withOffset(Statement.Store store) {
    // Only a bare counter is sure to leave room for an offset.
    return withSubscript(
        store,
        subscript ->
            subscript instanceof Term.Scalar
                ? subscript.with(ADD, constant(whole(0), whole(1)))
                : subscript.with(DIVIDE, constant(whole(1), whole(2))));
  }

  private List<Statement.Loop> ascendingLoops() {
    return kernel.statements(Statement.Loop.class).filter(loop -> !loop.descends()).toList();
  }

  private List<Statement> withConstantControl(Statement.Loop loop) {
    if (loop.limit() instanceof Term.Whole(int limit)) {
      return List.of(loop.withBounds(loop.first(), constant(whole(limit), whole(limit - 1))));
    }
    if (loop.first() instanceof Term.Whole(int first) && dice.chance(60)) {
      return List.of(loop.withBounds(constant(whole(first), whole(first + 1)), loop.limit()));
    }
    return List.of(loop.withStride(constant(whole(dice.between(1, 2)), whole(3))));
  }

  /**
   * Changes a subscript of an element that the nest may write, and if possible one that is read.
   */
  private List<Statement> withSubscript(Statement.Store store, UnaryOperator<Term> change) {
    List<Term> read =
        store
            .value()
            .subterms()
            .filter(term -> term instanceof Term.Element element && element.array().changes())
            .toList();
    Term.Element old = (Term.Element) (read.isEmpty() ? store.target() : dice.among(read));
    List<Term> subscripts = new ArrayList<>(old.subscripts());
    int dimension = dice.between(0, subscripts.size() - 1);
    subscripts.set(dimension, change.apply(subscripts.get(dimension)));
    Term changed = new Term.Element(old.array(), subscripts);
    return List.of(
        read.isEmpty()
            ? store.with(changed, store.value())
            : store.with(store.target(), store.value().replace(old, changed)));
  }

  private Term indexCall(Term subscript) {
    return call(
        "row",
        style.counterType(),
        subscript,
        (index, _) -> index,
        (index, _) ->
            switch (dice.between(0, 2)) {
              case 0 -> index.with(DIVIDE, new Term.Whole(2));
              case 1 -> index.plus(6).with(REMAINDER, new Term.Whole(7));
              default -> index.with(MAX, new Term.Whole(1)).plus(-1);
            });
  }

  private List<Statement> withValueCall(Statement.Store store) {
    Term call =
        call(
            "rate",
            style.valueType(),
            store.value(),
            (value, seesKernel) ->
                value.with(ADD, seesKernel && dice.chance(40) ? smallScalar() : values.constant()),
            (value, seesKernel) ->
                values
                    .mean(List.of(value, values.constant()))
                    .with(
                        ADD,
                        switch (dice.between(0, seesKernel ? 3 : 1)) {
                          case 0 -> values.constant();
                          case 1 -> values.of(new Term.Draw());
                          case 2 -> values.small(firstArrayAt(2));
                          default -> smallScalar();
                        }));
    return List.of(store.with(store.target(), call));
  }

  /** A small value that depends on a scalar of the nest, if there is a fitting one. */
  private Term smallScalar() {
    List<Term.Scalar> scalars =
        Kernel.declaredBefore(kernel.body()).stream()
            .filter(scalar -> scalar.type() == style.valueType())
            .toList();
    return scalars.isEmpty() ? values.constant() : values.small(dice.among(scalars));
  }

  private List<Statement> asMacro(Statement.Store store) {
    Term target = parameter("x", Form.DECLARATION, style.valueType());
    Term value = parameter("v", Form.MACRO, style.valueType());
    Statement second =
        dice.chance(50)
            ? new Statement.Assign(target, values.mean(List.of(target, value)))
            : disturbance(value);
    Definition.StatementMacro macro =
        statementMacro(List.of("x", "v"), List.of(store.with(target, value)), second);
    return List.of(new Statement.Expansion(macro, List.of(store.target(), store.value())));
  }

  private boolean addLaterRead() {
    List<Term.Scalar> unread = new ArrayList<>(Kernel.declaredBefore(kernel.body()));
    unread.removeAll(kernel.readAfter());
    if (unread.isEmpty()) {
      return false;
    }
    Term scalar = dice.among(unread);
    Statement read =
        new Statement.Assign(firstArrayAt(kernel.arrays().getFirst().extent() - 1), scalar);
    Statement hidden =
        dice.chance(70)
            ? onlyInSecond(read)
            : new Statement.Expansion(statementMacro(List.of(), List.of(), read), List.of());
    kernel = kernel.with(Stream.concat(kernel.body().stream(), Stream.of(hidden)).toList());
    return true;
  }

  /**
   * The outermost loops that have OpenMP's canonical form, and whose trip count cannot overflow.
   */
  private List<Statement.Loop> openMpLoops() {
    if (kernel.statements().anyMatch(Statement.Leave.class::isInstance)) {
      return List.of();
    }
    return ascendingLoops().stream()
        .filter(loop -> kernel.body().contains(loop) && loop.hasFixedBounds())
        .filter(
            loop -> loop.first() instanceof Term.Whole(int first) && first <= Scope.GREATEST_SIZE)
        .toList();
  }

  private List<Statement> withDirective(Statement.Loop loop) {
    return List.of(onlyInSecond(new Statement.ParallelLoop()), loop);
  }

  /** A statement that makes all iterations depend on each other. */
  private Statement disturbance(Term value) {
    Term element = firstArrayAt(2);
    return new Statement.Assign(element, values.mean(List.of(element, value)));
  }

  private Term firstArrayAt(int index) {
    Array array = kernel.arrays().getFirst();
    return new Term.Element(array, Collections.nCopies(array.rank(), new Term.Whole(index)));
  }

  private Statement onlyInSecond(Statement statement) {
    return new Statement.OnlyInSecond(selector(), statement);
  }

  private Definition.StatementMacro statementMacro(
      List<String> parameters, List<Statement> first, Statement second) {
    Definition.StatementMacro macro =
        new Definition.StatementMacro(name("step"), selector(), parameters, first, List.of(second));
    definitions.add(macro);
    return macro;
  }

  private static Typed whole(int value) {
    return new Typed(new Term.Whole(value), NumberType.INT);
  }

  private Term constant(Typed first, Typed second) {
    List<Form> forms = new ArrayList<>(List.of(Form.MACRO, Form.MACRO, Form.DECLARATION));
    if (first.type() == second.type()) {
      forms.add(Form.SHARED_DECLARATION);
    }
    return use(
        new Definition.Formula(name("c"), dice.among(forms), selector(), List.of(), first, second),
        List.of());
  }

  /** Makes the body of a function. Only some forms can see the kernel's variables. */
  private interface Body {
    Term of(Term parameter, boolean seesKernel);
  }

  private Term call(String stem, NumberType type, Term argument, Body first, Body second) {
    boolean inC = style.dialect() == Dialect.C;
    Form form =
        dice.among(
            List.of(
                Form.MACRO,
                Form.DECLARATION,
                Form.SHARED_DECLARATION,
                inC ? Form.MACRO : Form.IN_PLACE,
                inC ? Form.MACRO : Form.IN_PLACE));
    String name = name(stem);
    String dummy = "v" + names;
    Term parameter = parameter(dummy, form, type);
    boolean seesKernel = !inC || form == Form.MACRO;
    return use(
        new Definition.Formula(
            name,
            form,
            selector(),
            List.of(dummy),
            new Typed(first.of(parameter, seesKernel), type),
            new Typed(second.of(parameter, seesKernel), type)),
        List.of(argument));
  }

  private static Term parameter(String name, Form form, NumberType type) {
    return new Term.Scalar(form == Form.MACRO ? "(" + name + ")" : name, type, false);
  }

  private Term use(Definition.Formula formula, List<Term> arguments) {
    definitions.add(formula);
    return new Term.Use(formula, arguments);
  }

  private Selector selector() {
    return new Selector(
        name("OPTION"),
        dice.among(List.of(Selector.Test.values())),
        dice.chance(40)
            ? Selector.Origin.CONDITIONAL
            : dice.among(List.of(Selector.Origin.values())));
  }

  /** Kernels share a file and a command line, so their names hold the seed. */
  private String name(String stem) {
    names++;
    return stem + kernel.seed() + "_" + names;
  }
}

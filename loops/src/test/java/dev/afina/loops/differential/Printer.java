package dev.afina.loops.differential;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** Prints a kernel. This class has what both languages do alike: all that uses the preprocessor. */
abstract sealed class Printer permits CPrinter, FortranPrinter {
  final Kernel kernel;
  final Preprocessor preprocessor = new Preprocessor();
  private final StringBuilder text = new StringBuilder();

  Printer(Kernel kernel) {
    this.kernel = kernel;
  }

  abstract void procedure();

  abstract String term(Term term);

  abstract String macroBody(Statement statement);

  abstract String nameOf(NumberType type);

  abstract String nameOf(Definition.Type type);

  /** Prints a function's heading and end around its {@code body}. */
  abstract void function(Definition.Formula formula, Runnable body);

  /** Prints the statement that gives a function its result. */
  abstract void result(Definition.Formula formula, Term value);

  final Listing print() {
    for (var macro : kernel.variants().definitions(Definition.StatementMacro.class)) {
      preprocessor.define(
          macro.selector(),
          macro.applied(macro.parameters()),
          macroBody(macro.first()),
          macroBody(macro.second()));
    }
    procedure();
    return preprocessor.listing(text.toString());
  }

  private String macroBody(List<Statement> statements) {
    return statements.stream().map(this::macroBody).collect(joining());
  }

  final void append(String lines) {
    text.append(lines);
  }

  /** What {@code printing} prints, which is then taken back. */
  final String capture(Runnable printing) {
    int start = text.length();
    printing.run();
    String printed = text.substring(start);
    text.setLength(start);
    return printed;
  }

  final void inEach(Selector selector, Consumer<Configuration> printing) {
    append(
        preprocessor.conditional(
            selector,
            capture(() -> printing.accept(Configuration.FIRST)),
            capture(() -> printing.accept(Configuration.SECOND))));
  }

  final void onlyInSecond(Selector selector, Runnable printing) {
    append(preprocessor.conditional(selector, "", capture(printing)));
  }

  /** Tells {@code printing} whether {@code array} overlaps another, twice if that varies. */
  final void withOverlap(Array array, Consumer<Boolean> printing) {
    Optional<Selector> selector = kernel.variants().overlap().filter(_ -> array.changes());
    if (selector.isPresent()) {
      inEach(selector.get(), in -> printing.accept(in == Configuration.SECOND));
    } else {
      printing.accept(kernel.style().overlaps() && array.changes());
    }
  }

  /** Gives {@code printing} the type of {@code variable}, twice if that varies and has no name. */
  final void withTypeOf(String variable, NumberType usual, Consumer<String> printing) {
    Optional<Definition.Type> unnamed =
        kernel.variants().typeOf(variable).filter(type -> type.form() == Definition.Form.IN_PLACE);
    if (unnamed.isPresent()) {
      inEach(unnamed.get().selector(), in -> printing.accept(nameOf(unnamed.get().in(in))));
    } else {
      printing.accept(typeOf(variable, usual));
    }
  }

  final void withTypeAndOverlap(Array array, BiConsumer<String, Boolean> printing) {
    withOverlap(
        array,
        overlaps ->
            withTypeOf(array.name(), array.type(), type -> printing.accept(type, overlaps)));
  }

  final String typeOf(String variable, NumberType usual) {
    return kernel.variants().typeOf(variable).map(this::nameOf).orElseGet(() -> nameOf(usual));
  }

  /**
   * Defines a name for {@code value} in the definition's form, which may need a {@code
   * declaration}.
   */
  final void define(
      Definition definition,
      Function<Configuration, String> value,
      BiConsumer<Configuration, String> declaration) {
    switch (definition.form()) {
      case MACRO -> defineMacro(definition, value);
      case DECLARATION ->
          inEach(definition.selector(), in -> declaration.accept(in, value.apply(in)));
      case SHARED_DECLARATION -> {
        defineMacro(definition, value);
        declaration.accept(Configuration.FIRST, definition.macro());
      }
      case IN_PLACE -> {}
    }
  }

  /** Defines a constant, or a macro with parameters. */
  final void define(Definition.Formula formula, BiConsumer<Configuration, String> declaration) {
    String around = formula.parameters().isEmpty() ? "%s" : "(%s)";
    define(formula, in -> around.formatted(term(formula.in(in).term())), declaration);
  }

  final void defineFunction(Definition.Formula formula) {
    Consumer<Configuration> result = in -> result(formula, formula.in(in).term());
    if (formula.form() == Definition.Form.SHARED_DECLARATION) {
      function(formula, () -> inEach(formula.selector(), result));
    } else {
      inEach(formula.selector(), in -> function(formula, () -> result.accept(in)));
    }
  }

  private void defineMacro(Definition definition, Function<Configuration, String> body) {
    preprocessor.define(
        definition.selector(),
        definition instanceof Definition.Formula formula && !formula.parameters().isEmpty()
            ? formula.applied(formula.parameters())
            : definition.macro(),
        body.apply(Configuration.FIRST),
        body.apply(Configuration.SECOND));
  }
}

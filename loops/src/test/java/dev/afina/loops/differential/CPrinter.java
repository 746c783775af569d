package dev.afina.loops.differential;

import static java.util.stream.Collectors.joining;

import dev.afina.ir.Operator;
import java.util.List;

/** Prints a kernel as a C function, and an entry point that the driver can call as Fortran. */
final class CPrinter extends Printer {
  CPrinter(Kernel kernel) {
    super(kernel);
  }

  @Override
  void procedure() {
    kernel.variants().definitions(Definition.Type.class).forEach(this::define);
    kernel.variants().definitions(Definition.Formula.class).forEach(this::define);
    if (kernel.callsForIndex()) {
      line(
          0,
          "static inline %1$s index%2$d(%1$s i, %1$s j, %1$s n) { %1$s row = i * n; return row + j; }"
              .formatted(kernel.style().counterType().inC(), kernel.seed()));
    }
    line(0, "static void " + kernel.name() + "(");
    for (String size : List.of("n", "m", "p", "ld")) {
      withTypeOf(size, kernel.style().sizeType(), type -> line(1, type + " " + size + ","));
    }
    kernel.arrays().forEach(this::parameter);
    line(1, "double *results)");
    line(0, "{");
    for (Term.Scalar scalar : Kernel.declaredBefore(kernel.body())) {
      withTypeOf(
          scalar.name(), scalar.type(), type -> line(1, type + " " + scalar.name() + " = 1;"));
    }
    kernel.body().forEach(statement -> statement(1, statement));
    for (int at = 0; at < kernel.readAfter().size(); at++) {
      line(1, "results[%d] = %s;".formatted(at, kernel.readAfter().get(at).name()));
    }
    line(0, "}");

    line(0, "void %s_(int *n, int *m, int *p, int *ld,".formatted(kernel.name()));
    line(1, "void *a, void *b, void *c, void *d, double *results)");
    line(0, "{");
    line(1, kernel.name() + "(*n, *m, *p, *ld,");
    for (Array array : kernel.arrays()) {
      withTypeAndOverlap(array, (type, overlaps) -> line(2, argument(array, type, overlaps) + ","));
    }
    line(2, "results);");
    line(0, "}");
  }

  private void define(Definition.Type type) {
    define(
        type,
        in -> type.in(in).inC(),
        (_, named) -> line(0, "typedef " + named + " " + type.name() + ";"));
  }

  private void define(Definition.Formula formula) {
    if (formula.isFunction()) {
      defineFunction(formula);
      return;
    }
    define(
        formula,
        (in, value) ->
            line(
                0,
                formula.in(in).type() == NumberType.INT && kernel.seed() / 8 % 2 == 0
                    ? "enum { %s = %s };".formatted(formula.name(), value)
                    : "static const %s %s = %s;"
                        .formatted(formula.in(in).type().inC(), formula.name(), value)));
  }

  @Override
  void function(Definition.Formula formula, Runnable body) {
    String type = formula.first().type().inC();
    line(
        0,
        "static inline %1$s %2$s(%1$s %3$s)"
            .formatted(type, formula.name(), formula.parameters().getFirst()));
    line(0, "{");
    body.run();
    line(0, "}");
  }

  @Override
  void result(Definition.Formula formula, Term value) {
    line(1, "return " + term(value) + ";");
  }

  @Override
  String macroBody(Statement statement) {
    return capture(() -> statement(0, statement)).strip().replace(";", "");
  }

  @Override
  String nameOf(NumberType type) {
    return type.inC();
  }

  @Override
  String nameOf(Definition.Type type) {
    return type.spelling();
  }

  /** Where only the second configuration lets arrays overlap, the first has {@code restrict}. */
  private void parameter(Array array) {
    withTypeAndOverlap(
        array,
        (type, overlaps) -> {
          boolean restricted =
              kernel.style().aliasing() == Style.Aliasing.RESTRICTED
                  || (kernel.variants().overlap().isPresent() && !overlaps);
          line(1, type + " " + declarator(array, restricted) + ",");
        });
  }

  private static String declarator(Array array, boolean restricted) {
    String name = (restricted ? "restrict " : "") + array.name();
    String row = ("[" + array.extent() + "]").repeat(array.rank() - 1);
    return switch (array.layout()) {
      case FLAT -> "*" + name;
      case ROW_POINTERS -> "**" + name;
      case LEADING_DIMENSION -> "(*" + name + ")[ld]";
      case CONSTANT_EXTENTS -> row.isEmpty() ? "*" + name : "(*" + name + ")" + row;
    };
  }

  private String argument(Array array, String type, boolean overlaps) {
    String memory =
        overlaps && array.name().equals("b")
            ? "*m %% 2 ? (void *)((%s *)a + *n %% 4) : b".formatted(type)
            : array.name();
    if (array.layout() != Array.Layout.ROW_POINTERS) {
      return memory;
    }
    return "rows_of(%d, %s, *ld * sizeof(%s), %s)"
        .formatted(kernel.arrays().indexOf(array), memory, type, overlaps ? "*p % 3 == 1" : "0");
  }

  private void statement(int depth, Statement statement) {
    switch (statement) {
      case Statement.Loop loop when needsNoBraces(loop) -> {
        line(depth, header(loop));
        statement(depth + 1, loop.body().getFirst());
      }
      case Statement.Loop loop -> {
        block(depth, header(loop), loop.body());
        line(depth, "}");
      }
      case Statement.If(Term condition, var whenTrue, var whenFalse) -> {
        block(depth, "if (" + term(condition) + ")", whenTrue);
        if (!whenFalse.isEmpty()) {
          block(depth, "} else", whenFalse);
        }
        line(depth, "}");
      }
      case Statement.Define(var scalar, Term value) ->
          line(depth, defined(scalar) + " = " + term(value) + ";");
      case Statement.Assign(Term target, Term value) ->
          line(depth, term(target) + " = " + term(value) + ";");
      case Statement.Update(Term target, Operator operator, Term value) ->
          line(depth, "%s %s= %s;".formatted(term(target), symbol(operator), term(value)));
      case Statement.Expansion(var macro, var arguments) ->
          line(depth, macro.applied(arguments.stream().map(this::term).toList()) + ";");
      case Statement.OnlyInSecond(Selector selector, Statement inner) ->
          onlyInSecond(selector, () -> statement(depth, inner));
      case Statement.ParallelLoop() -> line(depth, "#pragma omp parallel for num_threads(1)");
      case Statement.Skip() -> line(depth, "continue;");
      case Statement.Leave _ -> line(depth, "break;");
      case Statement.Call(Term.Element element) ->
          line(depth, "halve_%s_(&%s);".formatted(element.array().type().letter(), term(element)));
      case Statement.Call(Term value) -> line(depth, "note(" + term(value) + ");");
      case Statement.Print(Term value) ->
          line(depth, "printf(\"%ld\\n\", (long)(" + term(value) + "));");
      case Statement.Remark remark ->
          line(depth, (remark.number() % 2 == 0 ? "// %s" : "/* %s */").formatted(remark.text()));
    }
  }

  private boolean needsNoBraces(Statement.Loop loop) {
    return kernel.style().spelling() == Style.Spelling.TERSE && loop.body().size() == 1;
  }

  private void block(int depth, String head, List<Statement> body) {
    line(depth, head + " {");
    body.forEach(inner -> statement(depth + 1, inner));
  }

  private String header(Statement.Loop loop) {
    String counter = loop.counter().name();
    String comparison = (loop.descends() ? ">" : "<") + (loop.reachesLimit() ? "=" : "");
    String sign = loop.descends() ? "-" : "+";
    String advance = loop.hasUnitStride() ? sign + sign : " " + sign + "= " + term(loop.stride());
    return "for (%s = %s; %s %s %s; %s)"
        .formatted(
            defined(loop.counter()),
            term(loop.first()),
            counter,
            comparison,
            term(loop.limit()),
            counter + advance);
  }

  private String defined(Term.Scalar scalar) {
    return scalar.local()
        ? typeOf(scalar.name(), scalar.type()) + " " + scalar.name()
        : scalar.name();
  }

  @Override
  String term(Term term) {
    String single = kernel.style().valueType() == NumberType.FLOAT ? "f" : "";
    return switch (term) {
      case Term.Whole(int value) -> Integer.toString(value);
      case Term.Decimal(String digits, NumberType type) ->
          kernel
              .variants()
              .typeOfLiterals()
              .map(named -> "(" + named.name() + ")" + digits)
              .orElse(type == NumberType.FLOAT ? digits + "f" : digits);
      case Term.Use(var formula, var arguments) ->
          formula.applied(arguments.stream().map(this::term).toList());
      case Term.Wide() -> Term.Wide.DIGITS;
      case Term.Size(String name) -> name;
      case Term.Scalar scalar -> scalar.name();
      case Term.Element element when kernel.callsForIndex(element.array()) ->
          "%s[%s]"
              .formatted(
                  element.array().name(),
                  Kernel.index("index" + kernel.seed(), element, this::term));
      case Term.Element(Array array, var subscripts) ->
          array.written(subscripts).stream()
              .map(this::term)
              .collect(joining("][", array.name() + "[", "]"));
      case Term.Binary(Operator operator, Term left, Term right)
          when operator == Operator.MIN || operator == Operator.MAX ->
          "%s(%s, %s)".formatted(operator, term(left), term(right));
      case Term.Binary binary -> Infix.print(binary, symbol(binary.operator()), this::term);
      case Term.Magnitude(Term operand) -> "fabs%s(%s)".formatted(single, term(operand));
      case Term.Root(Term operand) -> "sqrt%s(%s)".formatted(single, term(operand));
      case Term.Converted(Term.Binary operand, NumberType type) ->
          "(%s)(%s)".formatted(type.inC(), term(operand));
      case Term.Converted(Term operand, NumberType type) -> "(" + type.inC() + ")" + term(operand);
      case Term.Draw() -> "draw_()";
    };
  }

  private static String symbol(Operator operator) {
    return switch (operator) {
      case REMAINDER -> "%";
      case NOT_EQUAL -> "!=";
      case AND -> "&&";
      case OR -> "||";
      default -> Infix.commonSymbol(operator);
    };
  }

  private void line(int depth, String code) {
    append("    ".repeat(depth) + code + "\n");
  }
}

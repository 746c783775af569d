package dev.afina.source.differential;

import static java.util.stream.Collectors.joining;

import dev.afina.nest.Operator;
import java.util.List;

/** Prints a kernel as a C function, and an entry point that the driver can call as Fortran. */
final class CPrinter {
  private final Kernel kernel;
  private final StringBuilder text = new StringBuilder();

  CPrinter(Kernel kernel) {
    this.kernel = kernel;
  }

  String print() {
    if (kernel.callsForIndex()) {
      line(
          0,
          "static inline %1$s index%2$d(%1$s i, %1$s j, %1$s n) { %1$s row = i * n; return row + j; }"
              .formatted(kernel.style().counterType().inC(), kernel.seed()));
    }
    String parameters = kernel.arrays().stream().map(this::parameter).collect(joining(", "));
    line(
        0,
        "static void %s(%2$s n, %2$s m, %2$s p, %2$s ld,"
            .formatted(kernel.name(), kernel.style().sizeType().inC()));
    line(1, parameters + ", double *results)");
    line(0, "{");
    Kernel.declaredBefore(kernel.body())
        .forEach(scalar -> line(1, scalar.type().inC() + " " + scalar.name() + " = 1;"));
    kernel.body().forEach(statement -> statement(1, statement));
    for (int at = 0; at < kernel.readAfter().size(); at++) {
      line(1, "results[%d] = %s;".formatted(at, kernel.readAfter().get(at).name()));
    }
    line(0, "}");

    String arguments = kernel.arrays().stream().map(this::argument).collect(joining(", "));
    line(0, "void %s_(int *n, int *m, int *p, int *ld,".formatted(kernel.name()));
    line(1, "void *a, void *b, void *c, void *d, double *results)");
    line(0, "{");
    line(1, "%s(*n, *m, *p, *ld, %s, results);".formatted(kernel.name(), arguments));
    line(0, "}");
    return text.toString();
  }

  private String parameter(Array array) {
    boolean restricted = kernel.style().aliasing() == Style.Aliasing.RESTRICTED;
    String name = (restricted ? "restrict " : "") + array.name();
    String row = ("[" + array.extent() + "]").repeat(array.rank() - 1);
    String declarator =
        switch (array.layout()) {
          case FLAT -> "*" + name;
          case ROW_POINTERS -> "**" + name;
          case LEADING_DIMENSION -> "(*" + name + ")[ld]";
          case CONSTANT_EXTENTS -> row.isEmpty() ? "*" + name : "(*" + name + ")" + row;
        };
    return array.type().inC() + " " + declarator;
  }

  private String argument(Array array) {
    boolean overlapping = kernel.style().aliasing() == Style.Aliasing.OVERLAPPING;
    String type = array.type().inC();
    String memory =
        overlapping && array.name().equals("b")
            ? "*m %% 2 ? (void *)((%s *)a + *n %% 4) : b".formatted(type)
            : array.name();
    if (array.layout() != Array.Layout.ROW_POINTERS) {
      return memory;
    }
    String shared = overlapping && array.changes() ? "*p % 3 == 1" : "0";
    return "rows_of(%d, %s, *ld * sizeof(%s), %s)"
        .formatted(kernel.arrays().indexOf(array), memory, type, shared);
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

  private static String defined(Term.Scalar scalar) {
    return scalar.local() ? scalar.type().inC() + " " + scalar.name() : scalar.name();
  }

  private String term(Term term) {
    String single = kernel.style().valueType() == NumberType.FLOAT ? "f" : "";
    return switch (term) {
      case Term.Whole(int value) -> Integer.toString(value);
      case Term.Decimal(String digits, _) -> digits + single;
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
    text.repeat("    ", depth).append(code).append('\n');
  }
}

package dev.afina.source.differential;

import static java.util.stream.Collectors.joining;

import dev.afina.nest.Operator;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * Prints a kernel as a subroutine. In fixed form it is in upper case, and its loops have labels.
 */
final class FortranPrinter {
  private static final int LINE_WIDTH = 72;
  private static final int LABEL_STEP = 10;

  private final Kernel kernel;
  private final boolean fixedForm;
  private final StringBuilder text = new StringBuilder();
  private int lastLabel;

  FortranPrinter(Kernel kernel) {
    this.kernel = kernel;
    fixedForm = kernel.style().dialect() == Dialect.FIXED_FORM;
  }

  String print() {
    List<Term.Scalar> scalars = Kernel.declaredBefore(kernel.nest());
    line(0, "subroutine %s(n, m, p, ld, a, b, c, d, results)".formatted(kernel.name()));
    line(1, "implicit none");
    declare(NumberType.INT, "n, m, p, ld");
    kernel
        .arrays()
        .forEach(array -> declare(array.type(), array.name() + "(" + bounds(array) + ")"));
    declare(NumberType.DOUBLE, "results(0:*)");
    scalars.forEach(scalar -> declare(scalar.type(), scalar.name()));
    scalars.forEach(scalar -> line(1, scalar.name() + " = 1"));
    statement(1, kernel.nest());
    for (int at = 0; at < kernel.readAfter().size(); at++) {
      line(1, "results(%d) = %s".formatted(at, kernel.readAfter().get(at).name()));
    }
    line(0, "end");
    return fixedForm ? text.toString().toUpperCase(Locale.ROOT) : text.toString();
  }

  private void declare(NumberType type, String entities) {
    String name =
        switch (type) {
          case DOUBLE -> "double precision";
          case FLOAT -> "real";
          default -> "integer";
        };
    line(1, name + (fixedForm ? " " : " :: ") + entities);
  }

  private static String bounds(Array array) {
    return switch (array.layout()) {
      case FLAT -> "0:*";
      case LEADING_DIMENSION -> "0:ld - 1, 0:*";
      default -> String.join(", ", Collections.nCopies(array.rank(), "0:" + (array.extent() - 1)));
    };
  }

  private void statement(int depth, Statement statement) {
    switch (statement) {
      case Statement.Loop loop -> loop(depth, loop);
      case Statement.If(Term condition, var whenTrue, _)
          when whenTrue.getFirst() instanceof Statement.Skip ->
          line(depth, "if (" + term(condition) + ") cycle");
      case Statement.If(Term condition, var whenTrue, var whenFalse) -> {
        block(depth, "if (" + term(condition) + ") then", whenTrue);
        if (!whenFalse.isEmpty()) {
          block(depth, "else", whenFalse);
        }
        line(depth, "end if");
      }
      case Statement.Define(Term scalar, Term value) -> assign(depth, scalar, value);
      case Statement.Assign(Term target, Term value) -> assign(depth, target, value);
      case Statement.Update(Term target, Operator operator, Term value) ->
          assign(depth, target, target.with(operator, value));
      case Statement.Skip() -> line(depth, "cycle");
    }
  }

  private void loop(int depth, Statement.Loop loop) {
    Term last =
        loop.reachesLimit() ? loop.limit() : loop.limit().plus(-Integer.signum(loop.step()));
    String step = loop.step() == 1 ? "" : ", " + loop.step();
    String control =
        "%s = %s, %s%s".formatted(loop.counter().name(), term(loop.first()), term(last), step);
    if (fixedForm) {
      lastLabel += LABEL_STEP;
      int label = lastLabel;
      block(depth, "do " + label + " " + control, loop.body());
      text.append("%5d %scontinue\n".formatted(label, "  ".repeat(depth)));
    } else {
      block(depth, "do " + control, loop.body());
      line(depth, "end do");
    }
  }

  private void block(int depth, String head, List<Statement> body) {
    line(depth, head);
    body.forEach(inner -> statement(depth + 1, inner));
  }

  private void assign(int depth, Term target, Term value) {
    line(depth, term(target) + " = " + term(value));
  }

  private String term(Term term) {
    return switch (term) {
      case Term.Whole(int value) -> Integer.toString(value);
      case Term.Decimal(String digits, NumberType type) ->
          type == NumberType.DOUBLE ? digits + "d0" : digits;
      case Term.Size(String name) -> name;
      case Term.Scalar scalar -> scalar.name();
      case Term.Element(Array array, var subscripts) ->
          call(array.name(), array.written(subscripts).reversed());
      case Term.Binary binary -> binary(binary);
      case Term.Magnitude(Term operand) -> call("abs", List.of(operand));
      case Term.Root(Term operand) -> call("sqrt", List.of(operand));
      case Term.Converted(Term operand, NumberType type) ->
          type == NumberType.DOUBLE ? call("dble", List.of(operand)) : term(operand);
    };
  }

  private String binary(Term.Binary binary) {
    List<Term> operands = List.of(binary.left(), binary.right());
    return switch (binary.operator()) {
      case MIN -> call("min", operands);
      case MAX -> call("max", operands);
      case REMAINDER -> call("mod", operands);
      case NOT_EQUAL -> Infix.print(binary, ".ne.", this::term);
      case AND -> Infix.print(binary, ".and.", this::term);
      case OR -> Infix.print(binary, ".or.", this::term);
      default -> Infix.print(binary, Infix.commonSymbol(binary.operator()), this::term);
    };
  }

  private String call(String name, List<Term> arguments) {
    return arguments.stream().map(this::term).collect(joining(", ", name + "(", ")"));
  }

  /** Continues on further lines where {@code code} is too long for one. */
  private void line(int depth, String code) {
    String indentation = "  ".repeat(depth);
    String rest = (fixedForm ? "      " : "") + indentation + code;
    while (rest.length() > LINE_WIDTH) {
      int blank = rest.lastIndexOf(' ', LINE_WIDTH);
      text.append(rest, 0, blank).append(fixedForm ? "\n" : " &\n");
      rest = (fixedForm ? "     &" : "   ") + indentation + rest.substring(blank);
    }
    text.append(rest).append('\n');
  }
}

package dev.afina.loops.differential;

import static java.util.stream.Collectors.joining;

import dev.afina.ir.Operator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Prints a kernel as a subroutine. In fixed form it is in upper case, and its loops have labels.
 */
final class FortranPrinter extends Printer {
  private static final int LINE_WIDTH = 72;
  private static final int LABEL_STEP = 10;

  /** Leaves room for a pointer that starts a little way in. Its last elements are never used. */
  private static final int TARGET_ELEMENTS = Array.ELEMENTS + 4;

  private final boolean fixedForm;
  private final Style.Spelling spelling;

  /** The names or labels of the loops around the statement that is being printed. */
  private final List<String> enclosing = new ArrayList<>();

  private int lastLabel;

  FortranPrinter(Kernel kernel) {
    super(kernel);
    fixedForm = kernel.style().dialect() == Dialect.FIXED_FORM;
    spelling = kernel.style().spelling();
  }

  @Override
  void procedure() {
    List<Term.Scalar> scalars = Kernel.declaredBefore(kernel.body());
    List<Definition.Formula> formulas = kernel.variants().definitions(Definition.Formula.class);
    if (kernel.isDependent()) {
      // Lines grow when their macros are expanded.
      preprocessor.require(fixedForm ? "-ffixed-line-length-none" : "-ffree-line-length-none");
    }
    line(
        0, "subroutine %s(n, m, p, ld, %s, c, d, results)".formatted(kernel.name(), firstArrays()));
    line(1, "implicit none");
    kernel.variants().definitions(Definition.Type.class).forEach(this::define);
    declare("integer", "n, m, p, ld");
    line(1, "integer, external :: draw");
    kernel.arrays().forEach(this::declare);
    declare("double precision", "results(0:*)");
    for (Term.Scalar scalar : scalars) {
      withTypeOf(scalar.name(), scalar.type(), type -> declare(type, scalar.name()));
    }
    formulas.forEach(this::declare);
    for (Definition.Formula formula : formulas) {
      if (formula.form() == Definition.Form.IN_PLACE) {
        String head = formula.applied(formula.parameters());
        inEach(formula.selector(), in -> line(1, head + " = " + term(formula.in(in).term())));
      }
    }
    scalars.forEach(scalar -> line(1, scalar.name() + " = 1"));
    withOverlap(kernel.arrays().getFirst(), this::associatePointers);
    kernel.body().forEach(statement -> statement(1, statement));
    for (int at = 0; at < kernel.readAfter().size(); at++) {
      line(1, "results(%d) = %s".formatted(at, kernel.readAfter().get(at).name()));
    }
    List<Definition.Formula> contained =
        formulas.stream()
            .filter(formula -> formula.isFunction() && formula.form() != Definition.Form.IN_PLACE)
            .toList();
    if (kernel.callsForIndex() || !contained.isEmpty()) {
      line(0, "contains");
    }
    contained.forEach(this::defineFunction);
    if (kernel.callsForIndex()) {
      line(1, "pure integer function flat(row, column, length)");
      line(2, "integer, intent(in) :: row, column, length");
      line(2, "flat = row * length");
      line(2, "flat = flat + column");
      line(1, "end function");
    }
    line(0, "end");
  }

  /** The names of the first two array arguments, which are targets if pointers take their place. */
  private String firstArrays() {
    Optional<Selector> selector = kernel.variants().overlap();
    if (selector.isEmpty()) {
      return kernel.style().overlaps() ? "a0, b0" : "a, b";
    }
    String macro = "ARRAYS" + kernel.seed();
    preprocessor.define(selector.get(), macro, "a,b", "a0,b0");
    return macro;
  }

  /** A macro stands for a whole type, and a named constant for its kind. */
  private void define(Definition.Type type) {
    define(
        type,
        in -> type.form() == Definition.Form.MACRO ? nameOf(type.in(in)) : kindOf(type.in(in)),
        (_, kind) -> line(1, "integer, parameter :: " + type.name() + " = " + kind));
  }

  private void declare(Definition.Formula formula) {
    if (formula.form() == Definition.Form.IN_PLACE) {
      declare(
          nameOf(formula.first().type()), formula.name() + ", " + formula.parameters().getFirst());
    } else if (!formula.isFunction()) {
      define(
          formula,
          (in, value) ->
              line(
                  1,
                  "%s, parameter :: %s = %s"
                      .formatted(nameOf(formula.in(in).type()), formula.name(), value)));
    }
  }

  @Override
  void function(Definition.Formula formula, Runnable body) {
    String type = nameOf(formula.first().type());
    line(1, type + " function " + formula.applied(formula.parameters()));
    line(2, type + ", intent(in) :: " + formula.parameters().getFirst());
    body.run();
    line(1, "end function");
  }

  @Override
  void result(Definition.Formula formula, Term value) {
    line(2, formula.name() + " = " + term(value));
  }

  @Override
  String macroBody(Statement statement) {
    return action(statement).orElseThrow();
  }

  private void declare(String type, String entities) {
    line(1, type + (fixedForm ? " " : " :: ") + entities);
  }

  private void declare(Array array) {
    withTypeAndOverlap(
        array,
        (type, overlaps) -> {
          if (overlaps) {
            declarePointer(array, type);
          } else {
            declare(type, array.name() + "(" + bounds(array, "*") + ")");
          }
        });
  }

  private void declarePointer(Array array, String type) {
    String shape = bounds(array, "*").replaceAll("0:[^,]*", ":");
    line(1, "%s, target :: %s0(%d)".formatted(type, array.name(), TARGET_ELEMENTS));
    line(1, "%s, pointer :: %s(%s)".formatted(type, array.name(), shape));
  }

  private void associatePointers(boolean overlaps) {
    if (overlaps) {
      associate(kernel.arrays().get(0), "", "a0");
      associate(kernel.arrays().get(1), "", "b0");
      associate(kernel.arrays().get(1), "if (mod(m, 2) == 1) ", "a0(1 + mod(n, 4):)");
    }
  }

  private void associate(Array array, String guard, String target) {
    int last = array.layout() == Array.Layout.FLAT ? Array.ELEMENTS - 1 : Array.WIDE - 1;
    line(
        1,
        "%s%s(%s) => %s"
            .formatted(guard, array.name(), bounds(array, Integer.toString(last)), target));
  }

  @Override
  String nameOf(NumberType type) {
    return switch (type) {
      case DOUBLE -> "double precision";
      case FLOAT -> "real";
      case LONG -> "integer(8)";
      default -> "integer";
    };
  }

  @Override
  String nameOf(Definition.Type type) {
    if (type.form() == Definition.Form.MACRO) {
      return type.macro();
    }
    return (type.first().isReal() ? "real(" : "integer(") + type.name() + ")";
  }

  private static String kindOf(NumberType type) {
    return switch (type) {
      case DOUBLE -> "kind(1d0)";
      case FLOAT -> "selected_real_kind(6)";
      case LONG -> "8";
      default -> "kind(1)";
    };
  }

  private static String bounds(Array array, String last) {
    return switch (array.layout()) {
      case FLAT -> "0:" + last;
      case LEADING_DIMENSION -> "0:ld - 1, 0:" + last;
      default -> String.join(", ", Collections.nCopies(array.rank(), "0:" + (array.extent() - 1)));
    };
  }

  private void statement(int depth, Statement statement) {
    switch (statement) {
      case Statement.Loop loop -> loop(depth, loop);
      case Statement.If guard -> guard(depth, guard);
      case Statement.Remark remark ->
          appendLine((fixedForm ? "c     " : "  ".repeat(depth) + "! ") + remark.text());
      case Statement.OnlyInSecond(Selector selector, Statement inner) ->
          onlyInSecond(selector, () -> statement(depth, inner));
      case Statement.ParallelLoop() -> appendLine("!$omp parallel do num_threads(1)");
      default -> line(depth, action(statement).orElseThrow());
    }
  }

  private void guard(int depth, Statement.If guard) {
    String head = "if (" + term(guard.condition()) + ") ";
    Statement first = guard.whenTrue().getFirst();
    boolean oneLine =
        guard.whenTrue().size() == 1
            && guard.whenFalse().isEmpty()
            && (spelling == Style.Spelling.TERSE || first instanceof Statement.Skip);
    if (oneLine && action(first).isPresent()) {
      line(depth, head + action(first).get());
      return;
    }
    block(depth, head + "then", guard.whenTrue());
    if (!guard.whenFalse().isEmpty()) {
      block(depth, "else", guard.whenFalse());
    }
    line(depth, "end if");
  }

  /** The text of a statement that may follow a one-line {@code if}. */
  private Optional<String> action(Statement statement) {
    boolean named = spelling == Style.Spelling.NAMED;
    return Optional.ofNullable(
        switch (statement) {
          case Statement.Define(Term scalar, Term value) -> term(scalar) + " = " + term(value);
          case Statement.Assign(Term target, Term value) -> term(target) + " = " + term(value);
          case Statement.Update(Term target, Operator operator, Term value) ->
              term(target) + " = " + term(target.with(operator, value));
          case Statement.Skip() when fixedForm && spelling == Style.Spelling.TERSE ->
              "goto " + enclosing.getLast();
          case Statement.Skip() -> named ? "cycle " + enclosing.getLast() : "cycle";
          case Statement.Leave(boolean outermost) ->
              named && outermost ? "exit " + enclosing.getFirst() : "exit";
          case Statement.Call(Term.Element element) ->
              "call " + call("halve_" + element.array().type().letter(), List.of(element));
          case Statement.Call(Term value) -> "call note(" + argument(value, NumberType.INT) + ")";
          case Statement.Print(Term value) -> "print *, " + term(value);
          case Statement.Expansion(var macro, var arguments) ->
              macro.applied(arguments.stream().map(this::term).toList());
          case Statement.Loop _,
              Statement.If _,
              Statement.Remark _,
              Statement.OnlyInSecond _,
              Statement.ParallelLoop _ ->
              null;
        });
  }

  private void loop(int depth, Statement.Loop loop) {
    if (spelling == Style.Spelling.CONCURRENT) {
      concurrent(depth, loop);
    } else if (fixedForm) {
      lastLabel += LABEL_STEP;
      int label = lastLabel;
      labelled(depth, loop, label);
      appendLine("%5d %scontinue".formatted(label, "  ".repeat(depth)));
    } else if (spelling == Style.Spelling.NAMED) {
      String name = "loop" + ++lastLabel;
      enclosing.add(name);
      block(depth, name + ": do " + control(loop, ", "), loop.body());
      enclosing.removeLast();
      line(depth, "end do " + name);
    } else {
      block(depth, "do " + control(loop, ", "), loop.body());
      line(depth, "end do");
    }
  }

  private void labelled(int depth, Statement.Loop loop, int label) {
    enclosing.add(Integer.toString(label));
    line(depth, "do " + label + " " + control(loop, ", "));
    if (spelling == Style.Spelling.TERSE && soleLoop(loop).isPresent()) {
      labelled(depth + 1, soleLoop(loop).get(), label);
    } else {
      loop.body().forEach(inner -> statement(depth + 1, inner));
    }
    enclosing.removeLast();
  }

  /** Every other kernel gives two counters to one header, where their bounds allow it. */
  private void concurrent(int depth, Statement.Loop loop) {
    Optional<Statement.Loop> joined =
        soleLoop(loop).filter(inner -> inner.hasFixedBounds() && kernel.seed() / 8 % 2 == 0);
    String controls =
        control(loop, ":") + joined.map(inner -> ", " + control(inner, ":")).orElse("");
    block(depth, "do concurrent (" + controls + ")", joined.orElse(loop).body());
    line(depth, "end do");
  }

  private static Optional<Statement.Loop> soleLoop(Statement.Loop loop) {
    return loop.body().size() == 1 && loop.body().getFirst() instanceof Statement.Loop inner
        ? Optional.of(inner)
        : Optional.empty();
  }

  private String control(Statement.Loop loop, String separator) {
    Term last = loop.reachesLimit() ? loop.limit() : loop.limit().plus(loop.descends() ? 1 : -1);
    String range = loop.counter().name() + " = " + term(loop.first()) + separator + term(last);
    if (!loop.descends()) {
      return loop.hasUnitStride() ? range : range + separator + term(loop.stride());
    }
    String negated = loop.stride() instanceof Term.Whole ? "-%s" : "-(%s)";
    return range + separator + negated.formatted(term(loop.stride()));
  }

  private void block(int depth, String head, List<Statement> body) {
    line(depth, head);
    body.forEach(inner -> statement(depth + 1, inner));
  }

  @Override
  String term(Term term) {
    return switch (term) {
      case Term.Whole(int value) -> Integer.toString(value);
      case Term.Decimal(String digits, NumberType type) ->
          kernel
              .variants()
              .typeOfLiterals()
              .map(named -> digits + "_" + named.name())
              .orElse(type == NumberType.DOUBLE ? digits + "d0" : digits);
      case Term.Use(var formula, var arguments) ->
          formula.applied(
              arguments.stream()
                  .map(each ->
                      formula.isFunction() ? argument(each, formula.first().type()) : term(each))
                  .toList());
      case Term.Wide() -> Term.Wide.DIGITS + "_8";
      case Term.Size(String name) -> name;
      case Term.Scalar scalar -> scalar.name();
      case Term.Element element when kernel.callsForIndex(element.array()) ->
          element.array().name()
              + "("
              + Kernel.index("flat", element, each -> argument(each, NumberType.INT))
              + ")";
      case Term.Element(Array array, var subscripts) ->
          call(array.name(), array.written(subscripts).reversed());
      case Term.Binary binary -> binary(binary);
      case Term.Magnitude(Term operand) -> call("abs", List.of(operand));
      case Term.Root(Term operand) -> call("sqrt", List.of(operand));
      case Term.Converted(Term operand, NumberType type) when type == NumberType.DOUBLE ->
          call("dble", List.of(operand));
      case Term.Converted(Term.Binary operand, _) -> "(" + term(operand) + ")";
      case Term.Converted(Term operand, _) -> term(operand);
      case Term.Draw() -> "draw()";
    };
  }

  /** An argument of a procedure, converted unless it is sure to be of {@code type}. */
  private String argument(Term value, NumberType type) {
    if (type.isReal()) {
      return call(type == NumberType.DOUBLE ? "dble" : "real", List.of(value));
    }
    return kernel.variants().variations().contains(Variation.INTEGER_TYPE)
        ? call("int", List.of(value))
        : term(value);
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

  /** Continues on further lines where {@code code} is too long for one, which a macro cannot. */
  private void line(int depth, String code) {
    String indentation = "  ".repeat(depth);
    String rest = (fixedForm ? "      " : "") + indentation + code;
    while (rest.length() > LINE_WIDTH && !kernel.variants().hasLongMacros()) {
      int blank = rest.lastIndexOf(' ', LINE_WIDTH);
      appendLine(rest.substring(0, blank) + (fixedForm ? "" : " &"));
      rest = (fixedForm ? "     &" : "   ") + indentation + rest.substring(blank);
    }
    appendLine(rest);
  }

  private void appendLine(String line) {
    append((fixedForm ? line.toUpperCase(Locale.ROOT) : line) + "\n");
  }
}

package dev.afina.frontend.fortran.write;

import dev.afina.frontend.Subexpressions;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints expressions with their association and types intact, and records what they import. */
final class ExpressionPrinter {
  private static final Pattern KIND_CALL = Pattern.compile("(?<![\\w$%])(kind|max|digits)\\(");
  private static final Map<Operator, Operator> OPPOSITES =
      Map.of(
          Operator.LESS,
          Operator.GREATER_EQUAL,
          Operator.LESS_EQUAL,
          Operator.GREATER,
          Operator.GREATER,
          Operator.LESS_EQUAL,
          Operator.GREATER_EQUAL,
          Operator.LESS,
          Operator.EQUAL,
          Operator.NOT_EQUAL,
          Operator.NOT_EQUAL,
          Operator.EQUAL);

  private final Placement placement;
  private final Style style;
  private final TypeNames types;
  private final Set<String> intrinsics = new TreeSet<>();
  private final Set<String> bindingNames = new TreeSet<>();

  ExpressionPrinter(Placement placement) {
    this.placement = placement;
    this.style = placement.style();
    this.types = new TypeNames(style);
  }

  /** The intrinsics that were printed, and that the user's names hide. */
  List<String> hiddenIntrinsics() {
    return intrinsics.stream().filter(placement.hiddenIntrinsics()::contains).toList();
  }

  /** The {@code only} list from {@code iso_c_binding} that the printed expressions need. */
  List<String> bindingImports() {
    return bindingNames.stream()
        .map(name -> local(name).equals(name) ? name : local(name) + " => " + name)
        .toList();
  }

  String print(Expr expression) {
    return switch (expression) {
      case Expr.IntegerLiteral literal -> integer(literal.value(), literal.type());
      case Expr.BooleanLiteral(boolean value) -> style.cased(value ? ".true." : ".false.");
      case Expr.Literal literal -> literal.text();
      case Expr.Access access -> access(access);
      case Expr.Unary unary -> unary(unary);
      case Expr.Binary binary -> binary(Quotients.withoutWarning(binary));
      case Expr.Conditional(Expr condition, Expr whenTrue, Expr whenFalse, Type type) ->
          intrinsic("merge", as(whenTrue, type), as(whenFalse, type), print(condition));
      case Expr.Cast(Expr operand, Type type) ->
          operand instanceof Expr.IntegerLiteral(long value, _) && value >= 0
              ? as(operand, type)
              : cast(operand, type);
      case Expr.Call call when call.function().equals(Expr.Call.TRUNCATE) ->
          intrinsic("aint", list(call.arguments()));
      case Expr.Call call -> call.function() + "(" + list(call.arguments()) + ")";
      case Expr.Parenthesized(Expr.Access counter) when counter.type().isInteger() ->
          print(counter);
      case Expr.Parenthesized(Expr inner) -> "(" + print(inner) + ")";
      case Expr.Macro macro ->
          interleave(
              macro.spelling(),
              macro.arguments().stream().map(ExpressionPrinter::unenclosed).toList());
      case Expr.Disjoint disjoint -> disjoint(disjoint);
    };
  }

  String name(Variable variable) {
    return variable.home() == Variable.Home.NEST ? style.cased(variable.name()) : variable.name();
  }

  /** Prints {@code value} for a store in {@code type}, without a warning about narrowing. */
  String storedIn(Expr value, Type type) {
    if (type.isInteger() && value instanceof Expr.IntegerLiteral && type.bits() >= Integer.SIZE) {
      return plain(value);
    }
    boolean narrows =
        type.isInteger() && value.type().isInteger() && value.type().bits() > type.bits();
    return narrows ? cast(value, type) : print(value);
  }

  /** {@code value} with exactly the kind of {@code type}, as some intrinsics need. */
  String as(Expr value, Type type) {
    if (type.isInteger() && value instanceof Expr.IntegerLiteral literal) {
      return integer(literal.value(), type);
    }
    return value.type().sameValuesAs(type) ? print(value) : cast(value, type);
  }

  private String integer(long value, Type type) {
    if (value == Integer.MIN_VALUE || value == Long.MIN_VALUE) {
      return integer(value + 1, type) + " - 1";
    }
    return value + types.suffix(value == (int) value ? type : Type.LONG);
  }

  /** Prints an integer constant without its kind, where that makes no difference. */
  private String plain(Expr value) {
    return value instanceof Expr.IntegerLiteral(long number, _)
            && Math.abs((double) number) <= Integer.MAX_VALUE
        ? Long.toString(number)
        : print(value);
  }

  private String cast(Expr operand, Type type) {
    String value = print(operand);
    return switch (type.kind()) {
      case SIGNED, UNSIGNED ->
          types.isDefault(type) && type.spelling().isEmpty()
              ? intrinsic("int", value)
              : intrinsic("int", value, types.kind(type));
      case REAL -> intrinsic("real", value, types.kind(type));
      case COMPLEX -> intrinsic("cmplx", value, style.cased("kind=") + types.kind(type));
      case BOOLEAN -> intrinsic("logical", value, types.kind(type));
    };
  }

  private String access(Expr.Access access) {
    Variable variable = access.variable();
    if (variable.home() == Variable.Home.NEST || variable.spelling().isEmpty()) {
      return name(variable)
          + (access.subscripts().isEmpty() ? "" : "(" + list(access.subscripts()) + ")");
    }
    return interleave(variable.spelling(), access.subscripts());
  }

  /** Every macro here is a call, whose arguments need no parentheses of their own. */
  private static Expr unenclosed(Expr argument) {
    return argument instanceof Expr.Parenthesized(Expr inner) ? inner : argument;
  }

  private String interleave(List<String> pieces, List<Expr> between) {
    StringBuilder text = new StringBuilder(pieces.getFirst());
    for (int index = 0; index < between.size(); index++) {
      text.append(print(between.get(index))).append(pieces.get(index + 1));
    }
    return text.toString();
  }

  private String list(List<Expr> expressions) {
    return expressions.stream().map(this::print).collect(Collectors.joining(", "));
  }

  private String unary(Expr.Unary unary) {
    return switch (unary.operator()) {
      case NEGATE -> "-" + operand(unary.operand(), Precedence.SUM, false);
      case NOT ->
          opposite(unary.operand())
              .map(this::print)
              .orElseGet(() ->
                  style.cased(".not. ") + operand(unary.operand(), Precedence.COMPARISON, false));
      case BIT_NOT -> intrinsic("not", print(unary.operand()));
    };
  }

  /** The negation of an integer comparison. Reals cannot be inverted like this, because of NaN. */
  private static Optional<Expr> opposite(Expr condition) {
    if (!(condition instanceof Expr.Binary(Operator operator, Expr left, Expr right, Type type))
        || !left.type().isInteger()
        || !right.type().isInteger()) {
      return Optional.empty();
    }
    return Optional.ofNullable(OPPOSITES.get(operator))
        .map(other -> new Expr.Binary(other, left, right, type));
  }

  private String binary(Expr.Binary binary) {
    Operator operator = binary.operator();
    Precedence level = Precedence.of(operator);
    if (level == Precedence.PRIMARY) {
      return intrinsic(
          symbol(operator),
          flattened(binary, binary)
              .map(argument -> as(argument, binary.type()))
              .toArray(String[]::new));
    }
    boolean groupsLeft = level != Precedence.POWER && level != Precedence.COMPARISON;
    boolean associative = level == Precedence.AND || level == Precedence.OR;
    String left = operand(binary.left(), level, groupsLeft);
    boolean rightNeedsNoKind =
        binary.right() instanceof Expr.IntegerLiteral(long value, Type type)
            && value >= 0
            && type.bits() >= Integer.SIZE
            && binary.left().type().sameValuesAs(type);
    String right =
        rightNeedsNoKind
            ? plain(binary.right())
            : operand(binary.right(), level, associative || level == Precedence.POWER);
    return left
        + (level == Precedence.POWER ? "**" : " " + style.cased(symbol(operator)) + " ")
        + right;
  }

  private static Stream<Expr> flattened(Expr.Binary call, Expr.Binary outermost) {
    boolean variadic = call.operator() == Operator.MIN || call.operator() == Operator.MAX;
    return call.operands().stream()
        .flatMap(operand ->
            variadic
                    && operand instanceof Expr.Binary inner
                    && inner.operator() == outermost.operator()
                ? flattened(inner, outermost)
                : Stream.of(operand));
  }

  private String operand(Expr operand, Precedence level, boolean sameLevelIsSafe) {
    int order = Precedence.of(operand).compareTo(level);
    return order > 0 || (order == 0 && sameLevelIsSafe)
        ? print(operand)
        : "(" + print(operand) + ")";
  }

  String symbol(Operator operator) {
    boolean dotted = style.dottedComparisons();
    return switch (operator) {
      case ADD -> "+";
      case SUBTRACT -> "-";
      case MULTIPLY -> "*";
      case DIVIDE -> "/";
      case POWER -> "**";
      case LESS -> dotted ? ".lt." : "<";
      case LESS_EQUAL -> dotted ? ".le." : "<=";
      case GREATER -> dotted ? ".gt." : ">";
      case GREATER_EQUAL -> dotted ? ".ge." : ">=";
      case EQUAL -> dotted ? ".eq." : "==";
      case NOT_EQUAL -> dotted ? ".ne." : "/=";
      case AND -> ".and.";
      case OR -> ".or.";
      case EQUIVALENT -> ".eqv.";
      case NOT_EQUIVALENT -> ".neqv.";
      case REMAINDER -> "mod";
      case MIN -> "min";
      case MAX -> "max";
      case BIT_AND -> "iand";
      case BIT_OR -> "ior";
      case BIT_XOR -> "ieor";
      case SHIFT_LEFT -> "shiftl";
      case SHIFT_RIGHT -> "shifta";
    };
  }

  /** The ranges have one type, so neither can start inside the last element of the other. */
  private String disjoint(Expr.Disjoint ranges) {
    String before = " " + style.cased(symbol(Operator.LESS)) + " ";
    String apart =
        "("
            + address(ranges.last())
            + before
            + address(ranges.otherFirst())
            + style.cased(" .or. ")
            + address(ranges.otherLast())
            + before
            + address(ranges.first())
            + ")";
    Stream<String> contiguous =
        Stream.of(ranges.first().variable(), ranges.otherFirst().variable())
            .filter(array -> array.shape().strided())
            .map(array ->
                intrinsic("is_contiguous", array.spelling().getFirst().replaceFirst("\\($", "")));
    return Stream.concat(contiguous, Stream.of(apart))
        .collect(Collectors.joining(style.cased(" .and. ")));
  }

  /** The distance in bytes from {@code element} to the next multiple of {@code alignment}. */
  String bytesToBoundary(Expr.Access element, int alignment) {
    String past = intrinsic("mod", address(element), alignment + "_" + binding("c_intptr_t"));
    return "(" + alignment + " - " + past + ")";
  }

  private String address(Expr.Access element) {
    return intrinsic(
        "transfer", binding("c_loc") + "(" + print(element) + ")", "0_" + binding("c_intptr_t"));
  }

  private String binding(String name) {
    bindingNames.add(name);
    return style.cased(local(name));
  }

  private String local(String name) {
    return placement.takenNames().contains(name) ? "afina_" + name : name;
  }

  String intrinsic(String name, String... arguments) {
    intrinsics.add(name);
    return style.cased(name) + "(" + String.join(", ", arguments) + ")";
  }

  /** Records the intrinsics that {@code nodes} and {@code test} call to name or to test kinds. */
  void noteKindIntrinsics(List<Node> nodes, Optional<Expr> test) {
    Stream<String> declared =
        BlockConstruct.declaredBy(nodes).stream()
            .map(declare -> declare.variable().type().spelling());
    Stream<String> converted =
        Subexpressions.of(nodes)
            .filter(Expr.Cast.class::isInstance)
            .map(cast -> Names.key(types.kind(cast.type())));
    Stream.of(declared, converted, test.map(this::print).stream())
        .flatMap(texts -> texts)
        .flatMap(text -> KIND_CALL.matcher(text).results())
        .forEach(call -> intrinsics.add(call.group(1)));
  }
}

package dev.afina.frontend.cxx.read;

import dev.afina.frontend.cxx.clang.Cursor;
import dev.afina.frontend.cxx.clang.CxxType;
import dev.afina.frontend.cxx.clang.Kind;
import dev.afina.frontend.cxx.memory.Place;
import dev.afina.frontend.cxx.memory.Root;
import dev.afina.frontend.cxx.memory.Value;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.BooleanLiteral;
import dev.afina.ir.Expr.Cast;
import dev.afina.ir.Expr.IntegerLiteral;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Node.If;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.Lists;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.lanes.PartialEvaluation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds the {@link Value} of an expression, and adds the statements that its side effects need. */
final class ExpressionReader {
  private static final int DEEPEST = 200;

  private final Reading reading;
  private int depth;

  ExpressionReader(Reading reading) {
    this.reading = reading;
  }

  private Memory memory() {
    return reading.memory;
  }

  Expr number(Cursor expression) {
    return memory().number(read(expression), expression);
  }

  Expr condition(Cursor expression) {
    return Arithmetic.converted(number(expression), Type.BOOLEAN);
  }

  /** The same as {@link #read}, but a number or a pointer is taken out of its object. */
  Value loaded(Cursor expression) {
    return memory().loaded(read(expression), expression);
  }

  /** Without the last conversion, where the printed code makes it too. */
  Value operand(Cursor expression) {
    boolean isUsual =
        expression.isImplicit()
            && expression
                .type()
                .number()
                .filter(type -> type.isInteger() || type.kind() == Type.Kind.REAL)
                .isPresent();
    return loaded(isUsual ? expression.operands().getFirst() : expression);
  }

  Value read(Cursor expression) {
    if (depth == DEEPEST) {
      throw MissedReason.TOO_DEEP.at(expression.origin(), DEEPEST);
    }
    depth++;
    try {
      return reading.keepsText()
          ? reading.verbatim.read(expression, () -> valueOf(expression, expression.operands()))
          : valueOf(expression, expression.operands());
    } finally {
      depth--;
    }
  }

  private Value valueOf(Cursor expression, List<Cursor> operands) {
    return switch (expression.kind()) {
      case PARENTHESES -> read(operands.getFirst());
      case IMPLICIT ->
          expression.isImplicit()
              ? converted(read(operands.getFirst()), expression)
              : operands.isEmpty()
                      && expression.text().matches("(?s).*\\(\\s*\\)")
                      && expression.type().number().isPresent()
                  ? zero(expression.type())
                  : constant(expression);
      case INTEGER, CHARACTER, BOOLEAN, SIZEOF -> constant(expression);
      case REAL -> real(expression);
      case NAME -> named(expression);
      case THIS -> new Value.Pointer(self(expression));
      case MEMBER -> member(expression);
      case SUBSCRIPT -> subscript(expression, operands);
      case UNARY -> unary(expression, expression.operator(), operands.getFirst());
      case BINARY, UPDATE ->
          binary(expression, expression.operator(), operands.getFirst(), operands.getLast());
      case CONDITIONAL -> choice(expression, operands);
      case C_CAST, STATIC_CAST, CONST_CAST, FUNCTIONAL_CAST -> cast(expression, operands.getLast());
      case CALL -> reading.calls.read(expression);
      case LIST -> temporary(expression);
      case LAMBDA -> reading.calls.closure(expression);
      case GNU_NULL, NULLPTR -> Value.NULL;
      case NEW -> reading.scratch.array(expression);
      case DELETE -> reading.scratch.release(loaded(operands.getFirst()), expression);
      default -> throw expression.refuse(MissedReason.UNSUPPORTED);
    };
  }

  Place temporary(Cursor initializer) {
    Place object = memory().allocate("value", initializer.type(), initializer);
    new Lifetimes(reading).initialize(object, initializer);
    return object;
  }

  private static Value zero(CxxType type) {
    return new Value.Scalar(Arithmetic.converted(Arithmetic.ZERO, type.number().orElseThrow()));
  }

  private Value converted(Value value, Cursor conversion) {
    Optional<Type> type = conversion.type().number();
    if (conversion.type().isRawPointer()
        && value instanceof Value.Scalar(IntegerLiteral zero)
        && zero.value() == 0) {
      return Value.NULL;
    }
    if (type.isPresent()
        && value instanceof Place own
        && own.type().isRawPointer()
        && own.root() instanceof Root.Local
        && reading.scratch.holds(memory().loaded(own, conversion))) {
      return new Value.Scalar(new BooleanLiteral(true));
    }
    if (type.isPresent()
        && value instanceof Place pointer
        && pointer.type().isRawPointer()
        && !pointer.type().isVolatile()
        && !(pointer.root() instanceof Root.Local)) {
      return new Value.Scalar(reading.variables.isSet(pointer));
    }
    if (type.isEmpty()
        || (value instanceof Place place
            && place.type().number().filter(type.get()::sameValuesAs).isPresent())) {
      return value;
    }
    return new Value.Scalar(Arithmetic.converted(memory().number(value, conversion), type.get()));
  }

  private Value cast(Cursor cast, Cursor operand) {
    CxxType type = cast.type();
    if (type.isVoid()) {
      var _ = read(operand);
      return Value.NOTHING;
    }
    Value value =
        operand.is(Kind.LIST) && type.number().isPresent() && operand.operands().size() < 2
            ? operand.operands().stream().map(this::read).findFirst().orElse(zero(type))
            : read(operand);
    if (value instanceof Value.Allocation(boolean isZeroed) && type.isRawPointer()) {
      return reading.scratch.pointer(type.element(), Optional.empty(), isZeroed, cast);
    }
    if (type.number().isPresent()) {
      // A cast to a reference gives the object itself, or its bits as another type.
      boolean keepsObject = cast.text().matches("(?s)\\w*\\s*[<(][^()]*&\\s*[>)].*");
      if (keepsObject
          && !(value instanceof Place place && place.type().number().equals(type.number()))) {
        throw cast.refuse(MissedReason.UNSUPPORTED);
      }
      return keepsObject
          ? value
          : new Value.Scalar(
              Arithmetic.converted(memory().number(value, cast), type.number().get()));
    }
    Value result = type.isPointer() ? new Value.Pointer(memory().pointee(value, cast)) : value;
    CxxType wanted = type.isPointer() ? type.element() : type;
    CxxType own =
        result instanceof Value.Pointer(Place element)
            ? element.type()
            : result instanceof Place object ? object.type() : wanted;
    if (!own.spelling().replace("const ", "").equals(wanted.spelling().replace("const ", ""))) {
      throw cast.refuse(MissedReason.UNSUPPORTED);
    }
    return result;
  }

  private static Value constant(Cursor expression) {
    OptionalLong value =
        expression.type().number().filter(type -> !type.rounds()).isPresent()
                || expression.is(Kind.CHARACTER)
            ? expression.integer()
            : OptionalLong.empty();
    return literal(
        value.orElseThrow(() -> expression.refuse(MissedReason.UNSUPPORTED)),
        expression.type().number().orElse(Type.INT));
  }

  private static Value literal(long value, Type type) {
    return new Value.Scalar(
        type.kind() == Type.Kind.BOOLEAN
            ? new BooleanLiteral(value != 0)
            : type.bits() < Integer.SIZE || (type.isUnsigned() && value < 0)
                ? new Cast(IntegerExprs.number(value), type)
                : new IntegerLiteral(value, type));
  }

  private static Value real(Cursor literal) {
    Type type =
        literal.type().number().orElseThrow(() -> literal.refuse(MissedReason.UNSUPPORTED_TYPE));
    double value = literal.real();
    if (!Double.isFinite(value)) {
      throw literal.refuse(MissedReason.UNSUPPORTED);
    }
    String text =
        literal.text().matches("[\\d.][\\w.+-]*")
            ? literal.text()
            : type.bits() == Float.SIZE ? (float) value + "f" : Double.toString(value);
    return new Value.Scalar(new Expr.Literal(text, type));
  }

  private Value named(Cursor name) {
    Cursor declaration =
        name.referenced().filter(found -> found.is(Kind.VARIABLE, Kind.PARAMETER)).orElse(null);
    if (declaration == null) {
      return constant(name);
    }
    Optional<Value> bound = reading.frame.lookUp(declaration);
    if (bound.isPresent()) {
      return bound.get();
    }
    Optional<Cursor> initializer =
        declaration.definition().or(() -> Optional.of(declaration)).flatMap(Cursor::initializer);
    Optional<Cursor> lambda =
        initializer.map(ExpressionReader::withoutCopy).filter(value -> value.is(Kind.LAMBDA));
    if (lambda.isPresent()) {
      return reading.calls.earlierClosure(declaration, lambda.get());
    }
    Optional<Place> place = memory().outer(declaration, name);
    if (place.isPresent()) {
      return place.get();
    }
    boolean isConstant =
        declaration.type().isConst()
            && declaration.type().number().isPresent()
            && initializer.stream()
                .flatMap(value -> value.walk().stream())
                .noneMatch(part ->
                    part.is(Kind.NAME)
                        && !part.type().isConst()
                        && part.type().number().isPresent()
                        && !part.referenced().orElse(part).is(Kind.ENUMERATOR));
    return initializer
        .filter(_ -> isConstant)
        .map(value ->
            value.integer().isPresent()
                ? constant(value)
                : new Value.Scalar(
                    Arithmetic.converted(number(value), declaration.type().number().orElseThrow())))
        .orElseThrow(() -> MissedReason.NAME_NOT_SHARED.at(name.origin(), declaration.name()));
  }

  /** Without the copy that compilers leave out. */
  static Cursor withoutCopy(Cursor value) {
    Cursor bare = value.bare();
    return bare.is(Kind.CALL)
            && bare.arguments().size() == 1
            && bare.referenced()
                .filter(callee -> !callee.is(Kind.CONSTRUCTOR) || !callee.isDefaulted())
                .isEmpty()
        ? withoutCopy(bare.arguments().getFirst())
        : bare;
  }

  Place self(Cursor use) {
    return reading.frame.self.orElseThrow(() -> use.refuse(MissedReason.UNSUPPORTED));
  }

  /** The object whose member {@code member} names. */
  Value objectOf(Cursor member) {
    if (member.operands().isEmpty()) {
      return self(member);
    }
    Cursor base = member.operands().getFirst();
    Value object = read(base);
    return base.type().isRawPointer() || (base.type().isArray() && !base.type().isStandard("array"))
        ? memory().target(object, member)
        : object;
  }

  private Value member(Cursor member) {
    Cursor field = member.referenced().orElseThrow(() -> member.refuse(MissedReason.UNSUPPORTED));
    if (!field.is(Kind.FIELD)) {
      return named(member);
    }
    if (objectOf(member) instanceof Place object) {
      return memory().field(object, field, member);
    }
    throw member.refuse(MissedReason.UNSUPPORTED);
  }

  private Value subscript(Cursor expression, List<Cursor> operands) {
    List<Value> both =
        reading.unordered(
            expression,
            List.of(() -> loaded(operands.getFirst()), () -> loaded(operands.getLast())));
    return memory()
        .moved(
            memory().pointee(both.getFirst(), expression),
            Operator.ADD,
            memory().number(both.getLast(), expression),
            expression);
  }

  private Value unary(Cursor expression, String symbol, Cursor operand) {
    return switch (symbol) {
      case "*" -> memory().target(read(operand), expression);
      case "&" ->
          read(operand) instanceof Place place ? new Value.Pointer(place) : unsupported(expression);
      case "++", "--" -> step(expression, read(operand), symbol, expression.isPostfix());
      case "+" -> loaded(operand);
      case "!" -> new Value.Scalar(not(condition(operand)));
      case "-", "~" -> {
        Expr value = number(operand);
        yield new Value.Scalar(
            symbol.equals("-")
                    && value instanceof IntegerLiteral literal
                    && !literal.type().isUnsigned()
                ? new IntegerLiteral(-literal.value(), literal.type())
                : new Expr.Unary(
                    symbol.equals("-") ? Expr.Prefix.NEGATE : Expr.Prefix.BIT_NOT,
                    value,
                    value.type()));
      }
      case "__extension__" -> read(operand);
      default -> unsupported(expression);
    };
  }

  private static Expr not(Expr condition) {
    return condition instanceof BooleanLiteral(boolean holds)
        ? new BooleanLiteral(!holds)
        : Rewrite.not(condition);
  }

  private static Value unsupported(Cursor expression) {
    throw expression.refuse(MissedReason.UNSUPPORTED);
  }

  Value step(Cursor expression, Value operand, String symbol, boolean givesOld) {
    if (!(operand instanceof Place target)) {
      return unsupported(expression);
    }
    boolean isUsed =
        expression
            .outwards()
            .skip(1)
            .dropWhile(user ->
                user.isImplicit()
                    || (user.is(Kind.BINARY)
                        && user.operator().equals(",")
                        && user.parent().filter(loop -> loop.is(Kind.FOR)).isPresent()))
            .limit(1)
            .anyMatch(user -> !user.is(Kind.BLOCK, Kind.FOR));
    Value old = givesOld && isUsed ? held(memory().loaded(target, expression)) : target;
    var _ = update(expression, target, symbol.substring(1), new Value.Scalar(Arithmetic.ONE));
    return old;
  }

  Value held(Value value) {
    return switch (value) {
      case Value.Scalar(Expr number) -> new Value.Scalar(reading.held(number, "value"));
      case Value.Pointer(Place element) -> new Value.Pointer(memory().held(element));
      case Place place -> memory().held(place);
      default -> value;
    };
  }

  private Value binary(Cursor expression, String symbol, Cursor left, Cursor right) {
    if (symbol.equals(",")) {
      var _ = read(left);
      return read(right);
    }
    if (symbol.matches("&&|\\|\\|")) {
      return new Value.Scalar(logic(symbol.equals("&&"), left, right));
    }
    if (expression.is(Kind.UPDATE) || symbol.equals("=")) {
      List<Value> both =
          reading.unordered(
              expression,
              List.of(
                  () ->
                      expression.is(Kind.UPDATE) && symbol.matches("<<=|>>=")
                          ? loaded(right)
                          : operand(right),
                  () -> read(left)));
      return both.getLast() instanceof Place target
          ? update(expression, target, symbol.substring(0, symbol.length() - 1), both.getFirst())
          : unsupported(expression);
    }
    boolean shifts = symbol.matches("<<|>>");
    List<Value> both =
        reading.unordered(
            expression, List.of(() -> shifts ? loaded(left) : operand(left), () -> operand(right)));
    return combined(expression, symbol, both.getFirst(), both.getLast());
  }

  /** An assignment, with the operator before its "=", or none. */
  Value update(Cursor expression, Place target, String symbol, Value value) {
    if (symbol.isEmpty()) {
      memory().store(target, value, expression);
    } else if (target.type().isPointer()) {
      memory().store(target, combined(expression, symbol, target, value), expression);
    } else {
      memory()
          .update(
              target, Arithmetic.operator(symbol), memory().number(value, expression), expression);
    }
    return target;
  }

  /** Arithmetic or a comparison, on numbers or pointers. */
  Value combined(Cursor expression, String symbol, Value left, Value right) {
    Operator operator =
        Arithmetic.operator(symbol).orElseThrow(() -> expression.refuse(MissedReason.UNSUPPORTED));
    if (symbol.matches("[=!]=")
        && Stream.of(left, right).anyMatch(Value.NULL::equals)
        && Stream.of(left, right).anyMatch(reading.scratch::holds)) {
      return new Value.Scalar(new BooleanLiteral(operator == Operator.NOT_EQUAL));
    }
    if (!(left instanceof Value.Scalar(Expr first))) {
      Place from = memory().pointee(left, expression);
      if (right instanceof Value.Scalar(Expr count) && !Arithmetic.compares(operator)) {
        return new Value.Pointer(memory().moved(from, operator, count, expression));
      }
      Place to = memory().pointee(right, expression);
      Expr distance = memory().distance(to, from, expression);
      return new Value.Scalar(
          operator == Operator.SUBTRACT
              ? Arithmetic.converted(distance, Type.LONG)
              : IntegerExprs.test(
                  operator, from.offset().orElseThrow(), to.offset().orElseThrow()));
    }
    if (!(right instanceof Value.Scalar(Expr second))) {
      return combined(expression, symbol, right, left);
    }
    if (reading.purpose == Reading.Purpose.REGION
        && Arithmetic.compares(operator)
        && first instanceof IntegerLiteral
        && second instanceof IntegerLiteral
        && PartialEvaluation.folded(new Binary(operator, first, second, Type.BOOLEAN))
            instanceof BooleanLiteral known) {
      // The branch that is not taken may hold what cannot be read.
      return new Value.Scalar(known);
    }
    Type type =
        operator == Operator.SHIFT_LEFT || operator == Operator.SHIFT_RIGHT
            ? Arithmetic.promoted(first.type())
            : Arithmetic.common(first.type(), second.type());
    if (Arithmetic.isSize(type)
        && (Arithmetic.compares(operator)
            || operator == Operator.DIVIDE
            || operator == Operator.REMAINDER)) {
      Expr one = Arithmetic.signed(first);
      Expr other = Arithmetic.signed(second);
      if (Stream.of(one, other)
              .allMatch(side ->
                  Uses.reads(side).anyMatch(reading.nonNegative::contains)
                      || side instanceof IntegerLiteral
                      || Uses.reads(one).anyMatch(reading.nonNegative::contains))
          && Stream.of(one, other)
              .allMatch(side ->
                  side.walk()
                          .noneMatch(part ->
                              part instanceof Binary product && product.is(Operator.MULTIPLY))
                      && reading.isNonNegative(side))) {
        return new Value.Scalar(
            Arithmetic.compares(operator)
                ? IntegerExprs.test(operator, one, other)
                : new Cast(IntegerExprs.combine(operator, one, other), type));
      }
    }
    return new Value.Scalar(
        new Binary(operator, first, second, Arithmetic.compares(operator) ? Type.BOOLEAN : type));
  }

  private Expr logic(boolean isAnd, Cursor left, Cursor right) {
    Expr first = condition(left);
    if (first instanceof BooleanLiteral(boolean holds)) {
      return holds == isAnd ? condition(right) : first;
    }
    return choice(
        first,
        Type.BOOLEAN,
        () -> isAnd ? condition(right) : new BooleanLiteral(true),
        () -> isAnd ? new BooleanLiteral(false) : condition(right),
        (yes, no) ->
            IntegerExprs.test(isAnd ? Operator.AND : Operator.OR, first, isAnd ? yes : no));
  }

  private Value choice(Cursor expression, List<Cursor> operands) {
    Expr test = condition(operands.getFirst());
    if (test instanceof BooleanLiteral(boolean holds)) {
      return read(operands.get(holds ? 1 : 2));
    }
    if (expression.type().isVoid()) {
      reading.add(
          new If(
              test,
              reading.branch(() -> reading.statements.branch(operands.get(1))),
              reading.branch(() -> reading.statements.branch(operands.get(2))),
              expression.origin()));
      return Value.NOTHING;
    }
    Type type =
        expression
            .type()
            .number()
            .orElseThrow(() -> expression.refuse(MissedReason.UNSUPPORTED_TYPE));
    return new Value.Scalar(
        choice(
            test,
            type,
            () -> Arithmetic.converted(number(operands.get(1)), type),
            () -> Arithmetic.converted(number(operands.get(2)), type),
            (yes, no) -> new Expr.Conditional(test, yes, no, type)));
  }

  /** One expression, unless a side needs statements. */
  private Expr choice(
      Expr test,
      Type type,
      Supplier<Expr> whenTrue,
      Supplier<Expr> whenFalse,
      BinaryOperator<Expr> joining) {
    List<Expr> values = new ArrayList<>();
    List<List<Node>> sides =
        Stream.of(whenTrue, whenFalse)
            .map(side -> reading.branch(() -> values.add(side.get())))
            .toList();
    if (sides.stream().allMatch(List::isEmpty)) {
      return joining.apply(values.getFirst(), values.getLast());
    }
    Variable result = reading.variables.temporary("chosen", type);
    reading.add(
        new If(
            test,
            Lists.append(sides.getFirst(), Build.assign(result, values.getFirst())),
            Lists.append(sides.getLast(), Build.assign(result, values.getLast())),
            reading.statement.origin()));
    return Access.of(result);
  }
}

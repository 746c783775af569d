package dev.afina.frontend.cxx.read;

import dev.afina.frontend.c.names.TypeNames;
import dev.afina.frontend.cxx.clang.Cursor;
import dev.afina.frontend.cxx.clang.CxxType;
import dev.afina.frontend.cxx.clang.Kind;
import dev.afina.frontend.cxx.memory.Place;
import dev.afina.frontend.cxx.memory.Step;
import dev.afina.frontend.cxx.memory.Value;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Cast;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node.If;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.transform.bounds.IntegerExprs;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The containers and functions of the standard library, which are known by their names. */
record StandardLibrary(Reading reading) {
  private static final String MATH =
      "(sqrt|cbrt|exp|exp2|expm1|log|log2|log10|log1p|pow|hypot|a?(sin|cos|tan)h?|atan2|erfc?|tgamma|fabs|fmin|fmax|fdim|fmod|fma|floor|ceil|trunc|round|rint|nearbyint|copysign|remainder|lround|lrint)f?|l{0,2}abs";
  private static final String NEVER_SETS_ERRNO =
      "(fabs|fmin|fmax|floor|ceil|trunc|round|copysign|real|imag|conj|norm)f?|l{0,2}abs";
  private static final String CONTAINERS = "vector|valarray|span|array|unique_ptr|shared_ptr";

  private Memory memory() {
    return reading.memory;
  }

  /** {@code values} has the object of a method first. Empty if the callee is not known. */
  Optional<Value> call(Cursor call, Cursor callee, List<Value> values) {
    String name = callee.name();
    Value first = values.isEmpty() ? Value.NOTHING : values.getFirst();
    CxxType owner = callee.owner().filter(found -> found.kind().isClass()).orElse(callee).type();
    if (first instanceof Place object
        && object.type().isStandard(CONTAINERS)
        && (callee.is(Kind.METHOD) || name.matches("c?begin|c?end|size|ssize|data"))) {
      return ofContainer(call, name, object, values);
    }
    if (name.startsWith("operator")
        && (owner.isPointer()
            || callee.arguments().stream()
                .anyMatch(parameter ->
                    parameter
                        .type()
                        .withoutReference()
                        .isStandard("__normal_iterator|__wrap_iter|complex"))
            || owner.isStandard("complex"))) {
      return ofOperator(call, name.substring("operator".length()), values);
    }
    if (name.matches("[mc]alloc")
        && callee.is(Kind.FUNCTION)
        && reading.purpose == Reading.Purpose.REGION) {
      return Optional.of(new Value.Allocation(name.equals("calloc")));
    }
    if (name.equals("free") && reading.scratch.holds(first)) {
      return Optional.of(Value.NOTHING);
    }
    if (name.matches("move|forward|as_const") && values.size() == 1) {
      return Optional.of(first);
    }
    if (name.matches("c?begin|c?end|size")
        && first instanceof Place array
        && array.type().isArray()) {
      return ofContainer(call, name, array, values);
    }
    if (name.matches("min|max") && values.size() == 2 && call.type().number().isPresent()) {
      return Optional.of(extreme(call, name.equals("min"), values));
    }
    if (name.equals("clamp") && values.size() == 3 && call.type().number().isPresent()) {
      return Optional.of(
          extreme(
              call, true, List.of(extreme(call, false, values.subList(0, 2)), values.getLast())));
    }
    if (values.isEmpty()
        && owner.isStandard("numeric_limits")
        && call.type().number().filter(Type::rounds).isPresent()) {
      Type type = call.type().number().orElseThrow();
      return Optional.of(
          new Value.Scalar(
              new Expr.Literal(
                  "std::numeric_limits<%s>::%s()"
                      .formatted(new TypeNames(Long.SIZE).of(type), name),
                  type)));
    }
    if (name.matches(MATH + "|real|imag|conj|norm|arg|isnan|isinf|isfinite|signbit")
        && call.type().number().isPresent()
        && (!callee.is(Kind.METHOD) || values.size() == 1)) {
      if (reading.facts.readsErrno() && !name.matches(NEVER_SETS_ERRNO)) {
        throw MissedReason.ERRNO.at(call.origin(), name);
      }
      boolean isInStd = callee.owners().anyMatch(each -> each.is(Kind.NAMESPACE));
      return Optional.of(
          new Value.Scalar(
              new Expr.Call(
                  (isInStd ? "std::" : "::") + name,
                  values.stream().map(value -> memory().number(value, call)).toList(),
                  call.type().number().orElseThrow())));
    }
    return new Algorithms(reading, call).call(callee, values);
  }

  private Value extreme(Cursor call, boolean isLeast, List<Value> values) {
    Type type = call.type().number().orElseThrow();
    Expr first = Arithmetic.converted(memory().number(values.getFirst(), call), type);
    Expr second = Arithmetic.converted(memory().number(values.getLast(), call), type);
    Operator operator = isLeast ? Operator.MIN : Operator.MAX;
    if (Arithmetic.isSize(type)
        && Stream.of(first, second).map(Arithmetic::signed).allMatch(reading::isNonNegative)) {
      return new Value.Scalar(
          new Cast(
              IntegerExprs.combine(operator, Arithmetic.signed(first), Arithmetic.signed(second)),
              type));
    }
    if (type.isInteger()) {
      return new Value.Scalar(
          Arithmetic.converted(IntegerExprs.combine(operator, first, second), type));
    }
    // Where one is not a number, the first is chosen.
    Expr one = first instanceof Access ? first : reading.held(first, "first");
    Expr other = second instanceof Access ? second : reading.held(second, "second");
    return new Value.Scalar(
        new Expr.Conditional(
            IntegerExprs.test(Operator.LESS, isLeast ? other : one, isLeast ? one : other),
            other,
            one,
            type));
  }

  /** Of an iterator or a complex number. */
  private Optional<Value> ofOperator(Cursor call, String symbol, List<Value> values) {
    ExpressionReader expressions = reading.expressions;
    Value first = memory().loaded(values.getFirst(), call);
    Value last = memory().loaded(values.getLast(), call);
    if (symbol.matches("\\+\\+|--")) {
      return Optional.of(expressions.step(call, values.getFirst(), symbol, values.size() == 2));
    }
    if (values.size() == 1) {
      return Optional.ofNullable(
          switch (symbol) {
            case "*" -> memory().target(first, call);
            case "->", "+" -> first;
            case "-" ->
                new Value.Scalar(
                    new Expr.Unary(
                        Expr.Prefix.NEGATE,
                        memory().number(first, call),
                        call.type().number().orElseThrow()));
            default -> null;
          });
    }
    if (symbol.equals("[]")) {
      return Optional.of(
          memory()
              .moved(
                  memory().pointee(first, call), Operator.ADD, memory().number(last, call), call));
    }
    if (symbol.matches("[-+*/]?=") && values.getFirst() instanceof Place target) {
      // The operators that are no members want one type on both sides.
      boolean isMixed =
          last instanceof Value.Scalar(Expr value)
              && target
                  .type()
                  .number()
                  .filter(type ->
                      value.type().kind() == Type.Kind.COMPLEX && !type.sameValuesAs(value.type()))
                  .isPresent();
      return Optional.of(target)
          .filter(_ -> !isMixed)
          .map(_ -> expressions.update(call, target, symbol.replace("=", ""), last));
    }
    return Optional.of(symbol)
        .filter(_ -> symbol.matches("[-+*/]|[<>]=?|[=!]="))
        .map(_ -> expressions.combined(call, symbol, first, last));
  }

  private Optional<Value> ofContainer(
      Cursor call, String name, Place container, List<Value> values) {
    if (name.matches(
        "resize|reserve|push_back|emplace_back|pop_back|insert|erase|clear|assign|shrink_to_fit|reset")) {
      throw MissedReason.RESIZED.at(call.origin(), call.quoted());
    }
    if (container.type().isStandard("unique_ptr|shared_ptr") && !name.equals("operator[]")) {
      boolean isArray = container.type().spelling().contains("[]");
      Place target =
          isArray
              ? first(container, call)
              : container.then(
                  new Step.Target(ownerOf(container.type()), false), container.type().element());
      return Optional.ofNullable(
          name.equals("operator*")
              ? target
              : name.matches("operator->|get") && (!isArray || name.equals("get"))
                  ? new Value.Pointer(target)
                  : null);
    }
    return Optional.ofNullable(
        switch (name) {
          case "operator[]" ->
              values.getLast() instanceof Place slice && slice.type().isClass()
                  ? null
                  : memory()
                      .moved(
                          first(container, call),
                          Operator.ADD,
                          memory().number(values.getLast(), call),
                          call);
          case "at" ->
              checked(
                  container,
                  reading.held(Arithmetic.signed(memory().number(values.getLast(), call)), "at"),
                  call);
          case "data", "begin", "cbegin" -> new Value.Pointer(edge(container, "begin", call));
          case "end", "cend" -> new Value.Pointer(edge(container, "end", call));
          case "front" -> first(container, call);
          case "back" ->
              memory().moved(edge(container, "end", call), Operator.SUBTRACT, Arithmetic.ONE, call);
          case "size", "ssize" ->
              new Value.Scalar(
                  Arithmetic.converted(sizeOf(container), call.type().number().orElseThrow()));
          case "empty" ->
              new Value.Scalar(
                  IntegerExprs.test(Operator.EQUAL, sizeOf(container), Arithmetic.ZERO));
          default -> null;
        });
  }

  private Place checked(Place container, Expr index, Cursor call) {
    Expr isOutside =
        IntegerExprs.test(
            Operator.OR,
            IntegerExprs.test(Operator.LESS, index, Arithmetic.ZERO),
            IntegerExprs.test(Operator.GREATER_EQUAL, index, sizeOf(container)));
    reading.add(
        new If(isOutside, reading.branch(() -> reading.fail(call)), List.of(), call.origin()));
    return first(container, call).at(index);
  }

  private static Step.Owner ownerOf(CxxType container) {
    return container.isStandard("vector|valarray")
            || (container.isStandard("unique_ptr")
                && container.arguments().getLast().isStandard("default_delete"))
        ? Step.Owner.CONTAINER
        : Step.Owner.UNKNOWN;
  }

  private Place first(Place container, Cursor use) {
    CxxType type = container.type();
    if (type.isStandard("vector")
        && type.element()
            .number()
            .filter(element -> element.kind() == Type.Kind.BOOLEAN)
            .isPresent()) {
      throw use.refuse(MissedReason.BIT_VECTOR);
    }
    return type.isArray()
        ? memory().pointee(container, use)
        : container.then(new Step.Pointee(Arithmetic.ZERO, ownerOf(type)), type.element());
  }

  private Expr sizeOf(Place container) {
    return container.type().isArray()
        ? IntegerExprs.number(container.type().length())
        : reading.scratch.lengthOf(container).orElseGet(() -> reading.variables.sizeOf(container));
  }

  /** The element at the "begin" or the "end" of a range. */
  Place edge(Place range, String which, Cursor use) {
    if (range.type().isArray() || range.type().isStandard(CONTAINERS)) {
      return first(range, use).at(which.equals("end") ? sizeOf(range) : Arithmetic.ZERO);
    }
    Cursor method =
        range.type().members().stream()
            .filter(member ->
                member.is(Kind.METHOD)
                    && member.name().equals(which)
                    && !member.isDependent()
                    && member.isConstMethod() == range.type().isConst())
            .findFirst()
            .orElseThrow(() -> use.refuse(MissedReason.UNSUPPORTED_TYPE));
    return memory().pointee(reading.calls.invoke(method, Optional.of(range), List.of(), use), use);
  }
}

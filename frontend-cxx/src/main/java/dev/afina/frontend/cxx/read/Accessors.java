package dev.afina.frontend.cxx.read;

import dev.afina.frontend.c.names.TypeNames;
import dev.afina.frontend.cxx.clang.Cursor;
import dev.afina.frontend.cxx.clang.CxxType;
import dev.afina.frontend.cxx.clang.Kind;
import dev.afina.frontend.cxx.memory.Place;
import dev.afina.frontend.cxx.memory.Root;
import dev.afina.frontend.cxx.memory.Step;
import dev.afina.frontend.cxx.memory.Value;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.Cast;
import dev.afina.ir.Expr.IntegerLiteral;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LinearExpr;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Keeps the call of a method that leads to members which the nest cannot name. The method is read
 * once on unknown arguments, to learn which element it selects.
 */
record Accessors(Reading reading) {

  /** Empty if the method's statements should take the place of the call. */
  Optional<Value> call(Cursor call, Cursor method, Value self, List<Value> arguments) {
    return self instanceof Place object && !(object.root() instanceof Root.Local)
        ? callOn(call, method, withFixedSubscripts(object), arguments)
        : Optional.empty();
  }

  /**
   * One of an array of objects, such as {@code flux[X]}, is an object by itself if its subscripts
   * stay the same.
   */
  private Place withFixedSubscripts(Place object) {
    List<Step> steps = new ArrayList<>();
    for (Step step : object.steps()) {
      if (step.subscripts().isEmpty()) {
        steps.add(step);
        continue;
      }
      Expr subscript = step.subscripts().getFirst();
      String text =
          subscript instanceof IntegerLiteral literal
              ? Long.toString(literal.value())
              : (subscript instanceof Cast cast && cast.type().bits() == Long.SIZE
                              ? cast.operand()
                              : subscript)
                          instanceof Access(Variable scalar, _)
                      && scalar.rank() == 0
                      && reading.isUnchanged(scalar)
                      && reading
                          .variables
                          .placeOf(scalar)
                          .filter(place ->
                              place.privateMember().isEmpty()
                                  && place.accessors().findAny().isEmpty())
                          .isPresent()
                  ? scalar.spelling().getFirst()
                  : "";
      if (text.isEmpty() || step instanceof Step.Accessor) {
        return object;
      }
      steps.add(new Step.Fixed(step, text));
    }
    return new Place(object.root(), steps, object.type());
  }

  private Optional<Value> callOn(Cursor call, Cursor method, Place object, List<Value> arguments) {
    List<Type> types =
        method.arguments().stream()
            .flatMap(parameter ->
                parameter
                    .type()
                    .withoutReference()
                    .number()
                    .filter(_ -> !parameter.type().withoutReference().isEnum())
                    .stream())
            .filter(Type::isInteger)
            .toList();
    if (method.resultType().isVoid()
        || types.size() != arguments.size()
        || !method.is(Kind.METHOD)
        || !method.name().matches("\\w+|operator(\\(\\)|\\[])")
        || !reading.names.isAccessible(method, object.type())
        || (isTemplate(method)
            && (!method.name().startsWith("operator") || call.text().contains("operator")))) {
      return Optional.empty();
    }
    List<Variable> unknowns =
        new ArrayList<>(
            types.stream().map(type -> reading.variables.temporary("argument", type)).toList());
    reading.fixed.addAll(unknowns);
    Value result =
        reading
            .calls
            .probe(
                method,
                object,
                unknowns.stream().<Value>map(each -> new Value.Scalar(Access.of(each))).toList(),
                call)
            .orElse(Value.NOTHING);
    Optional<Place> target = targetOf(result).filter(place -> startsAt(place, object));
    List<Expr> subscripts =
        new ArrayList<>(
            result instanceof Value.Scalar(Access element)
                ? element.subscripts()
                : target.map(Place::subscripts).orElse(List.of()));
    List<Expr> computed =
        target.isPresent()
            ? subscripts.subList(object.subscripts().size(), subscripts.size())
            : result instanceof Value.Scalar(Expr value) ? List.of(value) : List.of();
    Set<Variable> reads =
        computed.stream()
            .flatMap(Uses::reads)
            .filter(read -> !unknowns.contains(read))
            .collect(Collectors.toSet());
    boolean isHidden =
        Stream.concat(
                target.stream(),
                reads.stream().flatMap(read -> reading.variables.wayTo(read).stream()))
            .anyMatch(place -> place.privateMember().isPresent());
    if (!isHidden
        || (target.isEmpty() && !(result instanceof Value.Scalar))
        || reads.stream()
            .anyMatch(read ->
                read.home() == Variable.Home.NEST
                    && !Uses.reads(new Expr.Call("", object.subscripts(), Type.INT))
                        .toList()
                        .contains(read))
        || !overloadsAgree(method, call)) {
      return Optional.empty();
    }
    boolean isPointer =
        result instanceof Value.Pointer(Place element)
            && element.offset().isPresent()
            && target.orElseThrow().steps().size() > object.steps().size();
    if (result instanceof Value.Pointer && !isPointer) {
      return Optional.empty();
    }
    if (isPointer) {
      unknowns.add(reading.variables.temporary("offset", Type.LONG));
      computed.add(IntegerExprs.plus(computed.removeLast(), Access.of(unknowns.getLast())));
    }
    Step.Mapping mapping =
        target.isEmpty()
            ? unknowns.isEmpty() ? Step.Mapping.DIRECT : Step.Mapping.UNKNOWN
            : mappingOf(computed, unknowns, object.subscripts().isEmpty());
    CxxType type =
        result instanceof Value.Scalar
            ? method.resultType().withoutReference()
            : target.orElseThrow().type();
    // Only the other overload gives the address that a test of overlap needs.
    boolean casts =
        result instanceof Value.Scalar
            && target.isPresent()
            && !types.isEmpty()
            && reading.purpose != Reading.Purpose.REFACTORING
            && target.get().steps().getLast() instanceof Step.Pointee(_, Step.Owner owner)
            && owner == Step.Owner.UNKNOWN
            && hasTwinWithAddress(method)
            && reading.names.canName(object.type());
    Step.Accessor step =
        new Step.Accessor(
            method.name(),
            spellingOf(method, object, types),
            IntStream.range(0, types.size())
                .mapToObj(at ->
                    reading.index(
                        Arithmetic.converted(
                            reading.memory.number(arguments.get(at), call), types.get(at))))
                .toList(),
            target
                .map(place -> place.steps().subList(object.steps().size(), place.steps().size()))
                .orElse(List.of()),
            mapping,
            casts || !(result instanceof Value.Scalar),
            reads);
    Place place =
        (casts
                ? object.then(
                    new Step.ConstCast(object.type().spelling().replaceFirst("^const ", "")),
                    object.type())
                : object)
            .then(step, type);
    return Optional.of(
        isPointer
            ? new Value.Pointer(
                place.then(new Step.Pointee(Arithmetic.ZERO, Step.Owner.ACCESSOR), type))
            : result instanceof Value.Scalar ? reading.memory.loaded(place, call) : place);
  }

  private static boolean isTemplate(Cursor method) {
    return method.pattern().filter(pattern -> pattern.is(Kind.FUNCTION_TEMPLATE)).isPresent();
  }

  private Optional<Place> targetOf(Value result) {
    return switch (result) {
      case Place place -> Optional.of(place);
      case Value.Pointer(Place element) -> Optional.of(element);
      case Value.Scalar(Access element) -> reading.variables.placeOf(element.variable());
      default -> Optional.empty();
    };
  }

  private static boolean startsAt(Place place, Place object) {
    return place.root().equals(object.root())
        && place.steps().size() >= object.steps().size()
        && new Place(place.root(), place.steps().subList(0, object.steps().size()), object.type())
            .spelling()
            .equals(object.spelling());
  }

  private static Stream<Cursor> overloadsOf(Cursor method) {
    return method.owner().orElseThrow().type().members().stream()
        .filter(other ->
            other.name().equals(method.name())
                && (other.is(Kind.FUNCTION_TEMPLATE)
                    || other.arguments().size() >= method.arguments().size()));
  }

  /**
   * A callee may see as const what the nest does not, so that the same text calls another method
   * there.
   */
  private boolean overloadsAgree(Cursor method, Cursor call) {
    boolean isAsWritten =
        reading.region.contains(call.span()) && !call.text().matches("(?s).*const.*");
    return isAsWritten || !method.isConstMethod() || haveOneBody(method);
  }

  private static Stream<Cursor> twinsOf(Cursor method) {
    return overloadsOf(method)
        .filter(other ->
            other.is(Kind.FUNCTION_TEMPLATE)
                || other.arguments().size() == method.arguments().size());
  }

  private static boolean haveOneBody(Cursor method) {
    return twinsOf(method)
            .map(other ->
                other
                    .definition()
                    .flatMap(Cursor::body)
                    .map(body -> body.text().replaceAll("\\s", "")))
            .distinct()
            .count()
        <= 1;
  }

  private static boolean hasTwinWithAddress(Cursor method) {
    return haveOneBody(method)
        && twinsOf(method).count() == 2
        && twinsOf(method)
            .anyMatch(other ->
                other.isPublic() && !other.isConstMethod() && other.resultType().isReference());
  }

  private List<String> spellingOf(Cursor method, Place object, List<Type> types) {
    String name = reading.names.ofMember(method, object.type());
    String open =
        name.equals("operator()") ? "(" : name.equals("operator[]") ? "[" : "." + name + "(";
    String close = open.equals("[") ? "]" : ")";
    if (types.isEmpty()) {
      return List.of(open + close);
    }
    // New subscripts may have other types than the author's.
    boolean needsCasts =
        isTemplate(method)
            || overloadsOf(method)
                    .filter(other ->
                        other.is(Kind.FUNCTION_TEMPLATE)
                            || other.arguments().size() == types.size())
                    .map(other ->
                        other.arguments().stream()
                            .map(parameter -> parameter.type().spelling())
                            .toList())
                    .distinct()
                    .count()
                > 1;
    List<String> pieces = new ArrayList<>();
    for (Type type : types) {
      pieces.add(
          (pieces.isEmpty() ? open : needsCasts ? "), " : ", ")
              + (needsCasts ? "static_cast<" + new TypeNames(Long.SIZE).of(type) + ">(" : ""));
    }
    pieces.add((needsCasts ? ")" : "") + close);
    return pieces;
  }

  /** Strides can be tested only in an object that {@code isOne} for the whole nest. */
  private static Step.Mapping mappingOf(
      List<Expr> subscripts, List<Variable> arguments, boolean isOne) {
    if (subscripts.stream()
        .flatMap(Uses::accesses)
        .anyMatch(read ->
            read.subscripts().stream().anyMatch(inner -> Uses.mentionsAny(inner, arguments)))) {
      return Step.Mapping.UNKNOWN;
    }
    boolean isDirect =
        subscripts.size() == arguments.size()
            && IntStream.range(0, arguments.size())
                .allMatch(at ->
                    Uses.reads(subscripts.get(at))
                            .filter(arguments::contains)
                            .toList()
                            .equals(List.of(arguments.get(at)))
                        && LinearExpr.of(subscripts.get(at))
                                .coefficient(arguments.get(at))
                                .orElse(0)
                            > 0);
    if (isDirect || arguments.isEmpty()) {
      return Step.Mapping.DIRECT;
    }
    if (!isOne
        || subscripts.isEmpty()
        || subscripts.subList(0, subscripts.size() - 1).stream()
            .anyMatch(each -> Uses.mentionsAny(each, arguments))
        || degreeOf(subscripts.getLast(), arguments) != 1) {
      return Step.Mapping.UNKNOWN;
    }
    boolean firstIsFastest =
        arguments.size() > 1
            && LinearExpr.of(subscripts.getLast()).coefficient(arguments.getFirst()).orElse(0) == 1;
    return firstIsFastest ? Step.Mapping.COLUMN_MAJOR : Step.Mapping.ROW_MAJOR;
  }

  /** Of {@code index} as a polynomial in the arguments; more than one if it is none. */
  private static int degreeOf(Expr index, List<Variable> arguments) {
    return !Uses.mentionsAny(index, arguments)
        ? 0
        : switch (index) {
          case Access _ -> 1;
          case Cast cast when cast.type().isInteger() && cast.type().bits() >= Integer.SIZE ->
              degreeOf(cast.operand(), arguments);
          case Binary sum when sum.is(Operator.ADD, Operator.SUBTRACT) ->
              Math.max(degreeOf(sum.left(), arguments), degreeOf(sum.right(), arguments));
          case Binary product when product.is(Operator.MULTIPLY) ->
              degreeOf(product.left(), arguments) + degreeOf(product.right(), arguments);
          default -> 2;
        };
  }
}

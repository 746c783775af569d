package dev.afina.frontend.cxx.read;

import dev.afina.frontend.c.parse.Token;
import dev.afina.frontend.cxx.clang.Cursor;
import dev.afina.frontend.cxx.clang.CxxType;
import dev.afina.frontend.cxx.clang.Kind;
import dev.afina.frontend.cxx.memory.Place;
import dev.afina.frontend.cxx.memory.Root;
import dev.afina.frontend.cxx.memory.Value;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Refusal;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Reads a call by running the callee's body on its arguments. */
final class CallReader {
  private static final int DEEPEST = 24;

  private final Reading reading;
  private final Deque<Cursor> active = new ArrayDeque<>();

  /** Whether the reading only looks at what an accessor does. */
  private boolean isProbing;

  CallReader(Reading reading) {
    this.reading = reading;
  }

  boolean isInCallee() {
    return !active.isEmpty();
  }

  Value read(Cursor call) {
    Cursor callee = call.referenced().filter(found -> found.kind().isFunction()).orElse(null);
    if (callee == null) {
      return call.referenced().isEmpty()
              && call.arguments().size() == 1
              && call.operands().size() == 1
          ? reading.expressions.read(call.arguments().getFirst())
          : impure(call);
    }
    if (callee.is(Kind.CONSTRUCTOR)) {
      return construct(call, callee);
    }
    if (callee.canBeOverridden()) {
      throw MissedReason.VIRTUAL_CALL.at(call.origin(), callee.name());
    }
    if (callee.isVariadic()
        || (!callee.isStandard() && callee.definition().isEmpty() && !callee.isDefaulted())) {
      return impure(call);
    }
    boolean isMethod = callee.is(Kind.METHOD, Kind.CONVERSION) && !callee.isStaticMethod();
    List<Cursor> written = call.arguments();
    boolean objectIsFirst = isMethod && written.size() > callee.arguments().size();
    List<Supplier<Value>> operands = new ArrayList<>();
    if (isMethod) {
      Cursor name = call.operands().getFirst().bare();
      if (!objectIsFirst && !name.is(Kind.MEMBER)) {
        return impure(call);
      }
      operands.add(() ->
          objectIsFirst
              ? reading.expressions.read(written.getFirst())
              : reading.expressions.objectOf(name));
    }
    operands.addAll(suppliers(callee, written.subList(objectIsFirst ? 1 : 0, written.size())));
    List<Value> values = reading.unordered(call, operands);
    Optional<Value> object = values.stream().limit(isMethod ? 1 : 0).findFirst();
    List<Value> arguments = values.subList(isMethod ? 1 : 0, values.size());
    return Optional.of(callee)
        .filter(Cursor::isStandard)
        .flatMap(_ -> new StandardLibrary(reading).call(call, callee, values))
        .or(() ->
            Optional.of(object)
                .filter(_ -> !isProbing)
                .flatMap(_ -> object)
                .flatMap(self -> new Accessors(reading).call(call, callee, self, arguments)))
        .orElseGet(() -> {
          Reading.Captured<Value> result =
              reading.capture(() -> invoke(callee, object, arguments, call));
          Set<Variable> stored = Uses.changed(result.nodes());
          for (int at = 0; at < arguments.size(); at++) {
            if (callee.arguments().get(at).type().isReference()
                && choosesObject(written.get(at + (objectIsFirst ? 1 : 0)), arguments.get(at))
                && (stored.stream().anyMatch(variable -> variable.home() != Variable.Home.NEST)
                    || Uses.mentionsAny(reading.memory.number(arguments.get(at), call), stored))) {
              throw call.refuse(MissedReason.UNSUPPORTED);
            }
          }
          reading.addAll(result.nodes());
          return result.value();
        });
  }

  /**
   * Whether {@code value} is only a copy of the one of several objects that {@code expression}
   * names, as with {@code std::max}.
   */
  static boolean choosesObject(Cursor expression, Value value) {
    Cursor bare = expression.bare();
    return value instanceof Value.Scalar
        && (bare.is(Kind.CONDITIONAL)
            || (bare.is(Kind.CALL)
                && bare.referenced()
                    .filter(callee -> callee.resultType().isReference())
                    .isPresent()));
  }

  private static Value impure(Cursor call) {
    throw MissedReason.IMPURE_CALL.at(
        call.origin(), call.name().isEmpty() ? call.quoted() : call.name());
  }

  private Value construct(Cursor call, Cursor constructor) {
    CxxType type = call.type();
    List<Cursor> written = call.arguments();
    if (type.isStandard("complex")) {
      List<Expr> parts =
          arguments(call, constructor, written).stream()
              .map(part -> reading.memory.number(part, call))
              .toList();
      Type complex = type.number().orElseThrow(() -> call.refuse(MissedReason.UNSUPPORTED_TYPE));
      return new Value.Scalar(
          parts.size() == 1 && parts.getFirst().type().equals(complex)
              ? parts.getFirst()
              : new Expr.Call(complex.spelling(), parts, complex));
    }
    if (written.size() == 1 && (type.isPointer() || type.isClosure())) {
      return reading.expressions.loaded(written.getFirst());
    }
    return reading.expressions.temporary(call);
  }

  List<Value> arguments(Cursor call, Cursor callee, List<Cursor> written) {
    return reading.unordered(call, suppliers(callee, written));
  }

  private List<Supplier<Value>> suppliers(Cursor callee, List<Cursor> written) {
    List<Cursor> parameters = callee.arguments();
    return IntStream.range(0, Math.min(parameters.size(), written.size()))
        .<Supplier<Value>>mapToObj(at ->
            () -> {
              Cursor parameter = parameters.get(at);
              Cursor argument = written.get(at);
              boolean isDefault =
                  argument.is(Kind.IMPLICIT)
                      && argument.operands().isEmpty()
                      && argument.span().start() == argument.span().end();
              Cursor value =
                  isDefault
                      ? parameter
                          .initializer()
                          .orElseThrow(() -> parameter.refuse(MissedReason.UNSUPPORTED))
                      : argument;
              Value read = reading.expressions.read(value);
              if (parameter.type().isReference()
                  && !parameter.type().element().isConst()
                  && !callee.isStandard()
                  && choosesObject(value, read)) {
                throw value.refuse(MissedReason.UNSUPPORTED);
              }
              return parameter.type().isReference() ? read : reading.memory.loaded(read, value);
            })
        .toList();
  }

  /** What a call would give, with none of its statements kept. Empty if it needs any. */
  Optional<Value> probe(Cursor callee, Place object, List<Value> arguments, Cursor call) {
    Set<Cursor> inlined = Set.copyOf(reading.inlined);
    Optional<Cursor> failure = reading.failure;
    isProbing = true;
    try {
      return Optional.of(
              reading.capture(() -> invoke(callee, Optional.of(object), arguments, call)))
          .filter(result -> result.nodes().isEmpty())
          .map(Reading.Captured::value);
    } catch (Refusal noAccessor) {
      return Optional.empty();
    } finally {
      isProbing = false;
      reading.failure = failure;
      reading.inlined.retainAll(inlined);
    }
  }

  Value invoke(
      Cursor callee, Optional<? extends Value> object, List<Value> arguments, Cursor call) {
    if (callee.canBeOverridden()) {
      throw MissedReason.VIRTUAL_CALL.at(call.origin(), callee.name());
    }
    Cursor function = callee.definition().orElse(callee);
    if (function.isDefaulted()
        && callee.name().equals("operator=")
        && object.orElseThrow() instanceof Place target) {
      new Lifetimes(reading)
          .copyMembers(
              target, reading.memory.place(arguments.getFirst(), target.type(), call), call);
      return target;
    }
    Cursor body =
        function
            .body()
            .filter(found -> found.is(Kind.BLOCK) && !function.isDefaulted())
            .orElse(null);
    if (body == null
        || function.isWeak()
        || active.contains(function)
        || active.size() == DEEPEST) {
      return impure(call);
    }
    if (reading.purpose != Reading.Purpose.REGION && isProcedure(function, object, body)) {
      return impure(call);
    }
    Frame caller = reading.frame;
    Cursor statement = reading.statement;
    Optional<Frame> captures =
        object
            .filter(Frame.Closure.class::isInstance)
            .map(closure -> ((Frame.Closure) closure).captures());
    Frame frame =
        new Frame(
            function,
            captures.isPresent()
                ? captures.get().self
                : object.map(self ->
                    reading.memory.held(
                        reading.memory.place(self, function.owner().orElseThrow().type(), call))),
            captures);
    reading.consulted.add(function);
    reading.inlined.add(function);
    active.push(function);
    reading.frame = frame;
    try {
      IntStream.range(0, arguments.size())
          .forEach(at -> bind(function.arguments().get(at), arguments.get(at), call));
      if (function.is(Kind.CONSTRUCTOR)) {
        new Lifetimes(reading).initializeAsListed(frame.self.orElseThrow(), function);
      }
      CxxType result = function.resultType();
      if (!result.isVoid() && StatementReader.returnsIn(body).count() > 1) {
        if (result.isPointer()
            || (result.isReference()
                && !(result.element().isConst() && result.element().number().isPresent()))) {
          return impure(call);
        }
        frame.resultPlace =
            Optional.of(
                reading.memory.allocate(
                    function.name() + "_result", result.withoutReference(), call));
      }
      reading.statements.block(body.operands());
      return frame
          .resultPlace
          .map(place -> reading.memory.loaded(place, call))
          .orElse(frame.result);
    } catch (Refusal inside) {
      if (function.isInSystemHeader()) {
        return impure(call);
      }
      throw inside;
    } finally {
      active.pop();
      reading.frame = caller;
      reading.statement = statement;
    }
  }

  /** Such a call is left to a region, so that its loops can be nests of their own. */
  private static boolean isProcedure(
      Cursor function, Optional<? extends Value> object, Cursor body) {
    return function.resultType().isVoid()
        && !function.is(Kind.CONSTRUCTOR)
        && object
            .filter(self ->
                !(self instanceof Place place)
                    || place.root() instanceof Root.Local
                    || !place.subscripts().isEmpty())
            .isEmpty()
        && body.walk().stream().anyMatch(each -> each.kind().isLoop() && !each.is(Kind.DO));
  }

  private void bind(Cursor parameter, Value argument, Cursor call) {
    CxxType type = parameter.type();
    if (argument instanceof Frame.Closure) {
      reading.frame.bind(parameter, argument);
    } else if (type.isReference()) {
      Value own =
          type.element()
              .number()
              .filter(wanted ->
                  argument instanceof Value.Scalar
                      || (argument instanceof Place place
                          && !place.type().number().filter(wanted::sameValuesAs).isPresent()))
              .<Value>map(wanted ->
                  new Value.Scalar(
                      Arithmetic.converted(reading.memory.number(argument, call), wanted)))
              .orElse(argument);
      reading.frame.bind(
          parameter,
          own instanceof Place || type.element().isConst()
              ? reading.expressions.held(own)
              : reading.memory.place(own, type.element(), call));
    } else if (type.isClass() && !type.isPointer()) {
      // The caller has made the copy, unless it is an algorithm of the library.
      Place object = reading.memory.place(argument, type, call);
      reading.frame.bind(
          parameter,
          object.root() instanceof Root.Local
                  && object.steps().isEmpty()
                  && !call.referenced().orElse(call).isStandard()
              ? object
              : new Lifetimes(reading).copyOf(object, parameter.name(), call));
    } else {
      reading.statements.define(parameter, argument);
    }
  }

  /** A return statement. */
  void leave(Cursor statement) {
    Frame frame = reading.frame;
    if (active.isEmpty()) {
      throw statement.refuse(MissedReason.EARLY_EXIT);
    }
    CxxType type = frame.function.resultType();
    for (Cursor value : statement.operands()) {
      if (frame.resultPlace.isPresent()) {
        new Lifetimes(reading).initialize(frame.resultPlace.get(), value);
      } else if (type.isReference() || type.isVoid()) {
        frame.result = reading.expressions.read(value);
      } else if (type.isClass() && !type.isPointer() && !type.isClosure()) {
        Place result = reading.memory.allocate("value", type, statement);
        new Lifetimes(reading).initialize(result, value);
        frame.result = result;
      } else {
        frame.result =
            type.isPointer()
                ? new Value.Pointer(reading.memory.pointee(reading.expressions.read(value), value))
                : reading.expressions.loaded(value);
      }
    }
  }

  /** The variables that {@code lambda} copies. */
  private List<Cursor> copiesOf(Cursor lambda) {
    List<String> head =
        reading.facts.files().tokensIn(lambda.span()).stream()
            .map(Token::text)
            .takeWhile(word -> !word.equals("{"))
            .toList();
    List<String> captures =
        List.of(String.join("", head).replaceFirst("(?s)^\\[([^]]*)].*", "$1").split(",", -1));
    if (!head.getFirst().equals("[")
        || head.contains("mutable")
        || !captures.stream().allMatch(capture -> capture.matches("=|&?\\w*"))) {
      throw lambda.refuse(MissedReason.UNSUPPORTED);
    }
    return lambda.walk().stream()
        .filter(each -> each.is(Kind.NAME))
        .flatMap(each -> each.referenced().stream())
        .distinct()
        .filter(variable ->
            variable.is(Kind.VARIABLE, Kind.PARAMETER)
                && !variable.isGlobal()
                && !lambda.span().contains(variable.span()))
        .filter(variable ->
            captures.contains(variable.name())
                || (captures.contains("=") && !captures.contains("&" + variable.name())))
        .toList();
  }

  Value closure(Cursor lambda) {
    Frame captures =
        new Frame(reading.frame.function, reading.frame.self, Optional.of(reading.frame));
    for (Cursor variable : copiesOf(lambda)) {
      Value value =
          reading.memory.loaded(
              reading
                  .frame
                  .lookUp(variable)
                  .or(() -> reading.memory.outer(variable, lambda))
                  .orElseThrow(() -> lambda.refuse(MissedReason.UNSUPPORTED)),
              lambda);
      captures.bind(
          variable,
          value instanceof Place object
              ? new Lifetimes(reading).copyOf(object, variable.name(), lambda)
              : reading.expressions.held(value));
    }
    return new Frame.Closure(lambda, captures);
  }

  /** One that was made before the nest. Its copies must still equal the variables. */
  Value earlierClosure(Cursor variable, Cursor lambda) {
    // A lambda around the nest has captures of its own, under the same names.
    boolean isElsewhere =
        variable.isGlobal()
            || reading
                .nest
                .outwards()
                .anyMatch(outer -> outer.is(Kind.LAMBDA) && !outer.span().contains(lambda.span()));
    if (isElsewhere && !lambda.text().matches("(?s)\\[\\s*].*")) {
      throw MissedReason.NAME_NOT_SHARED.at(lambda.origin(), variable.name());
    }
    for (Cursor copied : copiesOf(lambda)) {
      if (!(copied.type().number().isPresent() || copied.type().isRawPointer())
          || reading.facts.uses().isModified(copied)) {
        throw MissedReason.NAME_NOT_SHARED.at(lambda.origin(), copied.name());
      }
    }
    return new Frame.Closure(
        lambda,
        new Frame(
            reading.frame.function,
            active.isEmpty() ? reading.frame.self : Optional.empty(),
            Optional.empty()));
  }
}

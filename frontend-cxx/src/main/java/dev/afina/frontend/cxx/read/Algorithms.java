package dev.afina.frontend.cxx.read;

import dev.afina.frontend.cxx.clang.Cursor;
import dev.afina.frontend.cxx.clang.CxxType;
import dev.afina.frontend.cxx.clang.Kind;
import dev.afina.frontend.cxx.memory.Place;
import dev.afina.frontend.cxx.memory.Value;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Operator;
import dev.afina.transform.bounds.IntegerExprs;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** Reads a {@code call} of a standard algorithm as the loop that the standard gives for it. */
record Algorithms(Reading reading, Cursor call) {
  private static final int DEEPEST_CALL = 4;

  private Memory memory() {
    return reading.memory;
  }

  /** Empty if {@code callee} is none that is known. */
  Optional<Value> call(Cursor callee, List<Value> values) {
    return Optional.ofNullable(
        switch (callee.name() + "/" + values.size()) {
          case "fill/3" -> store(values.get(0), lengthOf(values), constant(values.get(2)));
          case "fill_n/3" ->
              store(
                  values.get(0),
                  Arithmetic.signed(memory().number(values.get(1), call)),
                  constant(values.get(2)));
          case "copy/3" -> store(values.get(2), lengthOf(values), elements(values.get(0)));
          case "copy_n/3" ->
              store(
                  values.get(2),
                  Arithmetic.signed(memory().number(values.get(1), call)),
                  elements(values.get(0)));
          case "transform/4" ->
              store(
                  values.get(2),
                  lengthOf(values),
                  applied(callee, values.get(3), List.of(values.get(0))));
          case "transform/5" ->
              store(
                  values.get(3),
                  lengthOf(values),
                  applied(callee, values.get(4), List.of(values.get(0), values.get(2))));
          case "for_each/3" -> {
            Function<Expr, Value> work = applied(callee, values.get(2), List.of(values.get(0)));
            new LoopReader(reading)
                .repeat(
                    lengthOf(values),
                    call,
                    at -> {
                      var _ = work.apply(at);
                    });
            yield values.get(2);
          }
          case "accumulate/3" ->
              sum(
                  values,
                  values.get(2),
                  elements(values.get(0)),
                  (total, term) -> combined("+", total, term));
          case "accumulate/4" ->
              sum(
                  values,
                  values.get(2),
                  elements(values.get(0)),
                  (total, term) -> apply(callee, values.get(3), List.of(total, term)));
          case "inner_product/4" -> {
            Function<Expr, Value> left = elements(values.get(0));
            Function<Expr, Value> right = elements(values.get(2));
            yield sum(
                values,
                values.get(3),
                at -> combined("*", left.apply(at), right.apply(at)),
                (total, term) -> combined("+", total, term));
          }
          case "swap/2" ->
              values.get(0) instanceof Place one
                      && values.get(1) instanceof Place other
                      && one.type().number().isPresent()
                  ? swap(memory().held(one), memory().held(other))
                  : null;
          default -> null;
        });
  }

  private Value swap(Place one, Place other) {
    Place spare = memory().place(memory().loaded(one, call), one.type(), call);
    memory().store(one, other, call);
    memory().store(other, spare, call);
    return Value.NOTHING;
  }

  private Value combined(String symbol, Value left, Value right) {
    return reading.expressions.combined(
        call,
        symbol,
        new Value.Scalar(memory().number(left, call)),
        new Value.Scalar(memory().number(right, call)));
  }

  private Expr lengthOf(List<Value> values) {
    return memory()
        .distance(
            memory().pointee(values.get(0), call), memory().pointee(values.get(1), call), call);
  }

  /** libstdc++ copies a number before it fills. */
  private Function<Expr, Value> constant(Value value) {
    Value copy = reading.expressions.held(memory().loaded(value, call));
    return _ -> copy;
  }

  private Function<Expr, Value> elements(Value iterator) {
    Place first = memory().held(memory().pointee(iterator, call));
    return at -> memory().moved(first, Operator.ADD, at, call);
  }

  private Function<Expr, Value> applied(Cursor callee, Value function, List<Value> iterators) {
    List<Function<Expr, Value>> ranges = iterators.stream().map(this::elements).toList();
    return at -> apply(callee, function, ranges.stream().map(range -> range.apply(at)).toList());
  }

  private Value apply(Cursor callee, Value function, List<Value> arguments) {
    CxxType type = call.arguments().getLast().type();
    Cursor operator =
        operatorIn(callee, type, DEEPEST_CALL)
            .filter(found -> found.arguments().size() == arguments.size())
            .orElseThrow(() -> call.refuse(MissedReason.IMPURE_CALL));
    return reading.calls.invoke(operator, Optional.of(function), arguments, call);
  }

  /** The instantiation of the algorithm shows which operator of a function object it calls. */
  private static Optional<Cursor> operatorIn(Cursor function, CxxType type, int depth) {
    List<Cursor> callees =
        function.definition().stream()
            .flatMap(found -> found.walk().stream())
            .filter(each -> each.is(Kind.CALL))
            .flatMap(each -> each.referenced().stream())
            .filter(each -> each.kind().isFunction())
            .toList();
    return callees.stream()
        .filter(each ->
            each.name().equals("operator()")
                && each.owner().filter(owner -> owner.type().isSameClassAs(type)).isPresent())
        .findFirst()
        .or(() ->
            callees.stream()
                .filter(_ -> depth > 0)
                .flatMap(each -> operatorIn(each, type, depth - 1).stream())
                .findFirst());
  }

  private Value store(Value iterator, Expr length, Function<Expr, Value> values) {
    Expr count = reading.held(length, "count");
    Place first = memory().held(memory().pointee(iterator, call));
    new LoopReader(reading)
        .repeat(
            count,
            call,
            at -> {
              Value value = values.apply(at);
              new Lifetimes(reading)
                  .assign(memory().moved(first, Operator.ADD, at, call), value, call);
            });
    return new Value.Pointer(
        memory()
            .moved(
                first,
                Operator.ADD,
                IntegerExprs.extremum(1, List.of(count, Arithmetic.ZERO)),
                call));
  }

  private Value sum(
      List<Value> values, Value start, Function<Expr, Value> terms, BinaryOperator<Value> adding) {
    Place total = memory().place(new Value.Scalar(memory().number(start, call)), call.type(), call);
    new LoopReader(reading)
        .repeat(
            lengthOf(values),
            call,
            at -> memory().store(total, adding.apply(total, terms.apply(at)), call));
    return memory().loaded(total, call);
  }
}

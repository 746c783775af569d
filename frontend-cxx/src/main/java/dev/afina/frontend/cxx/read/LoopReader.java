package dev.afina.frontend.cxx.read;

import dev.afina.frontend.cxx.clang.Cursor;
import dev.afina.frontend.cxx.clang.Kind;
import dev.afina.frontend.cxx.memory.Place;
import dev.afina.frontend.cxx.memory.Value;
import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.IntegerLiteral;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Bound;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Operator;
import dev.afina.ir.Refusal;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Reads a for loop over integers, iterators or a range as a counted loop, with a signed counter
 * where it can.
 */
record LoopReader(Reading reading) {

  /** How a counter runs. */
  private record Range(Expr first, Bound bound, Expr limit, Expr step) {
    boolean rises() {
      return bound == Bound.BELOW || bound == Bound.UP_TO;
    }
  }

  void read(Cursor loop) {
    if (loop.is(Kind.RANGE_FOR)) {
      overRange(loop);
      return;
    }
    List<Cursor> parts = loop.operands();
    if (parts.size() == 3
        && parts.size() == loop.children().size()
        && countsDownInTest(loop, parts)) {
      return;
    }
    if (parts.size() != 4 || loop.children().size() != 4) {
      throw MissedReason.LOOP_STEP.at(loop.origin());
    }
    List<Cursor> steps = operandsOfComma(parts.get(2));
    Cursor test = parts.get(1).bare();
    Cursor step =
        steps.stream()
            .filter(each -> subjectOf(each).filter(subject -> mentions(test, subject)).isPresent())
            .findFirst()
            .orElseThrow(() -> MissedReason.LOOP_STEP.at(loop.origin()));
    Cursor counter = subjectOf(step).orElseThrow();
    List<Cursor> others = steps.stream().filter(each -> !each.equals(step)).toList();
    Value first = start(parts.getFirst(), counter, loop);
    Runnable body =
        () -> {
          if (!others.isEmpty()
              && parts.getLast().walk().stream().anyMatch(each -> each.is(Kind.CONTINUE))) {
            throw MissedReason.LOOP_STEP.at(loop.origin());
          }
          if (others.stream().anyMatch(other -> mentions(other, counter))) {
            throw MissedReason.LOOP_STEP.at(loop.origin());
          }
          body(parts.getLast());
          others.forEach(reading.expressions::read);
        };
    Expr stride = withoutEffects(() -> strideOf(step, loop), loop, counter);
    if (counter.type().isPointer()) {
      Place from = reading.memory.held(reading.memory.pointee(first, loop));
      Range range =
          withoutEffects(
              () ->
                  rangeOf(
                      from.offset().orElseThrow(() -> loop.refuse(MissedReason.UNSUPPORTED)),
                      test,
                      stride,
                      counter,
                      loop,
                      limit -> {
                        Place to = reading.memory.pointee(reading.expressions.read(limit), loop);
                        var _ = reading.memory.distance(from, to, loop);
                        return to.offset().orElseThrow();
                      }),
              loop,
              counter);
      count(
          declared(counter, loop),
          Type.LONG,
          range,
          loop,
          index -> {
            reading.frame.bind(counter, new Value.Pointer(from.at(index)));
            body.run();
          });
    } else {
      Expr from = reading.memory.number(first, loop);
      overIntegers(
          counter,
          withoutEffects(
              () ->
                  rangeOf(
                      from,
                      test,
                      stride,
                      counter,
                      loop,
                      limit -> reading.memory.number(reading.expressions.operand(limit), loop)),
              loop,
              counter),
          loop,
          body);
    }
  }

  private void body(Cursor body) {
    for (Cursor exit : StatementReader.returnsIn(body).limit(1).toList()) {
      throw exit.refuse(MissedReason.EARLY_EXIT);
    }
    reading.statements.block(List.of(body));
  }

  private <T> T withoutEffects(Supplier<T> clause, Cursor loop, Cursor counter) {
    Reading.Captured<T> read = reading.capture(clause);
    if (!read.nodes().isEmpty()) {
      throw MissedReason.LOOP_CONDITION.at(loop.origin(), counter.name());
    }
    return read.value();
  }

  private static List<Cursor> operandsOfComma(Cursor list) {
    Cursor bare = list.bare();
    return bare.is(Kind.BINARY) && bare.operator().equals(",")
        ? bare.operands().stream().flatMap(each -> operandsOfComma(each).stream()).toList()
        : List.of(bare);
  }

  private static String symbolOf(Cursor operation) {
    return operation.is(Kind.CALL)
        ? operation
            .referenced()
            .filter(Cursor::isStandard)
            .map(callee -> callee.name().replace("operator", ""))
            .orElse("")
        : operation.is(Kind.UNARY, Kind.BINARY, Kind.UPDATE) ? operation.operator() : "";
  }

  private static List<Cursor> operandsOf(Cursor operation) {
    return operation.is(Kind.CALL) ? operation.arguments() : operation.operands();
  }

  /** The variable that {@code operation} assigns. */
  private static Optional<Cursor> subjectOf(Cursor operation) {
    return Optional.of(operation)
        .filter(_ -> symbolOf(operation).matches("\\+\\+|--|[-+]?="))
        .map(_ -> operandsOf(operation).getFirst().bare())
        .filter(name -> name.is(Kind.NAME))
        .flatMap(Cursor::referenced);
  }

  private static boolean mentions(Cursor expression, Cursor variable) {
    return expression.walk().stream().anyMatch(each -> isName(each, variable));
  }

  private static boolean isName(Cursor expression, Cursor variable) {
    return expression.bare().is(Kind.NAME)
        && expression.bare().referenced().equals(Optional.of(variable));
  }

  private static String declared(Cursor counter, Cursor loop) {
    if (!loop.span().contains(counter.span())) {
      throw MissedReason.POINTER_ASSIGNED.at(loop.origin(), counter.name());
    }
    return counter.name();
  }

  /** Runs the first clause, but for the counter, whose first value it returns. */
  private Value start(Cursor clause, Cursor counter, Cursor loop) {
    Optional<Value> first = Optional.empty();
    for (Cursor part : clause.is(Kind.DECLARATION) ? clause.children() : operandsOfComma(clause)) {
      if (first.isPresent()
          && part.walk().stream()
              .anyMatch(each ->
                  isName(each, counter)
                      || subjectOf(each).filter(_ -> !each.equals(part)).isPresent())) {
        throw MissedReason.LOOP_START.at(loop.origin());
      }
      if (part.is(Kind.VARIABLE)
          ? part.canonical().equals(counter)
          : subjectOf(part).equals(Optional.of(counter)) && symbolOf(part).equals("=")) {
        Cursor value =
            part.is(Kind.VARIABLE)
                ? part.initializer().orElseThrow(() -> MissedReason.LOOP_START.at(loop.origin()))
                : operandsOf(part).getLast();
        first = Optional.of(reading.expressions.loaded(value));
      } else if (part.is(Kind.VARIABLE)) {
        reading.statements.declare(part);
      } else {
        first = first.map(reading.expressions::held);
        var _ = reading.expressions.read(part);
      }
    }
    return first.orElseThrow(() -> MissedReason.LOOP_START.at(loop.origin()));
  }

  private Expr strideOf(Cursor step, Cursor loop) {
    String symbol = symbolOf(step);
    Cursor amount = operandsOf(step).getLast();
    Cursor counter = subjectOf(step).orElseThrow();
    if (symbol.equals("=")
        && amount.bare().is(Kind.BINARY)
        && amount.bare().operator().matches("[-+]")
        && isName(amount.bare().operands().getFirst(), counter)) {
      symbol = amount.bare().operator() + "=";
      amount = amount.bare().operands().getLast();
    }
    if (symbol.matches("\\+\\+|--")) {
      return IntegerExprs.number(symbol.equals("++") ? 1 : -1);
    }
    if (symbol.equals("=") || mentions(amount, counter)) {
      throw MissedReason.LOOP_STEP.at(loop.origin());
    }
    Expr stride = reading.memory.number(reading.expressions.operand(amount), loop);
    if (!stride.type().isInteger()) {
      throw MissedReason.LOOP_STEP.at(loop.origin());
    }
    return symbol.equals("+=") ? stride : IntegerExprs.negated(Arithmetic.signed(stride));
  }

  private Range rangeOf(
      Expr first,
      Cursor condition,
      Expr step,
      Cursor counter,
      Cursor loop,
      Function<Cursor, Expr> limits) {
    Refusal unfit = MissedReason.LOOP_CONDITION.at(loop.origin(), counter.name());
    // C++20 writes a != b as !(a == b).
    boolean isNegated = symbolOf(condition).equals("!");
    Cursor test = isNegated ? condition.operands().getFirst().bare() : condition;
    String symbol = isNegated ? symbolOf(test).equals("==") ? "!=" : "" : symbolOf(test);
    if (!symbol.matches("[<>]=?|!=")) {
      throw unfit;
    }
    boolean isMirrored = !mentions(operandsOf(test).getFirst(), counter);
    List<Cursor> sides = isMirrored ? operandsOf(test).reversed() : operandsOf(test);
    if (mentions(sides.getLast(), counter)) {
      throw unfit;
    }
    Expr limit = limits.apply(sides.getLast());
    Cursor compared = sides.getFirst().bare();
    if (!limit.type().isInteger()) {
      throw unfit;
    }
    if (!isName(compared, counter)) {
      boolean isShifted =
          compared.is(Kind.BINARY)
              && compared.operator().equals("+")
              && isName(compared.operands().getFirst(), counter)
              && compared.operands().getLast().bare().is(Kind.INTEGER)
              && symbol.matches(isMirrored ? ">=?" : "<=?")
              && Stream.of(compared.type().number().orElse(Type.DOUBLE), limit.type())
                  .allMatch(type -> Arithmetic.isSize(type) || type.kind() == Type.Kind.SIGNED)
              && !reading.facts.compiler().wrapsSignedIntegers()
              && (!Arithmetic.isSize(sides.getFirst().type().number().orElseThrow())
                  || (reading.isNonNegative(Arithmetic.signed(first))
                      && Arithmetic.isSize(limit.type())));
      if (!isShifted) {
        throw unfit;
      }
      limit =
          Arithmetic.inLong(
              Operator.SUBTRACT,
              Arithmetic.signed(limit),
              IntegerExprs.number(compared.operands().getLast().integer().orElseThrow()));
    }
    if (symbol.equals("!=")) {
      boolean rises = step.equals(Arithmetic.ONE);
      Type type = counter.type().number().orElse(Type.LONG);
      // In any other run the counter would overflow, or pass the end of all memory.
      if (!(rises || step.equals(IntegerExprs.number(-1)))
          || ((type.isUnsigned() || limit.type().isUnsigned())
              && !(rises
                  ? reading.isNonNegative(Arithmetic.signed(first))
                  : Arithmetic.signed(limit).equals(Arithmetic.ZERO)))
          || (type.isUnsigned() && type.bits() < Long.SIZE)
          || (limit.type().isUnsigned() && limit.type().bits() < Long.SIZE)
          || reading.facts.compiler().wrapsSignedIntegers()) {
        throw MissedReason.LOOP_MAY_WRAP.at(loop.origin(), counter.name());
      }
      return new Range(first, rises ? Bound.BELOW : Bound.ABOVE, limit, step);
    }
    boolean rises = symbol.startsWith("<") != isMirrored;
    return new Range(
        first,
        symbol.endsWith("=")
            ? rises ? Bound.UP_TO : Bound.DOWN_TO
            : rises ? Bound.BELOW : Bound.ABOVE,
        limit,
        step);
  }

  private void overIntegers(Cursor counter, Range range, Cursor loop, Runnable body) {
    Type type =
        counter
            .type()
            .number()
            .filter(Type::isInteger)
            .filter(_ -> !counter.type().isEnum())
            .orElseThrow(() -> MissedReason.COUNTER_TYPE.at(loop.origin(), counter.name()));
    if (type.bits() < Integer.SIZE) {
      throw MissedReason.NARROW_COUNTER.at(loop.origin(), counter.name());
    }
    Range signed =
        new Range(
            Arithmetic.signed(range.first()),
            range.bound(),
            Arithmetic.signed(range.limit()),
            Arithmetic.signed(range.step()));
    boolean isOwn = loop.span().contains(counter.span());
    // A limit of 2^63 or more would never be reached.
    boolean staysPositive =
        !reading.keepsText()
            && (Arithmetic.isSize(type)
                ? isOwn
                : !type.isUnsigned() && Arithmetic.isSize(range.limit().type()))
            && (range.rises()
                ? reading.isNonNegative(signed.first()) && isPositive(signed.step())
                : range.bound() == Bound.ABOVE
                    && signed.step().equals(IntegerExprs.number(-1))
                    && Arithmetic.isSize(type)
                    && reading.isNonNegative(signed.limit()));
    Range chosen = staysPositive ? signed : range;
    if (isOwn) {
      count(
          counter.name(),
          staysPositive && type.isUnsigned()
              ? Type.LONG
              : reading.keepsText() ? Verbatim.typeOf(counter) : type,
          chosen,
          loop,
          index -> {
            if (reading.facts.uses().isModifiedIn(counter, loop.operands().getLast().span())) {
              throw MissedReason.LOOP_CONTROL_ASSIGNED.at(loop.origin(), counter.name());
            }
            reading.frame.bind(counter, new Value.Scalar(Arithmetic.converted(index, type)));
            body.run();
          });
      return;
    }
    Value outer =
        reading
            .frame
            .lookUp(counter)
            .or(() -> reading.memory.outer(counter, loop))
            .orElse(Value.NOTHING);
    if (!(outer instanceof Place place)
        || !place.steps().isEmpty()
        || !(reading.memory.number(place, loop) instanceof Access(Variable variable, _))
        || variable.home() == Variable.Home.REACHED
        || !variable.spelling().equals(List.of(variable.name()))
        || reading.fixed.contains(variable)) {
      throw MissedReason.COUNTER_TYPE.at(loop.origin(), counter.name());
    }
    count(variable, chosen, loop, _ -> body.run());
  }

  private boolean isPositive(Expr step) {
    return step instanceof IntegerLiteral literal
        ? literal.value() > 0
        : reading.isNonNegative(step);
  }

  /** {@code for (i = n; i-- > 0;)}. */
  private boolean countsDownInTest(Cursor loop, List<Cursor> parts) {
    Cursor test = parts.get(1).bare();
    boolean compares =
        symbolOf(test).matches(">|!=")
            && test.is(Kind.BINARY)
            && test.operands().getLast().bare().text().equals("0");
    Cursor step = compares ? test.operands().getFirst().bare() : test;
    if (!step.isPostfix()
        || !step.operator().equals("--")
        || !parts.getFirst().is(Kind.DECLARATION)) {
      return false;
    }
    Cursor counter =
        subjectOf(step)
            .filter(found ->
                loop.span().contains(found.span())
                    && found
                        .type()
                        .number()
                        .filter(type -> type.isInteger() && type.bits() >= Integer.SIZE)
                        .isPresent())
            .orElse(null);
    if (counter == null || reading.facts.uses().isModifiedIn(counter, parts.getLast().span())) {
      return false;
    }
    Expr end =
        Arithmetic.signed(reading.memory.number(start(parts.getFirst(), counter, loop), loop));
    count(
        counter.name(),
        Type.LONG,
        new Range(
            Arithmetic.inLong(Operator.SUBTRACT, end, Arithmetic.ONE),
            Bound.DOWN_TO,
            Arithmetic.ZERO,
            IntegerExprs.number(-1)),
        loop,
        index -> {
          reading.frame.bind(
              counter,
              new Value.Scalar(Arithmetic.converted(index, counter.type().number().orElseThrow())));
          body(parts.getLast());
        });
    return true;
  }

  private void overRange(Cursor loop) {
    List<Cursor> parts = loop.children();
    Cursor variable = parts.getFirst();
    Cursor iterator =
        variable.initializer().stream()
            .flatMap(value -> value.walk().stream())
            .filter(each -> each.is(Kind.NAME) && each.name().startsWith("__begin"))
            .findFirst()
            .flatMap(Cursor::referenced)
            .filter(_ ->
                reading.facts.files().tokensIn(loop.span()).stream()
                    .noneMatch(token -> token.is(";") && token.start() < variable.span().start()))
            .orElseThrow(() -> loop.refuse(MissedReason.UNSUPPORTED));
    Cursor range = parts.get(parts.size() - 2);
    if (!(reading.expressions.held(reading.expressions.read(range)) instanceof Place container)) {
      throw range.refuse(MissedReason.UNSUPPORTED);
    }
    StandardLibrary library = new StandardLibrary(reading);
    Place first = reading.memory.held(library.edge(container, "begin", range));
    repeat(
        reading.memory.distance(first, library.edge(container, "end", range), range),
        loop,
        index -> {
          reading.frame.bind(
              iterator, new Value.Pointer(reading.memory.moved(first, Operator.ADD, index, loop)));
          reading.statement = loop;
          reading.statements.declare(variable);
          body(parts.getLast());
        });
  }

  /** A loop from 0 up to {@code count}, which is computed once. */
  void repeat(Expr count, Cursor source, Consumer<Expr> body) {
    count(
        "at",
        Type.LONG,
        new Range(Arithmetic.ZERO, Bound.BELOW, reading.held(count, "count"), Arithmetic.ONE),
        source,
        body);
  }

  private void count(String name, Type type, Range range, Cursor source, Consumer<Expr> body) {
    count(reading.variables.temporary(name, type), range, source, body);
  }

  private void count(Variable counter, Range range, Cursor source, Consumer<Expr> body) {
    Expr lowest = range.rises() ? range.first() : range.limit();
    Set<Expr> premises = Set.copyOf(reading.premises);
    // Only a counter that stands for a size_t is worth a premise.
    if (!counter.type().isUnsigned()
        && range.step() instanceof IntegerLiteral
        && reading.isNonNegative(lowest)
        && reading.premises.size() == premises.size()) {
      reading.nonNegative.add(counter);
    }
    reading.premises.retainAll(premises);
    reading.fixed.add(counter);
    List<Node> nodes = reading.branch(() -> body.accept(Access.of(counter)));
    reading.fixed.remove(counter);
    reading.nonNegative.remove(counter);
    Set<Variable> changed = Uses.changed(nodes);
    for (Variable control :
        Stream.of(range.limit(), range.step())
            .flatMap(Uses::reads)
            .filter(read -> read.rank() == 0 && changed.contains(read))
            .toList()) {
      throw MissedReason.LOOP_CONTROL_ASSIGNED.at(source.origin(), control.name());
    }
    reading.add(
        new Loop(
            counter,
            range.first(),
            range.bound(),
            range.limit(),
            range.step(),
            nodes,
            Execution.IN_ORDER,
            source.origin()));
  }
}

package dev.afina.frontend.cxx.read;

import dev.afina.frontend.cxx.clang.Cursor;
import dev.afina.frontend.cxx.clang.CxxType;
import dev.afina.frontend.cxx.clang.Kind;
import dev.afina.frontend.cxx.memory.Place;
import dev.afina.frontend.cxx.memory.Root;
import dev.afina.frontend.cxx.memory.Step;
import dev.afina.frontend.cxx.memory.Value;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LinearExpr;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The arrays of numbers that a nest gets from {@code malloc}, {@code new} or a {@code vector} of
 * its own. No pointer to one can outlive the nest, which assigns none from outside.
 */
final class ScratchArrays {
  /** An array of a constant length up to this is an ordinary local one. */
  private static final int LONGEST_FIXED = 1024;

  private final Reading reading;
  private final Set<Root> allocated = new HashSet<>();
  private final Map<Root, Expr> lengths = new HashMap<>();

  /** The variable whose initializer is being read, after which an array is named. */
  String name = "scratch";

  ScratchArrays(Reading reading) {
    this.reading = reading;
  }

  /** Whether {@code statement} declares something that may be such an array. */
  static boolean mayAllocate(Cursor statement) {
    return statement.is(Kind.DECLARATION)
        && statement.children().stream()
            .anyMatch(variable ->
                variable.is(Kind.VARIABLE)
                    && (isVector(variable.type())
                        || (variable.type().isRawPointer()
                            && variable
                                .initializer()
                                .filter(ScratchArrays::allocates)
                                .isPresent())));
  }

  private static boolean allocates(Cursor code) {
    return code.walk().stream()
        .anyMatch(each ->
            isAllocator(each)
                || (each.is(Kind.CALL)
                    && each.referenced()
                        .flatMap(Cursor::definition)
                        .filter(callee -> !callee.isInSystemHeader())
                        .filter(
                            callee -> callee.walk().stream().anyMatch(ScratchArrays::isAllocator))
                        .isPresent()));
  }

  private static boolean isAllocator(Cursor code) {
    return code.is(Kind.NEW) || (code.is(Kind.CALL) && code.name().matches("[mc]alloc"));
  }

  static boolean isVector(CxxType type) {
    return !type.isReference()
        && type.isStandard("vector")
        && type.arguments().getLast().isStandard("allocator")
        && type.element()
            .number()
            .filter(number -> number.rounds() || number.bits() >= Integer.SIZE)
            .isPresent();
  }

  /** {@code vector<T> v(n)}, perhaps with a first value. */
  Place vector(Cursor declaration) {
    Cursor call =
        declaration
            .initializer()
            .map(Cursor::bare)
            .filter(value -> value.is(Kind.CALL))
            .orElseThrow(() ->
                MissedReason.OBJECT_LIFETIME.at(
                    declaration.origin(), declaration.type().spelling()));
    List<Cursor> given =
        call.arguments().stream()
            .filter(argument -> argument.span().start() < argument.span().end())
            .toList();
    if (given.isEmpty()
        || given.size() > 2
        || !given.stream().allMatch(argument -> argument.type().number().isPresent())) {
      throw MissedReason.OBJECT_LIFETIME.at(declaration.origin(), declaration.type().spelling());
    }
    List<Value> values =
        reading.unordered(
            call,
            given.stream()
                .<Supplier<Value>>map(argument -> () -> reading.expressions.loaded(argument))
                .toList());
    Expr length =
        reading.held(Arithmetic.signed(reading.memory.number(values.getFirst(), call)), "length");
    Place vector =
        new Place(
            new Root.Local(reading.variables.newId(), declaration.name(), declaration),
            List.of(),
            declaration.type());
    declare(
        vector.then(
            new Step.Pointee(Arithmetic.ZERO, Step.Owner.CONTAINER), declaration.type().element()),
        Optional.of(length),
        Optional.of(
            given.size() == 2 ? reading.memory.number(values.getLast(), call) : Arithmetic.ZERO),
        declaration);
    lengths.put(vector.root(), length);
    return vector;
  }

  /** Empty for a container from outside. */
  Optional<Expr> lengthOf(Place container) {
    return Optional.ofNullable(lengths.get(container.root()));
  }

  /** {@code new T[n]}, perhaps with empty parentheses or braces. */
  Value array(Cursor expression) {
    Matcher form =
        Pattern.compile("(?s)new\\s+[\\w:<>\\s]+\\[[^;]*](\\s*(\\(\\s*\\)|\\{\\s*}))?")
            .matcher(expression.text());
    if (!form.matches()
        || expression.operands().isEmpty()
        || expression.operands().getFirst().type().number().filter(Type::isInteger).isEmpty()) {
      throw expression.refuse(MissedReason.UNSUPPORTED);
    }
    Expr length = Arithmetic.signed(reading.expressions.number(expression.operands().getFirst()));
    return pointer(
        expression.type().element(), Optional.of(length), form.group(1) != null, expression);
  }

  Value pointer(CxxType element, Optional<Expr> length, boolean isZeroed, Cursor use) {
    Place first =
        new Place(
            new Root.Local(reading.variables.newId(), name, use),
            List.of(new Step.Element(Arithmetic.ZERO)),
            element);
    declare(first, length, Optional.<Expr>of(Arithmetic.ZERO).filter(_ -> isZeroed), use);
    allocated.add(first.root());
    return new Value.Pointer(first);
  }

  private void declare(Place first, Optional<Expr> length, Optional<Expr> initial, Cursor use) {
    long fixed = length.map(each -> LinearExpr.constant(each).orElse(0)).orElse(0L);
    boolean isFixed = fixed > 0 && fixed <= LONGEST_FIXED;
    if (first.type().number().isEmpty()
        || first.type().isVolatile()
        || reading.purpose == Reading.Purpose.REFACTORING
        || !(isFixed || reading.purpose == Reading.Purpose.REGION)) {
      throw use.refuse(MissedReason.LOCAL_STORAGE);
    }
    Variable array = reading.variables.access(first).variable();
    Optional<Expr> value =
        initial.map(each -> reading.held(Arithmetic.converted(each, array.type()), "first"));
    reading.add(
        new Declare(
            array,
            isFixed ? List.of((int) fixed) : List.of(),
            value.filter(_ -> !isFixed),
            use.origin()));
    if (isFixed && value.isPresent()) {
      new LoopReader(reading)
          .repeat(
              IntegerExprs.number(fixed),
              use,
              index -> reading.memory.update(first.at(index), Optional.empty(), value.get(), use));
    }
  }

  /**
   * Whether {@code value} points into an array that the nest has allocated. It is then not null.
   */
  boolean holds(Value value) {
    return value instanceof Value.Pointer(Place element) && allocated.contains(element.root());
  }

  /** {@code free} or {@code delete[]}, which leaves nothing to do. */
  Value release(Value pointer, Cursor use) {
    if (!holds(pointer)) {
      throw use.refuse(MissedReason.IMPURE_CALL);
    }
    return Value.NOTHING;
  }
}

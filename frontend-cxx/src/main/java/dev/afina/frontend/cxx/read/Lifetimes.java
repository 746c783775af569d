package dev.afina.frontend.cxx.read;

import dev.afina.frontend.cxx.clang.Cursor;
import dev.afina.frontend.cxx.clang.CxxType;
import dev.afina.frontend.cxx.clang.Kind;
import dev.afina.frontend.cxx.memory.Place;
import dev.afina.frontend.cxx.memory.Step;
import dev.afina.frontend.cxx.memory.Value;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Type;
import dev.afina.transform.bounds.IntegerExprs;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/**
 * Initializes and copies objects. Each number in an object of the nest is a variable of its own.
 */
record Lifetimes(Reading reading) {
  private static final int LONGEST_UNROLLED = 16;

  /** Refuses a class unless the end of its objects does nothing. */
  static void checkPlain(CxxType type, Cursor use) {
    boolean isPlain =
        type.declaration().filter(found -> !found.is(Kind.UNION) && !found.isStandard()).isPresent()
            || type.fields().isEmpty();
    for (Cursor member : type.members()) {
      isPlain &=
          !(member.is(Kind.BASE) && !type.declaration().orElseThrow().isStandard())
              && !(member.is(Kind.DESTRUCTOR)
                  && !member.isDefaulted()
                  && member
                      .definition()
                      .flatMap(Cursor::body)
                      .filter(body -> body.operands().isEmpty())
                      .isEmpty());
    }
    if (!isPlain) {
      throw MissedReason.OBJECT_LIFETIME.at(use.origin(), type.spelling());
    }
  }

  private Memory memory() {
    return reading.memory;
  }

  void initialize(Place object, Cursor initializer) {
    Cursor value = initializer.bare();
    CxxType type = object.type();
    if (value.is(Kind.LIST)) {
      Deque<Cursor> items = new ArrayDeque<>(value.operands());
      fill(object, items, value);
      if (!items.isEmpty()) {
        throw value.refuse(MissedReason.UNSUPPORTED);
      }
    } else if ((!type.isClass() && !type.isArray()) || type.isPointer()) {
      memory().store(object, reading.expressions.read(initializer), initializer);
    } else if (value.is(Kind.FUNCTIONAL_CAST, Kind.C_CAST, Kind.STATIC_CAST)) {
      initialize(object, value.operands().getLast());
    } else if (value.is(Kind.CALL)
        && value.referenced().filter(callee -> callee.is(Kind.CONSTRUCTOR)).isPresent()) {
      construct(object, value);
    } else if (value.is(Kind.CALL)
        && value.referenced().isEmpty()
        && value.arguments().size() == 1) {
      // Compilers leave this copy out.
      initialize(object, value.arguments().getFirst());
    } else {
      copy(
          object,
          memory().place(reading.expressions.read(initializer), type, initializer),
          initializer);
    }
  }

  /**
   * Takes as many {@code items} of a list as {@code object} needs, since inner braces may be left
   * out.
   */
  private void fill(Place object, Deque<Cursor> items, Cursor list) {
    CxxType type = object.type();
    if (type.isStandard("array") && items.size() == 1 && items.element().is(Kind.LIST)) {
      initialize(object, items.remove());
      return;
    }
    if (!type.isArray() && (!type.isClass() || type.isPointer())) {
      if (items.isEmpty()) {
        initializeByDefault(object, true, list);
      } else {
        initialize(object, items.remove());
      }
      return;
    }
    if (items.size() == 1
        && type.isClass()
        && items.element().type().isClass()
        && items.element().type().isSameClassAs(type)) {
      initializeFromList(object, items.remove());
      return;
    }
    if (items.isEmpty() && type.isArray()) {
      initializeByDefault(object, true, list);
      return;
    }
    for (Place part : partsOf(object, list)) {
      boolean isCompound =
          (part.type().isArray() || part.type().isClass()) && !part.type().isPointer();
      if (items.isEmpty()) {
        initializeMember(part, true, list);
      } else if (items.element().is(Kind.LIST) && (!isCompound || isAggregate(part.type()))) {
        initialize(part, items.remove());
      } else if (!isCompound
          || (items.element().type().isClass()
              && items.element().type().isSameClassAs(part.type()))) {
        initializeFromList(part, items.remove());
      } else if (isAggregate(part.type())) {
        fill(part, items, list);
      } else {
        throw list.refuse(MissedReason.UNSUPPORTED);
      }
    }
  }

  /** libclang shows a list as it is written, without the constructors that copy its items. */
  private void initializeFromList(Place part, Cursor item) {
    if (part.type().isClass() && !item.bare().is(Kind.CALL, Kind.FUNCTIONAL_CAST)) {
      checkCopiesPlainly(part.type(), item);
    }
    initialize(part, item);
  }

  private static boolean isAggregate(CxxType type) {
    return type.isArray() || constructorsOf(type).isEmpty();
  }

  private static List<Cursor> constructorsOf(CxxType type) {
    String name = type.declaration().orElseThrow().name();
    return type.members().stream()
        .filter(member ->
            member.is(Kind.CONSTRUCTOR)
                || (member.is(Kind.FUNCTION_TEMPLATE)
                    && member.name().replaceFirst("<.*", "").equals(name)))
        .toList();
  }

  private static void checkCopiesPlainly(CxxType type, Cursor use) {
    if (type.isArray()) {
      checkCopiesPlainly(type.element(), use);
    } else if (type.isClass() && !type.isPointer()) {
      checkPlain(type, use);
      if (type.members().stream()
          .anyMatch(member ->
              !member.isDefaulted()
                  && (member.name().equals("operator=")
                      || (member.is(Kind.CONSTRUCTOR) && member.isCopyConstructor())))) {
        throw MissedReason.OBJECT_LIFETIME.at(use.origin(), type.spelling());
      }
      type.fields().forEach(field -> checkCopiesPlainly(field.type(), use));
    }
  }

  private List<Place> partsOf(Place object, Cursor use) {
    CxxType type = object.type();
    if (!type.isArray()) {
      return type.fields().stream().map(field -> memory().member(object, field, use)).toList();
    }
    if (type.length() < 0 || type.length() > 4 * LONGEST_UNROLLED) {
      throw use.refuse(MissedReason.LOCAL_STORAGE);
    }
    return LongStream.range(0, type.length())
        .mapToObj(at -> object.then(new Step.Element(IntegerExprs.number(at)), type.element()))
        .toList();
  }

  /** What the compiler's own copy constructor or assignment does. */
  void copyMembers(Place to, Place from, Cursor use) {
    to.type().fields().stream()
        .filter(_ -> !to.type().isArray())
        .forEach(field -> checkCopiesPlainly(field.type(), use));
    if (to.type().isArray()) {
      checkCopiesPlainly(to.type(), use);
    } else if (to.type().isClass() && !to.type().isPointer()) {
      checkPlain(to.type(), use);
    }
    copy(memory().held(to), memory().held(from), use);
  }

  /** Copies each number and pointer, without a constructor. */
  void copy(Place to, Place from, Cursor use) {
    CxxType type = to.type();
    if (type.isArray()) {
      eachElement(
          to,
          use,
          index ->
              copy(
                  to.then(new Step.Element(index), type.element()),
                  from.then(new Step.Element(index), type.element()),
                  use));
    } else if (type.isClass() && !type.isPointer()) {
      type.fields()
          .forEach(field ->
              copy(memory().member(to, field, use), memory().field(from, field, use), use));
    } else {
      memory().store(to, from, use);
    }
  }

  /** An assignment that a standard algorithm makes. */
  void assign(Place to, Value from, Cursor use) {
    if (to.type().isClass() || to.type().isArray()) {
      Optional<Cursor> own =
          to.type().members().stream()
              .filter(member ->
                  member.name().equals("operator=")
                      && member.is(Kind.METHOD)
                      && !member.isDefaulted()
                      && !member.isDependent())
              .findFirst();
      if (own.isPresent()
          && to.type().members().stream()
                  .filter(member -> member.name().equals("operator="))
                  .count()
              == 1
          && from instanceof Place source
          && own.get()
              .arguments()
              .getFirst()
              .type()
              .withoutReference()
              .isSameClassAs(source.type())) {
        var _ = reading.calls.invoke(own.get(), Optional.of(to), List.of(from), use);
        return;
      }
      checkCopiesPlainly(to.type(), use);
      if (!(from instanceof Place source) || !source.type().isSameClassAs(to.type())) {
        throw use.refuse(MissedReason.UNSUPPORTED);
      }
      copy(to, source, use);
    } else {
      memory().store(to, from, use);
    }
  }

  /** A parameter that a standard algorithm passes by value. */
  Place copyOf(Place from, String name, Cursor use) {
    checkCopiesPlainly(from.type(), use);
    Place copy = memory().allocate(name, from.type(), use);
    copy(copy, from, use);
    return copy;
  }

  private void eachElement(Place array, Cursor use, Consumer<Expr> work) {
    long length = array.type().length();
    if (length < 0) {
      throw use.refuse(MissedReason.UNSUPPORTED_TYPE);
    }
    if (length <= LONGEST_UNROLLED) {
      LongStream.range(0, length).forEach(at -> work.accept(IntegerExprs.number(at)));
    } else {
      new LoopReader(reading).repeat(IntegerExprs.number(length), use, work);
    }
  }

  private void construct(Place object, Cursor call) {
    Cursor constructor = call.referenced().orElseThrow();
    if (object.type().isArray() && !object.type().isStandard("array")) {
      eachElement(
          object,
          call,
          index -> construct(object.then(new Step.Element(index), object.type().element()), call));
      return;
    }
    Optional<Cursor> written =
        constructor.definition().filter(found -> !found.isDefaulted() && found.body().isPresent());
    if (written.isPresent()) {
      var _ =
          reading.calls.invoke(
              constructor,
              Optional.of(object),
              reading.calls.arguments(call, constructor, call.arguments()),
              call);
    } else if (!constructor.isDefaulted()) {
      throw call.refuse(MissedReason.IMPURE_CALL);
    } else if (call.arguments().isEmpty()) {
      initializeMembers(object, call.text().matches("(?s).*[)}]"), call);
    } else {
      copyMembers(
          object,
          memory()
              .place(reading.expressions.read(call.arguments().getFirst()), object.type(), call),
          call);
    }
  }

  /** Runs what a constructor does before its body. */
  void initializeAsListed(Place object, Cursor constructor) {
    Map<Cursor, Cursor> listed = new HashMap<>();
    List<Cursor> parts = constructor.children();
    for (int at = 1; at < parts.size(); at++) {
      if (parts.get(at).isExpression()) {
        Cursor value = parts.get(at);
        listed.put(
            Optional.of(parts.get(at - 1))
                .filter(name -> name.is(Kind.MEMBER_NAME))
                .flatMap(Cursor::referenced)
                .orElseThrow(() -> value.refuse(MissedReason.UNSUPPORTED)),
            value);
      }
    }
    for (Cursor field : object.type().fields()) {
      Place member = memory().member(object, field, constructor);
      Optional.ofNullable(listed.get(field))
          .ifPresentOrElse(
              value -> initialize(member, value),
              () -> initializeMember(member, false, constructor));
    }
  }

  private void initializeMembers(Place object, boolean zeroes, Cursor use) {
    if (object.type().isArray()) {
      initializeByDefault(object, zeroes, use);
    } else {
      partsOf(object, use).forEach(part -> initializeMember(part, zeroes, use));
    }
  }

  private void initializeMember(Place part, boolean zeroes, Cursor use) {
    if (part.steps().getLast() instanceof Step.Field(Cursor field, _, _)
        && field
            .text()
            .matches("(?s).*\\b" + Pattern.quote(field.name()) + "\\s*(\\[[^]]*]\\s*)*[={].*")) {
      Cursor value =
          field.operands().stream()
              .filter(last -> last.span().end() == field.span().end())
              .reduce((_, last) -> last)
              .orElseThrow(() -> field.refuse(MissedReason.UNSUPPORTED));
      Frame caller = reading.frame;
      reading.frame =
          new Frame(
              caller.function,
              Optional.of(
                  new Place(
                      part.root(),
                      part.steps().subList(0, part.steps().size() - 1),
                      field.owner().orElseThrow().type())),
              Optional.empty());
      try {
        initialize(part, value);
      } finally {
        reading.frame = caller;
      }
    } else {
      initializeByDefault(part, zeroes, use);
    }
  }

  private void initializeByDefault(Place object, boolean zeroes, Cursor use) {
    CxxType type = object.type();
    if (type.isArray()) {
      if (zeroes
          || type.element()
              .number()
              .filter(element -> element.kind() != Type.Kind.COMPLEX)
              .isEmpty()) {
        eachElement(
            object,
            use,
            index ->
                initializeByDefault(
                    object.then(new Step.Element(index), type.element()), zeroes, use));
      }
    } else if (type.number().isPresent()) {
      if (zeroes || type.isStandard("complex")) {
        memory().update(object, Optional.empty(), Arithmetic.ZERO, use);
      }
    } else if (type.isClass() && !type.isPointer()) {
      List<Cursor> constructors = constructorsOf(type);
      Optional<Cursor> own =
          constructors.stream()
              .filter(each -> each.is(Kind.CONSTRUCTOR) && each.arguments().isEmpty())
              .findFirst();
      if (constructors.isEmpty() || own.filter(Cursor::isDefaulted).isPresent()) {
        initializeMembers(object, zeroes, use);
      } else {
        var _ =
            reading.calls.invoke(
                own.filter(found -> !found.isDependent())
                    .orElseThrow(
                        () -> MissedReason.OBJECT_LIFETIME.at(use.origin(), type.spelling())),
                Optional.of(object),
                List.of(),
                use);
      }
    }
  }
}

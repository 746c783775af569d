package dev.afina.frontend.cxx.clang;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The kinds of cursors that matter here, with libclang's numbers. */
public enum Kind {
  STRUCT(2),
  UNION(3),
  CLASS(4),
  ENUM(5),
  FIELD(6),
  ENUMERATOR(7),
  FUNCTION(8),
  VARIABLE(9),
  PARAMETER(10),
  TYPEDEF(20),
  METHOD(21),
  NAMESPACE(22),
  LINKAGE(23),
  CONSTRUCTOR(24),
  DESTRUCTOR(25),
  CONVERSION(26),
  TYPE_PARAMETER(27),
  VALUE_PARAMETER(28),
  TEMPLATE_PARAMETER(29),
  FUNCTION_TEMPLATE(30),
  CLASS_TEMPLATE(31),
  PARTIAL_SPECIALIZATION(32),
  ALIAS(36),
  BASE(44),
  MEMBER_NAME(47),
  IMPLICIT(100),
  NAME(101),
  MEMBER(102),
  CALL(103),
  INTEGER(106),
  REAL(107),
  CHARACTER(110),
  PARENTHESES(111),
  UNARY(112),
  SUBSCRIPT(113),
  BINARY(114),
  UPDATE(115),
  CONDITIONAL(116),
  C_CAST(117),
  LIST(119),
  GNU_NULL(123),
  STATIC_CAST(124),
  CONST_CAST(127),
  FUNCTIONAL_CAST(128),
  BOOLEAN(130),
  NULLPTR(131),
  THIS(132),
  THROW(133),
  NEW(134),
  DELETE(135),
  SIZEOF(136),
  LAMBDA(144),
  ATTRIBUTED(200),
  LABEL(201),
  BLOCK(202),
  CASE(203),
  DEFAULT(204),
  IF(205),
  SWITCH(206),
  WHILE(207),
  DO(208),
  FOR(209),
  GOTO(210),
  CONTINUE(212),
  BREAK(213),
  RETURN(214),
  TRY(224),
  RANGE_FOR(225),
  EMPTY(230),
  DECLARATION(231),
  UNIT(350),
  FRIEND(603),
  OTHER(-1);

  private static final Map<Integer, Kind> BY_NUMBER =
      Stream.of(values()).collect(Collectors.toMap(kind -> kind.number, kind -> kind));

  private final int number;

  Kind(int number) {
    this.number = number;
  }

  static Kind of(int number) {
    return BY_NUMBER.getOrDefault(number, OTHER);
  }

  public boolean isFunction() {
    return switch (this) {
      case FUNCTION, METHOD, CONSTRUCTOR, DESTRUCTOR, CONVERSION, FUNCTION_TEMPLATE -> true;
      default -> false;
    };
  }

  public boolean isClass() {
    return switch (this) {
      case STRUCT, UNION, CLASS, CLASS_TEMPLATE, PARTIAL_SPECIALIZATION -> true;
      default -> false;
    };
  }

  public boolean isLoop() {
    return switch (this) {
      case FOR, RANGE_FOR, WHILE, DO -> true;
      default -> false;
    };
  }
}

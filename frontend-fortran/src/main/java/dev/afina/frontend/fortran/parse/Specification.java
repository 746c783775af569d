package dev.afina.frontend.fortran.parse;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A declaration, or a statement that opens or closes a program unit. */
public sealed interface Specification extends Syntax {
  /** What a {@link Unit} opens. */
  enum UnitKind {
    PROGRAM,
    MODULE,
    SUBMODULE,
    SUBROUTINE,
    FUNCTION,
    /** {@code module procedure}, whose arguments its interface declares. */
    SEPARATE_BODY,
    TYPE
  }

  /**
   * The first statement of a program unit, a procedure or a type's definition.
   *
   * @param related a function's result, a submodule's parent, or the type that a type extends
   */
  record Unit(
      UnitKind kind,
      String name,
      List<String> dummies,
      String related,
      Optional<TypeSpec> type,
      boolean pure)
      implements Specification {
    public static Unit named(UnitKind kind, String name, String related) {
      return new Unit(kind, name, List.of(), related, Optional.empty(), false);
    }

    /** The role of the lower-case {@code variable} in this heading, as a key for comparisons. */
    public List<Object> roleOf(String variable) {
      boolean isResult = kind == UnitKind.FUNCTION && Names.key(related).equals(variable);
      return List.of(
          dummies.stream().map(Names::key).anyMatch(variable::equals),
          isResult,
          type.filter(_ -> isResult).map(TypeSpec::spelled));
    }
  }

  /** A statement that says nothing but its keyword. */
  enum Keyword implements Specification {
    END_UNIT,
    END_INTERFACE,
    CONTAINS,
    IMPLICIT_NONE,
    SAVE_ALL,
    PRIVATE_BY_DEFAULT,
    /** A statement such as {@code sequence} or {@code format}, which affects no name. */
    IRRELEVANT
  }

  /** {@code interface}, with the generic name that it declares or nothing. */
  record Interface(String name) implements Specification {}

  /** {@code entry}. */
  record Entry(Unit unit) implements Specification {}

  /**
   * A name in a declaration.
   *
   * @param dimensions the bounds of each dimension, as written
   * @param unusual whether it has a length or a codimension of its own
   */
  record Entity(String name, List<String> dimensions, Optional<Term> value, boolean unusual) {}

  /** A type declaration or an attribute statement. */
  record Declaration(Optional<TypeSpec> type, Set<Attribute> attributes, List<Entity> entities)
      implements Specification {}

  /** Gives an attribute to names that may be declared elsewhere, even in another unit. */
  record Mark(Attribute attribute, Set<String> names) implements Specification {}

  /** {@code common}: the members of each block. */
  record Common(Map<String, List<Entity>> blocks) implements Specification {}

  /** {@code equivalence}: the names in each set. */
  record Equivalence(List<List<String>> sets) implements Specification {}

  /** {@code implicit}: the type for each first letter. */
  record Implicit(Map<Character, TypeSpec> types) implements Specification {}

  /**
   * {@code use}.
   *
   * @param listed from the local name to the module's own
   */
  record Use(String module, boolean only, Map<String, String> listed) implements Specification {}

  /** An {@code include} line whose file was not found. */
  record Include(String file) implements Specification {}

  /**
   * A statement that cannot be parsed, and that may declare any name in it.
   *
   * @param affectingAllNames whether it may change the meaning of other names too
   */
  record Unparsed(boolean affectingAllNames) implements Specification {}
}

package dev.afina.frontend.cxx.memory;

import dev.afina.frontend.cxx.clang.Cursor;
import dev.afina.ir.Expr;
import dev.afina.ir.Variable;
import java.util.List;
import java.util.Set;

/** One step on the way from a {@link Root} to a {@link Place}. */
public sealed interface Step {

  default List<Expr> subscripts() {
    return List.of();
  }

  /** Whose storage a pointer leads to. */
  enum Owner {
    /** Anyone's, as with a raw pointer or a span. */
    UNKNOWN,
    /** Only that of the container or the {@code unique_ptr} before this step. */
    CONTAINER,
    /** That of the {@link Accessor} before this step, which has returned a pointer. */
    ACCESSOR
  }

  /** A member, whose {@code spelling} may name its class. */
  record Field(Cursor declaration, String spelling, boolean isAccessible) implements Step {}

  /** An element of an array that lies within the object. */
  record Element(Expr index) implements Step {
    @Override
    public List<Expr> subscripts() {
      return List.of(index);
    }
  }

  /** An element behind a pointer, or of a container. */
  record Pointee(Expr offset, Owner owner) implements Step {
    @Override
    public List<Expr> subscripts() {
      return List.of(offset);
    }
  }

  /** The one object behind a pointer, or else a reference. */
  record Target(Owner owner, boolean isReference) implements Step {}

  /**
   * An {@link Element} or a {@link Pointee} whose subscript stays the same, and so is a part of the
   * name.
   */
  record Fixed(Step step, String subscript) implements Step {}

  /**
   * The same object as one of {@code type} that is not const, so that an {@link Accessor} gives an
   * address.
   */
  record ConstCast(String type) implements Step {}

  /** How the arguments of an {@link Accessor} select an element. */
  enum Mapping {
    /** Each is one subscript. */
    DIRECT,
    /** Each has a stride, and the last the shortest. */
    ROW_MAJOR,
    COLUMN_MAJOR,
    /** In any other way, so that two may select the same. */
    UNKNOWN
  }

  /**
   * A call that stands for members which the nest cannot name.
   *
   * @param spelling the text around the arguments, such as {@code ".x(", ")"}
   * @param hidden the steps that the call takes; none if it computes a value
   * @param reads what else the call reads
   */
  record Accessor(
      String name,
      List<String> spelling,
      List<Expr> arguments,
      List<Step> hidden,
      Mapping mapping,
      boolean hasAddress,
      Set<Variable> reads)
      implements Step {
    @Override
    public List<Expr> subscripts() {
      return arguments;
    }
  }
}

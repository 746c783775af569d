package dev.afina.ir;

import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A scalar or an array of scalars that a nest reads or writes. Two different variables share no
 * storage unless the nest lists them as an {@link Overlap}.
 *
 * <p>Each path to data is a variable of its own: {@code g%u(i, j)}, {@code p->n}, {@code a[i].x}.
 * So is a value that the nest cannot change, such as {@code size(a, 2)}, or a named constant.
 *
 * @param id tells apart two declarations with one name
 * @param name an identifier, for messages and as the stem of new names
 * @param spelling the text around the subscripts, one piece more than the rank: {@code "a[", "][",
 *     "].x"}. For a scalar it binds as tightly as a name. Empty for an array that Afina declares.
 * @param value what a named integer constant equals in this build; another build may differ
 */
public record Variable(
    int id,
    String name,
    Type type,
    Shape shape,
    Home home,
    List<String> spelling,
    OptionalLong value) {

  public Variable {
    spelling = List.copyOf(spelling);
  }

  /** Where a variable is declared, and so what may be done with it. */
  public enum Home {
    /** Before the nest, as a plain name that can always be read, and be made thread-private. */
    OUTSIDE,
    /** Nowhere: a constant, or an inquiry that is always valid. */
    CONSTANT,
    /**
     * Behind a pointer, in a structure or in an optional argument. It may be read only when the
     * original reads it, and a directive cannot name it.
     */
    REACHED,
    /** In the nest. A {@link Version} declares it again. */
    NEST
  }

  /** A scalar that is spelled as its name. */
  public static Variable scalar(int id, String name, Type type, Home home) {
    return new Variable(id, name, type, Shape.SCALAR, home, List.of(name), OptionalLong.empty());
  }

  /** Analyses look variables up all the time, and the id nearly tells them apart. */
  @Override
  public int hashCode() {
    return 31 * id + name.hashCode();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Variable that
            && id == that.id
            && name.equals(that.name)
            && type.equals(that.type)
            && shape.equals(that.shape)
            && home == that.home
            && spelling.equals(that.spelling)
            && value.equals(that.value));
  }

  public int rank() {
    return shape.rank();
  }
}

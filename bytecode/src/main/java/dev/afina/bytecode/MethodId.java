package dev.afina.bytecode;

/**
 * A method, by the names that the JVM knows it by.
 *
 * @param owner its class, as {@code java/lang/String}
 */
public record MethodId(String owner, String name, String descriptor) {

  /** Reads what {@link #toString} wrote. */
  public static MethodId parse(String text) {
    int parameters = text.lastIndexOf('(');
    int dot = text.lastIndexOf('.', parameters);
    if (dot < 0) {
      throw new IllegalArgumentException("not a method: " + text);
    }
    return new MethodId(
        text.substring(0, dot).replace('.', '/'),
        text.substring(dot + 1, parameters),
        text.substring(parameters));
  }

  /** As {@code java.lang.String}. */
  public String className() {
    return owner.replace('/', '.');
  }

  /** As {@code java.lang.String.charAt(I)C}. */
  @Override
  public String toString() {
    return className() + "." + name + descriptor;
  }
}

package dev.afina.bytecode.protocol;

/**
 * A field that is read once, before a chunk.
 *
 * @param slot where its value goes
 * @param holder the slot of its object, or {@link #STATIC}
 * @param owner the class that declares it
 * @param name empty to read nothing, and only see that the holder is there; and unless {@code
 *     owner} is empty too, that it is of just that class
 */
public record FieldLoad(int slot, int holder, String owner, String name) {
  public static final int STATIC = -1;
}

package dev.afina.polyhedral.isl;

import java.lang.foreign.MemorySegment;

/** One reference to an isl object, owned by a scope. Use after the scope is an exception. */
final class Handle {
  private final Library library;
  private final String type;
  private final MemorySegment pointer;
  private boolean freed;

  Handle(Library library, String type, MemorySegment pointer) {
    this.library = library;
    this.type = type;
    this.pointer = pointer;
  }

  /** For a parameter marked {@code __isl_keep}. */
  MemorySegment borrow() {
    if (freed) {
      throw new IllegalStateException("an isl_" + type + " has outlived its scope");
    }
    return pointer;
  }

  /** For a parameter marked {@code __isl_take}. */
  MemorySegment copy() {
    return library.pointer("isl_" + type + "_copy", borrow());
  }

  boolean isFreed() {
    return freed;
  }

  void free() {
    library.run("isl_" + type + "_free", borrow());
    freed = true;
  }
}

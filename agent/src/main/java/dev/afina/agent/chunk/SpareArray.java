package dev.afina.agent.chunk;

import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A large array that one check leaves for the next, since a new one takes longer to clear than a
 * check takes.
 */
final class SpareArray {
  private final AtomicReference<WeakReference<@Nullable Object>> spare =
      new AtomicReference<>(new WeakReference<>(null));

  /** An array of the type and length of {@code row}, with any contents. */
  Object takeLike(Object row) {
    Object kept = spare.getAndSet(new WeakReference<>(null)).get();
    int length = Array.getLength(row);
    return kept != null && kept.getClass().equals(row.getClass()) && Array.getLength(kept) == length
        ? kept
        : Array.newInstance(row.getClass().getComponentType(), length);
  }

  void put(Object array) {
    spare.set(new WeakReference<>(array));
  }
}

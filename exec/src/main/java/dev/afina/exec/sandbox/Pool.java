package dev.afina.exec.sandbox;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Things that one command at a time may use. A command that runs alone always gets the first. */
final class Pool<T> {
  interface Factory<T> {
    T make() throws IOException;
  }

  /** Closing it gives the item back. */
  record Lease<T>(T item, Runnable release) implements AutoCloseable {
    @Override
    public void close() {
      release.run();
    }
  }

  private final List<T> items = new ArrayList<>();
  private final BitSet taken = new BitSet();
  private final Factory<T> factory;

  Pool(T first, Factory<T> factory) {
    items.add(first);
    this.factory = factory;
  }

  synchronized Lease<T> take() throws IOException {
    int index = taken.nextClearBit(0);
    if (index == items.size()) {
      items.add(factory.make());
    }
    taken.set(index);
    return new Lease<>(items.get(index), () -> release(index));
  }

  private synchronized void release(int index) {
    taken.clear(index);
  }
}

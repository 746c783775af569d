package dev.afina.agent.chunk;

import java.lang.reflect.AccessibleObject;
import java.util.function.Consumer;

/**
 * Makes members accessible. It is defined in a module of its own, so that what is opened to it
 * stays closed to the program.
 */
public final class Opener implements Consumer<AccessibleObject> {
  @Override
  public void accept(AccessibleObject member) {
    member.setAccessible(true);
  }
}

package dev.afina.agent.site;

import static java.util.Objects.requireNonNull;

import dev.afina.agent.chunk.Frame;
import dev.afina.agent.setup.DontInline;
import dev.afina.agent.setup.Stable;
import java.lang.invoke.MutableCallSite;
import org.jspecify.annotations.Nullable;

/** The entry points that the bytecode of a loop probe calls. */
public final class ProbeRuntime {
  public static final int MOST = 8192;

  private static final @Nullable Site[] ALL = new Site[MOST];
  @Stable private static final @Nullable Gate[] GATES = new Gate[MOST];
  @Stable private static final @Nullable MutableCallSite[] STATES = new MutableCallSite[MOST];

  private ProbeRuntime() {}

  public static void add(Site site) {
    ALL[site.id()] = site;
    GATES[site.id()] = site.gate();
    STATES[site.id()] = site.probeSwitch().state;
  }

  /** The fast path, and all that a loop pays for in most iterations. */
  @SuppressWarnings("ReferenceEquality") // This folds to a constant.
  public static boolean isDue(int id, int counter) {
    return requireNonNull(STATES[id]).getTarget() != ProbeSwitch.DISABLED
        && requireNonNull(GATES[id]).awaits(counter)
        && take(id, counter);
  }

  @DontInline
  private static boolean take(int id, int counter) {
    return requireNonNull(GATES[id]).take(counter);
  }

  @DontInline
  public static Frame enter(int id) {
    Frame frame = requireNonNull(ALL[id]).frame();
    frame.begin();
    return frame;
  }

  /** Runs none, some or all of the remaining iterations. */
  @DontInline
  public static Frame run(Frame frame, int id) {
    requireNonNull(ALL[id]).visit();
    return frame;
  }

  @DontInline
  public static void leave(Frame frame, int id) {
    frame.release();
    requireNonNull(GATES[id]).leave();
  }
}

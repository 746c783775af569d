package dev.afina.polyhedral.isl;

import dev.afina.polyhedral.term.Term;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * An isl context. All work happens in {@link #lasting} or {@link #scoped}, which bound its time and
 * free its objects.
 */
public final class Isl implements AutoCloseable {
  /** Leaves room for the sums that are made of such values. */
  private static final double LARGEST_VALUE = 0x1p60;

  // enum isl_dim_type
  static final int PARAMETER = 1;
  static final int INPUT = 2;
  static final int OUTPUT = 3;

  private static final int ON_ERROR_CONTINUE = 1;

  final Library library = new Library();
  final MemorySegment context = library.pointer("isl_ctx_alloc");

  private final Duration timeLimit;
  private final List<Handle> owned = new ArrayList<>();

  /** Sets are immutable, and analyses ask the same questions often. */
  private final Map<Object, IntegerSet> remembered = new HashMap<>();

  private long task;
  private volatile boolean aborted;

  public Isl(Duration timeLimit) {
    this.timeLimit = timeLimit;
    option("on_error", ON_ERROR_CONTINUE);
  }

  /** Runs {@code work}, whose sets live until this context is closed. */
  public <T> T lasting(Supplier<T> work) {
    long started = task;
    CompletableFuture<Boolean> finished = new CompletableFuture<>();
    var _ =
        finished
            .completeOnTimeout(false, timeLimit.toMillis(), TimeUnit.MILLISECONDS)
            .thenRun(() -> abort(started));
    try {
      T result = work.get();
      // What isl answers while it is being stopped is not to be trusted.
      checkTime();
      return result;
    } finally {
      endTask();
      finished.complete(true);
    }
  }

  /** Runs {@code work} and frees its sets, so its result must be plain data. */
  public <T> T scoped(Supplier<T> work) {
    int mark = owned.size();
    try {
      return lasting(work);
    } finally {
      freeFrom(mark);
    }
  }

  /** The points at which {@code condition} holds. */
  public IntegerSet set(Term condition) {
    return remember(condition, () -> new IntegerSet(this, SetBuilder.of(condition, this)).tidied());
  }

  /** Caches {@code answer} by {@code question}, for as long as the set lives. */
  IntegerSet remember(Object question, Supplier<IntegerSet> answer) {
    IntegerSet set = remembered.get(question);
    if (set == null) {
      set = answer.get();
      checkTime();
      remembered.put(question, set);
    }
    return set;
  }

  private synchronized void abort(long started) {
    if (task == started) {
      aborted = true;
      library.run("isl_ctx_abort", context);
    }
  }

  private synchronized void endTask() {
    task++;
    aborted = false;
    library.run("isl_ctx_resume", context);
  }

  void checkTime() {
    if (aborted) {
      throw new OutOfTime();
    }
  }

  void option(String name, int value) {
    integer("isl_options_set_" + name, context, value);
  }

  /** Calls a function that returns a new reference to an {@code isl_<type>}. */
  Handle give(String type, String function, Object... arguments) {
    MemorySegment pointer = library.pointer(function, arguments);
    if (pointer.equals(MemorySegment.NULL)) {
      throw failure(function);
    }
    Handle handle = new Handle(library, type, pointer);
    owned.add(handle);
    return handle;
  }

  /** Calls a function that returns a count or an enum constant, and is negative on failure. */
  int integer(String function, Object... arguments) {
    int result = library.integer(function, arguments);
    if (result < 0) {
      throw failure(function);
    }
    return result;
  }

  boolean test(String function, Object... arguments) {
    return integer(function, arguments) > 0;
  }

  String text(String function, Object... arguments) {
    MemorySegment characters = library.pointer(function, arguments);
    if (characters.equals(MemorySegment.NULL)) {
      throw failure(function);
    }
    return Library.text(characters);
  }

  /** The integer that a function returns as an {@code isl_val}; empty if that is infinite. */
  OptionalLong value(String function, Object... arguments) {
    Handle value = give("val", function, arguments);
    if (!test("isl_val_is_int", value)) {
      return OptionalLong.empty();
    }
    // isl's integers have no limit, and it would silently cut off one that does not fit.
    if (Math.abs(library.real("isl_val_get_d", value)) > LARGEST_VALUE) {
      throw new IslError(function, "the result is too large");
    }
    return OptionalLong.of(library.longInteger("isl_val_get_num_si", value));
  }

  private RuntimeException failure(String function) {
    checkTime();
    MemorySegment message = library.pointer("isl_ctx_last_error_msg", context);
    return new IslError(function, message.equals(MemorySegment.NULL) ? "" : Library.text(message));
  }

  private void freeFrom(int mark) {
    while (owned.size() > mark) {
      owned.removeLast().free();
    }
    remembered.values().removeIf(set -> set.handle.isFreed());
  }

  @Override
  public void close() {
    freeFrom(0);
    library.run("isl_ctx_free", context);
  }
}

package dev.afina.bytecode.protocol;

import java.util.List;

/** One message about one site, which is a loop that has a probe. */
@SuppressWarnings("ArrayRecordComponent") // Class files are passed on, and never compared.
public sealed interface Message {
  int site();

  /**
   * The agent asks for versions of a hot loop.
   *
   * @param method the method's index in the class file
   * @param loop the loop's index among the method's loops, in the order of their headers
   * @param classes for each of its locals, the descriptor of the object that it holds; empty for a
   *     number or null
   * @param plans how many schedules to compute for each model, at most
   * @param judged the names of the versions that an earlier run has raced
   */
  record Request(
      int site,
      byte[] classFile,
      int method,
      int loop,
      List<String> classes,
      int threads,
      boolean incremental,
      int plans,
      List<String> judged)
      implements Message {}

  /** The scheduler asks for a class file, by the class's internal name. */
  record Need(int site, String name) implements Message {}

  /** The answer to a {@link Need}. It is empty if the class is missing or not initialized. */
  record Supply(int site, byte[] classFile) implements Message {}

  /** The scheduler asks what {@code slot} holds after these loads, at the loop's next visit. */
  record ClassQuery(int site, List<FieldLoad> fieldLoads, int slot) implements Message {}

  /**
   * The answer to a {@link ClassQuery}: the descriptor of that object's class, or nothing for null.
   */
  record ClassAnswer(int site, String descriptor) implements Message {}

  /**
   * The analysis of a nest: the field loads and the routines that all its versions share.
   *
   * @param trips computes how many iterations of the outermost loop are left
   * @param estimateWork estimates the statement instances of a chunk
   * @param observe samples the indirect subscripts and bounds; empty if there are none
   */
  record Study(
      int site,
      int step,
      List<FieldLoad> fieldLoads,
      byte[] trips,
      byte[] estimateWork,
      byte[] observe)
      implements Message {}

  /** The outputs of the {@code observe} routine. */
  record Sample(int site, double[] outputs) implements Message {}

  /**
   * A new version of the nest.
   *
   * @param name unique among the versions of the nest
   * @param guessed whether it relies on a guess from a sample
   * @param mayFail whether it may throw even if all elements that it accesses exist
   * @param overwrites whether it stores elements unconditionally, whatever they held
   * @param inspect tests the guesses for a chunk, and outputs the bounds of the accesses
   * @param run runs the chunk, and returns 0 if its guard declined
   */
  record Offer(
      int site,
      String name,
      String changes,
      boolean guessed,
      boolean mayFail,
      boolean overwrites,
      List<ArrayAccess> accesses,
      byte[] inspect,
      byte[] run)
      implements Message {}

  /**
   * The scheduler has finished with a request or a sample. {@code reason} says why it offered
   * nothing.
   */
  record End(int site, String reason) implements Message {}

  /** The version of this {@code name} has run a chunk, so the next plan is worth computing. */
  record More(int site, String name) implements Message {}

  /**
   * A field that is read once before a chunk, or a test of an object that is made then.
   *
   * @param slot where the field's value goes
   * @param holder the slot of the object, or {@link #STATIC}
   * @param owner the class that declares the field, or that is tested for
   */
  record FieldLoad(Kind kind, int slot, int holder, String owner, String name) {
    public static final int STATIC = -1;

    /** What is done with the holder. */
    public enum Kind {
      READ,
      /** The field is read, and stored again after the chunk. */
      UPDATE,
      IS_NULL,
      IS_INSTANCE,
      HAS_EXACT_CLASS
    }
  }

  /** A box of elements of the array in {@code slot}. An inspection outputs its index ranges. */
  record ArrayAccess(int slot, int rank, Use use) {
    /** What a chunk does with the elements. */
    public enum Use {
      READ,
      WRITE,
      /** The original reads them and a version may not, so the agent must test that they exist. */
      REQUIRE
    }
  }
}

package dev.afina.bytecode.protocol;

import java.util.List;

/** One message about one site, which is a loop that has a probe. */
@SuppressWarnings("ArrayRecordComponent") // Class files are passed on, and never compared.
public sealed interface Message {
  int site();

  /**
   * The agent asks for versions of a hot loop.
   *
   * @param method its place in the class file
   * @param loop its place among the method's jumps back
   * @param classes for each of its locals, the class of the object that it holds, or nothing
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

  /** The scheduler needs a class, by its internal name. */
  record Need(int site, String name) implements Message {}

  /** The answer; empty if the class is not there, or has not been initialized. */
  record Supply(int site, byte[] classFile) implements Message {}

  /**
   * What all versions of a nest share.
   *
   * @param trips answers how many iterations of the outermost loop are left
   * @param estimateWork answers about how many statement instances a chunk has
   * @param observe notes what a guess could be made from; empty if there is nothing to guess
   */
  record Study(
      int site,
      int step,
      List<FieldLoad> fieldLoads,
      byte[] trips,
      byte[] estimateWork,
      byte[] observe)
      implements Message {}

  /** The notes of an observation. */
  record Sample(int site, double[] outputs) implements Message {}

  /**
   * A version.
   *
   * @param name differs from that of each other version of the nest
   * @param guessed whether it rests on a prediction from a sample
   * @param mayFail even when all that it reaches exists
   * @param overwrites whether it stores elements whatever they held, and under no condition
   * @param inspect answers whether the guesses hold for a chunk, and notes the reaches
   * @param run answers whether it took the chunk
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
   * A field that is read once, before a chunk.
   *
   * @param slot where its value goes
   * @param holder the slot of its object, or {@link #STATIC}
   * @param owner the class that declares it
   * @param name empty to read nothing, and only see that the holder is there; and unless {@code
   *     owner} is empty too, that it is of just that class
   */
  record FieldLoad(int slot, int holder, String owner, String name) {
    public static final int STATIC = -1;
  }

  /**
   * A box of elements of the array in {@code slot}. An inspection notes its {@code rank} ranges.
   */
  record ArrayAccess(int slot, int rank, Use use) {
    /** What a chunk does there. */
    public enum Use {
      READ,
      WRITE,
      /** The original reads it and a version may not, so it must be seen to exist. */
      REQUIRE
    }
  }
}

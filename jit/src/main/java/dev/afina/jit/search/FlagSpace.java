package dev.afina.jit.search;

import dev.afina.jit.jvm.Jvm;
import dev.afina.jit.plan.Assignment;
import dev.afina.jit.search.Choice.Belief;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The JVM-wide flags worth a try. None weakens a check, changes what Java code computes, or keeps a
 * method that stays hot from C2. None touches a matter that the user has settled.
 */
public final class FlagSpace {
  private static final long MEGABYTE = 1 << 20;
  private static final Belief SLIGHT = new Belief(0, 0.04, 0.01);
  private static final Belief LIKELY = new Belief(0.04, 0.07, 0.01);
  private static final Path HUGE_PAGES = Path.of("/sys/kernel/mm/transparent_hugepage/enabled");

  private final Jvm jvm;
  private final List<Choice> choices = new ArrayList<>();

  private FlagSpace(Jvm jvm) {
    this.jvm = jvm;
  }

  public static List<Choice> of(Jvm jvm, boolean mayArchive) throws IOException {
    FlagSpace space = new FlagSpace(jvm);
    if (mayArchive) {
      space.offer(
          Axis.ARCHIVE, "archive", "an archive of its classes", new Belief(0.15, 0.1, 0.01));
    }
    space.offerMemory();
    space.offerCompilers();
    return List.copyOf(space.choices);
  }

  /**
   * An AOT cache has C2 compile at once what it compiled while the cache was recorded. Every other
   * method stays in C1's fast code until it is 250 times as hot as usual.
   */
  public static Choice hottestInArchive() {
    return new Choice(
        Axis.COMPILERS,
        "hottest-in-archive",
        "C2 at once for the hottest methods only",
        List.of(),
        Assignment.NONE,
        new Belief(0.08, 0.12, 0.01),
        List.of(
            "-XX:Tier4InvocationThreshold=200000",
            "-XX:Tier4MinInvocationThreshold=30000",
            "-XX:Tier4CompileThreshold=600000",
            "-XX:Tier4BackEdgeThreshold=1000000"));
  }

  /** Whether plans for single methods would override nothing of the user's. */
  public static boolean allowsPlans(Jvm jvm) {
    return hasUsualTiers(jvm) && jvm.leavesOpen("CompilerDirectivesFile", "CompileCommandFile");
  }

  public static boolean hasUsualTiers(Jvm jvm) {
    return jvm.isOn("UseCompiler")
        && jvm.leavesOpen(
            "TieredCompilation", "TieredStopAtLevel", "CompilationMode", "UseJVMCICompiler");
  }

  private void offerMemory() throws IOException {
    boolean collectorIsOpen =
        jvm.usersFlags().stream().noneMatch(it -> it.matches("Use\\w+GC|G1.*"));
    if (collectorIsOpen && jvm.leavesOpen("MaxGCPauseMillis")) {
      offer(Axis.COLLECTOR, "serial-gc", "the serial collector", LIKELY, "+UseSerialGC");
      offer(Axis.COLLECTOR, "parallel-gc", "the parallel collector", LIKELY, "+UseParallelGC");
    }
    if (jvm.leavesOpen(
        "InitialHeapSize",
        "InitialRAMPercentage",
        "MinHeapSize",
        "NewSize",
        "MaxNewSize",
        "NewRatio")) {
      for (long megabytes : new long[] {512, 2048}) {
        long bytes = megabytes * MEGABYTE;
        // The limit stays the user's, with room for the old generation.
        if (bytes > jvm.number("InitialHeapSize") && 2 * bytes <= jvm.number("MaxHeapSize")) {
          offer(
              Axis.HEAP,
              "heap-" + megabytes,
              "a heap that starts at " + megabytes + " MB",
              new Belief(0, 0.08, megabytes > 512 ? 0.03 : 0.015),
              "InitialHeapSize=" + megabytes + "m",
              "NewSize=" + megabytes / 2 + "m");
        }
      }
    }
    if (Files.isReadable(HUGE_PAGES) && Files.readString(HUGE_PAGES).contains("[madvise]")) {
      offer(
          Axis.PAGES,
          "huge-pages",
          "huge pages",
          new Belief(0.04, 0.06, 0.01),
          "+UseTransparentHugePages");
    }
    if (jvm.release() >= 25 && jvm.leavesOpen("UseCompressedClassPointers", "LockingMode")) {
      offer(
          Axis.HEADERS,
          "compact-headers",
          "compact object headers",
          SLIGHT,
          "+UseCompactObjectHeaders");
    }
  }

  private void offerCompilers() {
    if (!hasUsualTiers(jvm)) {
      return;
    }
    offer(
        Axis.HUGE_METHODS,
        "huge-methods",
        "huge methods compiled too",
        SLIGHT,
        "-DontCompileHugeMethods");
    offer(
        Axis.C1_THRESHOLDS,
        "c1-sooner",
        "C1 sooner",
        SLIGHT,
        "Tier0InvokeNotifyFreqLog=5",
        "Tier3InvocationThreshold=60",
        "Tier3MinInvocationThreshold=30",
        "Tier3CompileThreshold=500",
        "Tier3BackEdgeThreshold=6000");
    offer(
        Axis.C2_THRESHOLDS,
        "c2-later",
        "C2 for hotter methods only",
        SLIGHT,
        "Tier4InvocationThreshold=40000",
        "Tier4MinInvocationThreshold=5000",
        "Tier4CompileThreshold=120000");
    // Less inlining and later profiles win short runs, but C2's code then stays slower for good.
    offer(
        Axis.C2_INLINING,
        "more-inlining",
        "more inlining",
        SLIGHT,
        "FreqInlineSize=650",
        "InlineSmallCode=5000");
  }

  /** Only if the JVM has each of the {@code settings}, open and not yet so. */
  private void offer(Axis axis, String id, String name, Belief belief, String... settings) {
    for (String setting : settings) {
      String flag = setting.replaceAll("^[+-]|=.*", "");
      if (!jvm.has(flag) || !jvm.leavesOpen(flag) || (setting.startsWith("+") && jvm.isOn(flag))) {
        return;
      }
    }
    List<String> flags = Stream.of(settings).map("-XX:"::concat).toList();
    choices.add(new Choice(axis, id, name, flags, Assignment.NONE, belief));
  }
}

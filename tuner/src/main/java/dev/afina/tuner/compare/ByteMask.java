package dev.afina.tuner.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;

/**
 * What varies in one binary output from one run of the original to the next, such as a date in its
 * header.
 */
final class ByteMask {
  private static final int SNIFFED_BYTES = 8192;

  /** Text has next to none of these, and random bytes have 3%. */
  private static final double CONTROL_SHARE = 0.01;

  /** Latin-1 text has fewer bytes that are no UTF-8, and a short run of doubles has more. */
  private static final double UNDECODED_SHARE = 0.2;

  /** No number is smaller, so a block that varies holds no result beside it. */
  private static final int BLOCK_BYTES = 4;

  private static final int BUFFER_BYTES = 1 << 16;

  /** A bit set counts in ints, so the blocks that vary are kept by pages of this many. */
  private static final int PAGE_BLOCKS = 1 << 16;

  private final Map<Long, BitSet> pages = new HashMap<>();
  private boolean sizeVaries;

  static boolean isBinary(Path file) throws IOException {
    try (InputStream stream = Files.newInputStream(file)) {
      String start = new String(stream.readNBytes(SNIFFED_BYTES), UTF_8);
      return start.chars().filter(code -> code < '\b').count() > CONTROL_SHARE * start.length()
          || start.chars().filter(code -> code == '\uFFFD').count()
              > UNDECODED_SHARE * start.length();
    }
  }

  boolean isEmpty() {
    return pages.isEmpty() && !sizeVaries;
  }

  boolean leavesOutAll() {
    return sizeVaries;
  }

  void learn(Path one, Path other) throws IOException {
    sizeVaries |= Files.size(one) != Files.size(other);
    if (!sizeVaries) {
      firstBlock(
          one,
          other,
          block -> {
            setVarying(block);
            return false;
          });
    }
  }

  void setVarying(long block) {
    pages.computeIfAbsent(block / PAGE_BLOCKS, _ -> new BitSet()).set((int) (block % PAGE_BLOCKS));
  }

  boolean varies(long block) {
    BitSet page = pages.get(block / PAGE_BLOCKS);
    return page != null && page.get((int) (block % PAGE_BLOCKS));
  }

  Optional<String> firstDifference(Path expected, Path actual) throws IOException {
    if (sizeVaries) {
      return Optional.empty();
    }
    if (Files.size(expected) != Files.size(actual)) {
      return Optional.of(
          "has %d bytes in place of %d".formatted(Files.size(actual), Files.size(expected)));
    }
    return firstBlock(expected, actual, block -> !varies(block))
        .map(block -> "differs near byte " + block * BLOCK_BYTES);
  }

  /** The first block in which two files of one size differ, and that is {@code wanted}. */
  private static Optional<Long> firstBlock(Path one, Path other, LongPredicate wanted)
      throws IOException {
    try (InputStream first = Files.newInputStream(one);
        InputStream second = Files.newInputStream(other)) {
      long size = Files.size(one);
      for (long offset = 0; offset < size; offset += BUFFER_BYTES) {
        byte[] ours = first.readNBytes(BUFFER_BYTES);
        byte[] theirs = second.readNBytes(BUFFER_BYTES);
        for (int at = Arrays.equals(ours, theirs) ? ours.length : 0;
            at < ours.length;
            at += BLOCK_BYTES) {
          int end = Math.min(ours.length, at + BLOCK_BYTES);
          long block = (offset + at) / BLOCK_BYTES;
          if (!Arrays.equals(ours, at, end, theirs, at, end) && wanted.test(block)) {
            return Optional.of(block);
          }
        }
      }
    }
    return Optional.empty();
  }
}

package dev.afina.tuner.compare;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.IntPredicate;

/**
 * What varies in one binary output from one run of the original to the next, such as a date in its
 * header.
 */
final class ByteMask {
  private static final int SNIFFED_BYTES = 8192;

  /** Text has next to none of these, and random bytes have 3%. */
  private static final double CONTROL_SHARE = 0.01;

  /**
   * A date varies in more of its bytes than two runs show, so this many on each side go with one.
   */
  private static final int MARGIN_BYTES = 16;

  private static final int BUFFER_BYTES = 1 << 16;

  private final BitSet blocks = new BitSet();
  private boolean sizeVaries;

  static boolean isBinary(Path file) throws IOException {
    try (InputStream stream = Files.newInputStream(file)) {
      String start = new String(stream.readNBytes(SNIFFED_BYTES), ISO_8859_1);
      return start.chars().filter(code -> code < '\b').count() > CONTROL_SHARE * start.length();
    }
  }

  boolean isEmpty() {
    return blocks.isEmpty() && !sizeVaries;
  }

  void learn(Path one, Path other) throws IOException {
    sizeVaries |= Files.size(one) != Files.size(other);
    if (!sizeVaries) {
      firstBlock(
          one,
          other,
          block -> {
            blocks.set(Math.max(0, block - 1), block + 2);
            return false;
          });
    }
  }

  Optional<String> firstDifference(Path expected, Path actual) throws IOException {
    if (sizeVaries) {
      return Optional.empty();
    }
    if (Files.size(expected) != Files.size(actual)) {
      return Optional.of(
          "has %d bytes in place of %d".formatted(Files.size(actual), Files.size(expected)));
    }
    return firstBlock(expected, actual, block -> !blocks.get(block))
        .map(block -> "differs near byte " + (long) block * MARGIN_BYTES);
  }

  /** The first block in which two files of one size differ, and that is {@code wanted}. */
  private static Optional<Integer> firstBlock(Path one, Path other, IntPredicate wanted)
      throws IOException {
    try (InputStream first = Files.newInputStream(one);
        InputStream second = Files.newInputStream(other)) {
      for (long offset = 0; offset < Files.size(one); offset += BUFFER_BYTES) {
        byte[] ours = first.readNBytes(BUFFER_BYTES);
        byte[] theirs = second.readNBytes(BUFFER_BYTES);
        for (int at = Arrays.equals(ours, theirs) ? ours.length : 0;
            at < ours.length;
            at += MARGIN_BYTES) {
          int end = Math.min(ours.length, at + MARGIN_BYTES);
          int block = (int) Math.min(Integer.MAX_VALUE - 2, (offset + at) / MARGIN_BYTES);
          if (!Arrays.equals(ours, at, end, theirs, at, end) && wanted.test(block)) {
            return Optional.of(block);
          }
        }
      }
    }
    return Optional.empty();
  }
}

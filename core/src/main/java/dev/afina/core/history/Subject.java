package dev.afina.core.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/**
 * A piece of code that is tuned.
 *
 * @param identity the same only for the same code, built and run in the same way
 * @param signature the same for similar code, on which the same candidates are likely to win
 */
public record Subject(String identity, String signature) {

  /** A subject whose identity is a digest of all the {@code facts} that its timings depend on. */
  public static Subject of(String signature, List<String> facts) {
    try {
      byte[] joined = String.join("\0", facts).getBytes(UTF_8);
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(joined);
      return new Subject(HexFormat.of().formatHex(digest), signature);
    } catch (NoSuchAlgorithmException impossible) {
      throw new AssertionError(impossible);
    }
  }
}

package dev.afina.exec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** A short stand-in for some texts, equal only if they all are. */
public record Digest(String hex) {
  public static Digest of(List<String> texts) {
    try {
      byte[] joined = String.join("\0", texts).getBytes(UTF_8);
      return new Digest(
          HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(joined)));
    } catch (NoSuchAlgorithmException impossible) {
      throw new AssertionError(impossible);
    }
  }
}

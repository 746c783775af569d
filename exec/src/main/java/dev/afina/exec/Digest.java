package dev.afina.exec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** The SHA-256 of some contents, as {@code sha256sum} prints it. */
public record Digest(String hex) {
  public static Digest of(List<String> texts) {
    return of(String.join("\0", texts).getBytes(UTF_8));
  }

  public static Digest of(byte[] contents) {
    return new Digest(HexFormat.of().formatHex(sha256().digest(contents)));
  }

  /** Its hex is empty for what is not a readable file, so that it equals no real digest. */
  public static Digest of(Path file) throws IOException {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      return new Digest("");
    }
    MessageDigest digest = sha256();
    try (InputStream stream = new DigestInputStream(Files.newInputStream(file), digest)) {
      stream.transferTo(OutputStream.nullOutputStream());
    }
    return new Digest(HexFormat.of().formatHex(digest.digest()));
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException impossible) {
      throw new AssertionError(impossible);
    }
  }
}

package dev.afina.agent.speculate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.bytecode.protocol.Message;
import dev.afina.bytecode.protocol.MessageReader;
import dev.afina.bytecode.protocol.MessageWriter;
import dev.afina.bytecode.protocol.ShippedWinners;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The winners of earlier runs, one file per loop. A file holds generated code, so it is used only
 * by the build of Afina that wrote it, for identical class files. Any other is ignored and
 * rewritten.
 */
record VersionCache(Path folder, String build) implements Remembered {
  private static final int FORMAT = 3;

  @Override
  public Optional<Entry> load(Message.Request request) {
    File file = fileOf(request).toFile();
    try (InputStream stream = file.isFile() ? new FileInputStream(file) : null) {
      return stream == null ? Optional.empty() : read(stream, build, request);
    } catch (IOException damaged) {
      return Optional.empty();
    }
  }

  /** A null {@code build} accepts any. */
  static Optional<Entry> read(InputStream file, @Nullable String build, Message.Request request)
      throws IOException {
    // The gzip checksum comes last, so read everything before using any of it.
    DataInputStream in =
        new DataInputStream(new ByteArrayInputStream(new GZIPInputStream(file).readAllBytes()));
    if (in.readInt() != FORMAT || !(in.readUTF().equals(build) || build == null)) {
      return Optional.empty();
    }
    Entry entry = read(in.readBoolean(), in.readBoolean(), new MessageReader(in));
    return Arrays.equals(keyOf(entry.request()), keyOf(request))
        ? Optional.of(entry)
        : Optional.empty();
  }

  private static Entry read(boolean hasWinner, boolean complete, MessageReader in)
      throws IOException {
    Message.Request request = (Message.Request) in.read();
    Map<String, byte[]> dependencies = new HashMap<>();
    Message next = in.read();
    for (; next instanceof Message.Need need; next = in.read()) {
      dependencies.put(need.name(), ((Message.Supply) in.read()).classFile());
    }
    List<Message.Offer> versions = new ArrayList<>();
    while (in.read() instanceof Message.Offer version) {
      versions.add(version);
    }
    return new Entry(request, dependencies, next, versions, hasWinner, complete);
  }

  void store(Entry entry) throws IOException {
    Path file = fileOf(entry.request());
    Path temporary = Path.of(file + "." + ProcessHandle.current().pid());
    Files.createDirectories(folder);
    try (DataOutputStream out =
        new DataOutputStream(new GZIPOutputStream(new FileOutputStream(temporary.toFile())))) {
      out.writeInt(FORMAT);
      out.writeUTF(build);
      out.writeBoolean(entry.hasWinner());
      out.writeBoolean(entry.complete());
      MessageWriter messages = new MessageWriter(out);
      messages.write(entry.request());
      for (Map.Entry<String, byte[]> type : entry.dependencies().entrySet()) {
        messages.write(new Message.Need(0, type.getKey()));
        messages.write(new Message.Supply(0, type.getValue()));
      }
      messages.write(entry.outcome());
      for (Message.Offer version : entry.versions()) {
        messages.write(version);
      }
      messages.write(new Message.End(0, ""));
    }
    Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** A failure to delete is harmless, since a cached winner is verified before it is used. */
  void forget(Message.Request request) {
    fileOf(request).toFile().delete();
  }

  private Path fileOf(Message.Request request) {
    return folder.resolve(nameOf(request));
  }

  static String nameOf(Message.Request request) {
    return prefixOf(ClassFiles.checksum(request.classFile()))
        + request.method()
        + "-"
        + request.loop()
        + "-"
        + Long.toHexString(ClassFiles.checksum(keyOf(request)))
        + ShippedWinners.ENTRY;
  }

  static String prefixOf(long checksum) {
    return Long.toHexString(checksum) + "-";
  }

  /** Tells {@code afina tune} how the race for {@code entry} stands. */
  void mark(Entry entry) throws IOException {
    setMark(entry, ShippedWinners.WON, entry.hasWinner());
    setMark(
        entry,
        ShippedWinners.OPEN,
        !entry.complete() || entry.versions().size() > (entry.hasWinner() ? 1 : 0));
  }

  private void setMark(Entry entry, String suffix, boolean holds) throws IOException {
    Path mark = Path.of(fileOf(entry.request()) + suffix);
    if (holds) {
      Files.write(mark, new byte[0]);
    } else {
      Files.deleteIfExists(mark);
    }
  }

  private static byte[] keyOf(Message.Request request) {
    ByteArrayOutputStream key = new ByteArrayOutputStream();
    key.writeBytes(
        List.of(
                request.method(),
                request.loop(),
                request.classes(),
                request.threads(),
                request.incremental(),
                request.plans())
            .toString()
            .getBytes(UTF_8));
    key.writeBytes(request.classFile());
    return key.toByteArray();
  }

  /**
   * What a run has learnt about a loop.
   *
   * @param request with the names of all versions that have been judged
   * @param dependencies the other class files that the code depends on
   * @param outcome the loop's {@code Study}, or an {@code End} that says why it is left alone
   * @param versions those that are still in the race
   * @param hasWinner whether the first of them leads, and not the original
   * @param complete whether the scheduler has no more to offer
   */
  record Entry(
      Message.Request request,
      Map<String, byte[]> dependencies,
      Message outcome,
      List<Message.Offer> versions,
      boolean hasWinner,
      boolean complete) {
    static Entry refusal(Message.Request request, Map<String, byte[]> dependencies, String reason) {
      return new Entry(request, dependencies, new Message.End(0, reason), List.of(), false, true);
    }
  }
}

package dev.afina.agent.speculate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.bytecode.protocol.Message;
import dev.afina.bytecode.protocol.MessageReader;
import dev.afina.bytecode.protocol.MessageWriter;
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
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * The winners of earlier runs, one file per loop. A file holds generated code, so it is used only
 * by the build of Afina that wrote it, for identical class files. Any other is ignored and
 * rewritten.
 */
record VersionCache(Path folder, String build) {
  private static final int FORMAT = 2;

  Optional<Entry> load(Message.Request request) {
    File file = fileOf(request).toFile();
    if (!file.isFile()) {
      return Optional.empty();
    }
    // The gzip checksum comes last, so read everything before using any of it.
    try (InputStream packed = new GZIPInputStream(new FileInputStream(file))) {
      DataInputStream in = new DataInputStream(new ByteArrayInputStream(packed.readAllBytes()));
      if (in.readInt() != FORMAT || !in.readUTF().equals(build)) {
        return Optional.empty();
      }
      Entry entry = read(in.readBoolean(), new MessageReader(in));
      return Arrays.equals(keyOf(entry.request()), keyOf(request))
          ? Optional.of(entry)
          : Optional.empty();
    } catch (IOException damaged) {
      return Optional.empty();
    }
  }

  private static Entry read(boolean complete, MessageReader in) throws IOException {
    Message.Request request = (Message.Request) in.read();
    Map<String, byte[]> dependencies = new HashMap<>();
    Message next = in.read();
    for (; next instanceof Message.Need need; next = in.read()) {
      dependencies.put(need.name(), ((Message.Supply) in.read()).classFile());
    }
    return new Entry(
        request,
        dependencies,
        (Message.Study) next,
        in.read() instanceof Message.Offer winner ? Optional.of(winner) : Optional.empty(),
        complete);
  }

  void store(Entry entry) throws IOException {
    Path file = fileOf(entry.request());
    Path temporary = Path.of(file + "." + ProcessHandle.current().pid());
    Files.createDirectories(folder);
    try (DataOutputStream out =
        new DataOutputStream(new GZIPOutputStream(new FileOutputStream(temporary.toFile())))) {
      out.writeInt(FORMAT);
      out.writeUTF(build);
      out.writeBoolean(entry.complete());
      MessageWriter messages = new MessageWriter(out);
      messages.write(entry.request());
      for (Map.Entry<String, byte[]> type : entry.dependencies().entrySet()) {
        messages.write(new Message.Need(0, type.getKey()));
        messages.write(new Message.Supply(0, type.getValue()));
      }
      messages.write(entry.study());
      messages.write(entry.winner().isPresent() ? entry.winner().get() : new Message.End(0, ""));
    }
    Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** A failure to delete is harmless, since a cached winner is verified before it is used. */
  void forget(Message.Request request) {
    fileOf(request).toFile().delete();
  }

  private Path fileOf(Message.Request request) {
    return folder.resolve(Long.toHexString(ClassFiles.checksum(keyOf(request))) + ".memo");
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
   * @param winner empty if that is the original
   * @param complete whether no version is left to try
   */
  record Entry(
      Message.Request request,
      Map<String, byte[]> dependencies,
      Message.Study study,
      Optional<Message.Offer> winner,
      boolean complete) {}
}

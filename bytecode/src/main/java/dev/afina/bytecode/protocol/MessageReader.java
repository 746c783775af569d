package dev.afina.bytecode.protocol;

import dev.afina.bytecode.protocol.Message.ArrayAccess;
import dev.afina.bytecode.protocol.Message.FieldLoad;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** Reads what a {@link MessageWriter} wrote. */
public final class MessageReader {
  private static final int LONGEST = 1 << 24;

  private final DataInputStream in;

  public MessageReader(InputStream stream) {
    in = new DataInputStream(new BufferedInputStream(stream));
  }

  /**
   * Waits for the next message.
   *
   * @throws EOFException if the other side has gone
   */
  public Message read() throws IOException {
    String kind = in.readUTF();
    int site = in.readInt();
    return switch (kind) {
      case "Request" ->
          new Message.Request(
              site,
              bytes(),
              in.readInt(),
              in.readInt(),
              texts(),
              in.readInt(),
              in.readBoolean(),
              in.readInt(),
              texts());
      case "Need" -> new Message.Need(site, in.readUTF());
      case "Supply" -> new Message.Supply(site, bytes());
      case "ClassQuery" -> new Message.ClassQuery(site, fieldLoads(), in.readInt());
      case "ClassAnswer" -> new Message.ClassAnswer(site, in.readUTF());
      case "Study" ->
          new Message.Study(site, in.readInt(), fieldLoads(), bytes(), bytes(), bytes());
      case "Sample" -> new Message.Sample(site, outputs());
      case "Offer" ->
          new Message.Offer(
              site,
              in.readUTF(),
              in.readUTF(),
              in.readBoolean(),
              in.readBoolean(),
              in.readBoolean(),
              accesses(),
              bytes(),
              bytes());
      case "More" -> new Message.More(site, in.readUTF());
      case "End" -> new Message.End(site, in.readUTF());
      default -> throw new IOException("an unknown message");
    };
  }

  private int length() throws IOException {
    int length = in.readInt();
    if (length < 0 || length > LONGEST) {
      throw new IOException("a message of impossible length");
    }
    return length;
  }

  private byte[] bytes() throws IOException {
    byte[] bytes = new byte[length()];
    in.readFully(bytes);
    return bytes;
  }

  private double[] outputs() throws IOException {
    double[] outputs = new double[length()];
    for (int index = 0; index < outputs.length; index++) {
      outputs[index] = in.readDouble();
    }
    return outputs;
  }

  private List<String> texts() throws IOException {
    List<String> texts = new ArrayList<>();
    for (int left = length(); left > 0; left--) {
      texts.add(in.readUTF());
    }
    return texts;
  }

  private List<FieldLoad> fieldLoads() throws IOException {
    List<FieldLoad> fieldLoads = new ArrayList<>();
    for (int left = length(); left > 0; left--) {
      fieldLoads.add(
          new FieldLoad(
              FieldLoad.Kind.valueOf(in.readUTF()),
              in.readInt(),
              in.readInt(),
              in.readUTF(),
              in.readUTF()));
    }
    return fieldLoads;
  }

  private List<ArrayAccess> accesses() throws IOException {
    List<ArrayAccess> accesses = new ArrayList<>();
    for (int left = length(); left > 0; left--) {
      accesses.add(
          new ArrayAccess(in.readInt(), in.readInt(), ArrayAccess.Use.valueOf(in.readUTF())));
    }
    return accesses;
  }
}

package dev.afina.bytecode.exchange;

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
      case "Study" -> new Message.Study(site, in.readInt(), fetches(), bytes(), bytes(), bytes());
      case "Sample" -> new Message.Sample(site, notes());
      case "Offer" ->
          new Message.Offer(
              site,
              in.readUTF(),
              in.readUTF(),
              in.readBoolean(),
              in.readBoolean(),
              in.readBoolean(),
              reaches(),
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

  private double[] notes() throws IOException {
    double[] notes = new double[length()];
    for (int index = 0; index < notes.length; index++) {
      notes[index] = in.readDouble();
    }
    return notes;
  }

  private List<String> texts() throws IOException {
    List<String> texts = new ArrayList<>();
    for (int left = length(); left > 0; left--) {
      texts.add(in.readUTF());
    }
    return texts;
  }

  private List<Fetch> fetches() throws IOException {
    List<Fetch> fetches = new ArrayList<>();
    for (int left = length(); left > 0; left--) {
      fetches.add(new Fetch(in.readInt(), in.readInt(), in.readUTF(), in.readUTF()));
    }
    return fetches;
  }

  private List<Reach> reaches() throws IOException {
    List<Reach> reaches = new ArrayList<>();
    for (int left = length(); left > 0; left--) {
      reaches.add(new Reach(in.readInt(), in.readInt(), Reach.Use.valueOf(in.readUTF())));
    }
    return reaches;
  }
}

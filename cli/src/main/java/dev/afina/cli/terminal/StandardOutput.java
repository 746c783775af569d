package dev.afina.cli.terminal;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Objects;

/** Stdout, where a reader that has had enough, such as {@code head}, is no error. */
public final class StandardOutput extends OutputStream {
  private final OutputStream out = new FileOutputStream(FileDescriptor.out);
  private boolean readerGone;

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      if (!readerGone) {
        out.write(bytes, offset, length);
      }
    } catch (IOException failure) {
      readerGone = isBrokenPipe(failure);
      if (!readerGone) {
        throw failure;
      }
    }
  }

  /** Java gives only the error's text, in the user's language, so this breaks a pipe to compare. */
  private static boolean isBrokenPipe(IOException failure) throws IOException {
    Pipe pipe = Pipe.open();
    pipe.source().close();
    try (Pipe.SinkChannel sink = pipe.sink()) {
      sink.write(ByteBuffer.allocate(1));
      return false;
    } catch (IOException broken) {
      return Objects.equals(broken.getMessage(), failure.getMessage());
    }
  }
}

package dev.afina.bytecode;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.ClassReader;

/**
 * What is known of a method without decoding its instructions.
 *
 * @param codeStart where they begin in the class file
 * @param codeBytes 0 for an abstract or native method
 * @param locals how many words its parameters and variables take
 */
public record MethodHeader(
    ClassReader type, String name, int codeStart, int codeBytes, int locals) {
  private static final int MEMBER_HEAD_BYTES = 8;
  private static final int ATTRIBUTE_HEAD_BYTES = 6;

  /** The headers of all methods, in the order of the class file (JVMS 4.1, 4.6 and 4.7.3). */
  public static List<MethodHeader> allIn(ClassReader type) {
    int interfaces = type.header + 6;
    int fields = interfaces + 2 + 2 * type.readUnsignedShort(interfaces);
    List<MethodHeader> methods = new ArrayList<>();
    readMembers(type, readMembers(type, fields, new ArrayList<>()), methods);
    return methods;
  }

  /** Returns where the table at {@code start} ends. */
  private static int readMembers(ClassReader type, int start, List<MethodHeader> found) {
    char[] buffer = new char[type.getMaxStringLength()];
    int at = start + 2;
    for (int members = type.readUnsignedShort(start); members > 0; members--) {
      MethodHeader outline = new MethodHeader(type, type.readUTF8(at + 2, buffer), 0, 0, 0);
      int attributes = type.readUnsignedShort(at + 6);
      for (at += MEMBER_HEAD_BYTES; attributes > 0; attributes--) {
        int body = at + ATTRIBUTE_HEAD_BYTES;
        if (type.readUTF8(at, buffer).equals("Code")) {
          outline =
              new MethodHeader(
                  type,
                  outline.name,
                  body + 8,
                  type.readInt(body + 4),
                  type.readUnsignedShort(body + 2));
        }
        at = body + type.readInt(at + 2);
      }
      found.add(outline);
    }
    return at;
  }

  /** Whether it is a constructor or a class's initializer. */
  public boolean isInitializer() {
    return name.startsWith("<");
  }

  /**
   * False only if it has no loop. The offset of a backward jump of up to 256 bytes has 0xFF as its
   * high byte.
   */
  public boolean mayLoop() {
    for (int at = codeStart; at < codeStart + codeBytes; at++) {
      if (type.readByte(at) == 0xFF) {
        return true;
      }
    }
    return codeBytes > 256;
  }

  /**
   * Of the instructions from {@code start} to {@code end}, as offsets in the class file (JVMS
   * 4.7.12).
   */
  public LineRange lines(int start, int end) {
    char[] buffer = new char[type.getMaxStringLength()];
    int handlers = codeStart + codeBytes;
    int at = handlers + 2 + 8 * type.readUnsignedShort(handlers);
    int attributes = type.readUnsignedShort(at);
    int first = 0;
    int last = 0;
    for (at += 2; attributes > 0; attributes--) {
      int body = at + ATTRIBUTE_HEAD_BYTES;
      int entries =
          type.readUTF8(at, buffer).equals("LineNumberTable") ? type.readUnsignedShort(body) : 0;
      int nearest = -1;
      for (int entry = body + 2; entry < body + 2 + 4 * entries; entry += 4) {
        int offset = codeStart + type.readUnsignedShort(entry);
        int line = type.readUnsignedShort(entry + 2);
        if (offset <= start && offset > nearest) {
          nearest = offset;
          first = line;
        } else if (offset > start && offset <= end) {
          last = Math.max(last, line);
        }
      }
      at = body + type.readInt(at + 2);
    }
    return new LineRange(first, Math.max(first, last));
  }
}

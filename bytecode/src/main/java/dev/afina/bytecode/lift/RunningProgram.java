package dev.afina.bytecode.lift;

import dev.afina.bytecode.protocol.Message.FieldLoad;
import java.util.List;
import java.util.Optional;

/** What the lifter may ask about the program. */
public interface RunningProgram {
  /** By the class's internal name. Empty if it is missing or not initialized. */
  Optional<byte[]> classFile(String name);

  /** The descriptor of the object that is in {@code slot} after these loads; empty for null. */
  String classIn(int slot, List<FieldLoad> fieldLoads);
}

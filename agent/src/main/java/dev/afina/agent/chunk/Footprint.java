package dev.afina.agent.chunk;

import dev.afina.bytecode.protocol.ArrayAccess;
import dev.afina.bytecode.protocol.Slots;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** The rows that a chunk may reach. */
final class Footprint {
  private final List<Box> boxes = new ArrayList<>();
  private final List<Box> written = new ArrayList<>();
  private final BitSet writtenSlots = new BitSet();

  Footprint(List<ArrayAccess> accesses, Frame frame) {
    int start = Slots.BOUNDS;
    for (ArrayAccess access : accesses) {
      Box box = new Box(access, frame, start);
      boxes.add(box);
      if (access.use() == ArrayAccess.Use.WRITE) {
        written.add(box);
        writtenSlots.set(access.slot());
      }
      start += 2 * access.rank();
    }
  }

  List<Box> written() {
    return written;
  }

  boolean writes(int slot) {
    return writtenSlots.get(slot);
  }

  /** All that it reaches of the arrays that it writes. */
  List<Object> rowsOfWrittenArrays() {
    List<Object> rows = new ArrayList<>();
    for (Box box : boxes) {
      if (box.access.use() == ArrayAccess.Use.READ && writes(box.access.slot())) {
        rows.addAll(box.rows);
      }
    }
    return rows;
  }

  /** Whether all that is reached for this {@code use} is there. */
  boolean isComplete(ArrayAccess.Use use) {
    for (Box box : boxes) {
      if (box.access.use() == use && !box.complete) {
        return false;
      }
    }
    return true;
  }

  /** The model takes each row of a written array to be no other row, of whatever array. */
  boolean sharesRows() {
    Set<Object> changing = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Object> rows = rowsOfWrittenArrays();
    changing.addAll(rows);
    if (changing.size() < rows.size()) {
      return true;
    }
    for (Box box : boxes) {
      if (!writes(box.access.slot()) && !Collections.disjoint(changing, box.rows)) {
        return true;
      }
    }
    return false;
  }
}

package dev.afina.agent.chunk;

import dev.afina.bytecode.exchange.Reach;
import dev.afina.bytecode.exchange.Slots;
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

  Footprint(List<Reach> reaches, Frame frame) {
    int start = Slots.ENDS;
    for (Reach reach : reaches) {
      Box box = new Box(reach, frame, start);
      boxes.add(box);
      if (reach.use() == Reach.Use.WRITE) {
        written.add(box);
        writtenSlots.set(reach.slot());
      }
      start += 2 * reach.rank();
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
      if (box.reach.use() == Reach.Use.READ && writes(box.reach.slot())) {
        rows.addAll(box.rows);
      }
    }
    return rows;
  }

  /** Whether all that is reached for this {@code use} is there. */
  boolean isWhole(Reach.Use use) {
    for (Box box : boxes) {
      if (box.reach.use() == use && !box.whole) {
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
      if (!writes(box.reach.slot()) && !Collections.disjoint(changing, box.rows)) {
        return true;
      }
    }
    return false;
  }
}

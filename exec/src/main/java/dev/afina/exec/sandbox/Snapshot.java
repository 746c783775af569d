package dev.afina.exec.sandbox;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * A state of the {@link WorkTree}. Both lists hold paths relative to the tree.
 *
 * @param files for each file, where a copy of it is kept
 */
public record Snapshot(Set<String> folders, Map<String, String> files) {
  public static final Snapshot EMPTY = new Snapshot(Set.of(), Map.of());

  public Snapshot {
    folders = Set.copyOf(folders);
    files = Map.copyOf(files);
  }

  /** This state with {@code file}, whose folder it must have, as a copy of {@code original}. */
  public Snapshot with(String file, Path original) {
    Map<String, String> extended = new HashMap<>(files);
    extended.put(file, original.toString());
    return new Snapshot(folders, extended);
  }
}

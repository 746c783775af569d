package dev.afina.tuner.out;

import static dev.afina.tuner.out.VersionedJson.JSON;

import dev.afina.exec.AtomicWrite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The record of what Afina wrote into an out folder. Its collections are changed in place.
 *
 * @param files the digests with which each file counts as Afina's: two while it is being replaced
 * @param winnerFiles the names of the files that go when the next winner comes
 * @param inputs what the winner was made from; null unless a whole winner is stored
 */
record Manifest(
    int format,
    SortedMap<String, SortedSet<String>> files,
    SortedSet<String> winnerFiles,
    @Nullable WinnerInputs inputs) {
  static final String NAME = ".afina-manifest.json";
  private static final int FORMAT = 1;

  Manifest {
    files = new TreeMap<>(files);
    winnerFiles = new TreeSet<>(winnerFiles);
    files.keySet().forEach(name -> OwnedFiles.requireInside(Path.of(name)));
  }

  static Manifest empty() {
    return new Manifest(FORMAT, new TreeMap<>(), new TreeSet<>(), null);
  }

  Manifest with(@Nullable WinnerInputs others) {
    return new Manifest(format, files, winnerFiles, others);
  }

  void add(Path name, String digest) {
    files.computeIfAbsent(name.toString(), _ -> new TreeSet<>()).add(digest);
  }

  static Optional<Manifest> read(Path folder) throws IOException {
    Path file = folder.resolve(NAME);
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    return Optional.of(
        VersionedJson.read(file, Manifest.class, FORMAT, "delete it, or choose another --out"));
  }

  void write(Path folder) throws IOException {
    AtomicWrite.write(
        folder.resolve(NAME), JSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(this));
  }
}

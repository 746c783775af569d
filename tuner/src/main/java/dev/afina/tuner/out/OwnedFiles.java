package dev.afina.tuner.out;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;

import dev.afina.exec.Digest;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes and deletes files in an out folder, and only Afina's own. A digest enters the manifest
 * before its file appears and leaves after the file has gone, so after a crash every file is still
 * known as Afina's.
 */
final class OwnedFiles {
  private static final String DRAFT = ".afina-draft-";

  /** A file whose place is taken goes to the first of afina-new-1/, afina-new-2/... with room. */
  private static final String SPARE = "afina-new-";

  private static final Pattern IN_SPARE = Pattern.compile("^" + SPARE + "\\d+/");

  private final Path folder;
  private final Set<String> warnings = new LinkedHashSet<>();
  private Manifest manifest;
  private int warningsTaken;
  private int drafts;

  /** Contents that are on the disk, and wait to become the file {@code name}. */
  record Draft(Path name, Path file) {}

  OwnedFiles(Path folder) throws IOException {
    this.folder = folder;
    Optional<Manifest> stored = Manifest.read(folder);
    manifest = stored.isPresent() ? stored.get() : UnlistedFiles.manifestOf(folder);
    // The agent replaces both of its files at once, without a look at the manifest.
    if (!isIntact(Path.of("speculation.json")) && !isIntact(Path.of("speculation.txt"))) {
      UnlistedFiles.addSpeculation(folder, manifest);
    }
  }

  static void requireInside(Path name) {
    if (name.isAbsolute() || name.startsWith("..") || !name.equals(name.normalize())) {
      throw new IllegalArgumentException(name + " is not a name inside the out folder");
    }
  }

  Manifest manifest() {
    return manifest;
  }

  void save(@Nullable WinnerInputs inputs) throws IOException {
    manifest = manifest.with(inputs);
    manifest.write(folder);
  }

  List<String> takeWarnings() {
    List<String> taken = warnings.stream().skip(warningsTaken).toList();
    warningsTaken = warnings.size();
    return taken;
  }

  void warn(String warning) {
    warnings.add(warning);
  }

  /** Why {@code name} must not be written, as the start of a sentence. */
  Optional<String> conflict(Path name) throws IOException {
    requireInside(name);
    for (int depth = 1; depth < name.getNameCount(); depth++) {
      Path above = folder.resolve(name.subpath(0, depth));
      if (Files.exists(above, NOFOLLOW_LINKS)
          && !(Files.isDirectory(above, NOFOLLOW_LINKS) && Files.isWritable(above))) {
        return Optional.of(above + " is a link, a file or a read-only folder");
      }
    }
    Path file = folder.resolve(name);
    if (!Files.exists(file, NOFOLLOW_LINKS) || isIntact(name)) {
      return Optional.empty();
    }
    return Optional.of(
        file + (isListed(name) ? " was edited since Afina wrote it" : " is not from Afina"));
  }

  boolean isListed(Path name) {
    return manifest.files().containsKey(name.toString());
  }

  /** Whether the file is as Afina wrote it, and is reached through no link. */
  boolean isIntact(Path name) throws IOException {
    Set<String> digests = manifest.files().get(name.toString());
    return digests != null
        && isPlainFile(folder, name)
        && digests.contains(Digest.of(folder.resolve(name)).hex());
  }

  static boolean isPlainFile(Path folder, Path name) throws IOException {
    Path file = folder.resolve(name);
    return Files.isRegularFile(file)
        && Files.isReadable(file)
        && file.toRealPath().equals(folder.toRealPath().resolve(name));
  }

  /** Where Afina last put {@code name}. */
  Path placeOf(Path name) {
    return placesOf(name).stream()
        .filter(place -> !place.equals(name) && Files.exists(folder.resolve(place)))
        .findFirst()
        .orElse(name);
  }

  private List<Path> placesOf(Path name) {
    return manifest.files().keySet().stream()
        .filter(place -> IN_SPARE.matcher(place).replaceFirst("").equals(name.toString()))
        .map(Path::of)
        .toList();
  }

  /** Where {@code name} would be put now. */
  Path freePlaceFor(Path name) throws IOException {
    Path place = name;
    for (int number = 1; conflict(place).isPresent(); number++) {
      place = Path.of(SPARE + number).resolve(name);
    }
    return place;
  }

  Draft draft(Path name, byte[] contents) throws IOException {
    Path draft = Files.write(nextDraft(), contents, CREATE_NEW);
    if (isIntact(name)) {
      Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(folder.resolve(name)));
    }
    return new Draft(name, draft);
  }

  /** A copy of {@code source} with its mode, which the umask does not reduce. */
  Draft draft(Path name, Path source) throws IOException {
    Path draft = Files.copy(source, nextDraft(), COPY_ATTRIBUTES);
    return new Draft(name, draft);
  }

  private Path nextDraft() {
    return folder.resolve(DRAFT + ProcessHandle.current().pid() + "-" + drafts++);
  }

  /** Deletes what a failure or a crash left unfinished. */
  void deleteDrafts() throws IOException {
    try (DirectoryStream<Path> left = Files.newDirectoryStream(folder, DRAFT + "[0-9]*-[0-9]*")) {
      for (Path draft : left) {
        Files.deleteIfExists(draft);
      }
    }
  }

  /** Puts each draft in its place, or in a spare folder if a file of the user's is there. */
  void commit(List<Draft> ready) throws IOException {
    List<Path> places = new ArrayList<>();
    List<String> digests = new ArrayList<>();
    for (Draft draft : ready) {
      try (FileChannel channel = FileChannel.open(draft.file(), READ)) {
        channel.force(true);
      }
      digests.add(Digest.of(draft.file()).hex());
      places.add(freePlaceFor(draft.name()));
      manifest.add(places.getLast(), digests.getLast());
    }
    manifest.write(folder);
    for (int index = 0; index < ready.size(); index++) {
      put(ready.get(index), places.get(index), digests.get(index));
    }
    manifest.write(folder);
  }

  private void put(Draft draft, Path place, String digest) throws IOException {
    // Saving the manifest took long enough for an editor to have saved too.
    if (conflict(place).isPresent()) {
      commit(List.of(draft));
      return;
    }
    Path file = folder.resolve(place);
    Files.createDirectories(file.getParent());
    Files.move(draft.file(), file, ATOMIC_MOVE);
    manifest.files().remove(place.toString());
    manifest.add(place, digest);
    conflict(draft.name())
        .ifPresent(why -> warnings.add(why + ", so it stays; Afina's new file is " + file));
    for (Path other : placesOf(draft.name())) {
      if (!other.equals(place)) {
        deleteIfIntact(other);
      }
    }
  }

  /** Deletes Afina's file {@code name}. An edited one stays, and is the user's from now on. */
  void delete(Path name) throws IOException {
    for (Path place : placesOf(name)) {
      if (!deleteIfIntact(place) && Files.exists(folder.resolve(place), NOFOLLOW_LINKS)) {
        warnings.add(
            folder.resolve(place)
                + " was edited since Afina wrote it, so it stays; it is no part of the new result");
      }
    }
  }

  private boolean deleteIfIntact(Path place) throws IOException {
    boolean intact = isIntact(place);
    if (intact) {
      Files.delete(folder.resolve(place));
      for (Path above = place.getParent(); above != null; above = above.getParent()) {
        deleteIfEmpty(folder.resolve(above));
      }
    }
    manifest.files().remove(place.toString());
    return intact;
  }

  static void deleteIfEmpty(Path directory) throws IOException {
    try {
      Files.deleteIfExists(directory);
    } catch (DirectoryNotEmptyException _) {
      // It holds other files, and stays.
    }
  }

  /** Renames a file of the winner, if it is intact. */
  void rename(Path from, Path to) throws IOException {
    Path place = placeOf(from);
    if (isIntact(place)) {
      manifest.winnerFiles().add(to.toString());
      commit(List.of(new Draft(to, folder.resolve(place))));
      delete(from);
      manifest.winnerFiles().remove(from.toString());
      manifest.write(folder);
    }
  }
}

package dev.afina.tuner.out;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.afina.exec.BadInput;
import dev.afina.exec.FilePaths;
import dev.afina.exec.trial.CompilerSettings;
import dev.afina.tuner.change.ChangeFile;
import dev.afina.tuner.change.ChangeSet;
import dev.afina.tuner.change.FileChange;
import dev.afina.tuner.out.OwnedFiles.Draft;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The locked folder that {@code --out} names. A file of the user's is never deleted or replaced:
 * where one is in the way, Afina's goes to a spare folder. Whoever stores anything must therefore
 * show {@link #takeWarnings}, and name files by {@link #pathOf}.
 */
public final class OutFolder implements AutoCloseable {
  public static final Path USUAL = Path.of("afina-out");
  public static final Path RESULT = Path.of("result.json");
  public static final Path REPORT = Path.of("report.html");
  public static final Path PATCH = Path.of("afina.patch");

  /** The result of the tuning that found the winner, which result.json may no longer be. */
  public static final Path WINNER_RESULT = Path.of("winner.json");

  /** The winner as a recipe. It has another name, so that no build finds it. */
  public static final Path RECIPE = Path.of("winner.recipe");

  /** The folder with the counts of PGO. */
  public static final Path COUNTS = Path.of("pgo");

  public static final Path HUGE_PAGES = Path.of(CompilerSettings.HUGE_PAGES.name());

  static final Path SOURCES = Path.of("src");
  static final Path CHANGES = Path.of("changes.json");
  static final Path PROGRAMS = Path.of("bin");
  private static final String STALE = ".stale";
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Path folder;
  private final Path existingAncestor;
  private final FolderLock lock;
  private final OwnedFiles files;
  private final Thread onSignal = new Thread(this::closeOnSignal);
  private boolean closed;
  private boolean winnerIsNew;
  private @Nullable String newResult;

  /**
   * What a tuning ships.
   *
   * @param files by their names in the out folder, the files to copy there with their modes
   * @param inputs the user's files that it was made from, each with its copy from that time
   */
  public record Winner(Optional<ChangeSet> changes, Map<Path, Path> files, Map<Path, Path> inputs) {
    public Winner {
      files = Map.copyOf(files);
      inputs = Map.copyOf(inputs);
    }
  }

  private OutFolder(Path folder, Path existingAncestor) throws IOException {
    this.folder = folder;
    this.existingAncestor = existingAncestor;
    lock = FolderLock.acquire(folder);
    try {
      files = new OwnedFiles(folder);
    } catch (IOException | RuntimeException failure) {
      lock.close();
      throw failure;
    }
    Runtime.getRuntime().addShutdownHook(onSignal);
  }

  /** Locks the folder for a tuning, and refuses now what would go wrong at its end. */
  public static OutFolder lock(Path folder) throws IOException {
    return lock(folder, List.of(RESULT, REPORT, CHANGES, PATCH));
  }

  /** The same for a command that writes only {@code names}. */
  public static OutFolder lock(Path folder, Collection<Path> names) throws IOException {
    Path existing = FilePaths.nearestExisting(folder);
    if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
      throw new BadInput(
          "out-not-writable",
          "the result cannot be stored, since "
              + existing
              + " is not a writable folder; choose another --out");
    }
    Files.createDirectories(folder);
    OutFolder out = new OutFolder(folder, existing);
    try {
      out.files.deleteDrafts();
      out.requireFree(names);
    } catch (IOException | RuntimeException failure) {
      out.close();
      throw failure;
    }
    return out;
  }

  /** Locks a folder that exists and may be read-only, for a command that uses its winner. */
  public static OutFolder lockForReading(Path folder) throws IOException {
    return new OutFolder(folder, folder.toAbsolutePath());
  }

  public Path folder() {
    return folder;
  }

  /** Refuses if a file of the user's stands in the way of one of the relative {@code names}. */
  public void requireFree(Collection<Path> names) throws IOException {
    for (Path name : names) {
      Optional<String> conflict = files.conflict(name);
      if (conflict.isPresent()) {
        throw new BadInput(
            "out-folder-in-use",
            conflict.get() + ", and would be replaced; move it away, or choose another --out");
      }
    }
  }

  /** Where the stored file {@code name} stands. */
  public Path pathOf(Path name) {
    return folder.resolve(files.placeOf(name));
  }

  /** The same, if Afina wrote such a file and it is still there. */
  public Optional<Path> find(Path name) {
    return Optional.of(pathOf(name))
        .filter(file -> files.isListed(files.placeOf(name)) && Files.exists(file));
  }

  /** Where a file {@code name} would be stored now. */
  public Path freePathFor(Path name) throws IOException {
    return folder.resolve(files.freePlaceFor(name));
  }

  public boolean isOfWinner(Path name) {
    return files.manifest().winnerFiles().contains(name.toString());
  }

  /** Where the winner's file or folder {@code name} stands. It must be as Afina wrote it. */
  public Path requireIntact(Path name) throws IOException {
    Path place = pathOf(name);
    for (String each : files.manifest().winnerFiles()) {
      Path file = Path.of(each);
      if (file.startsWith(name)) {
        if (!isIntact(file)) {
          throw new BadInput(
              "damaged-record",
              pathOf(file) + " was edited or deleted since Afina verified it; tune again");
        }
        place = pathOf(file).resolve(file.relativize(name)).normalize();
      }
    }
    return place;
  }

  /** The folder in which the {@code winner} is built, now that either may have moved. */
  public Path rootOf(BuildFile winner) throws IOException {
    WinnerInputs inputs = files.manifest().inputs();
    Path here = folder.toRealPath();
    Path root = here.resolve(winner.root()).normalize();
    return inputs == null || here.startsWith(root)
        ? root
        : inputs
            .relocation(folder)
            .apply(Path.of(inputs.folder()).resolve(winner.root()).normalize());
  }

  /** Whether the file {@code name} is there as Afina wrote it. */
  public boolean isIntact(Path name) throws IOException {
    return files.isIntact(files.placeOf(name));
  }

  /** Where the tuned copy of one of {@code changes} stands, or will once they are stored. */
  public Path copyOf(ChangeSet changes, FileChange change) {
    try {
      return folder.resolve(files.freePlaceFor(nameOfCopy(changes, change)));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  static Path nameOfCopy(ChangeSet changes, FileChange change) {
    return SOURCES.resolve(changes.nameOf(change));
  }

  /** What the user has yet to be told: of files that were in the way, or a stale new winner. */
  public List<String> takeWarnings() {
    return files.takeWarnings();
  }

  /** Stores {@code winner} in place of the earlier one, which stays if the disk is too full. */
  public synchronized void storeWinner(Winner winner) throws IOException {
    requireOpen();
    WinnerInputs inputs = WinnerInputs.of(folder, winner);
    boolean hadPatch = isOfWinner(PATCH);
    List<Draft> drafts = draftsOf(winner);
    List<String> names = drafts.stream().map(draft -> draft.name().toString()).toList();
    // Until its inputs are saved there is no winner, so a crash cannot leave a mixture of two.
    files.manifest().winnerFiles().addAll(names);
    files.save(null);
    if (newResult == null && find(RESULT).isPresent()) {
      files.delete(RESULT);
      files.delete(REPORT);
    }
    for (String earlier : files.manifest().winnerFiles()) {
      if (!names.contains(earlier)) {
        files.delete(Path.of(earlier));
      }
    }
    files.manifest().winnerFiles().retainAll(names);
    files.commit(drafts);
    if (hadPatch || winner.changes().isPresent()) {
      keepFolderOfSources(winner.changes().isPresent());
    }
    files.save(inputs);
    winnerIsNew = true;
    if (newResult != null) {
      storeResult(newResult);
    }
  }

  /** A winner with a patch has this folder even if the patch is empty. */
  private void keepFolderOfSources(boolean wanted) throws IOException {
    Path sources = folder.resolve(SOURCES);
    if (wanted && !Files.exists(sources, LinkOption.NOFOLLOW_LINKS)) {
      Files.createDirectory(sources);
    } else if (!wanted && Files.isDirectory(sources, LinkOption.NOFOLLOW_LINKS)) {
      OwnedFiles.deleteIfEmpty(sources);
    }
  }

  private List<Draft> draftsOf(Winner winner) throws IOException {
    List<Draft> drafts = new ArrayList<>();
    if (winner.changes().isPresent()) {
      ChangeSet changes = winner.changes().get();
      Path home =
          folder.toRealPath().resolve(files.freePlaceFor(CHANGES)).resolveSibling(".").normalize();
      // A project that is moved or copied with its out folder must not point back at the old place.
      Path root = changes.root();
      drafts.add(
          files.draft(
              CHANGES,
              ChangeFile.encode(home.startsWith(root) ? home.relativize(root) : root, changes)));
      drafts.add(files.draft(PATCH, changes.patch()));
      for (FileChange change : changes.changes()) {
        drafts.add(files.draft(nameOfCopy(changes, change), change.after().getBytes(ISO_8859_1)));
      }
    }
    for (Map.Entry<Path, Path> file : winner.files().entrySet()) {
      drafts.add(files.draft(file.getKey(), file.getValue()));
    }
    return drafts;
  }

  /** Stores result.json. With the verdict "faster", it is the result of the winner just stored. */
  public synchronized void storeResult(String json) throws IOException {
    requireOpen();
    newResult = json;
    byte[] contents = json.getBytes(UTF_8);
    if (winnerIsNew && UnlistedFiles.won(JSON.readTree(json))) {
      storeWinnersResult(contents);
    } else if (hasWinner()) {
      // The first release kept the winner's result in result.json alone.
      if (find(WINNER_RESULT).isEmpty() && isIntact(RESULT)) {
        byte[] earlier = Files.readAllBytes(pathOf(RESULT));
        if (UnlistedFiles.won(JSON.readTree(earlier))) {
          storeWinnersResult(earlier);
        }
      }
      ObjectNode result = (ObjectNode) JSON.readTree(json);
      ObjectNode kept = result.putObject("earlierWinner");
      find(WINNER_RESULT).ifPresent(file -> kept.put("result", folder.relativize(file).toString()));
      contents = bytesOf(result);
    }
    store(RESULT, contents);
    List<Path> changed = markIfStale();
    if (winnerIsNew && !changed.isEmpty()) {
      files.warn(
          changed.getFirst()
              + " has changed during the tuning, so the winner is stale; tune again");
    }
  }

  private void storeWinnersResult(byte[] contents) throws IOException {
    files.manifest().winnerFiles().add(WINNER_RESULT.toString());
    store(WINNER_RESULT, contents);
  }

  /** Adds an executable file to the winner. */
  synchronized void storeScript(Path name, String text) throws IOException {
    requireOpen();
    Draft draft = files.draft(name, text.getBytes(UTF_8));
    Files.setPosixFilePermissions(draft.file(), PosixFilePermissions.fromString("rwxr-xr-x"));
    files.manifest().winnerFiles().add(name.toString());
    files.commit(List.of(draft));
  }

  /** Stores a file that is no part of the winner, under the relative {@code name}. */
  public synchronized void store(Path name, byte[] contents) throws IOException {
    requireOpen();
    files.commit(List.of(files.draft(name, contents)));
  }

  boolean hasWinner() {
    return files.manifest().inputs() != null && !winnerFiles().isEmpty();
  }

  List<Path> winnerFiles() {
    return files.manifest().winnerFiles().stream()
        .map(Path::of)
        .filter(name -> !name.equals(WINNER_RESULT) && find(name).isPresent())
        .toList();
  }

  /** The winner's changes to the sources, if it has any. */
  public Optional<ChangeSet> changes() throws IOException {
    WinnerInputs inputs = files.manifest().inputs();
    Optional<Path> file = find(CHANGES);
    if (inputs == null || file.isEmpty()) {
      return Optional.empty();
    }
    ChangeSet stored = ChangeFile.read(file.get());
    if (!isIntact(CHANGES)) {
      throw new BadInput(
          "damaged-record", file.get() + " was edited since Afina verified it; tune again");
    }
    // A root around the out folder is stored as a relative path, and has moved already.
    UnaryOperator<Path> moved =
        folder.toRealPath().startsWith(stored.root())
            ? UnaryOperator.identity()
            : inputs.relocation(folder);
    Path root = moved.apply(stored.root());
    List<FileChange> changes =
        stored.changes().stream()
            .map(it -> new FileChange(root.resolve(stored.nameOf(it)), it.before(), it.after()))
            .toList();
    return changes.isEmpty() ? Optional.empty() : Optional.of(new ChangeSet(root, changes));
  }

  /** The winner's inputs that have changed, other than by applying it. Any makes it stale. */
  public List<Path> changedInputs() throws IOException {
    WinnerInputs inputs = files.manifest().inputs();
    return inputs == null ? List.of() : inputs.changed(folder);
  }

  /**
   * Marks a stale winner in its results and in the names of its programs, or takes the marks off
   * one whose inputs are back. Returns {@link #changedInputs}.
   */
  public synchronized List<Path> markIfStale() throws IOException {
    requireOpen();
    List<Path> changed = changedInputs();
    if (!hasWinner() || !Files.isWritable(folder)) {
      return changed;
    }
    for (Path name : winnerFiles()) {
      String text = name.toString();
      if (name.startsWith(PROGRAMS) && text.endsWith(STALE) == changed.isEmpty()) {
        files.rename(
            name,
            Path.of(
                changed.isEmpty()
                    ? text.substring(0, text.length() - STALE.length())
                    : text + STALE));
      }
    }
    for (Path name : List.of(WINNER_RESULT, RESULT)) {
      if (isIntact(name)
          && JSON.readTree(Files.readAllBytes(pathOf(name))) instanceof ObjectNode result) {
        ObjectNode before = result.deepCopy();
        ObjectNode winner = result.get("earlierWinner") instanceof ObjectNode it ? it : result;
        winner.remove("stale");
        changed.forEach(file -> winner.withArrayProperty("stale").add(file.toString()));
        if (!result.equals(before)) {
          // The report orders its records by their times.
          FileTime written = Files.getLastModifiedTime(pathOf(name));
          store(name, bytesOf(result));
          Files.setLastModifiedTime(pathOf(name), written);
        }
      }
    }
    return changed;
  }

  private static byte[] bytesOf(ObjectNode result) {
    return (result.toPrettyString() + "\n").getBytes(UTF_8);
  }

  /** A sentence on the winner of an earlier tuning, if one is kept. */
  public Optional<String> earlierWinner() {
    if (winnerIsNew || !hasWinner()) {
      return Optional.empty();
    }
    try {
      List<Path> changed = changedInputs();
      String kept = "The earlier winner is kept in " + folder;
      return Optional.of(
          changed.isEmpty()
              ? kept + "."
              : kept + ", but it is stale: " + changed.getFirst() + " has changed since.");
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private void requireOpen() throws IOException {
    if (closed) {
      throw new InterruptedIOException(folder + " is no longer locked");
    }
  }

  private void closeOnSignal() {
    try {
      close();
    } catch (IOException _) {
      // The next Afina clears away a lock file or a draft that stays.
    }
  }

  /** Releases the lock, and removes the folders that locking made if they are still empty. */
  @Override
  public synchronized void close() throws IOException {
    if (closed) {
      return;
    }
    closed = true;
    try {
      Runtime.getRuntime().removeShutdownHook(onSignal);
    } catch (IllegalStateException _) {
      // The JVM is shutting down already.
    }
    try (lock) {
      if (Files.isWritable(folder)) {
        files.deleteDrafts();
      }
    }
    for (Path made = folder.toAbsolutePath();
        !made.equals(existingAncestor);
        made = FilePaths.parent(made)) {
      if (!made.endsWith(".") && !made.endsWith("..")) {
        OwnedFiles.deleteIfEmpty(made);
      }
    }
  }
}

package dev.afina.layout.deploy;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.afina.exec.AtomicWrite;
import dev.afina.exec.BadInput;
import dev.afina.layout.bolt.Bolt;
import dev.afina.layout.bolt.NativeCommand;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A launcher, and the folder beside it that holds its binaries. Each of them is replaced in one
 * step.
 */
public final class Deployment implements AutoCloseable {
  private static final int FORMAT = 1;
  private static final String ORIGINAL = "original";
  private static final List<String> LINKS = List.of("current", "previous", "instrumented");
  private static final ObjectMapper JSON = new ObjectMapper();

  /**
   * What deployment.json holds.
   *
   * @param program the path by which the history knows it
   * @param check the program's name and the arguments with which a new layout is checked
   * @param directory where that check runs
   */
  public record Settings(
      int format,
      String program,
      List<String> check,
      String directory,
      @Nullable String input,
      List<String> ignored) {
    public NativeCommand command() {
      return new NativeCommand(
          check, Path.of(directory), Optional.ofNullable(input).map(Path::of), ignored);
    }
  }

  private final Path launcher;
  private final Path folder;
  private final FileChannel lock;

  /** Waits until no other Afina works on it. */
  private Deployment(Path launcher, Path folder) throws IOException {
    this.launcher = launcher;
    this.folder = folder;
    lock =
        FileChannel.open(
            folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    lock.lock();
  }

  private static Path folderOf(Path launcher) {
    return launcher.resolveSibling(launcher.getFileName() + ".afina");
  }

  public static Deployment open(Path launcher) throws IOException {
    Path real = launcher.toRealPath();
    if (!isDeployed(real)) {
      throw new BadInput(
          "not-deployed", launcher + " is no launcher; make one with `afina layout deploy`");
    }
    requireOwnFolder(folderOf(real));
    return new Deployment(real, folderOf(real));
  }

  private static boolean isDeployed(Path launcher) throws IOException {
    return Files.exists(folderOf(launcher).resolve("deployment.json"))
        && LauncherSource.isLauncher(launcher);
  }

  /** A new one, or the one that is there. Any other file in the launcher's place is refused. */
  public static Deployment prepare(Path launcher, Path program) throws IOException {
    AccessRights.requireOrdinary(program);
    if (Files.exists(launcher) && Files.isSameFile(launcher, program)) {
      throw inTheWay(launcher, "is not a launcher");
    }
    requireReplaceable(launcher);
    requireOwnFolder(folderOf(launcher));
    Files.createDirectories(folderOf(launcher).resolve("profiles"));
    return new Deployment(launcher, folderOf(launcher).toRealPath());
  }

  private static void requireReplaceable(Path launcher) throws IOException {
    if (Files.exists(launcher, NOFOLLOW_LINKS) && !isDeployed(launcher)) {
      throw inTheWay(launcher, "is not a launcher");
    }
  }

  /** Even a first deploy that was cut short has left the lock or the folder for profiles. */
  private static void requireOwnFolder(Path folder) {
    for (String name : List.of(ORIGINAL, "count", "deployment.json")) {
      Path file = folder.resolve(name);
      if (Files.isSymbolicLink(file)
          || (Files.exists(file)
              && !Files.exists(folder.resolve("lock"))
              && !Files.exists(folder.resolve("profiles")))) {
        throw inTheWay(file, "is not from Afina");
      }
    }
    for (String name : LINKS) {
      Path link = folder.resolve(name);
      if (Files.exists(link) && !Files.isSymbolicLink(link)) {
        throw inTheWay(link, "is not from Afina");
      }
    }
  }

  private static BadInput inTheWay(Path file, String why) {
    return new BadInput(
        "out-folder-in-use",
        file + " " + why + ", and would be replaced; move it away, or deploy to another -o");
  }

  /** Begins with the program as it is. Layouts and waiting profiles of an earlier build go. */
  public void install(Bolt bolt, NativeCommand check, LauncherSource source) throws IOException {
    bolt.program().requireMovable();
    Path instrumented = bolt.instrument(profiles());
    Path compiled = source.compile(folder, bolt.supervisor());
    AccessRights rights = AccessRights.of(bolt.program().file());
    rights.install(bolt.program().file(), original());
    point("instrumented", store(instrumented, "instrumented", rights));
    point("current", ORIGINAL);
    Files.deleteIfExists(folder.resolve("previous"));
    deleteUnusedBinaries();
    new ProfileSpool(profiles()).empty();
    AtomicWrite.write(folder.resolve("count"), new byte[Long.BYTES]);

    Settings settings =
        new Settings(
            FORMAT,
            bolt.program().file().toString(),
            check.words(),
            check.directory().toString(),
            check.input().map(Path::toString).orElse(null),
            check.ignored());
    AtomicWrite.write(
        folder.resolve("deployment.json"),
        JSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(settings));
    // Instrumenting takes long enough for an installation to have come in between.
    requireReplaceable(launcher);
    rights.install(compiled, launcher);
  }

  public Settings settings() throws IOException {
    JsonNode stored = JSON.readTree(folder.resolve("deployment.json").toFile());
    if (stored.path("format").asInt() > FORMAT) {
      throw new BadInput("newer-deployment", "a newer Afina deployed " + launcher);
    }
    return JSON.treeToValue(stored, Settings.class);
  }

  /** A copy, which a rebuild of the program does not touch. */
  public Path original() {
    return folder.resolve(ORIGINAL);
  }

  Path current() {
    return folder.resolve("current");
  }

  Path profiles() {
    return folder.resolve("profiles");
  }

  /** Runs that are under way keep the binary that they began with. */
  void swapIn(Path binary) throws IOException {
    replaceCurrent(store(binary, "layout", presentRights()));
    deleteUnusedBinaries();
  }

  /** The user may have changed them since the deploy. */
  private AccessRights presentRights() throws IOException {
    return AccessRights.of(Files.exists(current()) ? current() : original());
  }

  /** Returns its new name. */
  private String store(Path binary, String kind, AccessRights rights) throws IOException {
    String name = kind + "-" + System.currentTimeMillis();
    rights.install(binary, folder.resolve(name));
    return name;
  }

  /** Exchanges the current binary and the one before it. False if there is none. */
  public boolean restore() throws IOException {
    boolean possible = Files.exists(folder.resolve("previous"));
    if (possible) {
      presentRights().giveTo(folder.resolve("previous"));
      replaceCurrent(targetOf("previous"));
    }
    return possible;
  }

  private void replaceCurrent(String name) throws IOException {
    String last = targetOf("current");
    point("current", name);
    point("previous", last);
  }

  private String targetOf(String link) throws IOException {
    return Files.exists(folder.resolve(link))
        ? Files.readSymbolicLink(folder.resolve(link)).toString()
        : "";
  }

  private void point(String link, String name) throws IOException {
    Path draft = folder.resolve(link + ".new");
    Files.deleteIfExists(draft);
    Files.move(
        Files.createSymbolicLink(draft, Path.of(name)),
        folder.resolve(link),
        StandardCopyOption.ATOMIC_MOVE);
  }

  /** An instrumented binary reads its own file as it exits, so one that is running stays. */
  private void deleteUnusedBinaries() throws IOException {
    Set<Path> used = new HashSet<>();
    for (String link : LINKS) {
      used.add(folder.resolve(targetOf(link)));
    }
    ProcessHandle.allProcesses()
        .forEach(process -> process.info().command().map(Path::of).ifPresent(used::add));
    try (DirectoryStream<Path> binaries =
        Files.newDirectoryStream(
            folder,
            file ->
                file.getFileName()
                    .toString()
                    .matches("((layout|instrumented)-|\\.afina-draft-)\\d{10,}"))) {
      for (Path binary : binaries) {
        if (!used.contains(binary)) {
          Files.delete(binary);
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}

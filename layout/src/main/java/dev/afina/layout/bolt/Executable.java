package dev.afina.layout.bolt;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.afina.exec.BadInput;
import dev.afina.exec.FileKind;
import dev.afina.exec.process.Command;
import dev.afina.exec.process.Completion;
import dev.afina.exec.process.Supervisor;
import dev.afina.layout.store.ProfileStore;
import dev.afina.tuner.history.HistoryFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A program that BOLT can take.
 *
 * @param file its real path
 * @param buildId empty if the linker wrote none
 * @param dynamic the entries of its dynamic section, as readelf lists them
 */
public record Executable(Path file, String buildId, Set<String> functions, String dynamic) {
  private static final double READING_SECONDS = 120;
  private static final String BOLT_NOTE = "] .note.bolt_info ";
  private static final Pattern DYNAMIC = Pattern.compile("(?m)^ 0x\\p{XDigit}+ \\(.*");
  private static final Pattern BUILD_ID = Pattern.compile("Build ID: (\\p{XDigit}+)");
  private static final Pattern FUNCTION =
      Pattern.compile("(?m)^ *\\d+: \\S+ +\\S+ (?:I?FUNC|NOTYPE) .* \\d+ (\\S+)$");

  public Executable {
    functions = Set.copyOf(functions);
  }

  /**
   * The file that a shell in {@code directory} would run for {@code word}, or else the one of that
   * name.
   */
  public static Path find(String word, Path directory, Map<String, String> environment)
      throws IOException {
    Stream<String> folders =
        word.contains("/")
            ? Stream.of()
            : Stream.of(environment.getOrDefault("PATH", "").split(":", -1));
    return Stream.concat(folders, Stream.of("."))
        .map(folder -> directory.resolve(folder).resolve(word))
        .filter(Files::isRegularFile)
        .findFirst()
        .orElseThrow(() -> new NoSuchFileException(word))
        .toRealPath();
  }

  /** Refuses a program that BOLT cannot rewrite, and says how to link it. */
  public static Executable read(Path named, Supervisor supervisor) throws IOException {
    Path file = named.toRealPath();
    FileKind kind = FileKind.of(file);
    if (kind != FileKind.ELF) {
      throw new BadInput(
          "not-an-executable",
          file
              + (kind == FileKind.SCRIPT
                  ? " is a script; name the program that it starts"
                  : " is no ELF executable; name a linked program"));
    }
    String listing = listing(file, supervisor);
    if (listing.contains(BOLT_NOTE)) {
      throw new BadInput(
          "laid-out",
          file + " has been through BOLT already; name the program as the linker left it");
    }
    if (!listing.contains("] .symtab ")) {
      throw new BadInput(
          "stripped",
          file
              + " is stripped; link it with -Wl,--emit-relocs and without -s, and do not strip it");
    }
    if (!listing.contains("] .rela.text ")) {
      throw new BadInput(
          "no-relocations", file + " has no relocations; link it again with -Wl,--emit-relocs");
    }
    return new Executable(
        file,
        BUILD_ID.matcher(listing).results().map(it -> it.group(1)).findFirst().orElse(""),
        FUNCTION.matcher(listing).results().map(it -> it.group(1)).collect(Collectors.toSet()),
        DYNAMIC.matcher(listing).results().map(it -> it.group()).collect(Collectors.joining("\n")));
  }

  private static String listing(Path file, Supervisor supervisor) throws IOException {
    Path folder = supervisor.newFolder("elf");
    List<String> words =
        List.of(
            "readelf", "--wide", "--sections", "--notes", "--dynamic", "--syms", file.toString());
    Completion read =
        supervisor.run(
            new Command(
                words,
                folder,
                Map.of("LC_ALL", "C"),
                folder.resolve("out"),
                folder.resolve("log"),
                READING_SECONDS));
    if (!read.ending().succeeded() || read.errors().contains("Error:")) {
      throw new BadInput(
          "not-an-executable", "readelf, of binutils, cannot read " + file + "\n" + read.errors());
    }
    return Files.readString(folder.resolve("out"), ISO_8859_1);
  }

  /**
   * BOLT adds to the name of a static function, as in {@code step/1}, and names some that have
   * none.
   */
  public boolean has(String function) {
    return functions.contains(function.split("[/(]", 2)[0])
        || function.contains("@")
        || function.startsWith("__BOLT");
  }

  /** BOLT writes a profile from a finalizer, which only the dynamic loader runs. */
  void requireDynamic() {
    if (!dynamic.contains("(NEEDED)")) {
      throw new BadInput(
          "static-program",
          file
              + " cannot be instrumented; link it without -static, and name the .a files of its"
              + " libraries");
    }
  }

  /** Whether BOLT can have the loader bind all functions at the start. */
  boolean canBindNow() {
    return dynamic.contains("(FLAGS");
  }

  public void requireMovable() {
    if (dynamic.contains("$ORIGIN") || dynamic.contains("${ORIGIN}")) {
      throw new BadInput(
          "not-movable",
          file
              + " finds its libraries by $ORIGIN, which a copy would not; link it with an absolute"
              + " -rpath");
    }
  }

  public String name() {
    return file.getFileName().toString();
  }

  public ProfileStore profileStore(HistoryFile history) {
    return new ProfileStore(history, file, this::has);
  }
}

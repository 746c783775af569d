package dev.afina.jit.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.exec.AtomicWrite;
import dev.afina.tuner.out.OutFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A {@link Setup} as files: jvm.args, and those that it names by their absolute paths. */
public record ArgsFolder(Path folder) {
  private static final String DIRECTIVES = "afina-directives.json";
  private static final String COMMANDS = "afina-commands.txt";
  private static final String MARK = "# Afina: ";

  public static final List<Path> NAMES =
      Stream.of(
              "jvm.args",
              Archive.Kind.CDS.fileName(),
              Archive.Kind.AOT.fileName(),
              DIRECTIVES,
              COMMANDS)
          .map(Path::of)
          .toList();

  public Path args() {
    return folder.resolve("jvm.args");
  }

  /** The word for {@code java}'s command line. */
  public String option() {
    return "@" + args();
  }

  /** Stores {@code setup} as the winner of {@code out}, by way of the empty {@code staging}. */
  public static void store(Setup setup, String remark, Path staging, OutFolder out)
      throws IOException {
    ArgsFolder staged = new ArgsFolder(staging);
    staged.write(setup, remark, out.folder());
    Map<Path, Path> files =
        NAMES.stream()
            .filter(name -> Files.exists(staging.resolve(name)))
            .collect(Collectors.toMap(name -> name, staging::resolve));
    out.storeWinner(new OutFolder.Winner(Optional.empty(), files, Map.of()));
  }

  /** Stores {@code setup} in the place of any earlier one, with a copy of its archive. */
  public void write(Setup setup, String remark) throws IOException {
    write(setup, remark, folder);
  }

  private void write(Setup setup, String remark, Path home) throws IOException {
    Files.createDirectories(folder);
    Optional<Archive> copy =
        setup.archive().map(it -> new Archive(it.kind(), home.resolve(it.kind().fileName())));
    if (copy.isPresent()) {
      AtomicWrite.copy(
          setup.archive().orElseThrow().file(), folder.resolve(copy.get().kind().fileName()));
    }
    writeArgs(new Setup(setup.flags(), copy, setup.plans()), remark, home);
  }

  /** The same in a folder that exists, where jvm.args names the archive in its present place. */
  void writeArgs(Setup setup, String remark) throws IOException {
    writeArgs(setup, remark, folder);
  }

  private void writeArgs(Setup setup, String remark, Path home) throws IOException {
    List<String> options = new ArrayList<>(setup.flags());
    Set<String> written = new HashSet<>();
    if (setup.archive().isPresent()) {
      options.addAll(setup.archive().get().options());
      written.add(setup.archive().get().kind().fileName());
    }
    if (!setup.plans().commands().isEmpty()) {
      store(COMMANDS, "quiet\n" + String.join("\n", setup.plans().commands()), written);
      options.add("-XX:CompileCommandFile=" + home.resolve(COMMANDS));
    }
    if (!setup.plans().directives().isEmpty()) {
      store(DIRECTIVES, setup.plans().directives().toPrettyString(), written);
      options.add("-XX:+UnlockDiagnosticVMOptions");
      // Nothing less keeps the JVM from announcing the directives on stdout.
      options.add("-XX:-DisplayVMOutput");
      options.add("-XX:CompilerDirectivesFile=" + home.resolve(DIRECTIVES));
    }
    String lines =
        Stream.concat(Stream.of(MARK + remark), options.stream().map(ArgsFolder::quoted))
            .collect(Collectors.joining("\n", "", "\n"));
    AtomicWrite.write(args(), lines.getBytes(UTF_8));
    deleteAllBut(written);
  }

  private void deleteAllBut(Set<String> kept) throws IOException {
    for (String name :
        List.of(Archive.Kind.CDS.fileName(), Archive.Kind.AOT.fileName(), DIRECTIVES, COMMANDS)) {
      if (!kept.contains(name)) {
        Files.deleteIfExists(folder.resolve(name));
      }
    }
  }

  private void store(String name, String text, Set<String> written) throws IOException {
    AtomicWrite.write(folder.resolve(name), (text + "\n").getBytes(UTF_8));
    written.add(name);
  }

  /** By the rules of the launcher's argument files, which are not the shell's. */
  private static String quoted(String option) {
    return option.matches("[\\w:+=*,./-]+")
        ? option
        : '"'
            + option.replaceAll("[\\\\\"]", "\\\\$0").replace("\n", "\\n").replace("\r", "\\r")
            + '"';
  }
}

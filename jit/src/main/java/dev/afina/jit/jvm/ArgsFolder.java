package dev.afina.jit.jvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.exec.AtomicWrite;
import dev.afina.exec.BadInput;
import dev.afina.jit.plan.Assignment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A {@link Setup} as files: jvm.args, and those that it names by their absolute paths. */
public record ArgsFolder(Path folder) {
  private static final String DIRECTIVES = "afina-directives.json";
  private static final String COMMANDS = "afina-commands.txt";
  private static final String MARK = "# Afina: ";

  public Path args() {
    return folder.resolve("jvm.args");
  }

  /** The word for {@code java}'s command line. */
  public String option() {
    return "@" + args();
  }

  /** Refuses a folder whose jvm.args is the user's own. */
  public void requireFree() throws IOException {
    if (Files.exists(args()) && !Files.readString(args(), ISO_8859_1).startsWith(MARK)) {
      throw new BadInput(
          "out-folder-in-use",
          args() + " is not from Afina, and would be replaced; choose another --out");
    }
  }

  /** Stores {@code setup} in the place of any earlier one, with a copy of its archive. */
  public void write(Setup setup, String remark) throws IOException {
    Files.createDirectories(folder);
    Optional<Archive> copy =
        setup.archive().map(it -> new Archive(it.kind(), folder.resolve(it.kind().fileName())));
    if (copy.isPresent()) {
      AtomicWrite.copy(setup.archive().orElseThrow().file(), copy.get().file());
    }
    writeArgs(new Setup(setup.flags(), copy, setup.plans()), remark);
  }

  /** The same in a folder that exists, where jvm.args names the archive in its present place. */
  void writeArgs(Setup setup, String remark) throws IOException {
    List<String> options = new ArrayList<>(setup.flags());
    Set<String> written = new HashSet<>();
    if (setup.archive().isPresent()) {
      options.addAll(setup.archive().get().options());
      written.add(setup.archive().get().kind().fileName());
    }
    if (!setup.plans().commands().isEmpty()) {
      store(COMMANDS, "quiet\n" + String.join("\n", setup.plans().commands()), written);
      options.add("-XX:CompileCommandFile=" + folder.resolve(COMMANDS));
    }
    if (!setup.plans().directives().isEmpty()) {
      store(DIRECTIVES, setup.plans().directives().toPrettyString(), written);
      options.add("-XX:+UnlockDiagnosticVMOptions");
      // Nothing less keeps the JVM from announcing the directives on stdout.
      options.add("-XX:-DisplayVMOutput");
      options.add("-XX:CompilerDirectivesFile=" + folder.resolve(DIRECTIVES));
    }
    String lines =
        Stream.concat(Stream.of(MARK + remark), options.stream().map(ArgsFolder::quoted))
            .collect(Collectors.joining("\n", "", "\n"));
    AtomicWrite.write(args(), lines.getBytes(UTF_8));
    deleteAllBut(written);
  }

  /** Empties an earlier jvm.args. It stays, since the user's scripts may name it. */
  public void clear() throws IOException {
    if (Files.exists(args())) {
      writeArgs(Setup.of(Assignment.NONE), "the last tuning found no gain.");
    }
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

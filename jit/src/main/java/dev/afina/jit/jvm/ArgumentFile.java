package dev.afina.jit.jvm;

import dev.afina.exec.process.Shell;
import dev.afina.exec.trial.Configuration;
import dev.afina.jit.profile.AgentJar;
import dev.afina.tuner.Delivery;
import dev.afina.tuner.out.BuildFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A JVM's options as jvm.args, and beside it the files that they name.
 *
 * @param remark for its first line
 */
public record ArgumentFile(String remark) implements Delivery {
  public static final ArgumentFile TUNED =
      new ArgumentFile(
          "tuned. Once this folder has moved, use the script `run` in it. Tune again for another"
              + " JDK, or if you add flags for the heap or the collector.");

  public static final Path NAME = Path.of("jvm.args");

  private static final List<String> COMPANIONS =
      List.of(
          Archive.Kind.CDS.fileName(),
          Archive.Kind.AOT.fileName(),
          AgentJar.NAME,
          Setup.DIRECTIVES,
          Setup.COMMANDS);

  @Override
  public List<Path> names() {
    return Stream.concat(Stream.of(NAME), COMPANIONS.stream().map(Path::of)).toList();
  }

  @Override
  public void write(Configuration winner, Path staging, Path out) throws IOException {
    write(winner.launch().options(), staging, out);
  }

  public void write(List<String> options, Path staging, Path out) throws IOException {
    List<String> lines = new ArrayList<>(List.of("# Afina: " + remark));
    for (String option : options) {
      String value = option.substring(BuildFile.Option.prefixOf(option).length());
      Optional<String> companion =
          COMPANIONS.stream().filter(name -> value.endsWith("/" + name)).findFirst();
      if (companion.isPresent()) {
        Files.copy(
            Path.of(value), staging.resolve(companion.get()), StandardCopyOption.REPLACE_EXISTING);
      }
      lines.add(
          quoted(
              companion
                  .map(name -> option.replace(value, out.resolve(name).toString()))
                  .orElse(option)));
    }
    Files.write(staging.resolve(NAME), lines);
  }

  @Override
  public Optional<String> command(Path first) {
    return Optional.of("java " + Shell.quoted("@" + first) + " ...");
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

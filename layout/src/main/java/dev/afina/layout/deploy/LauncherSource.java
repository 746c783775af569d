package dev.afina.layout.deploy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.exec.BadInput;
import dev.afina.exec.Resource;
import dev.afina.exec.process.Completion;
import dev.afina.exec.process.Supervisor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The settings with which launcher.c is compiled.
 *
 * @param every one run in so many is profiled
 * @param shadow whether that is a second run in the background, and not the real one
 */
public record LauncherSource(int every, boolean shadow) {
  private static final double COMPILING_SECONDS = 120;
  private static final int LARGEST_LAUNCHER = 4 << 20;
  private static final Pattern LAUNCHER =
      Pattern.compile("\\x7fELF.*?afina: cannot run /[^\\x00]*/current\\x00", Pattern.DOTALL);

  public LauncherSource {
    if (every < 1) {
      throw new BadInput("usage", "--every must be at least 1");
    }
  }

  /** Whether {@code file} is a launcher of any release, by the one message that each holds. */
  static boolean isLauncher(Path file) throws IOException {
    return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
        && Files.size(file) <= LARGEST_LAUNCHER
        && LAUNCHER.matcher(Files.readString(file, ISO_8859_1)).lookingAt();
  }

  /** Returns the launcher for the deployment in {@code folder}, in the scratch folder. */
  Path compile(Path folder, Supervisor supervisor) throws IOException {
    Path scratch = supervisor.newFolder("launcher");
    String literal = HexFormat.of().withPrefix("\\x").formatHex(folder.toString().getBytes(UTF_8));
    Files.writeString(
        scratch.resolve("launcher.c"),
        "#define FOLDER \"%s\"\n#define EVERY %d\n#define SHADOW %d\n"
                .formatted(literal, every, shadow ? 1 : 0)
            + new Resource(LauncherSource.class, "launcher.c").text());
    List<String> words = List.of("cc", "-O2", "launcher.c", "-o", "launcher");
    Completion compiled = supervisor.runTool(words, scratch, Map.of(), COMPILING_SECONDS);
    if (!compiled.ending().succeeded()) {
      throw new BadInput(
          "missing-tool",
          "cc cannot compile the launcher; sudo apt-get install gcc libc6-dev\n"
              + compiled.errors());
    }
    return scratch.resolve("launcher");
  }
}

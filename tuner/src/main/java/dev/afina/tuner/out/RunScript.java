package dev.afina.tuner.out;

import dev.afina.exec.FilePaths;
import dev.afina.exec.process.Shell;
import dev.afina.exec.trial.Launch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The script that runs a command in the winner's environment. It needs nothing of Afina. */
public final class RunScript {
  public static final Path NAME = Path.of("run");
  private static final String TUNABLES = "GLIBC_TUNABLES";
  private static final String MALLOC = "glibc.malloc.";
  private static final String HEAD =
      """
      #!/bin/sh
      # Runs a command in the environment of Afina's winner. What the caller has set stands.
      if [ $# -eq 0 ]; then
        echo "usage: $0 COMMAND..." >&2
        exit 2
      fi\
      """;

  private RunScript() {}

  /** Adds it to the winner in {@code out}, unless it is there. */
  public static void storeIfMissing(OutFolder out, BuildFile winner) throws IOException {
    if (!out.isOfWinner(NAME) || out.find(NAME).isEmpty()) {
      out.storeScript(NAME, text(out, winner));
    }
  }

  /** A sentence, and indented below it the shell lines that set the environment, if it changes. */
  public static List<String> plainVariables(WinnerSettings settings) {
    List<String> lines = new ArrayList<>();
    if (settings.changesEnvironment()) {
      lines.add("Without the script `run`: put these lines before your command.");
      settings
          .environment()
          .forEach((name, value) -> lines.add("  export " + name + "=" + Shell.quoted(value)));
      if (settings.largestStack()) {
        lines.add("  " + Launch.RAISE_STACK_LIMIT);
      }
    }
    return lines;
  }

  private static String text(OutFolder out, BuildFile winner) throws IOException {
    List<String> lines = new ArrayList<>(List.of(HEAD));
    for (Map.Entry<String, String> variable : winner.settings().environment().entrySet()) {
      String name = variable.getKey();
      if (name.equals(TUNABLES)) {
        List.of(variable.getValue().split(":", -1)).forEach(each -> lines.add(tunable(each)));
      } else {
        lines.add(
            "[ -n \"${%s+set}\" ] || export %1$s=%s"
                .formatted(name, Shell.quoted(variable.getValue())));
      }
    }
    if (winner.settings().largestStack()) {
      lines.add(Launch.RAISE_STACK_LIMIT);
    }
    if (!winner.options().isEmpty()) {
      lines.add(java(out, winner.options()));
    }
    lines.add("exec \"$@\"\n");
    return String.join("\n", lines);
  }

  /** The caller may have set it in GLIBC_TUNABLES, or by an older variable that it would beat. */
  private static String tunable(String setting) {
    String name = setting.replaceFirst("=.*", "");
    String export = "export %s=\"${%1$s:+$%1$s:}\"%s".formatted(TUNABLES, Shell.quoted(setting));
    if (name.matches(
        "glibc\\.malloc\\.(trim_threshold|mmap_threshold|mmap_max|top_pad|arena_\\w+)")) {
      String older =
          "MALLOC_"
              + name.substring(MALLOC.length()).toUpperCase(Locale.ROOT)
              + (name.contains("arena") ? "" : "_");
      export = "[ -n \"${%s-}\" ] || %s".formatted(older, export);
    }
    return """
    case :${%s-} in
      *:%s=*) ;;
      *) %s ;;
    esac\
    """
        .formatted(TUNABLES, Shell.quoted(name), export);
  }

  /** The options come first, so that the caller's own override them. */
  private static String java(OutFolder out, List<BuildFile.Option> options) throws IOException {
    Path home = FilePaths.parent(out.freePathFor(NAME));
    List<String> words = new ArrayList<>();
    for (BuildFile.Option option : options) {
      String file = option.file();
      words.add(
          Shell.quoted(option.text())
              + (file == null
                  ? ""
                  : "\"$afina_folder\"/"
                      + Shell.quoted(home.relativize(out.pathOf(Path.of(file))).toString())));
    }
    return """
    case /$1 in
      */java)
        afina_script=$(readlink -f -- "$0")
        afina_folder=${afina_script%%/*}
        afina_java=$1
        shift
        set -- "$afina_java" \\
          %s \\
          "$@"
        ;;
    esac\
    """
        .formatted(String.join(" \\\n      ", words));
  }
}

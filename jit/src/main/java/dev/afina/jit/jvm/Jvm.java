package dev.afina.jit.jvm;

import dev.afina.exec.BadInput;
import dev.afina.exec.process.Ending;
import dev.afina.jit.scan.ClassPath;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The JVM that a command starts, as it says itself. No option is parsed here, so those in argument
 * files and in the environment count like any other.
 *
 * @param flags the final value of each {@code -XX} flag
 * @param usersFlags those that the user has set
 * @param options all that it was given, with spaces between them; JDK 17 does not tell
 */
public record Jvm(
    Map<String, String> properties,
    Map<String, String> flags,
    Set<String> usersFlags,
    String options) {
  private static final int OLDEST = 17;
  static final List<String> QUESTIONS =
      List.of(
          "--dry-run",
          "-XshowSettings:properties",
          "-Xlog:arguments",
          "-XX:+UnlockDiagnosticVMOptions",
          "-XX:+PrintFlagsFinal");

  private static final Pattern FLAG =
      Pattern.compile("(?m)^ *\\S+ (\\w+) += (.*?) *\\{[^{}]*} \\{([^{}]*)}$");
  private static final Pattern OPTIONS = Pattern.compile("\\[arguments *] jvm_args: (.*)");
  private static final Pattern BY_USER = Pattern.compile("command line|environment|config file");

  /** Each entry of a path after the first stands on a line of its own. */
  private static final Pattern PROPERTY = Pattern.compile("(?m)^ {4}(\\S+) = (.*(?:\\n {8}.*)*)");

  public Jvm {
    properties = Map.copyOf(properties);
    flags = Map.copyOf(flags);
    usersFlags = Set.copyOf(usersFlags);
  }

  /** From the {@code text} with which {@code java} has answered the {@link #QUESTIONS}. */
  static Jvm of(String java, Ending ending, String text) {
    if (!ending.succeeded()) {
      throw new BadInput(
          "cannot-run",
          "the program could not be started: %s %s\n%s"
              .formatted(java, ending.phrase(), errorIn(text)));
    }
    Jvm jvm = parse(text);
    if (!jvm.has("TieredStopAtLevel") || jvm.release() < OLDEST) {
      throw new BadInput(
          "unsupported-jvm", java + " is not a HotSpot JVM of release " + OLDEST + " or later");
    }
    return jvm;
  }

  private static String errorIn(String answer) {
    String rest = PROPERTY.matcher(FLAG.matcher(answer).replaceAll("")).replaceAll("");
    return rest.replaceAll("\\[Global flags]|Property settings:|.*\\[arguments *].*", "")
        .replaceAll("\n+", "\n")
        .strip();
  }

  static Jvm parse(String answer) {
    Map<String, String> properties = new HashMap<>();
    PROPERTY
        .matcher(answer)
        .results()
        .forEach(found ->
            properties.put(
                found.group(1), found.group(2).replaceAll("\\n {8}", File.pathSeparator)));
    Map<String, String> flags = new HashMap<>();
    Set<String> usersFlags = new HashSet<>();
    FLAG.matcher(answer)
        .results()
        .forEach(found -> {
          flags.put(found.group(1), found.group(2));
          if (BY_USER.matcher(found.group(3)).find()
              && !QUESTIONS.contains("-XX:+" + found.group(1))) {
            usersFlags.add(found.group(1));
          }
        });
    String options =
        OPTIONS.matcher(answer).results().map(it -> it.group(1)).collect(Collectors.joining(" "));
    return new Jvm(properties, flags, usersFlags, options);
  }

  /** As 17 or 25. */
  public int release() {
    return Integer.parseInt(properties.getOrDefault("java.specification.version", "0"));
  }

  public String version() {
    return properties.getOrDefault("java.runtime.version", "");
  }

  public boolean has(String flag) {
    return flags.containsKey(flag);
  }

  public boolean isOn(String flag) {
    return "true".equals(flags.get(flag));
  }

  public long number(String flag) {
    return Long.parseLong(flags.getOrDefault(flag, "0"));
  }

  /** Whether the user has set none of these flags. */
  public boolean leavesOpen(String... names) {
    return Stream.of(names).noneMatch(usersFlags::contains);
  }

  /** The flags that the user has set, with their values. */
  public Map<String, String> usersSettings() {
    Map<String, String> settings = new TreeMap<>(flags);
    settings.keySet().retainAll(usersFlags);
    return settings;
  }

  /** Its entries, from the folder that the JVM runs in. */
  public List<String> classPath() {
    // An empty one means the working folder, unless the program is a module.
    List<String> entries = entries("java.class.path");
    return entries.isEmpty() && !properties.containsKey("jdk.module.main") ? List.of(".") : entries;
  }

  /** All the program's own classes: on its class path, in its manifests and on its module path. */
  public ClassPath classes(Path directory) throws IOException {
    List<String> paths =
        Stream.concat(classPath().stream(), entries("jdk.module.path").stream()).toList();
    return ClassPath.existing(paths, directory).followingManifests();
  }

  private List<String> entries(String property) {
    String path = properties.getOrDefault(property, "");
    return path.isEmpty() ? List.of() : List.of(path.split(File.pathSeparator, -1));
  }

  public String programName() {
    return shortName(properties.getOrDefault("sun.java.command", "").split("\\s", 2)[0]);
  }

  /** A main class without its package, or a jar without its folder and ending. */
  public static String shortName(String started) {
    return started.replaceAll(started.endsWith(".jar") ? ".*/|\\.jar$" : ".*\\.", "");
  }
}

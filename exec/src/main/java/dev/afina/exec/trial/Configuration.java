package dev.afina.exec.trial;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that makes one variant of the program. The original is one too. It is plain data, so
 * that Slurm can carry it. The files that it names lie in the runner's folders.
 *
 * @param sources the new text of each source that changes, by its absolute path
 * @param executable a file that takes the place of the workload's executable after the build
 */
public record Configuration(
    Map<String, String> sources,
    CompilerSettings compile,
    @Nullable String executable,
    Launch launch) {
  public static final Configuration ORIGINAL =
      new Configuration(Map.of(), CompilerSettings.USERS, null, Launch.USERS);

  public Configuration {
    sources = Map.copyOf(sources);
  }

  /** The part that decides what the compilers make. */
  public Configuration compiled() {
    return new Configuration(sources, compile, null, Launch.USERS);
  }

  public Configuration withSources(Map<Path, String> texts) {
    Map<String, String> all = new HashMap<>(sources);
    texts.forEach((path, text) -> all.put(path.toString(), text));
    return new Configuration(all, compile, executable, launch);
  }

  public Configuration withOriginalSources() {
    return new Configuration(Map.of(), compile, executable, launch);
  }

  public Configuration withCompile(CompilerSettings settings) {
    return new Configuration(sources, settings, executable, launch);
  }

  public Configuration withMode(BuildMode mode) {
    return withCompile(compile.withMode(mode));
  }

  public Configuration withLinkFlags(List<String> flags) {
    return withCompile(compile.withLinkFlags(flags));
  }

  public Configuration withExecutable(Path file) {
    return new Configuration(sources, compile, file.toString(), launch);
  }

  /** With {@code more} options after those that it has. */
  public Configuration withOptions(List<String> more) {
    List<String> options = Stream.concat(launch.options().stream(), more.stream()).toList();
    return with(
        new Launch(options, launch.environment(), launch.executablePath(), launch.largestStack()));
  }

  public Configuration withEnvironment(Map<String, String> variables) {
    Map<String, String> all = new HashMap<>(launch.environment());
    all.putAll(variables);
    return with(new Launch(launch.options(), all, launch.executablePath(), launch.largestStack()));
  }

  public Configuration startedAt(Path executablePath) {
    return with(
        new Launch(
            launch.options(),
            launch.environment(),
            executablePath.toString(),
            launch.largestStack()));
  }

  public Configuration withLargestStack() {
    return with(new Launch(launch.options(), launch.environment(), launch.executablePath(), true));
  }

  private Configuration with(Launch other) {
    return new Configuration(sources, compile, executable, other);
  }
}

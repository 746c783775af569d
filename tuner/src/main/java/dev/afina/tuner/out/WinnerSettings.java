package dev.afina.tuner.out;

import dev.afina.exec.trial.BuildMode;
import dev.afina.exec.trial.CompilerSettings;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Pgo;
import dev.afina.exec.trial.SourceKind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The winner's compilers, flags and environment, as result.json and build.json hold them.
 *
 * @param pgo the format of the counts in {@link OutFolder#COUNTS}, if the compiler reads any
 */
public record WinnerSettings(
    Map<SourceKind, String> compilers,
    Map<SourceKind, List<String>> flags,
    List<String> linkFlags,
    Pgo.@Nullable Format pgo,
    boolean hugeStaticData,
    Map<String, String> environment,
    boolean largestStack) {
  public static final WinnerSettings NONE = of(Configuration.ORIGINAL);

  public WinnerSettings {
    compilers = new TreeMap<>(compilers);
    flags = new TreeMap<>(flags);
    linkFlags = List.copyOf(linkFlags);
    environment = new TreeMap<>(environment);
  }

  public static WinnerSettings of(Configuration winner) {
    CompilerSettings compile = winner.compile();
    return new WinnerSettings(
        compile.compilers(),
        compile.flags(),
        compile.linkFlags(),
        compile.pgo() == null ? null : compile.pgo().format(),
        compile.hugeStaticData(),
        winner.launch().environment(),
        winner.launch().largestStack());
  }

  /** With the counts of PGO in the folder {@code counts}. */
  public CompilerSettings compile(Path counts) {
    return new CompilerSettings(
        BuildMode.PLAIN,
        compilers,
        flags,
        linkFlags,
        pgo == null ? null : new Pgo(Pgo.Phase.USE, pgo, counts.toString()),
        hugeStaticData);
  }

  /** With the counts that are stored in {@code out}. */
  public CompilerSettings compileFrom(OutFolder out) throws IOException {
    return compile(out.requireIntact(OutFolder.COUNTS));
  }

  public boolean changesBuild() {
    return !compile(OutFolder.COUNTS).equals(CompilerSettings.USERS);
  }

  public boolean changesEnvironment() {
    return largestStack || !environment.isEmpty();
  }

  /** Whether the compiler makes code for the processor that it runs on. */
  public boolean targetsHost() {
    return flags.values().stream()
        .flatMap(List::stream)
        .anyMatch(flag -> flag.matches("-m(arch|cpu)=native"));
  }

  /** Whether the user's own compiler may be unable to link its objects. */
  public boolean makesForeignObjects() {
    return !compilers.isEmpty()
        || flags.values().stream().flatMap(List::stream).anyMatch(flag -> flag.startsWith("-flto"));
  }
}

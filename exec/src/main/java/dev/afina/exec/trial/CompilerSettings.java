package dev.afina.exec.trial;

import dev.afina.exec.Resource;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the user's calls of the compilers change.
 *
 * @param compilers the programs on PATH that take the place of the user's
 * @param flags put after the user's, both to compile a language and where its compiler links
 * @param hugeStaticData whether the program is linked with code that asks for huge pages under its
 *     static arrays
 */
public record CompilerSettings(
    BuildMode mode,
    Map<SourceKind, String> compilers,
    Map<SourceKind, List<String>> flags,
    List<String> linkFlags,
    @Nullable Pgo pgo,
    boolean hugeStaticData) {
  /** The code that {@link #hugeStaticData} links in. */
  public static final Resource HUGE_PAGES = new Resource(CompilerSettings.class, "huge-pages.c");

  public static final CompilerSettings USERS =
      new CompilerSettings(BuildMode.PLAIN, Map.of(), Map.of(), List.of(), null, false);

  public CompilerSettings {
    // Sorted, so that equal settings are spelled alike.
    compilers = Collections.unmodifiableMap(new TreeMap<>(compilers));
    flags = Collections.unmodifiableMap(new TreeMap<>(flags));
    linkFlags = List.copyOf(linkFlags);
  }

  /** The part that decides what the objects hold. */
  public CompilerSettings withoutLinking() {
    return new CompilerSettings(mode, compilers, flags, List.of(), pgo, false);
  }

  public List<String> flagsFor(SourceKind kind) {
    return flags.getOrDefault(kind, List.of());
  }

  public CompilerSettings withMode(BuildMode other) {
    return new CompilerSettings(other, compilers, flags, linkFlags, pgo, hugeStaticData);
  }

  public CompilerSettings withCompiler(SourceKind kind, String compiler) {
    Map<SourceKind, String> all = new HashMap<>(compilers);
    all.put(kind, compiler);
    return new CompilerSettings(mode, all, flags, linkFlags, pgo, hugeStaticData);
  }

  /** With {@code more} flags after those that it has. */
  public CompilerSettings withFlags(SourceKind kind, List<String> more) {
    if (more.isEmpty()) {
      return this;
    }
    Map<SourceKind, List<String>> all = new HashMap<>(flags);
    all.put(kind, Stream.concat(flagsFor(kind).stream(), more.stream()).toList());
    return new CompilerSettings(mode, compilers, all, linkFlags, pgo, hugeStaticData);
  }

  /** The same for flags that only a link gets. */
  public CompilerSettings withLinkFlags(List<String> more) {
    List<String> all = Stream.concat(linkFlags.stream(), more.stream()).toList();
    return new CompilerSettings(mode, compilers, flags, all, pgo, hugeStaticData);
  }

  public CompilerSettings withPgo(Pgo other) {
    return new CompilerSettings(mode, compilers, flags, linkFlags, other, hugeStaticData);
  }

  public CompilerSettings withHugeStaticData() {
    return new CompilerSettings(mode, compilers, flags, linkFlags, pgo, true);
  }
}

package dev.afina.build;

import dev.afina.exec.compiler.Compiler;
import dev.afina.exec.trial.SourceKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * How a build changes the user's calls of the compilers.
 *
 * @param compilers those that take the place of the user's
 * @param debug before the user's flags, which may so override them
 * @param flags after the user's, to compile a language and where its compiler links
 * @param link after those, where a call links
 */
record AddedFlags(
    Map<SourceKind, String> compilers,
    List<String> debug,
    Map<SourceKind, List<String>> flags,
    List<String> link) {
  static final AddedFlags NONE = new AddedFlags(Map.of(), List.of(), Map.of(), List.of());

  List<String> compiling(SourceKind kind) {
    return flags.getOrDefault(kind, List.of());
  }

  AddedFlags plus(Function<SourceKind, List<String>> more, List<String> moreToLink) {
    Map<SourceKind, List<String>> all = new HashMap<>();
    for (SourceKind kind : SourceKind.values()) {
      all.put(kind, Stream.concat(compiling(kind).stream(), more.apply(kind).stream()).toList());
    }
    return new AddedFlags(
        compilers, debug, all, Stream.concat(link.stream(), moreToLink.stream()).toList());
  }

  /** With the line tables that a profile needs. They do not change the code. */
  AddedFlags withLineTables(List<String> spelling) {
    return new AddedFlags(compilers, spelling, flags, link);
  }

  /** The same before the compilers are known. The shim translates it for NVIDIA's. */
  AddedFlags withLineTables() {
    return withLineTables(Compiler.Family.OTHER.dialect().lineTables());
  }
}

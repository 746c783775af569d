package dev.afina.build;

import dev.afina.exec.BadInput;
import dev.afina.exec.FilePaths;
import dev.afina.exec.Resource;
import dev.afina.exec.process.HelperCompiler;
import dev.afina.exec.process.Supervisor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The library interpose.c, which leads a build's calls of the compilers to the shims, and has them
 * read {@link Substitutes}.
 */
final class InterposeLibrary {
  private static final String NAME = "libafina-interpose";

  private final Path library;
  private final Map<String, String> environment;

  /** Compiles it. The {@code environment} is the user's. */
  InterposeLibrary(Supervisor supervisor, Map<String, String> environment) throws IOException {
    this.environment = environment;
    library = supervisor.newFolder("interpose").resolve(NAME);
    Files.writeString(
        library.resolveSibling(NAME + ".c"),
        new Resource(InterposeLibrary.class, "interpose.c").text());
    Optional<String> complaint =
        new HelperCompiler(supervisor, environment)
            .compile(library, "-w", "-fPIC", "-shared", "-Wl,--no-as-needed", "-ldl");
    if (complaint.isPresent()) {
      throw new BadInput(
          "missing-tool", "Afina needs a C compiler to follow a build, and " + complaint.get());
    }
  }

  /** The variables that preload it. */
  Map<String, String> variables() {
    Map<String, String> variables = new HashMap<>();
    // ccache would store a tuned object under the key of the original.
    variables.put("CCACHE_DISABLE", "1");
    // A tool that the build makes with AddressSanitizer would refuse a preloaded library.
    append(variables, "ASAN_OPTIONS", "verify_asan_link_order=0");
    // LD_PRELOAD is split at spaces, and the search path is not.
    if (library.toString().contains(" ")) {
      append(variables, "LD_LIBRARY_PATH", FilePaths.parent(library).toString());
      append(variables, "LD_PRELOAD", NAME);
    } else {
      append(variables, "LD_PRELOAD", library.toString());
    }
    return variables;
  }

  private void append(Map<String, String> variables, String name, String entry) {
    String users = environment.getOrDefault(name, "");
    variables.put(name, users.isEmpty() ? entry : users + ":" + entry);
  }
}

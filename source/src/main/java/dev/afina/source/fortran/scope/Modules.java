package dev.afina.source.fortran.scope;

import dev.afina.source.fortran.parse.Names;
import dev.afina.source.fortran.scan.ScannedFile;
import dev.afina.source.read.Compilation;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The modules that a file can use: its own, the intrinsic ones, and those of its companions. */
final class Modules {
  private static final String INTRINSIC = "intrinsic_modules.f90";
  private static final Pattern HEADING =
      Pattern.compile("(?im)^\\W*module[ \\t]+([\\w$]+)[ \\t]*(?:[!;\\r]|$|\\w{8}\\s*$)");

  private final Compilation compilation;
  private final Map<String, Scope> known = new HashMap<>();
  private final Set<Path> loaded = new HashSet<>();
  private @Nullable Map<String, Set<Path>> definers;

  Modules(Compilation compilation) {
    this.compilation = compilation;
  }

  void add(String name, Scope module) {
    known.putIfAbsent(name, module);
  }

  /** Empty if no file defines it, or if several do, of which the build may take any. */
  Optional<Scope> named(String name) {
    try {
      if (!known.containsKey(name)) {
        load(name);
      }
      return Optional.ofNullable(known.get(name));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private void load(String name) throws IOException {
    if (name.matches("iso_fortran_env|iso_c_binding")) {
      try (InputStream stream =
          Objects.requireNonNull(Modules.class.getResourceAsStream(INTRINSIC))) {
        String text = new String(stream.readAllBytes(), StandardCharsets.ISO_8859_1);
        Compilation plain =
            new Compilation(List.of(), List.of(), compilation.directory(), List.of());
        Outline.units(ScannedFile.of(Path.of(INTRINSIC), text, plain), this);
      }
      return;
    }
    Set<Path> paths = definers().getOrDefault(name, Set.of());
    for (Path path : paths) {
      if (paths.size() == 1 && loaded.add(path)) {
        Outline.units(ScannedFile.of(path, read(path), compilation), this);
      }
    }
  }

  private Map<String, Set<Path>> definers() throws IOException {
    if (definers == null) {
      Map<String, Set<Path>> found = new HashMap<>();
      for (Path companion : compilation.companions()) {
        Path path = compilation.directory().resolve(companion).toAbsolutePath().normalize();
        Matcher heading = HEADING.matcher(Files.isReadable(path) ? read(path) : "");
        while (heading.find()) {
          found.computeIfAbsent(Names.key(heading.group(1)), _ -> new HashSet<>()).add(path);
        }
      }
      definers = found;
    }
    return definers;
  }

  private static String read(Path path) throws IOException {
    return Files.readString(path, StandardCharsets.ISO_8859_1);
  }
}

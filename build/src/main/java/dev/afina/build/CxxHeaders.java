package dev.afina.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.afina.frontend.IncludeLines;
import dev.afina.frontend.Language;
import dev.afina.frontend.Reachable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the C++ files that include each header of a project, by the names in their text. */
final class CxxHeaders {

  private CxxHeaders() {}

  /**
   * Leaves out a header that C may include, or whose name is not its own.
   *
   * @param copies where each file of the project can be read
   */
  static Map<Path, List<Path>> includersOf(Map<Path, Path> copies, List<Path> compiled)
      throws IOException {
    Map<String, List<Path>> headers =
        copies.keySet().stream()
            .filter(path -> Language.ofHeader(path).isPresent())
            .collect(Collectors.groupingBy(path -> path.getFileName().toString()));
    Map<Path, List<Path>> includers = new TreeMap<>();
    if (compiled.stream().noneMatch(CxxHeaders::isCxx)) {
      return includers;
    }
    Map<Path, List<Path>> included = new HashMap<>();
    for (Path file :
        Stream.concat(compiled.stream(), headers.values().stream().flatMap(List::stream))
            .filter(copies::containsKey)
            .toList()) {
      included.put(
          file,
          IncludeLines.namesIn(Files.readString(copies.getOrDefault(file, file), ISO_8859_1))
              .flatMap(name -> headers.getOrDefault(name, List.of()).stream())
              .toList());
    }
    for (Path source : compiled) {
      Reachable.from(Set.of(source), file -> included.getOrDefault(file, List.of()).stream())
          .stream()
          .filter(file -> !file.equals(source))
          .forEach(header -> includers.computeIfAbsent(header, _ -> new ArrayList<>()).add(source));
    }
    includers
        .entrySet()
        .removeIf(header ->
            !header.getValue().stream().allMatch(CxxHeaders::isCxx)
                || headers.getOrDefault(header.getKey().getFileName().toString(), List.of()).size()
                    > 1);
    return includers;
  }

  private static boolean isCxx(Path file) {
    return Language.find(file).equals(Optional.of(Language.CXX));
  }
}

package dev.afina.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.afina.exec.Resource;
import dev.afina.exec.process.Command;
import dev.afina.exec.process.Completion;
import dev.afina.exec.process.HelperCompiler;
import dev.afina.exec.process.Supervisor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives a callee's object, or the program that it is compiled into, the code of stamp.c. */
public record StampLinker(Supervisor supervisor, Map<String, String> environment) {
  private static final double LIMIT_SECONDS = 60;
  private static final Pattern DEFINITION = Pattern.compile("(?m)^\\p{XDigit}+ T (\\w+)$");

  /** An integer of the linker's, and what the program sets it to as it starts. */
  public record Stamp(String symbol, int value) {}

  /**
   * Whether {@code call} makes objects, or else a program in which nothing can take the place of
   * their procedures.
   */
  public static boolean canStamp(CompilerCall call) {
    return call.arguments().contains("-c")
        || call.arguments().stream()
            .noneMatch(word -> word.matches("-S|-shared|(.*,)?--?wrap([=,].*)?"));
  }

  /** What to add to {@code call}, if it compiles files with these stamps. */
  List<String> argumentsFor(CompilerCall call, Collection<Stamp> stamps) throws IOException {
    if (call.arguments().contains("-c")) {
      // The linker cannot join code to an object for link-time optimization.
      return !stamps.isEmpty()
              && call.arguments().stream().anyMatch(word -> word.startsWith("-flto"))
          ? List.of("-fno-lto")
          : List.of();
    }
    List<String> objects = new ArrayList<>();
    for (Stamp stamp : stamps) {
      compile(call, stamp, List.of(), List.of("-c")).ifPresent(made -> objects.add("-Wl," + made));
    }
    return objects;
  }

  /** False if {@code object}, which {@code call} has made, stays as it is. */
  boolean join(CompilerCall call, Path object, Stamp stamp) throws IOException {
    Path symbols = supervisor.newFolder("symbols").resolve("list");
    Completion listed =
        supervisor.run(
            new Command(
                List.of("nm", "-g", object.toString()),
                call.directory(),
                Map.of(),
                symbols,
                symbols.resolveSibling("errors"),
                LIMIT_SECONDS));
    if (!listed.ending().succeeded()) {
      return false;
    }
    List<String> procedures =
        DEFINITION
            .matcher(Files.readString(symbols, ISO_8859_1))
            .results()
            .map(found -> found.group(1))
            .toList();
    Optional<Path> joined =
        compile(
            call,
            stamp,
            procedures,
            List.of(
                "-r",
                "-nostdlib",
                "-Wl," + Files.copy(object, symbols.resolveSibling("callee.o"))));
    if (joined.isPresent()) {
      Files.write(object, Files.readAllBytes(joined.get()));
    }
    return joined.isPresent();
  }

  private Optional<Path> compile(
      CompilerCall call, Stamp stamp, List<String> procedures, List<String> mode)
      throws IOException {
    Path made = supervisor.newFolder("stamp").resolve("stamp");
    Files.writeString(
        made.resolveSibling("stamp.c"),
        "#define STAMP %s\n#define VALUE %d\n#define PROCEDURES %s\n%s"
            .formatted(
                stamp.symbol(),
                stamp.value(),
                procedures.stream()
                    .map(name -> "PROCEDURE(" + name + ")")
                    .collect(Collectors.joining(" ")),
                new Resource(StampLinker.class, "stamp.c").text()));
    String[] flags =
        Stream.of(
                Stream.of("-w", "-fPIC", "-fno-builtin"),
                call.arguments().stream().filter("-m32"::equals),
                mode.stream())
            .flatMap(words -> words)
            .toArray(String[]::new);
    return new HelperCompiler(supervisor, environment).compile(made, flags).isEmpty()
        ? Optional.of(made)
        : Optional.empty();
  }
}

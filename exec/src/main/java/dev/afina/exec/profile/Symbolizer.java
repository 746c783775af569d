package dev.afina.exec.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.exec.process.Command;
import dev.afina.exec.process.Supervisor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Asks addr2line for the lines of addresses, and c++filt for the names of symbols. */
final class Symbolizer {
  private static final double LIMIT_SECONDS = 30;
  private static final int NEWEST_LLVM = 30;
  private static final int OLDEST_LLVM = 11;
  private static final Pattern PLACE = Pattern.compile("(.+):([1-9]\\d{0,8})(?: \\(.*\\))?");

  private final Supervisor supervisor;
  private final String searchPath;

  Symbolizer(Supervisor supervisor, Map<String, String> environment) {
    this.supervisor = supervisor;
    searchPath = environment.getOrDefault("PATH", "/usr/bin:/bin");
  }

  /**
   * The frames at each address, the innermost first, with names and files as the compiler wrote
   * them. LLVM's tool is preferred, since older binutils lose inlined calls in clang's DWARF 5.
   */
  Map<Long, List<Frame>> framesAt(Path binary, Collection<Long> addresses) throws IOException {
    List<String> questions = addresses.stream().map(it -> "0x" + Long.toHexString(it)).toList();
    for (Optional<Path> tool : List.of(llvmTool("llvm-addr2line"), installed("addr2line"))) {
      List<String> answers = ask(tool, List.of("-a", "-f", "-i", "-e", "" + binary), questions);
      if (!answers.isEmpty()) {
        return framesIn(answers);
      }
    }
    return Map.of();
  }

  private static Map<Long, List<Frame>> framesIn(List<String> lines) {
    Map<Long, List<Frame>> all = new HashMap<>();
    List<Frame> frames = new ArrayList<>();
    for (int index = 0; index < lines.size(); index++) {
      String line = lines.get(index);
      if (line.matches("0x\\p{XDigit}+")) {
        frames = new ArrayList<>();
        all.put(Long.parseUnsignedLong(line.substring(2), 16), frames);
      } else if (++index < lines.size()) {
        String procedure = line.equals("??") ? "" : line;
        Matcher place = PLACE.matcher(lines.get(index));
        frames.add(
            place.matches() && !place.group(1).equals("??")
                ? new Frame(procedure, place.group(1), Integer.parseInt(place.group(2)))
                : new Frame(procedure, "", 0));
      }
    }
    return all;
  }

  /** The C++ name of each symbol, without its parameters. Empty without c++filt. */
  Map<String, String> demangled(List<String> symbols) throws IOException {
    List<String> answers =
        ask(installed("c++filt").or(() -> llvmTool("llvm-cxxfilt")), List.of("-p"), symbols);
    Map<String, String> names = new HashMap<>();
    if (answers.size() == symbols.size()) {
      IntStream.range(0, symbols.size()).forEach(i -> names.put(symbols.get(i), answers.get(i)));
    }
    return names;
  }

  /** No lines if the tool is missing or fails. */
  private List<String> ask(Optional<Path> tool, List<String> options, List<String> lines)
      throws IOException {
    if (tool.isEmpty() || lines.isEmpty()) {
      return List.of();
    }
    Path folder = supervisor.newFolder("symbols");
    Command command =
        new Command(
            Stream.concat(Stream.of(tool.get().toString()), options.stream()).toList(),
            folder,
            // With a server's address there, the tools would look for debug files on the network.
            Map.of("DEBUGINFOD_URLS", ""),
            Files.write(folder.resolve("input"), lines),
            folder.resolve("output"),
            folder.resolve("errors"),
            LIMIT_SECONDS);
    return supervisor.run(command).ending().succeeded()
        ? new String(Files.readAllBytes(command.output()), UTF_8).lines().toList()
        : List.of();
  }

  private Optional<Path> llvmTool(String name) {
    Stream<String> versioned =
        IntStream.iterate(NEWEST_LLVM, it -> it >= OLDEST_LLVM, it -> it - 1)
            .mapToObj(version -> name + "-" + version);
    return Stream.concat(Stream.of(name), versioned)
        .flatMap(each -> installed(each).stream())
        .findFirst();
  }

  private Optional<Path> installed(String name) {
    return Stream.of(searchPath.split(":", -1))
        .map(folder -> Path.of(folder, name))
        .filter(file -> file.isAbsolute() && Files.isExecutable(file))
        .findFirst();
  }
}

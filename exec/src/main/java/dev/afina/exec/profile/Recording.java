package dev.afina.exec.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the sampler wrote about one run. The head of sampler.c gives the format.
 *
 * @param ended whether the command ended by itself. Otherwise this covers the run's beginning.
 * @param systemShare of the processor time
 * @param kernelSampled whether the stacks include the system time
 */
public record Recording(
    boolean ended,
    double seconds,
    double waitingSeconds,
    double systemShare,
    boolean kernelSampled,
    int processes,
    int threads,
    List<Stack> stacks) {

  /**
   * An instruction.
   *
   * @param module the path by which the run knew its ELF file
   * @param symbol the function around it, if the file says
   * @param callee the function of another module that it calls, if that is known
   */
  record Site(String module, long address, String symbol, String callee) {}

  /** The samples with the same {@code sites}, the innermost first. */
  record Stack(List<Site> sites, boolean inKernel, double weight) {}

  private record Node(int callee, Site site) {}

  /** Reads and deletes what the sampler left. Empty if that is nothing. */
  public static Optional<Recording> take(Path file) throws IOException {
    Files.deleteIfExists(Path.of(file + ".new"));
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    String[] records = new String(Files.readAllBytes(file), UTF_8).split("\0", -1);
    Files.delete(file);
    String[] run = records[0].split("\t", -1);
    double user = Double.parseDouble(run[4]);
    double system = Double.parseDouble(run[5]);
    return Optional.of(
        new Recording(
            run[1].equals("1"),
            Double.parseDouble(run[2]),
            Double.parseDouble(run[3]),
            system > 0 ? system / (user + system) : 0,
            run[6].equals("1"),
            Integer.parseInt(run[7]),
            Integer.parseInt(run[8]),
            stacksIn(records)));
  }

  private static List<Stack> stacksIn(String[] records) {
    Map<String, String> modules = new HashMap<>();
    List<Node> nodes = new ArrayList<>();
    List<Stack> stacks = new ArrayList<>();
    for (String record : records) {
      if (record.startsWith("module")) {
        String[] fields = record.split("\t", 3);
        modules.put(fields[1], fields[2]);
      } else if (record.startsWith("frame")) {
        String[] fields = record.split("\t", 8);
        String module = modules.getOrDefault(fields[2], "");
        Site site = new Site(module, Long.parseUnsignedLong(fields[3], 16), fields[6], fields[7]);
        nodes.add(new Node(Integer.parseInt(fields[1]), site));
        for (boolean inKernel : List.of(false, true)) {
          double weight = Double.parseDouble(fields[inKernel ? 5 : 4]);
          if (weight > 0) {
            stacks.add(new Stack(sitesUpToLast(nodes), inKernel, weight));
          }
        }
      }
    }
    return stacks;
  }

  private static List<Site> sitesUpToLast(List<Node> nodes) {
    List<Site> sites = new ArrayList<>();
    for (int number = nodes.size(); number > 0; number = nodes.get(number - 1).callee()) {
      sites.add(nodes.get(number - 1).site());
    }
    return sites.reversed();
  }
}

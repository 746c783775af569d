package dev.afina.exec.workload;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One way to run the program.
 *
 * @param command a shell line
 * @param directory where it runs, relative to the workload's root
 * @param outputs the files that it writes and that are compared, relative to {@code directory}
 * @param ignored regular expressions; a line of output in which one is found is not compared
 */
public record Run(
    String command,
    String directory,
    Map<String, String> environment,
    List<String> outputs,
    List<String> ignored) {

  private static final Pattern RANKS =
      Pattern.compile("\\b(?:mpirun|mpiexec|srun)\\b.*?\\s--?(?:np?|ntasks)[\\s=]*(\\d{1,6})");

  public Run {
    environment = Map.copyOf(environment);
    outputs = List.copyOf(outputs);
    ignored = List.copyOf(ignored);
  }

  /** A command whose only results are its standard output and exit status. */
  public static Run of(String command) {
    return new Run(command, ".", Map.of(), List.of(), List.of());
  }

  /** How many processes the command asks an MPI launcher for; 1 if it names none. */
  public int ranks() {
    Matcher launch = RANKS.matcher(command);
    return launch.find() ? Math.max(1, Integer.parseInt(launch.group(1))) : 1;
  }
}

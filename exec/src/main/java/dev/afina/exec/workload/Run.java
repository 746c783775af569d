package dev.afina.exec.workload;

import dev.afina.exec.process.Shell;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One way to run the program.
 *
 * @param command a shell line
 * @param directory where it runs, relative to the workload's root
 * @param outputs files that it must write, and that are deleted first; relative to {@code
 *     directory}
 * @param ignored regular expressions; a line of output in which one is found is not compared
 * @param status the exit status of a good run
 * @param service null unless the command is a server
 */
public record Run(
    String command,
    String directory,
    Map<String, String> environment,
    List<String> outputs,
    List<String> ignored,
    int status,
    @Nullable Service service) {
  private static final String WORD = "(?:'[^']*+'|\"[^\"]*+\"|\\\\.|[^\\s'\"\\\\;&|<>()])";
  private static final Pattern WORDS = Pattern.compile(WORD + "++", Pattern.DOTALL);
  private static final Pattern PROGRAM =
      Pattern.compile("^\\s*(?:\\w+=" + WORD + "*+\\s+)*+(?:exec\\s+)?(" + WORD + "++)");
  private static final Pattern RANKS =
      Pattern.compile("\\b(?:mpirun|mpiexec|srun)\\b.*?\\s--?(?:np?|ntasks)[\\s=]*(\\d{1,6})");

  public Run {
    environment = Map.copyOf(environment);
    outputs = List.copyOf(outputs);
    ignored = List.copyOf(ignored);
  }

  /** One that is no server. */
  public Run(
      String command,
      String directory,
      Map<String, String> environment,
      List<String> outputs,
      List<String> ignored,
      int status) {
    this(command, directory, environment, outputs, ignored, status, null);
  }

  /** The command {@code words}, which takes the shell's process so that its memory is metered. */
  public static Run of(List<String> words, List<String> ignored, int status) {
    return new Run("exec " + Shell.line(words), ".", Map.of(), List.of(), ignored, status);
  }

  /** The command as the user would type it. */
  public String label() {
    return command.replaceFirst("^exec ", "");
  }

  /** The word that names the program which the command starts, as it is spelled there. */
  public String programWord() {
    return program().map(found -> found.group(1)).orElse("");
  }

  public boolean startsJava() {
    return programWord().matches(".*java['\"]?");
  }

  /** The command with {@code options} after its {@link #programWord}. */
  public String commandWith(List<String> options) {
    int end = program().map(MatchResult::end).orElse(command.length());
    return options.isEmpty()
        ? command
        : command.substring(0, end) + " " + Shell.line(options) + command.substring(end);
  }

  /** This run with each word of its command, as it is spelled there, replaced. */
  public Run withWords(UnaryOperator<String> replacement) {
    return withCommand(
        WORDS
            .matcher(command)
            .replaceAll(word -> Matcher.quoteReplacement(replacement.apply(word.group()))));
  }

  public Run withCommand(String line) {
    return new Run(line, directory, environment, outputs, ignored, status, service);
  }

  /** The words of its command as they are spelled there, without the shell's operators. */
  public List<String> words() {
    return WORDS.matcher(command).results().map(MatchResult::group).toList();
  }

  private Optional<MatchResult> program() {
    return PROGRAM.matcher(command).results().findFirst();
  }

  /** How many processes the command asks an MPI launcher for; 1 if it names none. */
  public int ranks() {
    Matcher launch = RANKS.matcher(command);
    return launch.find() ? Math.max(1, Integer.parseInt(launch.group(1))) : 1;
  }
}

package dev.afina.exec.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.security.auth.module.UnixSystem;
import dev.afina.exec.BadInput;
import dev.afina.exec.process.Command;
import dev.afina.exec.process.Completion;
import dev.afina.exec.process.Ending;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.workload.SlurmOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Slurm's commands, for the jobs of one tuning. They all have its name. */
final class Slurm {
  private static final double TIMEOUT_SECONDS = 60;
  private static final Pattern SUBMITTED = Pattern.compile("(?m)^(\\d+)(?:;(\\S+))?$");

  /** A job in any other state, even one that a later Slurm has added, may yet run. */
  private static final Set<String> ENDED =
      Set.of(
          "BOOT_FAIL",
          "CANCELLED",
          "COMPLETED",
          "DEADLINE",
          "FAILED",
          "NODE_FAIL",
          "OUT_OF_MEMORY",
          "PREEMPTED",
          "REVOKED",
          "SPECIAL_EXIT",
          "TIMEOUT",
          "UNKNOWN");

  private final Supervisor supervisor;
  private final SlurmOptions options;
  private final String name;
  private final Map<String, String> environment;

  /** Names the cluster that took the jobs, if sbatch has said which. */
  private List<String> cluster = List.of();

  Slurm(Supervisor supervisor, SlurmOptions options, String name, Map<String, String> environment) {
    this.supervisor = supervisor;
    this.options = options;
    this.name = name;
    this.environment = environment;
  }

  /** As squeue calls them. */
  record Status(String state, String reason) {
    static final Status QUEUED = new Status("PENDING", "None");
    static final Status FORGOTTEN = new Status("UNKNOWN", "None");

    boolean isOver() {
      return ENDED.contains(state);
    }

    @Override
    public String toString() {
      return state + (reason.equals("None") ? "" : " (" + reason + ")");
    }
  }

  /** Submits an array that runs the shell's {@code line} on whole nodes, and returns its jobs. */
  List<String> submit(int count, long usualMinutes, Path folder, String line) throws IOException {
    List<String> words =
        new ArrayList<>(
            List.of(
                "sbatch",
                "--parsable",
                "--nodes=" + options.nodes(),
                "--exclusive",
                "--export=ALL",
                "--time=" + options.time().orElse(Long.toString(usualMinutes))));
    options.partition().ifPresent(partition -> words.add("--partition=" + partition));
    options.account().ifPresent(account -> words.add("--account=" + account));
    words.addAll(options.options());
    words.addAll(cluster);
    words.addAll(
        List.of(
            "--job-name=" + name,
            "--array=0-" + (count - 1),
            "--no-requeue",
            "--output=/dev/null",
            "--chdir=" + folder,
            "--wrap=" + line));
    Completion answer = run(words, TIMEOUT_SECONDS);
    if (answer.ending().equals(Ending.NOT_FOUND)) {
      throw new BadInput(
          "missing-tool", "--on slurm needs sbatch: sudo apt-get install slurm-client");
    }
    Matcher array = SUBMITTED.matcher(answer.errors());
    if (!answer.ending().succeeded() || !array.find()) {
      throw new BadInput(
          "not-submitted",
          "Slurm did not take the jobs; see the [slurm] table of afina.toml\n" + answer.errors());
    }
    if (array.group(2) != null && cluster.isEmpty()) {
      cluster = List.of("--clusters=" + array.group(2));
      supervisor.addExitHook(cancellingAll());
    }
    return IntStream.range(0, count).mapToObj(task -> array.group(1) + "_" + task).toList();
  }

  /** Of the jobs that Slurm still knows. Empty if the controller did not answer. */
  Optional<Map<String, Status>> statuses(double limitSeconds) throws IOException {
    Path listing = supervisor.scratch().resolve("squeue");
    Completion answer =
        run(
            command(
                "squeue",
                "--noheader",
                "--user=" + new UnixSystem().getUid(),
                "--all",
                "--array",
                "--states=all",
                "--name=" + name,
                "--format=%i|%T|%r"),
            Math.min(TIMEOUT_SECONDS, limitSeconds),
            listing);
    return answer.ending().succeeded()
        ? Optional.of(
            Files.readAllLines(listing, ISO_8859_1).stream()
                .map(line -> line.split("\\|", 3))
                .filter(fields -> fields.length == 3)
                .collect(
                    Collectors.toMap(
                        fields -> fields[0],
                        fields -> new Status(fields[1], fields[2]),
                        (_, later) -> later)))
        : Optional.empty();
  }

  void cancel(String job) throws IOException {
    run(command("scancel", job), TIMEOUT_SECONDS);
  }

  List<String> cancellingAll() {
    return command("scancel", "--name=" + name);
  }

  /** Without the user's SQUEUE_ or SCANCEL_ variables, which would filter the jobs. */
  private List<String> command(String tool, String... arguments) {
    List<String> words = new ArrayList<>(List.of("env"));
    environment.keySet().stream()
        .filter(variable -> variable.startsWith(tool.toUpperCase(Locale.ROOT) + "_"))
        .sorted()
        .forEach(variable -> words.addAll(List.of("-u", variable)));
    words.add(tool);
    words.addAll(cluster);
    words.addAll(List.of(arguments));
    return words;
  }

  private Completion run(List<String> words, double limitSeconds) throws IOException {
    return run(words, limitSeconds, supervisor.scratch().resolve("slurm"));
  }

  /** The jobs inherit this environment, and have no scratch folder of this machine. */
  private Completion run(List<String> words, double limitSeconds, Path log) throws IOException {
    Map<String, String> temporary = Map.of("TMPDIR", environment.getOrDefault("TMPDIR", "/tmp"));
    return supervisor.run(
        new Command(words, supervisor.scratch(), temporary, log, log, limitSeconds));
  }
}

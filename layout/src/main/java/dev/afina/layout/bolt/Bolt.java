package dev.afina.layout.bolt;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.afina.exec.BadInput;
import dev.afina.exec.process.Command;
import dev.afina.exec.process.Ending;
import dev.afina.exec.process.Supervisor;
import dev.afina.layout.profile.Fdata;
import dev.afina.layout.profile.Profile;
import dev.afina.layout.profile.YamlProfile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.DoubleSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs llvm-bolt on one executable. It writes only in the scratch folder. */
public final class Bolt {
  /** The one that Afina is tested with comes first. */
  private static final List<String> NAMES =
      Stream.concat(
              IntStream.of(19, 22, 21, 20, 18).mapToObj(release -> "llvm-bolt-" + release),
              Stream.concat(
                  Stream.of("llvm-bolt"),
                  IntStream.rangeClosed(23, 40).mapToObj(release -> "llvm-bolt-" + release)))
          .toList();

  /** Earlier ones cannot fit a profile to a later build. */
  private static final int OLDEST_RELEASE = 18;

  private static final Pattern RELEASE = Pattern.compile("LLVM version (\\d{1,4})");
  private static final double USUAL_SECONDS = 3600;
  private static final double VERSION_SECONDS = 30;

  /** BOLT's error for a computed goto in a position-independent program. */
  private static final Pattern ADVICE =
      Pattern.compile(
          "in function (\\S+?)(?:\\(\\*\\d+\\))?\\. Consider adding this function to --skip-funcs");

  private static final Pattern STALE =
      Pattern.compile("\\(([\\d.]+)%\\) belong to functions with invalid");

  private final Path tool;
  private final Executable program;
  private final Supervisor supervisor;
  private final DoubleSupplier limit;
  private final Set<String> skipped = new TreeSet<>();

  /** Each call may take {@code limit} seconds. */
  public Bolt(Path tool, Executable program, Supervisor supervisor, DoubleSupplier limit) {
    this.tool = tool;
    this.program = program;
    this.supervisor = supervisor;
    this.limit = limit;
  }

  /** For a step that has no budget. */
  public static Bolt of(Path program, Supervisor supervisor, Map<String, String> environment)
      throws IOException {
    return new Bolt(
        locate(environment), Executable.read(program, supervisor), supervisor, () -> USUAL_SECONDS);
  }

  /** By its real path, since it does not find its runtime library through a link. */
  public static Path locate(Map<String, String> environment) throws IOException {
    String named = environment.getOrDefault("AFINA_BOLT", "");
    List<String> folders = List.of(environment.getOrDefault("PATH", "").split(":", -1));
    Stream<Path> places =
        named.isEmpty()
            ? NAMES.stream().flatMap(name -> folders.stream().map(it -> Path.of(it, name)))
            : Stream.of(Path.of(named));
    List<String> tooOld = new ArrayList<>();
    for (Path place : places.filter(Files::isExecutable).toList()) {
      int release = releaseOf(place, environment);
      if (release >= OLDEST_RELEASE) {
        return place.toRealPath();
      }
      tooOld.add(place + " is release " + release);
    }
    throw new BadInput(
        "missing-tool",
        (tooOld.isEmpty()
                ? "BOLT was not found"
                : "Afina needs BOLT " + OLDEST_RELEASE + " or later, and " + tooOld.getFirst())
            + "; sudo apt-get install bolt-19 libbolt-19-dev, or set AFINA_BOLT to an llvm-bolt");
  }

  /** One that does not say is given its chance. */
  private static int releaseOf(Path tool, Map<String, String> environment) throws IOException {
    Matcher named =
        Pattern.compile("llvm-bolt-(\\d{1,4})").matcher(String.valueOf(tool.getFileName()));
    if (named.matches()) {
      return Integer.parseInt(named.group(1));
    }
    try (Supervisor supervisor =
        Supervisor.inTemporaryFolder(Path.of("").toAbsolutePath(), environment)) {
      Matcher said =
          RELEASE.matcher(
              supervisor
                  .runTool(
                      List.of(tool.toAbsolutePath().toString(), "--version"),
                      supervisor.scratch(),
                      Map.of(),
                      VERSION_SECONDS)
                  .errors());
      return said.find() ? Integer.parseInt(said.group(1)) : OLDEST_RELEASE;
    }
  }

  public Executable program() {
    return program;
  }

  public Path tool() {
    return tool;
  }

  public Supervisor supervisor() {
    return supervisor;
  }

  /**
   * A copy of the program, each process of which leaves a profile in {@code folder} when it exits.
   */
  public Path instrument(Path folder) throws IOException {
    program.requireDynamic();
    Path binary = newFile(program.name());
    run(
        binary,
        List.of(
            "-instrument",
            "-instrumentation-file=" + folder.resolve("profile"),
            "-instrumentation-file-append-pid"));
    return binary;
  }

  /**
   * A profile in the terms of today's build.
   *
   * @param stalePercent of its counts, those that did not fit the code
   */
  public record Fitted(Profile profile, double stalePercent) {}

  public Fitted fit(Fdata counts) throws IOException {
    Path file = newFile("profile.fdata");
    counts.write(file);
    return fit(List.of("-data=" + file));
  }

  /** A YAML profile may be of an earlier build. */
  public Fitted fit(Path yaml) throws IOException {
    return fit(List.of("-data=" + yaml, "-infer-stale-profile"));
  }

  private Fitted fit(List<String> input) throws IOException {
    Path yaml = newFile("profile.yaml");
    String log =
        run(
            Path.of("/dev/null"),
            Stream.concat(input.stream(), Stream.of("-w", yaml.toString(), "-profile-format=yaml"))
                .toList());
    Profile profile = YamlProfile.read(yaml).toProfile();
    Files.delete(yaml);
    return new Fitted(
        profile,
        STALE.matcher(log).results().mapToDouble(it -> Double.parseDouble(it.group(1))).sum());
  }

  /** A copy of the program, laid out for {@code profile}. */
  public Path optimize(Profile profile, List<String> options) throws IOException {
    Path binary = newFile(program.name());
    Path yaml = newFile("profile.yaml");
    YamlProfile.of(profile).write(yaml);
    run(
        binary,
        Stream.concat(
                Stream.of("-data=" + yaml, "-infer-stale-profile", "-update-debug-sections"),
                options.stream().filter(it -> program.canBindNow() || !it.startsWith("-plt=")))
            .toList());
    Files.delete(yaml);
    return binary;
  }

  private Path newFile(String name) throws IOException {
    return supervisor.newFolder("bolt").resolve(name);
  }

  /** Returns its log. A function that it advises to skip is skipped from then on. */
  private String run(Path output, List<String> options) throws IOException {
    List<String> words =
        new ArrayList<>(
            List.of(tool.toString(), program.file().toString(), "-o", output.toString()));
    words.addAll(options);
    skipped.forEach(function -> words.add("-skip-funcs=" + function.replaceAll("[.$]", "\\\\$0")));
    Path log = newFile("log");
    Ending ending =
        supervisor
            .run(new Command(words, supervisor.scratch(), Map.of(), log, log, limit.getAsDouble()))
            .ending();
    String said = Files.readString(log, ISO_8859_1);
    if (ending.succeeded()) {
      return said;
    }
    if (skipped.addAll(ADVICE.matcher(said).results().map(it -> it.group(1)).toList())) {
      return run(output, options);
    }
    String errors =
        said.lines()
            .filter(line -> !line.matches("BOLT-(INFO|INSTRUMENTER).*"))
            .limit(10)
            .collect(Collectors.joining("\n"));
    String hint = said.contains("libbolt_rt") ? "\nsudo apt-get install libbolt-19-dev" : "";
    throw new BadInput(
        "bolt-failed",
        "BOLT %s on %s\n%s%s".formatted(ending.phrase(), program.file(), errors, hint));
  }
}

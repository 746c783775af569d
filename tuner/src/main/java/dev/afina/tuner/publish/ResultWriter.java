package dev.afina.tuner.publish;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.afina.exec.BadInput;
import dev.afina.exec.FilePaths;
import dev.afina.exec.Host;
import dev.afina.exec.Labels;
import dev.afina.exec.recipe.Recipe;
import dev.afina.exec.recipe.RecipeText;
import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.runner.Program;
import dev.afina.exec.runner.Runner;
import dev.afina.exec.trial.CompilerSettings;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Pgo;
import dev.afina.tuner.Delivery;
import dev.afina.tuner.Optimization;
import dev.afina.tuner.Tuning;
import dev.afina.tuner.account.Account;
import dev.afina.tuner.account.Sources;
import dev.afina.tuner.change.ChangeSet;
import dev.afina.tuner.change.FileChange;
import dev.afina.tuner.out.BuildFile;
import dev.afina.tuner.out.OutFolder;
import dev.afina.tuner.out.RunScript;
import dev.afina.tuner.out.WholeProgram;
import dev.afina.tuner.out.WinnerSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Stores a tuning's winner in the out folder, and words its result.
 *
 * @param directory the user's working folder, from which paths are shown
 * @param hasPatch whether a project or files are tuned, and not a bare command
 */
public record ResultWriter(
    BuildContext build,
    Program program,
    Runner runner,
    OutFolder out,
    Path directory,
    boolean hasPatch) {
  private static final int FORMAT = 1;

  /**
   * What is told of a tuning.
   *
   * @param next the shell lines that put the winner to use
   */
  public record Result(
      boolean won, ObjectNode json, List<String> summary, List<String> next, Host host) {}

  /** Finds out now, and not when the budget is spent, that a winner could not be stored. */
  public static void requireRoom(OutFolder out, Program program, List<Optimization> optimizations)
      throws IOException {
    Path root = program.workload().root();
    List<Path> names = new ArrayList<>();
    program.flags().keySet().stream()
        .filter(source -> source.startsWith(root))
        .forEach(source -> names.add(Path.of("src").resolve(root.relativize(source))));
    program.workload().executable().map(Tuning::shippedName).ifPresent(names::add);
    optimizations.forEach(optimization ->
        optimization.delivery().ifPresent(delivery -> names.addAll(delivery.names())));
    for (Path name : names) {
      String typed = out.folder().getFileName() + "/" + name;
      if (program.workload().label().contains(typed)) {
        throw new BadInput(
            "usage", "a run names " + typed + ", which the winner will replace; tune without it");
      }
    }
    out.requireFree(names);
  }

  public Result write(Tuning tuning) throws IOException {
    Instructions instructions = new Instructions(program, out, directory);
    ObjectNode json;
    if (tuning.whole().won()) {
      List<Delivery> deliveries =
          tuning.stages().stream()
              .filter(stage -> stage.conclusion().won())
              .flatMap(stage -> stage.optimization().delivery().stream())
              .distinct()
              .toList();
      ChangeSet changes = changesOf(tuning.patched());
      BuildFile winner = store(tuning, changes, deliveries);
      // Only now is it known where the files stand, since one of the user's may have been in the
      // way.
      String buildLine =
          tuning.separatePatch().isPresent()
                  || (program.buildsInPlace() && winner.settings().changesBuild())
              ? instructions.afina("build")
              : buildLine(copiesOf(changes, tuning.winner()), winner.settings());
      instructions.tellOf(tuning, winner, buildLine, deliveries);
      json = json(tuning, buildLine);
      describe(winner, tuning, json);
    } else {
      instructions.tellOfEarlierWinner();
      json = json(tuning, program.buildCommand(Map.of()));
    }
    Optional<Account> account = Account.of(tuning, Sources.of(program, directory));
    account.ifPresent(it -> json.set("profile", new ObjectMapper().valueToTree(it)));
    return new Result(
        tuning.whole().won(),
        json,
        Stream.concat(
                new Summary(tuning, account, program.workload().serviceGoal()).lines().stream(),
                instructions.lines().stream())
            .toList(),
        instructions.next(),
        runner.host());
  }

  private BuildFile store(Tuning tuning, ChangeSet changes, List<Delivery> deliveries)
      throws IOException {
    Configuration winner = tuning.winner();
    Path staging = build.supervisor().newFolder("winner");
    for (Delivery delivery : deliveries) {
      delivery.write(winner, staging, out.folder());
    }
    stageExecutable(tuning, staging);
    if (tuning.separatePatch().isPresent()) {
      WholeProgram.write(winner, program, staging);
    }
    if (winner.compile().hugeStaticData()) {
      Files.writeString(staging.resolve(OutFolder.HUGE_PAGES), CompilerSettings.HUGE_PAGES.text());
    }
    stageRecipe(tuning, staging);
    BuildFile file = buildFileOf(winner, filesIn(staging).keySet());
    file.write(staging);
    Map<Path, Path> files = new HashMap<>(filesIn(staging));
    Pgo pgo = winner.compile().pgo();
    if (pgo != null) {
      filesIn(Path.of(pgo.folder()))
          .forEach((name, counts) -> files.put(OutFolder.COUNTS.resolve(name), counts));
      // clang reads only what these were merged into.
      files.keySet().removeIf(name -> name.toString().endsWith(".profraw"));
    }
    out.storeWinner(
        new OutFolder.Winner(Optional.of(changes).filter(_ -> hasPatch), files, program.frozen()));
    RunScript.storeIfMissing(out, file);
    return file;
  }

  /** A recipe of this winner alone, unless a layout is all that it has. */
  private void stageRecipe(Tuning tuning, Path staging) throws IOException {
    Configuration winner = tuning.winner();
    Host host = runner.host();
    Optional<Recipe.Settings> settings =
        program.recipeSettings(winner, Recipe.countsFor(host.processor()));
    if (settings.isEmpty()
        || (winner.sources().isEmpty() && WinnerSettings.of(winner).equals(WinnerSettings.NONE))) {
      return;
    }
    String measured =
        "%s%s on %s, with %d of %d cores for each process: %s"
            .formatted(
                Objects.requireNonNull(tuning.whole().speedup()).phrase(),
                winner.executable() == null ? "" : " with a layout",
                LocalDate.now(ZoneId.systemDefault()),
                tuning.threads().orElse(1),
                host.cores(),
                program.workload().label());
    List<Recipe.Step> steps =
        tuning.stages().stream().flatMap(stage -> stage.findings().steps().stream()).toList();
    Files.writeString(
        staging.resolve(OutFolder.RECIPE),
        RecipeText.with(
            RecipeText.head(),
            new Recipe.Winner(Recipe.words(host.processor()), measured, settings.get(), steps),
            line -> line));
  }

  /** An option that names a file goes by the {@code stored} one of that name. */
  private BuildFile buildFileOf(Configuration winner, Set<Path> stored) throws IOException {
    Path root = program.workload().root();
    WinnerSettings settings = WinnerSettings.of(winner);
    String line = buildLine(Map.of(), settings);
    List<BuildFile.Option> options = new ArrayList<>();
    for (String option : winner.launch().options()) {
      options.add(
          stored.stream()
              .map(Path::toString)
              .filter(name -> option.endsWith("/" + name))
              .findFirst()
              .map(name -> new BuildFile.Option(BuildFile.Option.prefixOf(option), name))
              .orElse(new BuildFile.Option(option, null)));
    }
    return new BuildFile(
        BuildFile.FORMAT,
        out.folder().toRealPath().relativize(root).toString(),
        program.observedBuild().map(observed -> observed.withLine(line)).orElse(null),
        settings,
        options,
        settings.targetsHost() ? runner.host().processor() : null,
        winner.executable() == null
            ? null
            : root.relativize(program.workload().executable().orElseThrow()).toString());
  }

  /** It names the out folder from the root, so that both may move. */
  private String buildLine(Map<Path, Path> copies, WinnerSettings settings) throws IOException {
    Path folder = program.workload().root().relativize(out.folder().toRealPath());
    Path counts = FilePaths.parent(out.freePathFor(OutFolder.COUNTS.resolve("any")));
    return program.buildCommand(
        copies,
        settings.compile(folder.resolve(out.folder().relativize(counts))),
        folder.resolve(out.folder().relativize(out.freePathFor(OutFolder.HUGE_PAGES))));
  }

  /** The optimization of settings may have fields of its own under the same name. */
  private void describe(BuildFile winner, Tuning tuning, ObjectNode result) {
    ObjectMapper json = new ObjectMapper();
    result.withObjectProperty("settings").setAll(json.<ObjectNode>valueToTree(winner.settings()));
    result.put("needsThisProcessor", winner.processor() != null);
    if (hasPatch) {
      result.set("patchSpeedup", json.valueToTree(PatchSpeedup.of(tuning).orElse(null)));
    }
  }

  private ChangeSet changesOf(Map<String, String> sources) throws IOException {
    List<FileChange> changes = new ArrayList<>();
    for (Map.Entry<String, String> source : new TreeMap<>(sources).entrySet()) {
      Path file = Path.of(source.getKey());
      changes.add(
          new FileChange(
              file,
              Files.readString(program.frozen().getOrDefault(file, file), ISO_8859_1),
              source.getValue()));
    }
    return ChangeSet.of(program.workload().root(), changes);
  }

  /** By the paths of the sources, which may lead through links. */
  private Map<Path, Path> copiesOf(ChangeSet changes, Configuration winner) throws IOException {
    Map<Path, Path> copies = new HashMap<>();
    for (FileChange change : changes.changes()) {
      for (String source : winner.sources().keySet()) {
        if (Files.isSameFile(Path.of(source), change.file())) {
          copies.put(Path.of(source), shown(out.copyOf(changes, change)));
        }
      }
    }
    return copies;
  }

  /** One that works only in the original's place must not be run from the out folder by mistake. */
  private void stageExecutable(Tuning tuning, Path staging) throws IOException {
    String winner = tuning.winner().executable();
    if (winner == null) {
      return;
    }
    Path original = program.workload().executable().orElseThrow();
    Path name = Tuning.shippedName(original);
    Path copy =
        Files.copy(
            Path.of(winner),
            Files.createDirectories(staging.resolve("bin")).resolve(name.getFileName()));
    Set<PosixFilePermission> mode =
        Files.getPosixFilePermissions(Files.exists(original) ? original : Path.of(winner));
    mode.removeIf(permission -> !tuning.movable() && permission.name().endsWith("EXECUTE"));
    Files.setPosixFilePermissions(copy, mode);
  }

  /** Each file by its path from {@code folder}. */
  public static Map<Path, Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(Files::isRegularFile)
          .collect(Collectors.toMap(folder::relativize, file -> file));
    }
  }

  /**
   * The principal stage's details stand at the top, and each stage that is not the whole under its
   * name.
   */
  private ObjectNode json(Tuning tuning, String buildLine) {
    ObjectMapper json = new ObjectMapper();
    ObjectNode all = json.createObjectNode().put("format", FORMAT);
    all.setAll(json.<ObjectNode>valueToTree(tuning.whole()));
    Map<String, List<String>> flags = new TreeMap<>();
    program.flags().forEach((source, words) -> flags.put(shown(source).toString(), words));
    all.set("flags", json.valueToTree(flags));
    all.setAll(findingsOf(Tuning.principal(tuning.stages()), json));
    ArrayNode changes = all.putArray("changes");
    ArrayNode stages = all.putArray("stages");
    ObjectNode tools = json.valueToTree(new TreeMap<>(program.tools()));
    for (Tuning.Stage stage : tuning.stages()) {
      ObjectNode own = json.valueToTree(stage.conclusion());
      stages
          .addObject()
          .put("name", stage.optimization().name())
          .setAll(own.deepCopy().retain("verdict", "speedup", "explanation"));
      own.setAll(findingsOf(stage, json));
      changes.addAll(own.withArrayProperty("changes"));
      tools.setAll(own.withObjectProperty("tools"));
      if (!stage.equals(Tuning.principal(tuning.stages()))
          || !stage.conclusion().equals(tuning.whole())) {
        all.set(stage.optimization().name(), own);
      }
    }
    all.set("machine", json.valueToTree(runner.host()));
    all.set("tools", tools);
    tuning.threads().ifPresent(threads -> all.put("threads", threads));
    program.workload().serviceGoal().ifPresent(goal -> all.put("goal", Labels.of(goal)));
    return all.put("build", buildLine)
        .put("command", program.workload().label())
        .put("sandbox", Labels.of(runner.level()))
        .put("seconds", build.budget().elapsed());
  }

  private static ObjectNode findingsOf(Tuning.Stage stage, ObjectMapper json) {
    ObjectNode fields = json.valueToTree(new TreeMap<>(stage.findings().details()));
    fields.set("changes", json.valueToTree(stage.findings().changes()));
    return fields.set("progress", json.valueToTree(stage.findings().progress()));
  }

  private Path shown(Path path) {
    return FilePaths.relativeIfInside(directory, path);
  }
}

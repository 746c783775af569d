package dev.afina.loops.recipe;

import dev.afina.build.CompilerCall;
import dev.afina.build.Source;
import dev.afina.build.StampLinker;
import dev.afina.exec.FilePaths;
import dev.afina.exec.recipe.Recipe;
import dev.afina.frontend.Compilation;
import dev.afina.frontend.FrontEnd;
import dev.afina.frontend.Language;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceFiles;
import dev.afina.frontend.text.Edit;
import dev.afina.loops.FrontEnds;
import dev.afina.loops.Workers;
import dev.afina.transform.program.LiveSections;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Follows a recipe's steps in one call of a compiler, which knows nothing of the rest of the build.
 */
public final class CallSteps {
  private final Path root;
  private final List<StepPlan> steps;
  private final CompilerCall call;
  private final List<Path> compiled;
  private final Map<Language, FrontEnd> frontEnds = new ConcurrentHashMap<>();
  private final Map<Path, CalleeStamp> stamps = new HashMap<>();

  /**
   * What the compiler is to read.
   *
   * @param texts by the real path of the file that each stands for
   * @param stamps of those of its files whose procedures some step takes in
   * @param inlined the other files that the object holds copies from, each with its stamp's digest
   * @param inputs all files that those stamps were made from
   */
  public record Result(
      Map<Path, String> texts,
      Map<Path, StampLinker.Stamp> stamps,
      List<StaleStep> stale,
      Map<Path, String> inlined,
      Set<Path> inputs) {}

  private record Task(FileSteps file, FileSteps.Located located) {}

  /** {@code root} is the recipe's folder. */
  public CallSteps(Path root, List<Recipe.Step> steps, CompilerCall call) {
    this.root = root;
    this.steps =
        steps.stream().map(StepPlan::new).filter(step -> !step.plan().needsWholeProgram()).toList();
    this.call = call;
    compiled = call.sources().stream().map(FilePaths::real).toList();
  }

  private Path pathOf(String name) {
    return FilePaths.real(root.resolve(name));
  }

  private FrontEnd frontEnd(Language language) {
    return frontEnds.computeIfAbsent(language, FrontEnds::of);
  }

  private Compilation compilation(List<Path> companions) {
    return new Compilation(List.of(call.compiler()), call.flags(), call.directory(), companions);
  }

  /** The digest of the stamp that {@code file} has under this call's flags. */
  public String digestOf(Path file) throws IOException {
    return stampOf(file).digest().hex();
  }

  private synchronized CalleeStamp stampOf(Path file) throws IOException {
    CalleeStamp stamp = stamps.get(file);
    if (stamp == null) {
      stamp = CalleeStamp.of(file, compilation(List.of()), frontEnd(Language.of(file)));
      stamps.put(file, stamp);
    }
    return stamp;
  }

  /** The files of this call whose procedures some step takes in. */
  public List<Path> callees() {
    return steps.stream()
        .flatMap(step -> step.inlined().stream())
        .map(this::pathOf)
        .distinct()
        .filter(compiled::contains)
        .toList();
  }

  public Result follow() throws IOException {

    Map<String, List<StepPlan>> byFile =
        steps.stream()
            .filter(step ->
                Stream.concat(Stream.of(step.step().file()), step.includers().stream())
                    .map(this::pathOf)
                    .anyMatch(compiled::contains))
            .collect(
                Collectors.groupingBy(
                    step -> step.step().file(), TreeMap::new, Collectors.toList()));
    List<FileSteps> files = Workers.map(List.copyOf(byFile.values()), this::read);
    List<Task> tasks =
        files.stream()
            .flatMap(file -> file.located().stream().map(each -> new Task(file, each)))
            .toList();
    List<FileSteps.Proved> proved =
        Workers.map(
                tasks,
                task ->
                    task.file()
                        .prove(
                            task.located(),
                            LiveSections.UNKNOWN,
                            () ->
                                stampsOf(task.located()).values().stream()
                                    .map(CalleeStamp::test)
                                    .toList()))
            .stream()
            .flatMap(Optional::stream)
            .toList();
    Map<Path, String> texts = new HashMap<>();
    Map<Path, CalleeStamp> inlined = new HashMap<>();
    for (FileSteps file : files) {
      Set<String> names =
          file.located().stream()
              .map(each -> each.step().step().file())
              .collect(Collectors.toSet());
      write(
              file,
              proved.stream()
                  .filter(each -> names.contains(each.located().step().step().file()))
                  .toList(),
              inlined)
          .ifPresent(text -> texts.put(file.source().path(), text));
    }
    Map<Path, StampLinker.Stamp> defined = new TreeMap<>();
    for (Path callee : StampLinker.canStamp(call) ? callees() : List.<Path>of()) {
      defined.put(callee, stampOf(callee).definition());
    }
    inlined.keySet().removeAll(compiled);
    return new Result(
        texts,
        defined,
        files.stream().flatMap(file -> file.stale().stream()).toList(),
        inlined.entrySet().stream()
            .collect(Collectors.toMap(Map.Entry::getKey, each -> each.getValue().digest().hex())),
        inlined.values().stream()
            .flatMap(stamp -> stamp.inputs().stream())
            .collect(Collectors.toCollection(TreeSet::new)));
  }

  /** All of {@code own} are for one file. */
  private FileSteps read(List<StepPlan> own) throws IOException {
    Path path = pathOf(own.getFirst().step().file());
    List<Path> includers = own.getFirst().includers().stream().limit(1).map(this::pathOf).toList();
    List<Path> companions =
        !includers.isEmpty()
            ? includers
            : Stream.concat(
                    own.stream().flatMap(step -> step.inlined().stream()).map(this::pathOf),
                    compiled.stream().filter(other -> Language.of(other) == Language.FORTRAN))
                .filter(other -> !other.equals(path))
                .distinct()
                .toList();
    Source source = new Source(path, SourceFiles.read(path), compilation(companions), includers);
    return new FileSteps(
        source, frontEnd(source.language()), own.stream().map(StepPlan::step).toList());
  }

  /** Refuses a file that the recipe does not name, since its object would get no stamp. */
  private Map<Path, CalleeStamp> stampsOf(FileSteps.Located located) {
    Site.Read site = located.found().site();
    Map<Path, CalleeStamp> found = new TreeMap<>();
    for (Path file : site.calleeFiles().stream().map(FilePaths::real).toList()) {
      if (located.step().inlined().stream().map(this::pathOf).noneMatch(file::equals)) {
        throw FileSteps.refusal(site.nest(), "it now calls into " + root.relativize(file));
      }
      if (compiled.contains(file) && !StampLinker.canStamp(call)) {
        throw FileSteps.refusal(
            site.nest(),
            "the link may replace the procedures of %s; compile that file with -c"
                .formatted(root.relativize(file)));
      }
      try {
        found.put(file, stampOf(file));
      } catch (IOException unreadable) {
        throw FileSteps.refusal(site.nest(), String.valueOf(unreadable.getMessage()));
      }
    }
    return found;
  }

  private Optional<String> write(
      FileSteps file, List<FileSteps.Proved> proved, Map<Path, CalleeStamp> inlined) {
    Map<FileSteps.Proved, Edit> edits = file.edits(proved);
    Set<Edit> declarations = new LinkedHashSet<>();
    edits.forEach((each, edit) ->
        stampsOf(each.located())
            .forEach((callee, stamp) -> {
              if (!edit.replacement().contains(stamp.name())) {
                throw new IllegalStateException("the guard has lost the test for " + callee);
              }
              declarations.add(stamp.declaration(each.located().found().procedure()));
              inlined.put(callee, stamp);
            }));
    return edits.isEmpty()
        ? Optional.empty()
        : Optional.of(file.text(edits, List.copyOf(declarations)));
  }
}

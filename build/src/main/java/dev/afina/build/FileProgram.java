package dev.afina.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.afina.exec.Digest;
import dev.afina.exec.process.Completion;
import dev.afina.exec.process.Shell;
import dev.afina.exec.sandbox.Snapshot;
import dev.afina.exec.sandbox.WorkTree;
import dev.afina.exec.workload.Run;
import dev.afina.frontend.Language;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Gatherers;

/** A program that is a list of files, which Afina compiles itself. */
public final class FileProgram implements Program {
  private static final int MOST_BUILDS_AT_ONCE = 4;

  private final Workshop workshop;
  private final FileSet set;
  private final List<Source> sources;
  private final Recipe recipe;
  private final Instruments instruments;
  private final Map<Digest, Path> objects = new ConcurrentHashMap<>();
  private final Snapshot inputs;
  private final Run run;

  /** Where the first build left its Fortran modules, for files that are compiled again alone. */
  private final Path modules;

  private final Snapshot original;

  /** Builds the program as it is; a failure is {@link BadInput}. */
  public FileProgram(Workshop workshop, FileSet set) throws IOException {
    this.workshop = workshop;
    this.set = set;
    sources = set.read(workshop.environment());
    recipe = new Recipe(set, sources);
    for (List<String> compiler :
        sources.stream().map(source -> source.compilation().compiler()).distinct().toList()) {
      workshop.ask(recipe.anchored(compiler), "--version");
    }
    instruments = new Instruments(workshop, sources);
    FileInputs gathered = FileInputs.gather(workshop, set, sources);
    inputs = gathered.files();
    run =
        Run.of(
            "exec "
                + Shell.quoted("./" + executableName())
                + " "
                + Shell.line(gathered.arguments()));
    modules = workshop.supervisor().newFolder("build");
    original =
        buildIn(modules, Variant.ORIGINAL, workshop.budget().remaining())
            .required(workshop.budget());
  }

  /** A name that none of the program's inputs has. */
  private String executableName() {
    return set.name() + ".afina";
  }

  @Override
  public Path root() {
    return set.directory();
  }

  @Override
  public List<Source> sources() {
    return sources;
  }

  @Override
  public List<Run> runs() {
    return List.of(run);
  }

  @Override
  public Snapshot original() {
    return original;
  }

  @Override
  public int buildsAtOnce() {
    return Math.min(MOST_BUILDS_AT_ONCE, Runtime.getRuntime().availableProcessors());
  }

  @Override
  public List<Build> build(List<Variant> variants, double limitSeconds) {
    return variants.stream()
        .gather(Gatherers.mapConcurrent(buildsAtOnce(), variant -> build(variant, limitSeconds)))
        .toList();
  }

  private Build build(Variant variant, double limitSeconds) {
    try {
      return buildIn(workshop.supervisor().newFolder("build"), variant, limitSeconds);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private Build buildIn(Path folder, Variant variant, double limitSeconds) throws IOException {
    double start = workshop.budget().elapsed();
    double deadline = start + limitSeconds;
    List<String> linked = new ArrayList<>();
    for (Source source : sources) {
      Digest key =
          Digest.of(
              List.of(
                  source.path().toString(), flavourKey(source, variant), variant.textOf(source)));
      if (!objects.containsKey(key)) {
        Path object = folder.resolve(linked.size() + ".o");
        Optional<Build> failure = execute(compilation(source, variant, object), folder, deadline);
        if (failure.isPresent()) {
          return failure.get();
        }
        objects.put(key, object);
      }
      linked.add(String.valueOf(objects.get(key)));
    }
    Path program = folder.resolve("program");
    List<String> link = new ArrayList<>(recipe.anchored(recipe.link(linked, program.toString())));
    link.addAll(instruments.linkFlags(variant.flavour()));
    String name = WorkTree.nameOf(root().resolve(executableName()));
    return execute(link, folder, deadline)
        .orElseGet(
            () -> new Build.Made(inputs.with(name, program), workshop.budget().elapsed() - start));
  }

  /** A file without probes is the same object in a probed build as in a plain one. */
  private static String flavourKey(Source source, Variant variant) {
    boolean asPlain =
        variant.flavour() == Flavour.PROBED && !variant.texts().containsKey(source.path());
    return (asPlain ? Flavour.PLAIN : variant.flavour()).name();
  }

  /** Writes the copy to compile. Its relative name, and so {@code __FILE__}, never changes. */
  private List<String> compilation(Source source, Variant variant, Path object) throws IOException {
    Path folder = requireNonNull(object.getParent());
    String copy = "afina-copy/" + WorkTree.nameOf(source.path());
    Files.createDirectories(requireNonNull(folder.resolve(copy).getParent()));
    Files.writeString(folder.resolve(copy), variant.textOf(source), ISO_8859_1);
    List<String> command =
        new ArrayList<>(recipe.anchored(recipe.compile(source, copy, object.toString())));
    if (source.language() == Language.FORTRAN) {
      // First, since the user's folders may hold stale modules.
      command.add(source.compilation().compiler().size(), "-I" + modules);
    }
    command.addAll(instruments.compileFlags(variant.flavour(), source.language()));
    return command;
  }

  private Optional<Build> execute(List<String> command, Path folder, double deadline)
      throws IOException {
    Completion completion =
        workshop.run(command, folder, Map.of(), deadline - workshop.budget().elapsed());
    String log = completion.errors().replace("afina-copy/", "/").replace(root() + "/", "");
    return completion.ending().succeeded()
        ? Optional.empty()
        : Optional.of(new Build.Failed(completion.ending(), log));
  }

  @Override
  public String buildCommand(Map<Path, Path> copies) {
    return recipe.line(copies);
  }
}

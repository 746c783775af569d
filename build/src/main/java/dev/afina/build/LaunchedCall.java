package dev.afina.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.exec.FilePaths;
import dev.afina.exec.process.Ending;
import dev.afina.exec.process.Foreground;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.trial.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** One call of a compiler by the user's own build, which reads tuned texts. It is no trial. */
public final class LaunchedCall {
  private final Supervisor supervisor;
  private final Map<String, String> environment;
  private final CompilerCall given;
  private final CompilerCall call;
  private final FutureTask<InterposeLibrary> library;

  /**
   * How a call has ended.
   *
   * @param fault why the original was compiled, though there were tuned texts
   */
  public record Result(int status, String errors, Optional<String> fault) {}

  /** {@code words} begin with the compiler. */
  public LaunchedCall(
      Supervisor supervisor, Map<String, String> environment, Path directory, List<String> words)
      throws IOException {
    this.supervisor = supervisor;
    this.environment = environment;
    given = new CompilerCall(directory, words.getFirst(), words.subList(1, words.size()), false);
    call = NinjaPreprocessing.undone(given);
    library = new FutureTask<>(() -> new InterposeLibrary(supervisor, environment));
    Thread.startVirtualThread(library);
  }

  /** In terms of the user's sources. */
  public CompilerCall call() {
    return call;
  }

  /** The object that it makes, unless it links or makes several. */
  public Optional<Path> object() {
    return call.arguments().contains("-c") && call.sources().size() == 1
        ? Optional.of(call.objectOf(call.sources().getFirst()))
        : Optional.empty();
  }

  /**
   * Runs it with {@code texts} in place of the files at their paths.
   *
   * @param stamps by the real path of the source that gets each
   */
  public Result run(Map<Path, String> texts, Map<Path, StampLinker.Stamp> stamps)
      throws IOException, InterruptedException {
    StampLinker linker = new StampLinker(supervisor, environment);
    List<String> added = linker.argumentsFor(call, stamps.values());
    Result result = compile(given.with(added), call.with(added), texts);
    if (result.status() == 0 && call.arguments().contains("-c")) {
      for (Path source : call.sources()) {
        StampLinker.Stamp stamp = stamps.get(FilePaths.real(source));
        if (stamp != null && !linker.join(call, call.objectOf(source), stamp)) {
          return new Result(
              0, result.errors(), Optional.of("`nm` and `cc -r` cannot add a stamp to its object"));
        }
      }
    }
    return result;
  }

  private Result compile(CompilerCall plain, CompilerCall tuning, Map<Path, String> texts)
      throws IOException, InterruptedException {
    Map<String, String> variables = new HashMap<>(environment);
    try {
      variables.putAll(library.get().variables());
    } catch (ExecutionException failure) {
      throw new IOException(String.valueOf(failure.getMessage()), failure);
    }
    if (texts.isEmpty()) {
      return run(plain, List.of(), environment);
    }
    Substitutes substitutes = new Substitutes(supervisor.newFolder("substitutes"));
    for (Map.Entry<Path, String> text : texts.entrySet()) {
      substitutes.put(text.getKey(), text.getValue());
    }
    variables.put(Substitutes.VARIABLE, substitutes.folder().toString());
    Result tuned =
        run(
            tuning,
            tuning.arguments().contains("-Werror") ? List.of("-Wno-error") : List.of(),
            variables);
    if (tuned.status() == 0 && texts.keySet().stream().noneMatch(substitutes::wasRead)) {
      return new Result(
          0,
          tuned.errors(),
          Optional.of(
              "the compiler did not read the tuned text, as one that is linked statically does"
                  + " not"));
    }
    if (tuned.status() == 0 && tuned.errors().isEmpty()) {
      return tuned;
    }
    // Warnings, and -Werror, are for the author's code and not for Afina's.
    Result authors = authorsDiagnostics(plain, tuned);
    if (authors.status() != 0 || tuned.status() == 0) {
      return authors.status() == 0 ? authors : runOriginal(plain, Optional.empty());
    }
    Result quiet = run(tuning, List.of("-w"), variables);
    return quiet.status() == 0
        ? authors
        : runOriginal(
            plain,
            Optional.of(
                "the tuned code does not compile: "
                    + new Build.Failed(Ending.of(quiet.status()), quiet.errors()).cause()));
  }

  /** Whether the counts of PGO fit is the tuned code's to say, and scripts/launch reads that. */
  private Result authorsDiagnostics(CompilerCall plain, Result tuned)
      throws IOException, InterruptedException {
    List<String> mismatches =
        tuned.errors().lines().filter(line -> line.contains("coverage-mismatch")).toList();
    Result authors =
        run(
            plain.withoutOutputs(),
            plain.arguments().contains("-Wno-error=coverage-mismatch")
                ? List.of("-Wno-coverage-mismatch")
                : List.of(),
            environment);
    return new Result(
        authors.status(), authors.errors() + String.join("\n", mismatches), authors.fault());
  }

  /** A failed build must not leave the tuned object behind. */
  private Result runOriginal(CompilerCall plain, Optional<String> fault)
      throws IOException, InterruptedException {
    for (Path made : object().or(call::output).filter(Files::isRegularFile).stream().toList()) {
      Files.delete(made);
    }
    Result original = run(plain, List.of(), environment);
    return new Result(original.status(), original.errors(), fault);
  }

  private Result run(CompilerCall compiling, List<String> more, Map<String, String> variables)
      throws IOException, InterruptedException {
    Path log = supervisor.newFolder("call").resolve("errors");
    List<String> words =
        new ArrayList<>(
            List.of("sh", "-c", "exec \"$@\" 2>\"$0\"", log.toString(), compiling.compiler()));
    words.addAll(compiling.arguments());
    words.addAll(more);
    int status = new Foreground(words, compiling.directory(), variables).run();
    return new Result(status, new String(Files.readAllBytes(log), UTF_8), Optional.empty());
  }
}

package dev.afina.exec.sandbox;

import dev.afina.exec.Progress;
import dev.afina.exec.process.Command;
import dev.afina.exec.process.Completion;
import dev.afina.exec.process.Supervisor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs commands in a copy of the inputs. */
final class CopySandbox implements Sandbox {
  private final Supervisor supervisor;
  private final WorkTree tree;
  private final Snapshot base;
  private final List<Path> roots;
  private final List<Path> excluded;

  CopySandbox(Supervisor supervisor, Inputs inputs, Progress progress) throws IOException {
    this.supervisor = supervisor;
    excluded = Stream.concat(inputs.excluded().stream(), Stream.of(supervisor.scratch())).toList();
    roots =
        Stream.of(inputs.projects(), inputs.nearby(), inputs.named())
            .flatMap(List::stream)
            .toList();
    tree = new WorkTree(supervisor.newFolder("sandbox"));
    base =
        InputWalk.list(
            new Inputs(inputs.projects(), inputs.nearby(), inputs.named(), excluded), progress);
  }

  @Override
  public Level level() {
    return Level.UNCONFINED;
  }

  @Override
  public Path inside(Path path) {
    return roots.stream().anyMatch(path::startsWith)
            && excluded.stream().noneMatch(path::startsWith)
        ? tree.copyOf(path)
        : path;
  }

  @Override
  public String inside(String text) {
    String paths =
        Stream.concat(roots.stream(), excluded.stream())
            .map(Path::toString)
            .sorted(Comparator.comparing(String::length).reversed())
            .map(Pattern::quote)
            .collect(Collectors.joining("|"));
    return Pattern.compile("(?:(?<=-[IL])|(?<![\\w./-]))(?:" + paths + ")(?![\\w.-])")
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(inside(Path.of(found.group())).toString()));
  }

  @Override
  public String inUsersTerms(String text) {
    return text.replace(tree.top().toString(), "");
  }

  @Override
  public Confined run(Command command, Snapshot files, Access access) throws IOException {
    tree.restore(base.then(files));
    Completion completion =
        supervisor.run(
            new Command(
                command.words(),
                inside(command.directory()),
                command.environment(),
                command.input(),
                command.output(),
                command.errors(),
                command.limitSeconds()));
    return new Confined(completion, tree.takeChanges());
  }
}

package dev.afina.exec.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.exec.FilePaths;
import dev.afina.exec.Progress;
import dev.afina.exec.process.Command;
import dev.afina.exec.process.Shell;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.sandbox.Sandbox.Access;
import dev.afina.exec.sandbox.Sandbox.Confined;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A project with a sandbox around it, beside a folder of the user's that is no input. */
final class Fixture implements Progress {
  static final Access OFFLINE = new Access(List.of(), false);

  final Supervisor supervisor;
  final Confinement confinement;
  final Path home;
  final Path project;
  final Path elsewhere;
  final List<String> notes = new ArrayList<>();

  Fixture(Supervisor supervisor, Confinement confinement, Path home) throws IOException {
    this.supervisor = supervisor;
    this.confinement = confinement;
    this.home = home;
    project = home.resolve("a project, with: signs");
    elsewhere = home.resolve("elsewhere");
    write(project.resolve("input"), "one\n");
    write(project.resolve("data/old"), "old\n");
    write(elsewhere.resolve("ledger"), "kept\n");
  }

  static Path write(Path file, String text) throws IOException {
    Files.createDirectories(FilePaths.parent(file));
    return Files.writeString(file, text);
  }

  Sandbox sandbox() throws IOException {
    return around(project);
  }

  Sandbox around(Path root) throws IOException {
    return confinement.around(
        new SandboxInputs(List.of(root), List.of(), List.of(), List.of()), this);
  }

  Command command(String line, Path directory, double limitSeconds) throws IOException {
    Path log = supervisor.newFolder("log").resolve("log");
    return new Command(
        Shell.running(line),
        directory,
        Map.of("ELSEWHERE", elsewhere.toString()),
        log,
        log,
        limitSeconds);
  }

  Confined run(Sandbox sandbox, String line, Snapshot files) throws IOException {
    return sandbox.run(command(line, project, 120), files, OFFLINE);
  }

  /** What a command that succeeds writes. */
  Snapshot written(Sandbox sandbox, String line, Snapshot files) throws IOException {
    return succeeded(run(sandbox, line, files)).written();
  }

  /** What a command that succeeds prints. */
  String printed(Sandbox sandbox, String line, Snapshot files) throws IOException {
    return succeeded(run(sandbox, line, files)).completion().errors();
  }

  static Confined succeeded(Confined confined) {
    assertThat(confined.completion().ending().succeeded()).as("%s", confined.completion()).isTrue();
    return confined;
  }

  Path stored(String text) throws IOException {
    return write(supervisor.newFolder("stored").resolve("file"), text);
  }

  /** The texts of the files, by their paths from the project. */
  Map<String, String> texts(Snapshot snapshot) throws IOException {
    Map<String, String> texts = new TreeMap<>();
    for (Map.Entry<Path, Path> file : snapshot.files().entrySet()) {
      Path stored = file.getValue();
      texts.put(
          project.relativize(file.getKey()).toString(),
          Files.isSymbolicLink(stored)
              ? "-> " + Files.readSymbolicLink(stored)
              : Files.readString(stored));
    }
    return texts;
  }

  /** It differs after any change to the user's files. */
  Map<Path, FileStatus> usersFiles() throws IOException {
    Map<Path, FileStatus> all = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(home)) {
      for (Path path : paths.toList()) {
        all.put(path, FileStatus.of(path));
      }
    }
    return all;
  }

  @Override
  public void note(String message) {
    notes.add(message);
  }

  @Override
  public void expect(Duration total) {}

  @Override
  public void step(String activity) {}

  @Override
  public void reason(String place, String id, String message) {}
}

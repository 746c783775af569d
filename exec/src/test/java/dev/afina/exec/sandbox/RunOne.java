package dev.afina.exec.sandbox;

import dev.afina.exec.BadInput;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.sandbox.Sandbox.Confined;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Runs a shell line in the best sandbox around a project, and prints what came of it. */
final class RunOne {
  private RunOne() {}

  static void main(String[] arguments) throws IOException {
    Path here = Path.of("").toAbsolutePath();
    Path project = here.resolve(arguments[0]);
    try (Supervisor supervisor = Supervisor.inTemporaryFolder(here, System.getenv())) {
      Confinement confinement = Confinement.best(supervisor, System.getenv());
      Fixture fixture = new Fixture(supervisor, confinement, supervisor.newFolder("unused"));
      Sandbox sandbox = fixture.around(project);
      Confined confined =
          sandbox.run(
              fixture.command(arguments[1], project, 120),
              Snapshot.EMPTY,
              new Sandbox.Access(List.of(), false));
      IO.println(
          "%s %s, %s, wrote %s"
              .formatted(
                  confinement.level(),
                  sandbox.level(),
                  confined.completion().ending().phrase(),
                  confined.written().paths().map(here::relativize).sorted().toList()));
      IO.println(confined.completion().errors());
      fixture.notes.forEach(IO::println);
    } catch (BadInput refusal) {
      IO.println(refusal.id() + ": " + refusal.getMessage());
    }
  }
}

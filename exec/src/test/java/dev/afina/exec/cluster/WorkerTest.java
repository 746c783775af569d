package dev.afina.exec.cluster;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.exec.Budget;
import dev.afina.exec.Notes;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.runner.CommandProgram;
import dev.afina.exec.runner.Program;
import dev.afina.exec.sandbox.Confinement;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Trial;
import dev.afina.exec.workload.Run;
import dev.afina.exec.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Plays the submitter to a worker in this JVM. */
@Timeout(60)
@Tag("slow")
final class WorkerTest {
  private static final List<Run> RUNS = List.of(Run.of(List.of("./tool"), List.of(), 0));

  private final ExecutorService node = Executors.newSingleThreadExecutor();
  private Path user;
  private Path shared;
  private Mailbox mailbox;

  @BeforeEach
  void submit(@TempDir Path temporary) throws IOException {
    user = temporary.toRealPath();
    shared = Files.createDirectories(user.resolve("out/shared"));
    mailbox = Mailbox.ofJob(shared, "1_0").opposite();
    Files.writeString(user.resolve("tool"), "#!/bin/sh\ntee copy; touch $AFINA_RECORDS/record\n");
    Files.setPosixFilePermissions(
        user.resolve("tool"), PosixFilePermissions.fromString("rwx------"));
    try (Supervisor supervisor = new Supervisor(user)) {
      BuildContext context =
          new BuildContext(
              supervisor,
              Confinement.unconfined(supervisor),
              Budget.startingNow(Optional.empty()),
              new Notes(),
              Map.of(),
              user.resolve("out"));
      Files.createDirectory(shared.resolve(Messages.FILES_FOLDER));
      Mailbox.json()
          .writeValue(
              shared.resolve(Messages.SPEC_FILE).toFile(),
              new Messages.JobSpec(
                  Messages.FORMAT,
                  Mailbox.json().valueToTree(Path.of("tool")),
                  Messages.Fingerprint.of(open(Path.of("tool"), context)),
                  user,
                  context.out(),
                  Files.writeString(shared.resolve("input"), "typed"),
                  false,
                  true,
                  1));
    }
  }

  private Program open(Path name, BuildContext context) throws IOException {
    return new CommandProgram(
        context, new Workload(user, RUNS, Optional.of(user.resolve(name)), false));
  }

  private Messages.Handshake start() throws IOException {
    var _ =
        node.submit(() -> {
          Worker.serve(shared, "1_0", System.getenv(), new Notes(), Path.class, this::open);
          return null;
        });
    return mailbox.take(Messages.Handshake.class);
  }

  @AfterEach
  void endTheJob() throws IOException {
    Files.move(shared, shared.resolveSibling("gone"));
    node.close();
  }

  private Messages.Answer ask(Configuration configuration, boolean wantsExecutable)
      throws IOException {
    Trial trial = wantsExecutable ? null : new Trial(configuration, 30, true, false);
    mailbox.send(
        new Messages.Task(List.of(configuration.compiled()), 30, trial, wantsExecutable, 30));
    return mailbox.take(Messages.Answer.class);
  }

  @Test
  void allThatAJobAnswersWithIsInTheSharedFolder() throws IOException {
    assertThat(start().originalSeconds()).isPositive();
    Path executable = requireNonNull(ask(Configuration.ORIGINAL, true).executable());
    assertThat(executable).startsWith(shared).hasSameBinaryContentAs(user.resolve("tool"));
    Files.writeString(executable, Files.readString(executable) + "echo ' and changed'\n");
    Outcome outcome =
        requireNonNull(ask(Configuration.ORIGINAL.withExecutable(executable), false).outcome());
    assertThat(outcome.outputs()).hasSize(2);
    assertThat(Path.of(outcome.outputs().getFirst().file()))
        .startsWith(shared)
        .hasContent("typed and changed");
    assertThat(Path.of(outcome.outputs().getLast().file())).startsWith(shared).hasContent("typed");
    assertThat(Path.of(outcome.logs().getFirst())).startsWith(shared).isEmptyFile();
    assertThat(Path.of(outcome.records().getFirst().getFirst()))
        .startsWith(shared)
        .hasFileName("record");
  }

  @Test
  void aJobThatFindsOtherFilesThanTheSubmitterDidSaysWhich() throws IOException {
    Files.writeString(user.resolve("tool"), "#!/bin/sh\n");
    Messages.Fault fault = requireNonNull(start().fault());
    assertThat(fault.id()).isEqualTo("sources-changed");
    assertThat(fault.message()).contains(user.resolve("tool") + " differs");
  }
}

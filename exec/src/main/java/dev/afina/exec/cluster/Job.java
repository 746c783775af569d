package dev.afina.exec.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One task of an array, as the submitter sees it. Its first message says that it is ready. */
final class Job {
  static final String END_MARK = ".ended";

  private final String name;
  private final Mailbox mailbox;
  private Slurm.Status status = Slurm.Status.QUEUED;

  Job(Path folder, String name) {
    this.name = name;
    mailbox = Mailbox.ofJob(folder, name).opposite();
  }

  Mailbox mailbox() {
    return mailbox;
  }

  Slurm.Status status() {
    return status;
  }

  void note(Slurm.Status latest) {
    status = latest;
  }

  /** A job that is killed, or whose node fails, leaves none. */
  boolean hasLeftEndMark() {
    return Files.exists(mailbox.folder().resolve(name + END_MARK));
  }

  /** The end of what it has printed. */
  String log() throws IOException {
    Path log = mailbox.folder().resolve(name + ".log");
    List<String> lines =
        Files.exists(log) ? new String(Files.readAllBytes(log), UTF_8).lines().toList() : List.of();
    return String.join("\n", lines.subList(Math.max(0, lines.size() - 10), lines.size()));
  }

  @Override
  public String toString() {
    return name;
  }
}

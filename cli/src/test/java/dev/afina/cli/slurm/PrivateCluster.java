package dev.afina.cli.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.cli.Shell;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** Real daemons on 127.0.0.1: munged, slurmctld, and two nodes that share this machine. */
final class PrivateCluster implements AutoCloseable {
  private final List<Process> daemons = new ArrayList<>();
  private final Shell shell;

  PrivateCluster(Path temporary) throws IOException, InterruptedException {
    Path folder = temporary.resolve("work");
    shell = Shell.under(temporary).with("SLURM_CONF", folder.resolve("slurm.conf").toString());
    shell.write(
        "slurm.conf",
        """
        ClusterName=test
        SlurmctldHost=%1$s(127.0.0.1)
        SlurmctldPort=%3$d
        SlurmUser=%6$s
        SlurmdUser=%6$s
        AuthInfo=socket=%2$s/munge.socket
        CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
        StateSaveLocation=%2$s/state
        SlurmdSpoolDir=%2$s/spool-%%n
        SlurmctldPidFile=%2$s/slurmctld.pid
        SlurmdPidFile=%2$s/%%n.pid
        ProctrackType=proctrack/linuxproc
        TaskPlugin=task/none
        MpiDefault=none
        MailProg=/bin/true
        SlurmdParameters=config_overrides
        SchedulerParameters=batch_sched_delay=0,sched_interval=1
        NodeName=a NodeHostname=%1$s NodeAddr=127.0.0.1 Port=%4$d CPUs=2
        NodeName=b NodeHostname=%1$s NodeAddr=127.0.0.1 Port=%5$d CPUs=2
        PartitionName=pair Nodes=a,b State=UP
        PartitionName=closed Nodes=a,b State=DOWN
        """
            .formatted(
                shell.outputOf("uname", "-n").strip().replaceFirst("\\..*", ""),
                folder,
                freePort(),
                freePort(),
                freePort(),
                System.getProperty("user.name")));
    shell.write("munge.key", UUID.randomUUID().toString());
    start(
        "munged",
        "--foreground",
        "--force",
        "--socket=" + folder + "/munge.socket",
        "--key-file=" + folder + "/munge.key",
        "--pid-file=" + folder + "/munge.pid",
        "--seed-file=" + folder + "/munge.seed");
    while (!Files.exists(folder.resolve("munge.socket"))) {
      pause();
    }
    start("slurmctld", "-D");
    start("slurmd", "-D", "-N", "a");
    start("slurmd", "-D", "-N", "b");
    while (!shell
        .run(List.of("sinfo", "-h", "-p", "pair", "-o", "%D %t"))
        .out()
        .equals("2 idle\n")) {
      pause();
    }
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  private void start(String daemon, String... arguments) throws IOException {
    daemons.add(
        shell
            .prepare(Stream.concat(Stream.of("/usr/sbin/" + daemon), Stream.of(arguments)).toList())
            .redirectErrorStream(true)
            .redirectOutput(
                ProcessBuilder.Redirect.appendTo(shell.folder().resolve("log").toFile()))
            .start());
  }

  private void pause() throws IOException, InterruptedException {
    assertThat(daemons).as(shell.read("log")).allMatch(Process::isAlive);
    Thread.sleep(100);
  }

  /** {@code user}, whose Slurm commands reach this cluster. */
  Shell reachedBy(Shell user) {
    return user.with("SLURM_CONF", shell.variables().get("SLURM_CONF"));
  }

  /** The id, state, account and time limit of each job that has not ended. */
  List<String> queue() throws IOException, InterruptedException {
    return shell
        .outputOf("squeue", "-h", "--array", "--sort=i", "-o", "%i %T %a %l")
        .lines()
        .toList();
  }

  void awaitEmptyQueue() throws IOException, InterruptedException {
    while (!queue().isEmpty()) {
      pause();
    }
  }

  @Override
  public void close() {
    for (Process daemon : daemons.reversed()) {
      daemon.descendants().forEach(ProcessHandle::destroyForcibly);
      daemon.destroyForcibly().onExit().join();
    }
  }
}

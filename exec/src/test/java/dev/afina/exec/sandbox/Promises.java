package dev.afina.exec.sandbox;

import static dev.afina.exec.sandbox.Fixture.OFFLINE;
import static dev.afina.exec.sandbox.Fixture.succeeded;
import static dev.afina.exec.sandbox.Fixture.write;
import static dev.afina.exec.sandbox.Snapshot.EMPTY;
import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.exec.Parallel;
import dev.afina.exec.process.Command;
import dev.afina.exec.process.Completion;
import dev.afina.exec.process.Ending;
import dev.afina.exec.process.Shell;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.sandbox.Sandbox.Access;
import dev.afina.exec.sandbox.Sandbox.Confined;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/**
 * What each level promises, one public method at a time. {@link SandboxTest} runs them in a JVM of
 * their own, which can be another user's.
 */
final class Promises {
  static final String KEPT = "kept";

  private final Fixture at;
  private final Level level;

  private Promises(Fixture fixture) {
    at = fixture;
    level = fixture.confinement.level();
  }

  static List<Method> all() {
    return Stream.of(Promises.class.getDeclaredMethods())
        .filter(method -> Modifier.isPublic(method.getModifiers()))
        .sorted(Comparator.comparing(Method::getName))
        .toList();
  }

  /** Leaves a verdict for each promise in the working directory. */
  static void main(String[] arguments) throws Exception {
    Path folder = Path.of("").toAbsolutePath();
    try (Supervisor supervisor = new Supervisor(folder)) {
      Confinement confinement = Confinement.best(supervisor, Map.of("AFINA_SANDBOX", arguments[0]));
      assertThat(confinement.level().name()).isEqualTo(arguments[0]);
      for (Method promise : all()) {
        Fixture fixture = new Fixture(supervisor, confinement, folder.resolve(promise.getName()));
        String verdict = KEPT;
        try {
          promise.invoke(new Promises(fixture));
        } catch (InvocationTargetException broken) {
          Throwable cause = requireNonNull(broken.getCause());
          verdict = cause + "\n" + List.of(cause.getStackTrace());
        }
        Files.writeString(folder.resolve(promise.getName() + ".verdict"), verdict);
      }
    }
  }

  public void changesAreReportedAndReachNoFile() throws IOException {
    write(at.project.resolve("gone"), "gone\n");
    write(at.project.resolve("moved"), "moved\n");
    write(at.project.resolve("untouched"), "untouched\n");
    Map<Path, FileStatus> before = at.usersFiles();
    Sandbox sandbox = at.sandbox();
    Snapshot written =
        at.written(
            sandbox,
            """
            set -e; echo two >>input; ln input hard; ln -s input soft; rm gone; rm -r data
            mkdir -p new/empty; mv moved new/here; mkfifo pipe; cat untouched; chmod 0 new
            """,
            EMPTY);
    assertThat(at.texts(written))
        .containsOnly(
            entry("input", "one\ntwo\n"),
            entry("hard", "one\ntwo\n"),
            entry("soft", "-> input"),
            entry("new/here", "moved\n"));
    assertThat(written.folders()).containsOnly(in("new"), in("new/empty"));
    assertThat(written.deleted()).containsOnly(in("gone"), in("data"), in("moved"));
    assertThat(at.usersFiles()).isEqualTo(before);
    assertThat(listing(sandbox, written))
        .isEqualTo("hard input new new/empty new/here soft untouched");
    assertThat(listing(sandbox, EMPTY)).isEqualTo("data data/old gone input moved untouched");
    assertThat(sandbox.level()).isEqualTo(level);
  }

  public void commandsThatRunAtOnceShareNoFile() throws IOException {
    Sandbox sandbox = at.sandbox();
    assertThat(sandbox.separatesFiles()).isEqualTo(level != Level.LANDLOCK);
    Path meeting = at.supervisor.newFolder("meeting");
    int atOnce = sandbox.separatesFiles() ? 2 : 1;
    // Each waits until the other has written, if the two may run at once.
    String line =
        """
        set -e; cat input >result; cat input >$TMPDIR/same; : >%1$s/$(cat input)
        while [ $(ls %1$s | wc -l) -lt %2$d ]; do sleep 0.01; done; cat result $TMPDIR/same
        """
            .formatted(meeting, atOnce);
    List<Confined> ended =
        Parallel.map(
            List.of("a", "b"),
            atOnce,
            text ->
                sandbox.run(
                    at.command(line, at.project, 60),
                    EMPTY.with(in("input"), at.stored(text)),
                    new Access(List.of(meeting), false)));
    assertThat(ended).map(each -> each.completion().errors()).containsExactly("aa", "bb");
    assertThat(at.texts(ended.getFirst().written())).containsOnly(entry("result", "a"));
    assertThat(at.texts(ended.getLast().written())).containsOnly(entry("result", "b"));
  }

  public void filesAndFoldersReplaceEachOther() throws IOException {
    write(in("again/old"), "old\n");
    Sandbox sandbox = at.sandbox();
    Snapshot written =
        at.written(
            sandbox,
            "rm -r data input again && : >data && mkdir input again && : >input/a && : >again/b",
            EMPTY);
    assertThat(listing(sandbox, written)).isEqualTo("again again/b data input input/a");
    Snapshot later = written.then(at.written(sandbox, "rm -r input again/b", written));
    assertThat(listing(sandbox, later)).isEqualTo("again data");
  }

  public void aFolderCanBeRenamed() throws IOException {
    Sandbox sandbox = at.sandbox();
    Snapshot moved = at.written(sandbox, "mv data other", EMPTY);
    assertThat(listing(sandbox, moved)).isEqualTo("input other other/old");
    assertThat(sandbox.level()).isEqualTo(level);

    compile("int main() { return rename(\"data\", \"other\"); }");
    sandbox = at.sandbox();
    assertThat(at.texts(at.written(sandbox, "./program", EMPTY))).containsOnlyKeys("other/old");
    assertThat(sandbox.level()).isEqualTo(level == Level.OVERLAY ? Level.BIND : level);
  }

  public void aWriteElsewhereIsRedirectedOrExplained() throws IOException {
    Files.createSymbolicLink(in("dangling"), at.elsewhere.resolve("linked"));
    Map<Path, FileStatus> before = at.usersFiles();
    Sandbox sandbox = at.sandbox();
    Map<String, String> lines =
        Map.of(
            "echo more >>\"$ELSEWHERE/ledger\"", "ledger",
            "truncate -s 0 \"$ELSEWHERE/ledger\"", "ledger",
            "rm -f \"$ELSEWHERE/ledger\"", "ledger",
            "cd \"$ELSEWHERE\" && mv ledger renamed", "ledger",
            "mkdir \"$ELSEWHERE/new\"", "new",
            "echo text >dangling", "linked");
    for (Map.Entry<String, String> line : lines.entrySet()) {
      Path path = at.elsewhere.resolve(line.getValue());
      Confined confined = at.run(sandbox, "exec 2>/dev/null; " + line.getKey(), EMPTY);
      if (level == Level.OVERLAY) {
        assertThat(succeeded(confined).written().paths()).contains(path);
      } else {
        assertThat(confined.completion().ending().succeeded()).as(line.getKey()).isFalse();
        assertThat(confined.completion().errors())
            .as(line.getKey())
            .contains(path.toString(), "--unconfined");
      }
    }
    at.run(sandbox, "ln \"$ELSEWHERE/ledger\" hard && echo more >>hard", EMPTY);
    assertThat(at.usersFiles()).isEqualTo(before);
  }

  public void aFailedWriteThatIsIgnoredGetsOneNote() throws IOException {
    Sandbox sandbox = at.sandbox();
    String line = "mkdir -p \"$ELSEWHERE\"; rm -f ../none; echo >../elsewhere/ledger; echo >new";
    at.written(sandbox, line, EMPTY);
    at.written(sandbox, line.replace("../elsewhere", "\"$ELSEWHERE\""), EMPTY);
    assertThat(at.notes)
        .hasSize(level == Level.OVERLAY ? 0 : 1)
        .allMatch(note -> note.contains(at.elsewhere.resolve("ledger") + ","));
  }

  public void anAbsolutePathToAnInputLeadsIntoTheSandbox() throws IOException {
    Sandbox sandbox = at.sandbox();
    String line = sandbox.inside("echo two >" + Shell.quoted(in("input").toString()));
    assertThat(at.texts(at.written(sandbox, line, EMPTY))).containsOnly(entry("input", "two\n"));
    assertThat(in("input")).hasContent("one");
    String directory = at.printed(sandbox, "pwd -P", EMPTY);
    assertThat(directory).isEqualTo(sandbox.inside(at.project).toString());
    assertThat(directory.equals(at.project.toString())).isEqualTo(level != Level.LANDLOCK);
    assertThat(sandbox.inUsersTerms(directory)).isEqualTo(at.project.toString());
  }

  public void aStoredFileNeverChanges() throws IOException {
    Path stored = at.stored("stored\n");
    Snapshot files = EMPTY.with(in("deep/er/file"), stored).without(Set.of(in("input")));
    Sandbox sandbox = at.sandbox();
    for (int run = 0; run < 2; run++) {
      Snapshot written =
          at.written(sandbox, "echo more >>deep/er/file && chmod 600 deep/er/file", files);
      assertThat(at.texts(written)).containsOnly(entry("deep/er/file", "stored\nmore\n"));
    }
    at.run(sandbox, "echo more >>" + stored, files);
    assertThat(at.printed(sandbox, "cat " + stored, files)).isEqualTo("stored");
    assertThat(listing(sandbox, files)).isEqualTo("data data/old deep deep/er deep/er/file");
  }

  public void modesTimesAndHolesAreKept() throws IOException {
    try (RandomAccessFile sparse = new RandomAccessFile(in("sparse").toFile(), "rw")) {
      sparse.seek(40 << 20);
      sparse.writeBytes("end");
    }
    for (Path path : List.of(in("sparse"), in("input"), in("data"))) {
      FileTrees.setMode(path, 0750);
      Files.setLastModifiedTime(path, FileTime.fromMillis(5000));
    }
    assertThat(
            at.printed(
                at.sandbox(),
                "stat -c %a:%Y sparse input data; tail -c 3 sparse; test $(du -sk . | cut -f1) -lt"
                    + " 999",
                EMPTY.with(in("new"), at.stored(""))))
        .isEqualTo("750:5\n750:5\n750:5\nend");
  }

  public void aFileThatIsOnlyOpenedForWritingIsNoResult() throws IOException {
    write(in("data/large"), "x".repeat(2 << 20));
    Sandbox sandbox = at.sandbox();
    for (int run = 0; run < 3; run++) {
      assertThat(at.written(sandbox, ": 3<>data/large 4<>input", EMPTY)).isEqualTo(EMPTY);
    }
    assertThat(at.printed(sandbox, "cat data/large", EMPTY.with(in("data/large"), at.stored("y"))))
        .isEqualTo("y");
    assertThat(at.written(sandbox, "echo >>data/large", EMPTY).files())
        .containsOnlyKeys(in("data/large"));
    assertThat(at.printed(sandbox, "wc -c <data/large", EMPTY)).isEqualTo("2097152");
  }

  public void whatIsNotCopiedCanBeRead() throws IOException {
    write(in(".git/HEAD"), "main\n");
    Path named = at.home.resolve("result");
    Sandbox sandbox =
        at.confinement.around(
            new SandboxInputs(List.of(), List.of(at.project), List.of(named), List.of()), at);
    Confined confined =
        succeeded(at.run(sandbox, "cat .git/HEAD ../elsewhere/ledger >../result", EMPTY));
    assertThat(at.texts(confined.written())).containsOnly(entry("../result", "main\nkept\n"));
    at.run(sandbox, "echo >.git/HEAD", EMPTY);
    assertThat(in(".git/HEAD")).hasContent("main");
  }

  public void aProjectMayBeNamedThroughALink() throws IOException {
    Path root = Files.createSymbolicLink(at.home.resolve("link"), at.project);
    Files.createSymbolicLink(in("alias"), Path.of("data"));
    Confined confined =
        at.around(root)
            .run(
                at.command("cat alias/new alias/old >result", root, 60),
                EMPTY.with(root.resolve("alias/new"), at.stored("new\n")),
                OFFLINE);
    assertThat(at.texts(succeeded(confined).written()))
        .containsOnly(entry("../link/result", "new\nold\n"));
  }

  public void theScratchFolderMayBeInTheProject() throws IOException {
    Path out = Files.createDirectory(in("out"));
    try (Supervisor supervisor = new Supervisor(in("data"))) {
      Sandbox sandbox =
          Confinement.best(supervisor, Map.of("AFINA_SANDBOX", level.name()))
              .around(
                  new SandboxInputs(List.of(at.project), List.of(), List.of(), List.of(out)), at);
      String line =
          "cat new >\"$TMPDIR/a\" && cp \"$TMPDIR/a\" result && cp result '%s/b'".formatted(out);
      Confined confined =
          sandbox.run(
              at.command(sandbox.inside(line), at.project, 60),
              EMPTY.with(in("new"), write(supervisor.newFolder("s").resolve("new"), "new\n")),
              new Access(List.of(out), false));
      assertThat(at.texts(succeeded(confined).written())).containsOnly(entry("result", "new\n"));
      assertThat(out.resolve("b")).hasContent("new");
      assertThat(sandbox.level()).isEqualTo(level);
    }
  }

  public void commandsRunAtOnce() throws Exception {
    Sandbox sandbox = at.sandbox();
    Path out = at.supervisor.newFolder("out");
    Snapshot files = EMPTY.with(in("new"), at.stored("new\n"));
    String line = "cat %s >>all".formatted(Shell.quoted(sandbox.inside(in("new")).toString()));
    Callable<Confined> task =
        () -> sandbox.run(at.command(line, out, 60), files, new Access(List.of(out), true));
    try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
      for (Future<Confined> run : threads.invokeAll(Collections.nCopies(8, task))) {
        assertThat(succeeded(run.get()).written()).isEqualTo(EMPTY);
      }
    }
    assertThat(out.resolve("all")).hasContent("new\n".repeat(8));
  }

  public void endingsPassThrough() throws IOException {
    Sandbox sandbox = at.sandbox();
    assertThat(at.run(sandbox, "exit 3", EMPTY).completion().ending()).isEqualTo(Ending.of(3));
    assertThat(at.run(sandbox, "kill -SEGV $$", EMPTY).completion().ending().phrase())
        .isEqualTo("died of SIGSEGV");
    at.written(sandbox, "trap '' TERM; kill 0", EMPTY);
    Command missing = at.command("", at.project, 60).with(List.of("./no"), at.project, Map.of());
    assertThat(sandbox.run(missing, EMPTY, OFFLINE).completion().ending())
        .isEqualTo(Ending.NOT_FOUND);
    Completion endless =
        sandbox
            .run(at.command("setsid sleep 600 & echo $!; wait", at.project, 1), EMPTY, OFFLINE)
            .completion();
    assertThat(endless.ending()).isEqualTo(Ending.OUT_OF_TIME);
    assertThat(
            ProcessHandle.of(Long.parseLong(endless.errors())).flatMap(it -> it.info().command()))
        .isEmpty();
  }

  public void usageIsTheCommands() throws IOException {
    compile(
        """
        int main() {
          char *volatile memory = malloc(64 << 20);
          memset(memory, 1, 64 << 20);
          while (clock() < CLOCKS_PER_SEC / 20) continue;
        }
        """);
    Completion completion = at.run(at.sandbox(), "./program", EMPTY).completion();
    assertThat(completion.usage().peakBytes()).isBetween(64L << 20, 80L << 20);
    assertThat(completion.usage().cpuSeconds()).isGreaterThan(0.04);
    assertThat(completion.seconds()).isGreaterThan(0.04);
  }

  public void theUserAndTheDevicesAreAsUsual() throws IOException {
    String line = "id -u; id -g; grep CapEff /proc/self/status; test -w /etc/passwd; echo";
    String outside = at.supervisor.run(at.command(line, at.project, 60)).errors();
    Sandbox sandbox = at.sandbox();
    assertThat(at.printed(sandbox, line, EMPTY)).isEqualTo(outside);
    Path shared = Path.of("/dev/shm").resolve(at.supervisor.scratch().getFileName());
    assertThat(
            at.written(
                sandbox,
                """
                set -e; head -c 1 /dev/zero >/dev/null; echo >/dev/stderr; mktemp; : >%s
                ls /sys/devices/system/cpu; : 3<>/dev/ptmx; echo name >/proc/self/comm
                """
                    .formatted(shared),
                EMPTY))
        .isEqualTo(EMPTY);
    assertThat(Files.deleteIfExists(shared)).isEqualTo(level == Level.LANDLOCK);
    Command ownTemporary =
        at.command("", at.project, 60)
            .with(List.of("mktemp"), at.project, Map.of("TMPDIR", at.elsewhere.toString()));
    assertThat(succeeded(sandbox.run(ownTemporary, EMPTY, OFFLINE)).written()).isEqualTo(EMPTY);
  }

  public void aRunHasALoopbackOfItsOwn() throws IOException {
    Sandbox sandbox = at.sandbox();
    try (ServerSocket server = new ServerSocket(0, 9, InetAddress.getLoopbackAddress())) {
      String line = "LC_ALL=C bash -c ': </dev/tcp/127.0.0.1/%d'".formatted(server.getLocalPort());
      succeeded(sandbox.run(at.command(line, at.project, 60), EMPTY, new Access(List.of(), true)));
      Confined offline = at.run(sandbox, line, EMPTY);
      if (level == Level.LANDLOCK) {
        succeeded(offline);
      } else {
        // A loopback that is down would be unreachable.
        assertThat(offline.completion().errors()).contains("Connection refused");
      }
    }
  }

  public void cmakeMpiAndOpenMpWork() throws IOException {
    write(
        in("CMakeLists.txt"),
        """
        cmake_minimum_required(VERSION 3.10)
        project(sum C)
        add_executable(sum sum.c)
        """);
    write(
        in("sum.c"),
        """
        #include <mpi.h>
        #include <stdio.h>
        int main(int count, char **words) {
          int threads = 0, all;
          MPI_Init(&count, &words);
          #pragma omp parallel num_threads(3) reduction(+ : threads)
          threads++;
          MPI_Allreduce(&threads, &all, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
          fprintf(fopen("sums", "a"), "%d\\n", all);
          return MPI_Finalize();
        }
        """);
    Path root = Files.move(at.project, at.home.resolve("plain"));
    Sandbox sandbox = at.around(root);
    String build = "CC=mpicc CFLAGS=-fopenmp cmake -B build . && make -C build";
    String run = "mpirun --allow-run-as-root --oversubscribe -n 2 build/sum";
    Snapshot built = succeeded(sandbox.run(at.command(build, root, 120), EMPTY, OFFLINE)).written();
    assertThat(
            at.texts(succeeded(sandbox.run(at.command(run, root, 120), built, OFFLINE)).written()))
        .containsOnly(entry("../plain/sums", "6\n6\n"));
  }

  public void theJvmLeavesNoResults() throws IOException {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    assertThat(at.written(at.sandbox(), java + " -version", EMPTY)).isEqualTo(EMPTY);
  }

  private Path in(String name) {
    return at.project.resolve(name);
  }

  private String listing(Sandbox sandbox, Snapshot files) throws IOException {
    return at.printed(sandbox, "find * | LC_ALL=C sort | xargs", files);
  }

  private void compile(String source) throws IOException {
    write(in("program.c"), source);
    String line = "gcc -include stdio.h -include stdlib.h -include string.h -include time.h";
    Completion completion =
        at.supervisor.run(at.command(line + " program.c -o program", at.project, 60));
    assertThat(completion.ending()).as(completion.errors()).isEqualTo(Ending.SUCCESS);
  }
}

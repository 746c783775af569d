package dev.afina.exec.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.afina.exec.process.Shell;
import dev.afina.exec.process.Supervisor;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Tries each level for real, as a user who is not root, and as root too where that is possible. */
@Timeout(600)
@Tag("slow")
final class SandboxTest {
  private static final String NOBODY = "setpriv --reuid=65534 --regid=65534 --clear-groups";

  /** Makes Landlock seem to have the version in {@code ABI}. */
  private static final String OLD_LANDLOCK =
      """
      #define _GNU_SOURCE
      #include <dlfcn.h>
      #include <stdlib.h>
      long syscall(long number, long a, long b, long c, long d, long e, long f) {
        long (*real)(long, ...) = dlsym(RTLD_NEXT, "syscall");
        return number == 444 && !a ? atoi(getenv("ABI")) : real(number, a, b, c, d, e, f);
      }
      """;

  @TempDir static Path shared;

  /** Copies the classes to where any user can read them. */
  @BeforeAll
  static void copyClasses() throws Exception {
    FileTrees.setMode(shared, 0755);
    for (Class<?> type : List.of(Sandbox.class, SandboxTest.class, Assertions.class)) {
      Path source = Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
      shell(shared, "cp -r %s %s".formatted(Shell.quoted(source.toString()), type.getSimpleName()));
    }
    Files.writeString(shared.resolve("old.c"), OLD_LANDLOCK);
    shell(shared, "gcc -shared -fPIC old.c -o old.so -ldl && chmod -R a+rX .");
  }

  @TestFactory
  Stream<DynamicNode> eachLevelKeepsItsPromises() throws Exception {
    List<DynamicNode> all = new ArrayList<>();
    for (Level level : List.of(Level.OVERLAY, Level.BIND, Level.LANDLOCK)) {
      Path folder = usersFolder();
      shell(folder, asUser(java(Promises.class, level.name())));
      all.add(verdicts(level.name(), folder));
      if (isRoot()) {
        Path roots = Files.createTempDirectory(shared, "root-");
        shell(roots, java(Promises.class, level.name()));
        all.add(verdicts(level + " as root", roots));
      }
    }
    return all.stream();
  }

  private static DynamicNode verdicts(String name, Path folder) {
    return dynamicContainer(
        name,
        Promises.all().stream()
            .map(Method::getName)
            .map(promise ->
                dynamicTest(
                    promise,
                    () ->
                        assertThat(Files.readString(folder.resolve(promise + ".verdict")))
                            .as("%s, %s", name, promise)
                            .isEqualTo(Promises.KEPT))));
  }

  @Test
  void aScratchFolderThatCannotBeALayerLeadsToBindMounts() throws Exception {
    assertThat(inNamespace("mkdir t; mount -t ramfs none t; export TMPDIR=$PWD/t", ": >new"))
        .startsWith("BIND BIND, exited with status 0, wrote [project/new]");
  }

  @Test
  void forbiddenNamespacesLeadToLandlock() throws Exception {
    assertThat(inNamespace(forbid("user"), ": >new"))
        .startsWith("LANDLOCK LANDLOCK, exited with status 0, wrote [project/new]");
  }

  @Test
  void aForbiddenNetworkNamespaceCostsNoLevel() throws Exception {
    assertThat(inNamespace(forbid("net"), ": >new"))
        .startsWith("OVERLAY OVERLAY, exited with status 0");
  }

  @Test
  void withNoLevelTheRefusalNamesTheWayOut() throws Exception {
    assertThat(inNamespace(forbid("user") + "; " + oldLandlock(-1), ":"))
        .startsWith("no-sandbox: ")
        .contains("overlay: ", "bind: ", "landlock: ", "--unconfined");
  }

  @Test
  void anOldLandlockLetsNothingBeTruncated() throws Exception {
    for (int abi : List.of(1, 2)) {
      Path folder = usersFolder();
      Files.writeString(
          folder.resolve("cut.c"),
          "#include <unistd.h>\nint main(int n, char **path) { return truncate(path[1], 0); }");
      String line = "mkdir a && : >b && mv b a && ! %s/cut %1$s/ledger".formatted(folder);
      String printed =
          shell(
              folder,
              asUser(
                  "mkdir project; echo kept >ledger; gcc cut.c -o cut; %s; AFINA_SANDBOX=landlock %s"
                      .formatted(oldLandlock(abi), java(RunOne.class, "project", line))));
      assertThat(printed)
          .startsWith("LANDLOCK LANDLOCK, exited with status 0, wrote [project/a, project/a/b]");
      assertThat(folder.resolve("ledger")).hasContent("kept");
    }
  }

  @Test
  void aProjectMayHaveMountsInIt() throws Exception {
    assertThat(
            inNamespace(
                """
                mkdir -p project/src 'project/a disk'; mount -t tmpfs none 'project/a disk'
                echo one >project/input; echo two >'project/a disk/data'; truncate -s 9M project/large
                """,
                "cat input a*/data large >new && echo >>input && : >src/a && rm a*/data"))
        .startsWith(
            "OVERLAY OVERLAY, exited with status 0, wrote"
                + " [project/a disk/data, project/input, project/new, project/src/a]");
  }

  @Test
  void aWriteToAnotherFileSystemIsRedirectedOrNamed() throws Exception {
    String setup = "mkdir other; mount -t ramfs none other; truncate -s 9M large";
    assertThat(inNamespace(setup, "echo >../other/new; echo >>../large; true"))
        .startsWith("OVERLAY OVERLAY, exited with status 0, wrote [large, other/new]");
    assertThat(inNamespace(stackedOverlaysOn("other"), "exec 2>/dev/null; echo >../other/new"))
        .contains("exited with status 2", "denied a write to ", "/other/new. ", "--unconfined");
  }

  @Test
  void aProjectThatCannotHaveAnOverlayIsCopied() throws Exception {
    assertThat(inNamespace(stackedOverlaysOn("project"), ": >new"))
        .startsWith("OVERLAY BIND, exited with status 0, wrote [project/new]")
        .contains("works on a copy");
  }

  @Test
  void aProjectAndTheScratchFolderMayBeInSharedMemory() throws Exception {
    for (String level : List.of("OVERLAY", "BIND", "LANDLOCK")) {
      assertThat(
              inNamespace(
                  """
                  mount -t tmpfs none /dev/shm; cd /dev/shm; mkdir project; : >project/input
                  export AFINA_SANDBOX=%s
                  """
                          .formatted(level)
                      + (level.equals("OVERLAY") ? "" : "export TMPDIR=/dev/shm"),
                  "cat input >new && mktemp"))
          .startsWith("%s %1$s, exited with status 0, wrote [project/new]".formatted(level));
    }
  }

  /** Only root can give files away. Any other user has the system's own /var/tmp to go by. */
  @Test
  void foreignFoldersOnTheWayDoNoHarm() throws Exception {
    Path folder = usersFolder();
    String name = folder.getFileName().toString();
    shell(
        folder,
        """
        mkdir -p far/away/project far/results far/logs; chmod 755 far far/away far/logs
        chmod 777 far/results far/away/project; echo kept >far/logs/log; chmod 666 far/logs/log
        """);
    String line =
        """
        echo >new; echo >../../results/new; echo >>../../logs/log
        echo >/var/tmp/%s; ! touch /etc/%1$s
        """
            .formatted(name);
    assertThat(shell(folder, asUser(java(RunOne.class, "far/away/project", line))))
        .startsWith("OVERLAY OVERLAY, exited with status 0")
        .contains("far/away/project/new", "far/results/new", "far/logs/log", "var/tmp/" + name);
    assertThat(folder.resolve("far/logs/log")).hasContent("kept");
    assertThat(Path.of("/var/tmp", name)).doesNotExist();

    shell(folder, "cd far/away/project && : >input && chmod 666 input");
    assertThat(shell(folder, asUser(java(RunOne.class, "far/away/project", "echo >>input"))))
        .startsWith(
            "OVERLAY %s, exited with status 0, wrote [far/away/project/input]"
                .formatted(isRoot() ? "BIND" : "OVERLAY"));
  }

  @Test
  void nothingIsLeftWhenAfinaIsKilled() throws Exception {
    Path folder = usersFolder();
    String afina = java(RunOne.class, "project", "echo $$ >\"$TMPDIR/pid\"; exec sleep 600");
    String printed =
        shell(
            folder,
            asUser(
                """
                mkdir project t; TMPDIR=$PWD/t %s &
                until pid=$(cat t/*/tmp/pid 2>/dev/null) && [ "$pid" ]; do kill -0 $!; sleep 0.1; done
                kill -9 $!; until rmdir t 2>/dev/null; do sleep 0.1; done; echo "$pid"
                """
                    .formatted(afina)));
    assertThat(ProcessHandle.of(Long.parseLong(printed.strip())).flatMap(it -> it.info().command()))
        .isEmpty();
  }

  @Test
  void anOddCompilerIsPassedOverAndAnOddLevelIsRefused() throws Exception {
    try (Supervisor supervisor = new Supervisor(shared)) {
      assertThat(Confinement.best(supervisor, Map.of("CC", "false", "CFLAGS", "-x")).level())
          .isEqualTo(Level.OVERLAY);
      Assertions.assertThatThrownBy(
              () -> Confinement.best(supervisor, Map.of("AFINA_SANDBOX", "unconfined")))
          .hasMessageContaining("choose from overlay, bind, landlock");
    }
  }

  @Test
  void theCopyAloneTakesWhatIsWrittenInTheProject() throws Exception {
    try (Supervisor supervisor = new Supervisor(shared)) {
      Fixture at = new Fixture(supervisor, Confinement.unconfined(supervisor), usersFolder());
      Map<Path, FileStatus> before = at.usersFiles();
      Snapshot written = at.written(at.sandbox(), "echo two >>input; rm -r data", Snapshot.EMPTY);
      assertThat(at.texts(written)).isEqualTo(Map.of("input", "one\ntwo\n"));
      assertThat(written.deleted()).containsOnly(at.project.resolve("data"));
      assertThat(at.usersFiles()).isEqualTo(before);
    }
  }

  /** The kernel allows no third one. */
  private static String stackedOverlaysOn(String folder) {
    return """
    mkdir -p l u w m u2 w2 %s
    mount -t overlay -o userxattr,volatile,lowerdir=l,upperdir=u,workdir=w none m
    mount -t overlay -o userxattr,volatile,lowerdir=m,upperdir=u2,workdir=w2 none %1$s
    """
        .formatted(folder);
  }

  /** The limit holds only in the user namespace of {@link #inNamespace}. */
  private static String forbid(String kind) {
    return "echo 0 >/proc/sys/user/max_%s_namespaces".formatted(kind);
  }

  private static String oldLandlock(int abi) {
    return "export ABI=%d LD_PRELOAD=%s/old.so".formatted(abi, shared);
  }

  /** Has {@code setup} run with all rights in new namespaces, and then {@code line} with none. */
  private static String inNamespace(String setup, String line) throws Exception {
    String script =
        "mkdir project\n%s\nsetpriv --inh-caps=-all --ambient-caps=-all %s"
            .formatted(setup, java(RunOne.class, "project", line));
    return shell(
        usersFolder(),
        asUser("unshare --map-current-user --mount --keep-caps sh -ec " + Shell.quoted(script)));
  }

  private static Path usersFolder() throws Exception {
    Path folder = Files.createTempDirectory(shared, "user-");
    if (isRoot()) {
      shell(folder, "chown 65534:65534 .");
    }
    return folder;
  }

  private static boolean isRoot() throws IOException {
    return Identity.current().user() == 0;
  }

  private static String asUser(String line) throws IOException {
    return (isRoot() ? NOBODY : "") + " env HOME=\"$PWD\" sh -ec " + Shell.quoted(line);
  }

  private static String java(Class<?> main, String... arguments) {
    return "%s/bin/java -XX:TieredStopAtLevel=1 -XX:-UsePerfData -cp %s/Sandbox:%2$s/SandboxTest:%2$s/Assertions %s %s"
        .formatted(
            System.getProperty("java.home"),
            shared,
            main.getName(),
            Shell.line(List.of(arguments)));
  }

  private static String shell(Path directory, String line) throws Exception {
    Process process =
        new ProcessBuilder(Shell.running(line))
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as("%s%n%s", line, printed).isZero();
    return printed;
  }
}

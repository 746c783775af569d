package dev.afina.exec.profile;

import static dev.afina.exec.profile.SampledProject.MAIN;
import static dev.afina.exec.profile.SampledProject.MIXED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.afina.exec.Notes;
import dev.afina.exec.process.Completion;
import dev.afina.exec.process.Ending;
import dev.afina.exec.process.Shell;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.trial.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Real programs under each way of sampling. */
@ParameterizedClass
@ValueSource(strings = {"perf", "ptrace"})
@Tag("slow")
final class SamplerTest {
  private final String mechanism;
  private Path top;
  private SampledProject project;

  SamplerTest(String mechanism) {
    this.mechanism = mechanism;
  }

  @BeforeEach
  void open(@TempDir Path temporary) throws IOException {
    top = temporary.toRealPath();
    Path root = Files.createDirectory(top.resolve("my work"));
    project =
        new SampledProject(
            new Supervisor(top), root, Map.of("AFINA_SAMPLER", mechanism), new Notes());
  }

  @AfterEach
  void close() throws IOException {
    project.supervisor().close();
  }

  private static List<String> stacks(Profile profile, Category category) {
    return profile.samples().stream()
        .filter(sample -> sample.category() == category)
        .map(it -> String.join(" < ", it.stack().stream().map(Frame::procedure).toList()))
        .toList();
  }

  private static void assertWhole(Profile profile) {
    assertThat(profile.samples().stream().mapToDouble(Sample::share).sum())
        .isCloseTo(1, within(1e-9));
  }

  @Test
  void aLineCountsWithWhatItCallsInEachKindOfBinary() throws IOException {
    Map<String, String> builds =
        Map.of(
            "pie", "gcc -O2 -g1 pie.c main.c -o pie -lm",
            "fixed", "gcc -O2 -g1 -static fixed.c main.c -o fixed -lm",
            "lto", "gcc -O2 -g1 -flto lto.c main.c -o lto -lm",
            "clang", "clang-19 -O2 -g1 -ffunction-sections clang.c main.c -o clang -lm",
            "shared",
                "gcc -O2 -g1 -shared -fPIC shared.c -o libwork.so -lm"
                    + " && gcc -g1 main.c -o shared -L. -lwork '-Wl,-rpath,$ORIGIN'");
    project.write("main.c", MAIN);
    for (String name : builds.keySet()) {
      project.write(name + ".c", MIXED);
      project.build(builds.get(name));
    }
    Profile profile =
        project.profile(builds.keySet().stream().map(name -> "./" + name).toArray(String[]::new));
    assertWhole(profile);
    for (String name : builds.keySet()) {
      Path source = project.root().resolve(name + ".c");
      for (int line : List.of(6, 9, 13, 14, 15)) {
        assertThat(profile.shareOf(source, line, line))
            .as("%s:%d", name, line)
            .isBetween(0.005, 0.25);
      }
    }
    assertThat(profile.shareOf(Category.MATH_LIBRARY)).isBetween(0.1, 0.5);
    assertThat(stacks(profile, Category.PROGRAM)).contains("inlined < work < main");
    assertThat(stacks(profile, Category.MATH_LIBRARY)).contains("sin < helper < work < main");
    assertThat(stacks(profile, Category.LIBRARY)).contains("memcpy < work < main");
    assertThat(List.of(profile.processes(), profile.threads())).containsExactly(1, 1);
  }

  @Test
  void proceduresHaveTheirSourceNames() throws IOException {
    project.write(
        "grid.f90",
        """
        module grid
        contains
          subroutine relax(x)
            real(8) :: x(2)
            !$omp parallel do num_threads(2)
            do j = 1, 2
              do i = 1, 30000000
                x(j) = 1 / (x(j) + 1)
              end do
            end do
          end subroutine
        end module
        use grid
        real(8) :: x(2) = 1
        call relax(x)
        print *, x
        end
        """);
    project.write(
        "mesh.cc",
        """
        namespace geo {
        template <class T> struct Mesh {
          __attribute__((noinline)) void refill() {
            for (int i = 0; i < 3000000; i++) { T *volatile p = new T[2000]; delete[] p; }
          }
        };
        }
        int main() { geo::Mesh<double>().refill(); }
        """);
    project.build(
        "gfortran -O2 -g1 -fopenmp -fno-inline grid.f90 -o grid; g++ -O2 -g1 mesh.cc -o mesh");
    Profile profile = project.profile("./grid", "./mesh");
    assertWhole(profile);
    assertThat(stacks(profile, Category.PROGRAM)).contains("relax");
    assertThat(stacks(profile, Category.MALLOC))
        .contains("operator new[] < geo::Mesh::refill < main");
    assertThat(List.of(profile.processes(), profile.threads())).containsExactly(1, 2);
  }

  @Test
  void ranksCountAsProcessesAndTheirLauncherDoesNot() throws IOException {
    Path source =
        project.write(
            "ranks.c",
            MIXED
                + """
                #include <mpi.h>
                #include <unistd.h>
                int main(void) {
                  int rank;
                  MPI_Init(0, 0);
                  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
                  work();
                  MPI_Barrier(MPI_COMM_WORLD);
                  if (rank) usleep(400000);
                  MPI_Barrier(MPI_COMM_WORLD);
                  return MPI_Finalize();
                }
                """);
    project.build("mpicc -O2 -g1 ranks.c -o ranks -lm");
    // A rank that yields while it waits gets no samples on a busy machine.
    Profile profile =
        project.profile(
            "mpirun --allow-run-as-root --oversubscribe --mca mpi_yield_when_idle 0 -np 2 ./ranks");
    assertWhole(profile);
    assertThat(profile.processes()).isEqualTo(2);
    assertThat(profile.shareOf(source, 12, 16)).isGreaterThan(0.1);
    assertThat(stacks(profile, Category.MPI)).contains("MPI_Barrier < main");
  }

  @Test
  void theProgramNoticesNothing() throws IOException {
    project.write(
        "waits.c",
        """
        #include <signal.h>
        #include <stdio.h>
        #include <sys/epoll.h>
        #include <sys/wait.h>
        #include <time.h>
        #include <unistd.h>
        static volatile int handled;
        static void count(int signal) { handled++; }
        int main(void) {
          int poller = epoll_create1(0), failed = 0, child = fork();
          signal(SIGPROF, count);
          for (int i = 0; i < 20000; i++) {
            raise(SIGPROF);
            if (i % 100) continue;
            failed += epoll_wait(poller, &(struct epoll_event){0}, 1, 1) != 0;
            failed += nanosleep(&(struct timespec){0, 1000}, 0) != 0;
          }
          if (child) wait(0);
          printf("%d %d\\n", handled, failed);
        }
        """);
    project.build("gcc -O1 -g1 waits.c -o waits");
    Outcome outcome = project.sample(120, "./waits; echo \"[$LD_PRELOAD]\"; sleep 0.3");
    assertThat(Path.of(outcome.outputs().getFirst().file())).hasContent("20000 0\n20000 0\n[]");
    assertThat(outcome.records()).containsExactly(List.of());
    assertThat(outcome.profile().shareOf(Category.WAITING)).isGreaterThan(0.02);
    assertWhole(outcome.profile());
  }

  @Test
  void aLongCallThatStartsAgainAfterEachStopComesToAnEnd() throws IOException {
    // Opening it for writing has the overlay copy all of it.
    project.build("head -c 100000000 /dev/zero >large");
    assertWhole(project.profile("echo more >>large"));
  }

  @Test
  void aRunThatIsStoppedAtItsLimitHasTheProfileOfItsBeginning() throws IOException {
    Path source = project.write("endless.c", "int main(void) { for (;;) continue; }\n");
    project.build("gcc -g1 endless.c -o endless");
    Outcome outcome = project.sample(1.5, "./endless");
    assertThat(outcome.ranOutOfTime()).isTrue();
    assertThat(outcome.profile().shareOf(source, 1, 1)).isGreaterThan(0.5);
  }

  @Test
  void aRunThatFailsOnlyWhenSampledIsRepeatedWithout() throws IOException {
    Outcome outcome = project.sample(120, "echo fine; ! grep -q sampler /proc/$PPID/comm");
    assertThat(outcome.ending()).isEqualTo(Ending.SUCCESS);
    assertThat(Path.of(outcome.outputs().getFirst().file())).hasContent("fine");
    assertThat(outcome.profile()).isEqualTo(Profile.NONE);
  }

  @Test
  void itWorksWithoutRightsInEachSandbox() throws Exception {
    for (Class<?> type : List.of(Sampler.class, SamplerTest.class)) {
      Path classes = Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
      project.build(Shell.line(List.of("cp", "-r", classes.toString(), type.getSimpleName())));
    }
    String line =
        """
        chmod -R a+rwX . && chmod a+x .. && if [ "$(id -u)" = 0 ]; then
          set -- setpriv --reuid=65534 --regid=65534 --clear-groups; fi
        "$@" env TMPDIR=/tmp HOME="$PWD" %s/bin/java -XX:TieredStopAtLevel=1 -XX:-UsePerfData \
          -cp Sampler:SamplerTest %s %s
        """
            .formatted(System.getProperty("java.home"), SampledProject.class.getName(), mechanism);
    Completion run =
        project.supervisor().runTool(Shell.running(line), project.root(), Map.of(), 300);
    assertThat(run.errors()).isEqualTo("overlay good, bind good, landlock good");
  }
}

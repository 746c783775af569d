package dev.afina.settings;

import dev.afina.exec.compiler.Compiler;
import dev.afina.exec.profile.Category;
import dev.afina.exec.trial.SourceKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The settings that a program may have, and what each is believed to gain. None relaxes arithmetic,
 * drops a check, or overrides a choice of the user's other than the compiler and the level.
 */
record SettingsSpace(Facts facts) {
  private static final long LARGE_ARRAYS_BYTES = 16 << 20;

  /** Below this share of the run, malloc and the kernel leave nothing to gain. */
  private static final double NOTICEABLE = 0.015;

  /** Changed sources that gain so much are not overtaken by a compiler on the original. */
  private static final double BEYOND_SETTINGS = 1.5;

  List<Setting> settings() {
    List<Setting> all = new ArrayList<>();
    if (languages().allMatch(users -> users.compiler().hasKnownSettings())) {
      Stream.of(compilers(), levels(), target(), wholeProgram(), stackArrays(), mathErrno())
          .forEach(all::addAll);
      if (facts.sourcesSpeedup() > 1 && facts.sourcesSpeedup() < BEYOND_SETTINGS) {
        all.add(
            new Setting(
                Axis.SOURCES, "", "your own loops", -Math.log(facts.sourcesSpeedup()), 0.02));
      }
    }
    all.addAll(memory());
    if (facts.mayPlaceThreads()) {
      all.add(new Setting(Axis.PLACEMENT, "spread", "threads spread over the cores", 0.02, 0.06));
      all.add(new Setting(Axis.PLACEMENT, "close", "threads on neighbouring cores", 0.01, 0.06));
    }
    return all;
  }

  private Stream<UsersFlags> languages() {
    return facts.flags().values().stream();
  }

  private boolean userHas(String regex) {
    return languages().anyMatch(users -> users.has(regex));
  }

  private List<Setting> compilers() {
    List<Setting> found = new ArrayList<>();
    SourceKind ofC = facts.flags().containsKey(SourceKind.CXX) ? SourceKind.CXX : SourceKind.C;
    for (SourceKind kind : List.of(ofC, SourceKind.FORTRAN)) {
      UsersFlags users = facts.flags().get(kind);
      for (Compiler other :
          users == null ? List.<Compiler>of() : facts.others().getOrDefault(kind, List.of())) {
        String name = other.command().getFirst();
        boolean isKin = users != null && other.family() == users.compiler().family();
        found.add(
            new Setting(
                kind == SourceKind.FORTRAN ? Axis.FORTRAN_COMPILER : Axis.C_COMPILER,
                name,
                "the compiler " + name,
                other.family() == Compiler.Family.FLANG ? -0.1 : 0,
                isKin ? 0.06 : 0.15));
      }
    }
    return found;
  }

  private List<Setting> levels() {
    if (userHas("-Ofast")) {
      return List.of();
    }
    Setting other =
        switch (languages().mapToInt(UsersFlags::level).min().orElse(3)) {
          case 0 -> new Setting(Axis.LEVEL, "-O3", "-O3", 0.8, 0.6);
          case 1 -> new Setting(Axis.LEVEL, "-O3", "-O3", 0.15, 0.2);
          case 2 -> new Setting(Axis.LEVEL, "-O3", "-O3", 0.04, 0.12);
          default -> new Setting(Axis.LEVEL, "-O2", "-O2", -0.04, 0.05);
        };
    return List.of(other);
  }

  private List<Setting> target() {
    List<Setting> found = new ArrayList<>();
    if (languages().noneMatch(UsersFlags::namesTarget)) {
      String flag = facts.machine().isX86() ? "-march=native" : "-mcpu=native";
      found.add(new Setting(Axis.TARGET, flag, flag, 0.03, 0.12));
    }
    if (facts.machine().isX86() && !userHas("-mprefer-.*")) {
      for (int bits = 128;
          facts.machine().vectorBytes() > 16 && bits <= 8 * facts.machine().vectorBytes();
          bits *= 2) {
        // Without AVX-512, the widest is the compilers' own choice.
        if (bits != 256 || facts.machine().vectorBytes() > 32) {
          String flag = "-mprefer-vector-width=" + bits;
          found.add(
              new Setting(
                  Axis.VECTOR_WIDTH,
                  flag,
                  flag,
                  bits == 128 ? -0.02 : 0,
                  bits == 512 ? 0.1 : 0.06));
        }
      }
    }
    return found;
  }

  private List<Setting> wholeProgram() {
    List<Setting> found = new ArrayList<>();
    if (!userHas("-f(no-)?lto.*")) {
      boolean severalFiles = languages().mapToInt(users -> users.calls().size()).sum() > 1;
      found.add(
          new Setting(
              Axis.LTO,
              "-flto",
              "link-time optimization",
              severalFiles ? 0.02 : 0,
              severalFiles ? 0.06 : 0.025));
    }
    if (!userHas("-f(no-)?(profile-|auto-profile|branch-prob|test-coverage).*|--coverage|-pg?")) {
      found.add(new Setting(Axis.PGO, "", "profile-guided optimization", 0.05, 0.12));
    }
    return found;
  }

  private List<Setting> stackArrays() {
    UsersFlags fortran = facts.flags().get(SourceKind.FORTRAN);
    boolean allowed =
        fortran != null
            && !fortran.has(
                "-f(no-)?stack-arrays|-Ofast|-fno-automatic|-fcheck=.*(mem|all).*|-fsanitize=.*")
            && !facts.usersVariable().test("ulimit")
            && !facts.usersVariable().test("OMP_STACKSIZE");
    return allowed && memoryShare() >= NOTICEABLE
        ? List.of(
            new Setting(
                Axis.STACK_ARRAYS,
                "-fstack-arrays",
                "-fstack-arrays",
                0.3 * memoryGain(),
                0.02 + 0.5 * memoryGain()))
        : List.of();
  }

  /** A sqrt that may set errno keeps its loop from vectors. The values are the same. */
  private List<Setting> mathErrno() {
    return facts.ignoresErrnoOfRoots() && !userHas("-f(no-)?math-errno|-ffast-math|-Ofast")
        ? List.of(new Setting(Axis.MATH_ERRNO, "-fno-math-errno", "-fno-math-errno", 0.02, 0.05))
        : List.of();
  }

  private List<Setting> memory() {
    List<Setting> found = new ArrayList<>();
    boolean userTunesMalloc =
        facts.tunables().matches(".*malloc\\.(mmap_|trim_|top_pad).*")
            || Stream.of(
                    "MALLOC_MMAP_THRESHOLD_",
                    "MALLOC_MMAP_MAX_",
                    "MALLOC_TRIM_THRESHOLD_",
                    "MALLOC_TOP_PAD_",
                    Facts.TUNABLES)
                .anyMatch(facts.usersVariable());
    if (!userTunesMalloc && memoryShare() >= NOTICEABLE) {
      found.add(
          new Setting(
              Axis.MALLOC,
              "",
              "malloc keeps the memory that is freed",
              0.5 * memoryGain(),
              0.02 + 0.6 * memoryGain()));
    }
    if (facts.machine().hugePagesOnRequest()) {
      if (!facts.tunables().contains("hugetlb") && !facts.usersVariable().test(Facts.TUNABLES)) {
        found.add(
            new Setting(
                Axis.HUGE_PAGES,
                "glibc.malloc.hugetlb=1",
                "huge pages from malloc",
                0.01 + 0.25 * memoryGain(),
                0.05 + 0.5 * memoryGain()));
      }
      if (facts.staticBytes() >= LARGE_ARRAYS_BYTES) {
        found.add(
            new Setting(
                Axis.STATIC_HUGE_PAGES,
                "",
                "huge pages under static arrays",
                0.01 + 0.25 * memoryGain(),
                0.06 + 0.5 * memoryGain()));
      }
    }
    return found;
  }

  /** Without a profile it may be anything. */
  private double memoryShare() {
    return facts.profile().samples().isEmpty()
        ? 0.2
        : facts.profile().shareOf(Category.KERNEL) + facts.profile().shareOf(Category.MALLOC);
  }

  /** What the program would gain if malloc and the kernel took no time. */
  private double memoryGain() {
    return -Math.log(1 - Math.min(0.9, memoryShare()));
  }
}

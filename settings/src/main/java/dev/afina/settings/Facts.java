package dev.afina.settings;

import dev.afina.build.SourceProgram;
import dev.afina.build.Toolchain;
import dev.afina.exec.compiler.Compiler;
import dev.afina.exec.profile.Profile;
import dev.afina.exec.trial.SourceKind;
import dev.afina.exec.workload.Run;
import dev.afina.tuner.SearchContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * All that decides which settings are worth a try.
 *
 * @param others for each language, the installed compilers that could take the user's place
 * @param scalarMath the flags that keep gfortran from a vector exp and sin
 * @param staticBytes of the program's static arrays
 * @param usersVariable whether the user sets a variable, in some way
 * @param tunables the user's GLIBC_TUNABLES
 * @param mayPlaceThreads whether the original has threads whose places the user leaves open
 * @param sourcesSpeedup what the changed sources of the base have gained; 1 if there are none
 * @param ignoresErrnoOfRoots whether its C or C++ takes square roots, and nothing in it can see
 *     errno
 */
record Facts(
    Map<SourceKind, UsersFlags> flags,
    Map<SourceKind, List<Compiler>> others,
    List<String> scalarMath,
    Profile profile,
    long staticBytes,
    Machine machine,
    Predicate<String> usersVariable,
    String tunables,
    boolean hasOpenMp,
    boolean mayPlaceThreads,
    double sourcesSpeedup,
    boolean ignoresErrnoOfRoots) {
  static final String TUNABLES = "GLIBC_TUNABLES";

  /** Only gcc keeps, by default, the exceptions that such a program looks at. */
  private static final Pattern FLOATING_POINT_ENVIRONMENT =
      Pattern.compile(
          "(?i)\\b(fe(enableexcept|testexcept|setround)|_fpu_setcw|_mm_[gs]et_(exception|rounding)|ieee_(get_flag|set_halting|set_rounding))");

  private static final Pattern ROOT = Pattern.compile("\\bsqrtf?\\b");

  /** A language with less of the run than this cannot repay another compiler. */
  private static final double HOT_SHARE = 0.1;

  /**
   * @param hugePagesOnRequest whether Linux gives huge pages only to those who ask
   */
  record Machine(boolean isX86, int vectorBytes, boolean hugePagesOnRequest) {}

  static Facts of(SearchContext context) throws IOException {
    SourceProgram program = (SourceProgram) context.program();
    Toolchain toolchain = program.toolchain();
    Profile profile = context.profile();
    Map<Path, Double> shares = new HashMap<>();
    toolchain
        .calls()
        .forEach(call ->
            shares.put(call.source(), profile.shareOf(call.source(), 1, Integer.MAX_VALUE)));
    Comparator<Toolchain.Call> byShare =
        Comparator.comparingDouble(call -> shares.getOrDefault(call.source(), 0.0));
    Map<SourceKind, UsersFlags> flags = new EnumMap<>(SourceKind.class);
    toolchain.calls().stream()
        .collect(Collectors.groupingBy(Toolchain.Call::kind))
        .forEach((kind, calls) ->
            flags.put(kind, new UsersFlags(calls, Collections.max(calls, byShare))));
    double known = shares.values().stream().mapToDouble(Double::doubleValue).sum();
    Map<SourceKind, List<Compiler>> others = new EnumMap<>(SourceKind.class);
    if (!program.mentions(FLOATING_POINT_ENVIRONMENT)) {
      for (Map.Entry<SourceKind, UsersFlags> language : flags.entrySet()) {
        double share =
            language.getValue().calls().stream()
                .mapToDouble(call -> shares.getOrDefault(call.source(), 0.0))
                .sum();
        // C and C++ change their compilers together.
        if (share >= HOT_SHARE * Math.min(1, known) || !flags.containsKey(SourceKind.FORTRAN)) {
          others.put(
              language.getKey(), replacements(toolchain, language.getKey(), language.getValue()));
        }
      }
    }
    UsersFlags fortran = flags.get(SourceKind.FORTRAN);
    Map<String, String> environment = context.build().environment();
    List<Run> runs = program.workload().runs();
    Set<String> tunables =
        runs.stream()
            .map(run ->
                run.environment().getOrDefault(TUNABLES, environment.getOrDefault(TUNABLES, "")))
            .collect(Collectors.toSet());
    // Where runs set them in other ways, no value of Afina's could keep the user's.
    boolean canAddTunables =
        tunables.size() == 1 && runs.stream().noneMatch(run -> run.command().contains(TUNABLES));
    return new Facts(
        flags,
        others,
        fortran == null ? List.of() : toolchain.scalarMath(fortran.compiler()),
        profile,
        toolchain.staticBytes(),
        new Machine(
            context.runner().host().system().endsWith("amd64"),
            context.runner().processor().vectorBytes(),
            hugePagesOnRequest()),
        name ->
            name.equals(TUNABLES)
                ? !canAddTunables
                : environment.containsKey(name) || program.workload().mentions(name),
        tunables.iterator().next(),
        program.hasOpenMp(),
        context.evaluator().mayPlaceThreads(),
        context.base().sources().isEmpty() ? 1 : context.baseSpeedup(),
        (flags.containsKey(SourceKind.C) || flags.containsKey(SourceKind.CXX))
            && program.mentions(ROOT)
            && !program.mentions(SourceProgram.SEES_ERRNO));
  }

  private static List<Compiler> replacements(Toolchain toolchain, SourceKind kind, UsersFlags users)
      throws IOException {
    Compiler own = users.compiler();
    // The modules of an MPI or HDF5 library are those of one Fortran compiler.
    boolean isBound =
        kind == SourceKind.FORTRAN && own.command().getFirst().matches("(.*/)?(mpi|h5)[^/]*");
    List<Compiler> found = new ArrayList<>();
    if (!isBound && !users.asksForChecks() && own.hasKnownSettings()) {
      for (Compiler other : toolchain.installed(kind)) {
        if ((other.family() != own.family() || other.release() != own.release())
            && toolchain.accepts(other, kind, users.matching("-[fm].*|-std=.*"))) {
          found.add(other);
        }
      }
    }
    return found;
  }

  private static boolean hugePagesOnRequest() throws IOException {
    Path mode = Path.of("/sys/kernel/mm/transparent_hugepage/enabled");
    return Files.isReadable(mode) && Files.readString(mode).contains("[madvise]");
  }
}

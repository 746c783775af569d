package dev.afina.settings;

import dev.afina.exec.compiler.Compiler;
import dev.afina.exec.trial.CompilerSettings;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.SourceKind;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Spells a combination for the compilers that it uses, and for the C library. */
record Dialect(Facts facts) {
  private static final Map<String, String> MALLOC_KEEPS_MEMORY =
      Map.of("MALLOC_MMAP_MAX_", "0", "MALLOC_TRIM_THRESHOLD_", Long.toString(1L << 34));

  /** Whether its settings mean anything together. */
  boolean allows(Combination combination) {
    Map<SourceKind, Compiler> compilers = compilersOf(combination);
    Set<Compiler.Family> families =
        compilers.values().stream().map(Compiler::family).collect(Collectors.toSet());
    boolean hasFlang = families.contains(Compiler.Family.FLANG);
    boolean isOneRelease =
        families.size() == 1
            && compilers.values().stream().map(Compiler::release).distinct().count() == 1;
    boolean hasWideVectors =
        combination.has(Axis.TARGET)
            || facts.flags().values().stream().anyMatch(UsersFlags::namesTarget);
    boolean optimizes =
        combination.has(Axis.LEVEL)
            || facts.flags().values().stream().anyMatch(users -> users.level() > 0);
    return compilers.size() == facts.flags().size()
        && (optimizes || combination.only(Axis::changesObjects).equals(Combination.USERS))
        && (isOneRelease || !(combination.has(Axis.LTO) || combination.has(Axis.PGO)))
        && (!hasFlang
            || !(combination.has(Axis.PGO)
                || combination.has(Axis.VECTOR_WIDTH)
                || combination.has(Axis.STATIC_HUGE_PAGES)))
        && (!combination.has(Axis.SOURCES)
            || combination.settings().stream().anyMatch(each -> each.axis().mayReplaceRewrites()))
        && (hasWideVectors || !combination.has(Axis.VECTOR_WIDTH));
  }

  /** A language is missing if the chosen compiler has no counterpart for it. */
  Map<SourceKind, Compiler> compilersOf(Combination combination) {
    Map<SourceKind, Compiler> compilers = new EnumMap<>(SourceKind.class);
    facts
        .flags()
        .forEach((kind, users) ->
            combination
                .on(kind == SourceKind.FORTRAN ? Axis.FORTRAN_COMPILER : Axis.C_COMPILER)
                .map(chosen -> counterpart(chosen.value(), kind))
                .orElse(Optional.of(users.compiler()))
                .ifPresent(compiler -> compilers.put(kind, compiler)));
    return compilers;
  }

  private Optional<Compiler> counterpart(String name, SourceKind kind) {
    Compiler named =
        facts.others().values().stream()
            .flatMap(List::stream)
            .filter(each -> each.command().equals(List.of(name)))
            .findFirst()
            .orElseThrow();
    return facts.others().getOrDefault(kind, List.of()).stream()
        .filter(each -> each.family() == named.family() && each.release() == named.release())
        .findFirst();
  }

  /** All but PGO, which needs a training first. */
  Configuration apply(Combination combination, Configuration base) {
    CompilerSettings compile = base.compile();
    for (Map.Entry<SourceKind, Compiler> each : compilersOf(combination).entrySet()) {
      UsersFlags users = facts.flags().get(each.getKey());
      if (users != null) {
        if (!each.getValue().equals(users.compiler())) {
          compile = compile.withCompiler(each.getKey(), each.getValue().command().getFirst());
        }
        compile =
            compile.withFlags(
                each.getKey(), flags(combination, each.getKey(), each.getValue(), users));
      }
    }
    Configuration applied =
        base.withCompile(
            combination.has(Axis.STATIC_HUGE_PAGES) ? compile.withHugeStaticData() : compile);
    if (combination.has(Axis.SOURCES)) {
      applied = applied.withOriginalSources();
    }
    for (Setting setting : combination.settings()) {
      applied = applied.withEnvironment(variables(setting));
    }
    return combination.has(Axis.STACK_ARRAYS) ? applied.withLargestStack() : applied;
  }

  private Map<String, String> variables(Setting setting) {
    return switch (setting.axis()) {
      case MALLOC -> MALLOC_KEEPS_MEMORY;
      case HUGE_PAGES ->
          Map.of(
              Facts.TUNABLES,
              facts.tunables().isEmpty()
                  ? setting.value()
                  : facts.tunables() + ":" + setting.value());
      case PLACEMENT -> Map.of("OMP_PROC_BIND", setting.value(), "OMP_PLACES", "cores");
      // The limit of the main thread's stack does not hold for the others.
      case STACK_ARRAYS -> facts.hasOpenMp() ? Map.of("OMP_STACKSIZE", "1G") : Map.of();
      default -> Map.of();
    };
  }

  private List<String> flags(
      Combination combination, SourceKind kind, Compiler compiler, UsersFlags users) {
    List<String> flags = new ArrayList<>();
    boolean isGcc = compiler.family() == Compiler.Family.GCC;
    for (Setting setting : combination.settings()) {
      switch (setting.axis()) {
        case LEVEL -> {
          flags.add(setting.value());
          // To clang, a later level would undo these.
          flags.addAll(isGcc ? List.of() : users.matching("-fno-.*vectorize"));
        }
        case TARGET, VECTOR_WIDTH -> flags.add(setting.value());
        case STACK_ARRAYS ->
            flags.addAll(kind == SourceKind.FORTRAN ? List.of(setting.value()) : List.of());
        case MATH_ERRNO ->
            flags.addAll(kind == SourceKind.FORTRAN ? List.of() : List.of(setting.value()));
        case LTO -> flags.add(compiler.dialect().linkTimeOptimization());
        default -> {}
      }
    }
    if (compiler.family() == Compiler.Family.CLANG && !compiler.equals(users.compiler())) {
      // It refuses old C of which gcc only warns, and the user's compiler has had its say.
      flags.add("-Wno-everything");
    }
    if (combination.has(Axis.LEVEL)
        || combination.has(Axis.TARGET)
        || combination.has(Axis.PGO)
        || !compiler.equals(users.compiler())) {
      flags.addAll(sameLicence(combination, kind, compiler, users));
    }
    return flags;
  }

  /** The flags that keep a compiler from rounding in ways that the user's build could not. */
  private List<String> sameLicence(
      Combination combination, SourceKind kind, Compiler compiler, UsersFlags users) {
    List<String> flags = new ArrayList<>();
    boolean targetFuses = !facts.machine().isX86() || users.namesTarget();
    if (!users.has("-ffp-contract=.*")) {
      if (targetFuses ? !users.allowsFusing() : combination.has(Axis.TARGET)) {
        flags.add("-ffp-contract=off");
      } else if (targetFuses
          && users.compiler().family() == Compiler.Family.CLANG
          && compiler.family() == Compiler.Family.GCC) {
        // clang fuses only within an expression, and gcc across statements.
        flags.add("-ffp-contract=on");
      }
    }
    if (kind == SourceKind.FORTRAN && compiler.equals(users.compiler()) && users.level() < 3) {
      flags.addAll(facts.scalarMath());
    }
    return flags;
  }
}

package dev.afina.settings;

import dev.afina.build.Toolchain;
import dev.afina.exec.compiler.Compiler;
import dev.afina.exec.profile.Category;
import dev.afina.exec.profile.Profile;
import dev.afina.exec.profile.Sample;
import dev.afina.exec.trial.SourceKind;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The facts of made-up builds. */
final class Builds {
  static final Compiler GCC = new Compiler(List.of("gcc"), Compiler.Family.GCC, "gcc 12.2.0");
  static final Compiler CLANG =
      new Compiler(List.of("clang"), Compiler.Family.CLANG, "clang version 19.1.7");

  private Builds() {}

  static Facts ofC(String flags, String... usersVariables) {
    return of(SourceKind.C, GCC, CLANG, flags, usersVariables);
  }

  /** Two files, whose run spends a fifth of its time in the kernel. */
  static Facts of(
      SourceKind kind, Compiler own, Compiler other, String flags, String... usersVariables) {
    List<Toolchain.Call> calls =
        Stream.of("a", "b")
            .map(name -> new Toolchain.Call(Path.of(name), kind, own, List.of(flags.split(" "))))
            .toList();
    return new Facts(
        Map.of(kind, new UsersFlags(calls, calls.getFirst())),
        Map.of(kind, List.of(other)),
        List.of("-nostdinc"),
        new Profile(
            1,
            1,
            1,
            List.of(
                new Sample(Category.PROGRAM, List.of(), 0.8),
                new Sample(Category.KERNEL, List.of(), 0.2))),
        64 << 20,
        new Facts.Machine(true, 32, true),
        Set.of(usersVariables)::contains,
        "",
        false,
        false,
        1,
        false);
  }

  /** The same build, on top of changed sources that have gained so much. */
  static Facts afterLoops(Facts facts, double speedup) {
    return new Facts(
        facts.flags(),
        facts.others(),
        facts.scalarMath(),
        facts.profile(),
        facts.staticBytes(),
        facts.machine(),
        facts.usersVariable(),
        facts.tunables(),
        facts.hasOpenMp(),
        facts.mayPlaceThreads(),
        speedup,
        facts.ignoresErrnoOfRoots());
  }
}

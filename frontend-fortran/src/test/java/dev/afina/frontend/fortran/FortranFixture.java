package dev.afina.frontend.fortran;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.frontend.Compilation;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.text.Edit;
import dev.afina.frontend.text.SourceFile;
import dev.afina.ir.Expr;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.ir.Version;
import dev.afina.transform.Uses;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads, rewrites, compiles and runs Fortran in a scratch folder. */
record FortranFixture(Path folder) {
  SourceUnit read(String name, String text, List<Path> companions, String... flags)
      throws IOException {
    Compilation compilation =
        new Compilation(List.of("gfortran"), List.of(flags), folder, companions);
    return new FortranFrontEnd().read(new SourceFile(folder.resolve(name), text), compilation);
  }

  SourceUnit read(String name, String text, String... flags) throws IOException {
    return read(name, text, List.of(), flags);
  }

  Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text, StandardCharsets.ISO_8859_1);
  }

  /** What the program prints. */
  String output(String name, String text, String... arguments) throws Exception {
    return output(List.of(), name, text, arguments);
  }

  /** The same, for a program that uses the modules in the files {@code first}. */
  String output(List<String> first, String name, String text, String... arguments)
      throws Exception {
    write(name, text);
    List<String> build = new ArrayList<>(List.of("gfortran", "-fopenmp", "-fcheck=bounds"));
    build.addAll(first);
    build.addAll(List.of(name, "-o", "program"));
    build.addAll(List.of(arguments));
    run(build, text);
    return run(List.of(folder.resolve("program").toString()), text);
  }

  /** The flag that finds the intrinsic modules under {@code -nostdinc}. */
  String intrinsicModules() throws Exception {
    return "-fintrinsic-modules-path="
        + run(List.of("gfortran", "-print-file-name=finclude"), "").strip();
  }

  private String run(List<String> command, String source) throws Exception {
    Path log = folder.resolve("log");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertThat(process.waitFor(Duration.ofMinutes(1))).isTrue();
    } finally {
      process.destroyForcibly();
    }
    String printed = Files.readString(log, StandardCharsets.ISO_8859_1);
    assertThat(process.exitValue()).as("%s%n%s", source, printed).isZero();
    return printed;
  }

  /** The nests that were read, and the other loops on the way to them. */
  static Stream<Site> outermost(List<Site> sites) {
    return sites.stream()
        .flatMap(site ->
            Stream.concat(
                Stream.of(site),
                site instanceof Site.Read ? Stream.empty() : outermost(site.inner())));
  }

  static String rewritten(SourceUnit unit, Function<Site.Read, Edit> edit) {
    return unit.file()
        .edited(
            outermost(unit.sites())
                .filter(Site.Read.class::isInstance)
                .map(Site.Read.class::cast)
                .map(edit)
                .toList());
  }

  /** The nest's own tree, behind a variable that forces a block. */
  static Version copyOf(Nest nest) {
    Variable flag = Variable.scalar(-1, "take_copy", Type.BOOLEAN, Variable.Home.NEST);
    Node declare = new Node.Declare(flag, List.of(), Optional.of(new Expr.BooleanLiteral(true)));
    Stream<Node> locals =
        Uses.changed(nest.nodes()).stream()
            .filter(variable -> variable.home() == Variable.Home.NEST)
            .map(local -> new Node.Declare(local, List.of(), Optional.empty()));
    return new Version(
        List.of("copied"),
        Stream.concat(Stream.of(declare), locals).toList(),
        Expr.Access.of(flag),
        nest.nodes());
  }

  /** A site as the fixtures describe it. */
  static String describe(Site site) {
    return switch (site) {
      case Site.Unread unread -> unread.reason().id();
      case Site.Read(Nest nest, _, _, _, _, _) ->
          Stream.of(
                  Stream.of("read"),
                  nest.liveAfter().stream().map(variable -> "live " + variable.name()).sorted(),
                  nest.overlaps().stream()
                      .map(pair ->
                          (pair.testable() ? "tested " : "")
                              + "overlap "
                              + pair.first().name()
                              + " "
                              + pair.second().name()),
                  Stream.of("no threads").filter(_ -> !nest.surroundings().threadsAllowed()))
              .flatMap(Function.identity())
              .collect(Collectors.joining(", "));
    };
  }
}

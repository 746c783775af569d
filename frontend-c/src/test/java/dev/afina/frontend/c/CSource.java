package dev.afina.frontend.c;

import dev.afina.frontend.Compilation;
import dev.afina.frontend.Directives;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.text.Edit;
import dev.afina.frontend.text.Marker;
import dev.afina.frontend.text.SourceFile;
import dev.afina.ir.Expr;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import dev.afina.ir.Version;
import dev.afina.refactor.Refactoring;
import dev.afina.refactor.source.LoopRefactorer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A piece of C, as the front end reads it with gcc. */
record CSource(SourceUnit unit) {
  static CSource of(String text, String... flags) {
    return in(Path.of("").toAbsolutePath(), text, flags);
  }

  static CSource in(Path directory, String text, String... flags) {
    SourceFile file = new SourceFile(directory.resolve("sample.c"), text);
    try {
      return new CSource(
          new CFrontEnd()
              .read(file, new Compilation(List.of("gcc"), List.of(flags), directory, List.of())));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** "read", or else the id of the reason. */
  static String verdictOn(Site site) {
    return site instanceof Site.Unread unread ? unread.reason().id() : "read";
  }

  static Site.Read read(Site site) {
    if (site instanceof Site.Unread unread) {
      throw new AssertionError(unread.reason().toString());
    }
    return (Site.Read) site;
  }

  /** The version that is the nest itself, with its scalars declared ahead. */
  static Version copyOf(Node.Loop root) {
    Stream<Node> declarations =
        root.walk()
            .flatMap(node ->
                node instanceof Node.Assign assign
                    ? Stream.of(assign.written().variable())
                    : Stream.empty())
            .filter(variable -> variable.home() == Variable.Home.NEST)
            .distinct()
            .map(variable -> new Node.Declare(variable, List.of(), Optional.empty()));
    return versionOf(Stream.concat(declarations, Stream.of(root)).toList());
  }

  static Version versionOf(List<Node> body) {
    return new Version(List.of("copied"), List.of(), new Expr.BooleanLiteral(true), body);
  }

  static String spellingOf(Variable variable) {
    return String.join("", variable.spelling());
  }

  Site first() {
    return unit.sites().getFirst();
  }

  Nest nest() {
    return read(first()).nest();
  }

  Variable variable(String spelling) {
    return nest()
        .root()
        .walk()
        .flatMap(node -> node.expressions().stream())
        .flatMap(Expr::walk)
        .flatMap(part ->
            part instanceof Expr.Access access ? Stream.of(access.variable()) : Stream.empty())
        .filter(variable -> spellingOf(variable).equals(spelling))
        .findFirst()
        .orElseThrow();
  }

  /** The file with {@code version} in place of its first nest. */
  String tuned(Version version, Directives directives) {
    return unit.file().edited(List.of(read(first()).writer().tuned(version, directives)));
  }

  /** The file with a copy of each outermost nest that could be read. */
  String withCopies() {
    return edited(site -> site.writer().tuned(copyOf(site.nest().root()), Directives.OPEN_MP));
  }

  String edited(Function<Site.Read, Edit> edit) {
    return unit.file()
        .edited(
            unit.sites().stream()
                .filter(Site.Read.class::isInstance)
                .map(CSource::read)
                .map(edit)
                .toList());
  }

  /** The file with {@code refactoring} applied to its first loop. */
  String refactored(Refactoring refactoring) {
    try (LoopRefactorer refactorer = new LoopRefactorer(unit, first())) {
      return unit.file().edited(refactorer.apply(refactoring).edits());
    }
  }

  /** The new code alone that is written for {@code root}, on one line. */
  String printed(Node.Loop root) {
    String text = read(first()).writer().tuned(copyOf(root), Directives.OPEN_MP).replacement();
    return text.substring(
            text.indexOf("for ("),
            text.lastIndexOf("} else {", text.indexOf(Marker.ORIGINAL.text())))
        .replaceAll("\\s+", " ")
        .strip();
  }
}

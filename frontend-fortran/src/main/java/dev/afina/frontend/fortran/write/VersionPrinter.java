package dev.afina.frontend.fortran.write;

import dev.afina.frontend.Directives;
import dev.afina.frontend.FreshNames;
import dev.afina.frontend.HeapBuffers;
import dev.afina.frontend.HeapBuffers.Pool;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.ir.Version;
import dev.afina.transform.Build;
import dev.afina.transform.Lists;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints a version behind its run-time guard, with its heap buffers and its thread set-up. */
final class VersionPrinter {
  private final Version version;
  private final Style style;
  private final ExpressionPrinter expressions;
  private final Directives directives;
  private final Set<String> taken;
  private final HeapBuffers buffers;
  private final IeeeState ieee;
  private final Variable status;
  private final Variable number;

  /**
   * Holds the guard's result. It is volatile, so that gcc sees one test and not a chain of them.
   */
  private final Optional<Variable> flag;

  VersionPrinter(
      Version version, Placement placement, ExpressionPrinter expressions, Directives directives) {

    this.style = placement.style();
    this.expressions = expressions;
    this.directives = directives;
    taken = new HashSet<>(placement.takenNames());
    Uses.variables(version.walk().toList()).forEach(used -> taken.add(Names.key(used.name())));
    flag =
        Optional.of(version)
            .filter(_ -> version.looksRarelyRun() && !placement.isPure())
            .map(this::flagOf);
    this.version = flag.map(passed -> behind(passed, version)).orElse(version);
    buffers = new HeapBuffers(version.body(), directives, this::claim);
    ieee = new IeeeState(this::claim);
    status = Variable.scalar(0, claim("alloc_status"), Type.INT, Variable.Home.NEST);
    number = Variable.scalar(0, claim("number"), Type.LONG, Variable.Home.NEST);
  }

  private Variable flagOf(Version guarded) {
    return Uses.reads(guarded.condition())
        .filter(Uses.declared(guarded.setup())::contains)
        .findFirst()
        .orElseGet(() ->
            Variable.scalar(0, style.cased(claim("tuned")), Type.BOOLEAN, Variable.Home.NEST));
  }

  private static Version behind(Variable flag, Version version) {
    return Uses.mentions(version.condition(), flag)
        ? version
        : new Version(
            version.changes(),
            Lists.append(version.setup(), Build.declare(flag, version.condition())),
            Expr.Access.of(flag),
            version.body());
  }

  /** Adds a prefix, since a plain word such as THREADS may be a macro in another build. */
  private String claim(String word) {
    String stem = word.startsWith("ieee_") ? word : "afina_" + word;
    return FreshNames.first(stem, taken::add);
  }

  /** The block that must surround the version. Call it after printing, which finds the imports. */
  BlockConstruct block() {
    List<Node> nodes = new ArrayList<>(Build.joined(version.setup(), buffers.body()));
    buffers.pools().forEach(pool -> nodes.add(Build.declare(pool.start())));
    if (!buffers.pools().isEmpty()) {
      nodes.add(Build.declare(status));
    }
    if (buffers.arePerThreadIn(buffers.body())) {
      Stream.of(buffers.threads(), buffers.thread(), number)
          .map(Build::declare)
          .forEach(nodes::add);
    }
    return new BlockConstruct(
        style,
        expressions,
        BlockConstruct.declaredBy(nodes),
        buffers.pools().stream().map(Pool::array).toList(),
        flag);
  }

  /** Whether it opens a block of its own. */
  boolean carriesEnvironment() {
    return directives.carriesEnvironment(buffers.body());
  }

  /** Prints {@code setup; if (condition) then; body}. */
  void open(LineWriter lines) {
    NodePrinter nodes =
        new NodePrinter(
            lines,
            expressions,
            style,
            directives,
            (loop, printing) -> region(loop, printing, lines));
    nodes.print(version.setup());
    if (buffers.pools().isEmpty()) {
      nodes.test("if", version.condition());
    } else {
      lines.keywords(status.name() + " = 1");
      nodes.test("if", version.condition());
      lines.indented(() -> allocate(lines));
      lines.keywords("end if");
      lines.keywords("if (" + status.name() + " == 0) then");
    }
    lines.indented(() -> {
      buffers.pools().forEach(pool -> align(pool, lines));
      if (carriesEnvironment()) {
        ieee.aroundVersion(lines, () -> nodes.print(buffers.body()));
      } else {
        nodes.print(buffers.body());
      }
      if (!buffers.pools().isEmpty()) {
        lines.keywords("deallocate(" + listed(pool -> pool.array().name()) + ")");
      }
    });
  }

  private void allocate(LineWriter lines) {
    if (buffers.arePerThreadIn(buffers.body())) {
      String threads = buffers.threads().name();
      lines.keywords(threads + " = 0");
      directive("parallel reduction(+:" + threads + ")", lines);
      lines.keywords(threads + " = " + threads + " + 1");
      directive("end parallel", lines);
    }
    String arrays =
        listed(pool -> pool.array().name() + "(0:" + expressions.print(pool.length()) + ")");
    lines.keywords("allocate(" + arrays + ", stat=" + status.name() + ")");
  }

  private String listed(Function<Pool, String> text) {
    return buffers.pools().stream().map(text).collect(Collectors.joining(", "));
  }

  private void align(Pool pool, LineWriter lines) {
    Expr.Access first =
        new Expr.Access(pool.array(), List.of(new Expr.IntegerLiteral(0, Type.INT)));
    lines.statement(
        "%s = %s / %d"
            .formatted(
                expressions.name(pool.start()),
                expressions.bytesToBoundary(first, HeapBuffers.CACHE_LINE),
                pool.array().type().bits() / Byte.SIZE));
  }

  /** Puts a loop in a parallel region of its own if its threads need set-up code. */
  private boolean region(Node.Loop loop, Runnable printing, LineWriter lines) {
    boolean carries = directives.carriesEnvironment(loop);
    boolean numbered = buffers.arePerThreadIn(loop.body());
    if (!carries && !numbered) {
      return false;
    }
    String thread = buffers.thread().name();
    String threads = buffers.threads().name();
    directive(
        "parallel"
            + (numbered ? " num_threads(%s) private(%s)".formatted(threads, thread) : "")
            + (carries ? ieee.clauses() : ""),
        lines);
    if (numbered) {
      // Number the threads without calling OpenMP's library, which a build without OpenMP lacks.
      lines.keywords(thread + " = 0");
      directive("do schedule(static, 1)", lines);
      lines.keywords("do %s = 0, %s - 1".formatted(number.name(), threads));
      lines.indented(() -> lines.keywords(thread + " = " + number.name()));
      lines.keywords("end do");
      directive("end do nowait", lines);
    }
    if (carries) {
      ieee.aroundLoop(lines, printing);
    } else {
      printing.run();
    }
    directive("end parallel", lines);
    return true;
  }

  private void directive(String text, LineWriter lines) {
    lines.directive(lines.margin(), style.cased("!$omp"), style.cased(text));
  }
}

package dev.afina.frontend.c.write;

import dev.afina.exec.Resource;
import dev.afina.frontend.Directives;
import dev.afina.frontend.HeapBuffers;
import dev.afina.frontend.HeapBuffers.Pool;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Origin;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.ir.Version;
import dev.afina.transform.Build;
import dev.afina.transform.bounds.IntegerExprs;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Prints a version behind its run-time guard, with its heap buffers and its thread set-up. */
final class VersionPrinter {
  private static final String FENV_MACROS =
      new Resource(VersionPrinter.class, "fenv-macros.h").text();

  private final Version version;
  private final LineWriter lines;
  private final Dialect dialect;
  private final Directives directives;
  private final NameAllocator names;
  private final HeapBuffers buffers;
  private final StatementPrinter statements;
  private final ExpressionPrinter expressions;
  private final String caller;
  private final String raised;

  VersionPrinter(
      Version version,
      LineWriter lines,
      Dialect dialect,
      Directives directives,
      Set<String> taken) {
    this.version = version;
    this.lines = lines;
    this.dialect = dialect;
    this.directives = directives;
    names = new NameAllocator(whole(version.body()), taken);
    buffers = new HeapBuffers(version.body(), directives, names::claim);
    caller = names.claim("caller_fenv");
    raised = names.claim("raised_fenv");
    statements =
        new StatementPrinter(lines, dialect, names, whole(buffers.body()), this::directedLoop);
    expressions = statements.expressions();
  }

  private List<Node> whole(List<Node> body) {
    return Build.joined(
        version.setup(),
        List.of(new Node.If(version.condition(), body, List.of(), Origin.GENERATED)));
  }

  /** Whether statements come before the {@code if}. */
  boolean hasSetup() {
    return !version.setup().isEmpty() || !buffers.pools().isEmpty();
  }

  /** Prints {@code setup; if (condition) body}, and leaves the block of the body open. */
  void open() {
    statements.print(version.setup());
    if (buffers.pools().isEmpty()) {
      openGuard();
    } else {
      allocate();
      lines.open(Doc.of("if (" + buffers.pools().getFirst().array().name() + ")"), true);
      buffers.pools().forEach(this::align);
    }
    boolean carries = directives.carriesEnvironment(buffers.body());
    if (carries) {
      FENV_MACROS.lines().forEach(lines::add);
      lines.add("unsigned long %s, %s = 0;".formatted(caller, raised));
      lines.add("AFINA_GET_FENV(%s);".formatted(caller));
    }
    statements.block(buffers.body());
    if (carries) {
      lines.add("AFINA_GET_FENV(%s);".formatted(caller));
      lines.add("AFINA_SET_FENV(%s | %s);".formatted(caller, raised));
    }
    free();
  }

  private void openGuard() {
    Expr passes = version.condition();
    statements.openIf(
        version.looksRarelyRun()
            ? new Expr.Call("__builtin_expect", List.of(passes, IntegerExprs.number(1)), Type.LONG)
            : passes,
        List.of());
  }

  /** Allocates the pools. The first stays null unless the guard passes and all succeed. */
  private void allocate() {
    boolean perThread = buffers.arePerThreadIn(buffers.body());
    String threads = buffers.threads().name();
    for (Pool pool : buffers.pools()) {
      lines.add("%s *__restrict %s = 0;".formatted(typeOf(pool.array()), pool.array().name()));
    }
    if (perThread) {
      lines.add("%s %s = 0;".formatted(typeOf(buffers.threads()), threads));
    }
    openGuard();
    if (perThread) {
      lines.add("#pragma omp parallel reduction(+:%s)".formatted(threads));
      lines.add(threads + "++;");
    }
    for (Pool pool : buffers.pools()) {
      String name = pool.array().name();
      // The builtin needs no header.
      lines.add(
          expressions
              .operand(pool.length(), Precedence.PREFIX)
              .between(
                  "%s = (%s *)__builtin_malloc(sizeof *%s * (%s)"
                      .formatted(name, typeOf(pool.array()), name, dialect.addressType()),
                  ");"));
    }
    if (buffers.pools().size() > 1) {
      String lacking =
          buffers.pools().stream()
              .map(pool -> "!" + pool.array().name())
              .collect(Collectors.joining(" || "));
      lines.open(Doc.of("if (" + lacking + ")"), true);
      free();
      lines.add(buffers.pools().getFirst().array().name() + " = 0;");
      lines.close();
    }
    lines.close();
  }

  private void align(Pool pool) {
    String type = typeOf(pool.start());
    String name = pool.array().name();
    lines.add(
        "const %s %s = (%s)(-(%s)%s %% %d / sizeof *%s);"
            .formatted(
                type,
                pool.start().name(),
                type,
                dialect.addressType(),
                name,
                HeapBuffers.CACHE_LINE,
                name));
  }

  private void free() {
    buffers.pools().forEach(pool -> lines.add("__builtin_free(" + pool.array().name() + ");"));
  }

  /** Puts a loop in a parallel region of its own if its threads need set-up code. */
  private void directedLoop(Node.Loop loop, Runnable printing) {
    boolean carries = directives.carriesEnvironment(loop);
    boolean numbered = directives.startsThreads(loop) && buffers.arePerThreadIn(loop.body());
    if (!carries && !numbered) {
      LoopPragma.write(loop, directives, names, lines);
      printing.run();
      return;
    }
    String threads = buffers.threads().name();
    lines.add(
        "#pragma omp parallel"
            + (numbered ? " num_threads((int)%s)".formatted(threads) : "")
            + (carries ? " if(AFINA_FENV) reduction(|:%s)".formatted(raised) : ""));
    lines.open();
    if (numbered) {
      numberThreads();
    }
    String own = names.fresh("own_fenv");
    if (carries) {
      lines.add("unsigned long %s;".formatted(own));
      lines.add("AFINA_GET_FENV(%s);".formatted(own));
      lines.add("AFINA_SET_FENV(%s);".formatted(caller));
    }
    LoopPragma.writeInRegion(loop, names, lines);
    printing.run();
    if (carries) {
      lines.add("AFINA_GET_FENV(%s);".formatted(raised));
      lines.add("AFINA_SET_FENV(%s);".formatted(own));
    }
    lines.close();
  }

  /** Numbers the threads without calling OpenMP's library, which a build without OpenMP lacks. */
  private void numberThreads() {
    String thread = buffers.thread().name();
    String number = names.fresh("number");
    lines.add("%s %s = 0, %s;".formatted(typeOf(buffers.thread()), thread, number));
    lines.add("#pragma omp for schedule(static, 1) nowait");
    lines.add(
        "for (%s = 0; %s < %s; %s++) %s = %s;"
            .formatted(number, number, buffers.threads().name(), number, thread, number));
  }

  private String typeOf(Variable variable) {
    return dialect.nameOf(variable.type());
  }
}

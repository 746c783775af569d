package dev.afina.frontend.c.write;

import dev.afina.frontend.Directives;
import dev.afina.frontend.Multiversion;
import dev.afina.frontend.NestWriter;
import dev.afina.frontend.Probe;
import dev.afina.frontend.c.guard.NestGuards;
import dev.afina.frontend.text.Edit;
import dev.afina.frontend.text.Marker;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.BooleanLiteral;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Version;
import dev.afina.transform.Build;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Writes C or C++ in place of one for loop, or of several in a row. */
public final class CNestWriter implements NestWriter {
  private static final List<String> PROBE_RUNTIME =
      List.of(
          "#pragma GCC diagnostic push",
          "#pragma GCC diagnostic ignored \"-Wredundant-decls\"",
          "#pragma GCC diagnostic ignored \"-Wlong-long\"");
  private static final String PROBE_FUNCTIONS =
      "void afina_enter(int), afina_leave(int), afina_seal(int), afina_choose(int, long long,"
          + " volatile int *), afina_finish(int, int), afina_observe_real(double),"
          + " afina_observe_integer(long long);";
  private static final String DONE = "afina_done";

  private final Supplier<NestText> text;
  private final Nest model;
  private final NestGuards guards;
  private List<String> callees = List.of();
  private Optional<WorksharingPrinter> worksharing = Optional.empty();

  private Gate gate = Gate.OPEN;

  public CNestWriter(Supplier<NestText> text, Nest model, NestGuards guards) {
    this.text = text;
    this.model = model;
    this.guards = guards;
  }

  /** Has tuned code say which functions it holds copies of. */
  public CNestWriter copying(List<String> functions) {
    callees = List.copyOf(functions);
    return this;
  }

  /** Has the model stand for a row of one thread's share. */
  public CNestWriter sharing(Optional<WorksharingPrinter> printer) {
    worksharing = printer;
    return this;
  }

  public CNestWriter behind(Gate tests) {
    gate = tests;
    return this;
  }

  public NestGuards guards() {
    return guards;
  }

  public CNestWriter withGuards(NestGuards others) {
    return new CNestWriter(text, model, others).sharing(worksharing);
  }

  @Override
  public Edit tuned(Version version, Directives directives) {
    Version whole = worksharing.map(printer -> printer.share().framing(version)).orElse(version);
    return replaced((placement, lines) -> {
      String changes = commented(Marker.describe(whole.changes(), callees));
      List<Doc> words =
          Pattern.compile("\\s+").splitAsStream(changes + " */").map(Doc::of).toList();
      lines.add(new Doc.Fill(words).between("/* " + Marker.TUNED.text() + " ", ""));
      Runnable rows =
          () -> {
            if (worksharing.isPresent()) {
              inRows(
                  placement,
                  lines,
                  row -> writeChoice(version, directives, row, lines, () -> {}, false));
            }
          };
      writeChoice(whole, directives, placement, lines, rows, true);
      lines.add(comment(Marker.TUNED_END));
    });
  }

  @Override
  public Optional<Edit> inlined(Version version) {
    return Optional.of(version)
        .filter(_ -> !callees.isEmpty() && worksharing.isEmpty() && gate.equals(Gate.OPEN))
        .map(code -> replaced((placement, lines) -> writeInlined(code, placement, lines)));
  }

  private void writeInlined(Version version, Placement placement, LineWriter lines) {
    BuildGuardPrinter guard = guardPrinter(version, lines);
    Expr test = guard.guarded(version).condition();
    StatementPrinter statements = statementPrinter(Build.when(test, version.body()), lines);
    if (guard.guard().isEmpty() && test.equals(new BooleanLiteral(true))) {
      lines.add("/* " + commented(placement.original().strip().replaceAll("\\s+", " ")) + " */");
      lines.inBlockIf(true, () -> statements.block(version.body()));
      return;
    }
    lines.inBlockIf(
        placement.isSoleStatement(),
        () -> {
          guard.open();
          statements.openIf(test, version.body());
          if (guard.guard().isEmpty()) {
            lines.reopen(Doc.of("else"), true);
          } else {
            guard.openFallback();
          }
          lines.addVerbatim(placement.original(), 1);
          lines.close();
        });
  }

  private Edit replaced(BiConsumer<Placement, LineWriter> writing) {
    NestText at = text.get();
    LineWriter lines = new LineWriter(at.style, at.placement.indentation());
    writing.accept(at.placement, lines);
    return at.placement.replacedBy(lines, at.source);
  }

  /**
   * Has {@code writing} write the code for each row of a thread's share, or else for the whole
   * nest.
   */
  private void inRows(Placement whole, LineWriter lines, Consumer<Placement> writing) {
    if (worksharing.isEmpty()) {
      writing.accept(whole);
      return;
    }
    Dialect dialect = text.get().dialect;
    String original =
        worksharing.get().original(dialect, whole.indentation(), text.get().style.lineEnd());
    Placement row = new Placement(0, 0, "", "", whole.indentation(), original, true);
    worksharing.get().around(() -> writing.accept(row), dialect, lines);
  }

  @Override
  public Edit probed(Probe probe, Optional<Version> version, Directives directives) {
    return withProbeRuntime(
        replaced((whole, lines) ->
            inRows(
                whole,
                lines,
                placement -> writeProbed(probe, version, directives, placement, lines))));
  }

  private void writeProbed(
      Probe probe,
      Optional<Version> version,
      Directives directives,
      Placement placement,
      LineWriter lines) {
    lines.open();
    declareProbes(lines);
    lines.add("afina_enter(" + probe.id() + ");");
    version.ifPresentOrElse(
        candidate -> writeChoice(candidate, directives, placement, lines, () -> {}, false),
        () -> lines.addVerbatim(placement.original(), 1));
    lines.add("afina_leave(" + probe.id() + ");");
    if (!probe.footprint().isEmpty()) {
      lines.open();
      int blocks = openInstantiation(lines);
      statementPrinter(probe.footprint(), lines).print(probe.footprint());
      close(blocks + 1, lines);
      lines.add("afina_seal(" + probe.id() + ");");
    }
    lines.add("#pragma GCC diagnostic pop");
    lines.close();
  }

  @Override
  public Edit multiversioned(Multiversion choice, Directives directives) {
    return withProbeRuntime(
        replaced((whole, lines) ->
            inRows(
                whole, lines, placement -> writeVersions(choice, directives, placement, lines))));
  }

  private void writeVersions(
      Multiversion choice, Directives directives, Placement placement, LineWriter lines) {
    lines.open();
    declareProbes(lines);
    lines.add("volatile int " + choice.variable() + ";");
    ExpressionPrinter bounds = statementPrinter(List.of(), lines).expressions();
    lines.add(
        "afina_choose(%d, (long long)(%s) - (long long)(%s), &%s);"
            .formatted(
                choice.id(),
                bounds.print(model.root().limit()).flat(),
                bounds.print(model.root().first()).flat(),
                choice.variable()));
    for (int number = 1; number <= choice.versions().size(); number++) {
      writeBranch(choice, number, directives, lines);
    }
    lines.open(Doc.of("if (" + choice.test(0) + ")"), true);
    lines.addVerbatim(placement.original(), 2);
    lines.close();
    lines.add("afina_finish(%d, %s);".formatted(choice.id(), choice.variable()));
    lines.add("#pragma GCC diagnostic pop");
    lines.close();
  }

  private void writeBranch(
      Multiversion choice, int number, Directives directives, LineWriter lines) {
    Version proved = choice.versions().get(number - 1);
    BuildGuardPrinter guard = guardPrinter(proved, lines);
    lines.open(Doc.of("if (" + choice.test(number) + ")"), true);
    lines.add(choice.variable() + " = 0;");
    guard.open();
    writeAlone(proved, guard, directives, lines, choice.variable() + " = " + number + ";");
    lines.close();
  }

  /** Writes a version without an else branch. Its body ends with the statement {@code last}. */
  private void writeAlone(
      Version proved,
      BuildGuardPrinter guard,
      Directives directives,
      LineWriter lines,
      String last) {
    int blocks = openInstantiation(lines);
    if (!gate.inspector().isEmpty()) {
      lines.open(guard.head(), true);
      lines.add("int " + Gate.FAILS.name() + " = 0;");
      lines.inBlockIf(
          true, () -> statementPrinter(gate.inspector(), lines).block(gate.inspector()));
      lines.open(Doc.of("if (!" + Gate.FAILS.name() + ")"), true);
      blocks += 2;
    } else if (blocks == 0) {
      lines.open();
      blocks++;
    }
    versionPrinter(gate.inspector().isEmpty() ? guard.guarded(proved) : proved, directives, lines)
        .open();
    lines.add(last);
    close(blocks + 1, lines);
    if (!guard.guard().isEmpty()) {
      guard.directive("#endif");
    }
  }

  /** Returns how many blocks it has opened. */
  private int openInstantiation(LineWriter lines) {
    if (gate.instantiation().isEmpty()) {
      return 0;
    }
    lines.open(
        Doc.separated(gate.instantiation().stream().map(Doc::of).toList(), " &&")
            .between("if constexpr (", ")"),
        true);
    return 1;
  }

  private static void close(int blocks, LineWriter lines) {
    IntStream.range(0, blocks).forEach(_ -> lines.close());
  }

  private void declareProbes(LineWriter lines) {
    PROBE_RUNTIME.forEach(lines::add);
    if (!text.get().dialect.isCxx()) {
      lines.add("#pragma GCC diagnostic ignored \"-Wnested-externs\"");
      lines.add("extern " + PROBE_FUNCTIONS);
    }
  }

  /** C++ has no {@code extern "C"} in a block. */
  private Edit withProbeRuntime(Edit edit) {
    NestText at = text.get();
    return at.dialect.isCxx()
        ? new Edit(
            edit.start(),
            edit.end(),
            edit.replacement(),
            "extern \"C\" " + PROBE_FUNCTIONS + at.style.lineEnd())
        : edit;
  }

  private StatementPrinter statementPrinter(List<Node> nodes, LineWriter lines) {
    return new StatementPrinter(
        lines,
        text.get().dialect,
        new NameAllocator(nodes, model.surroundings().takenNames()),
        nodes,
        (_, printing) -> printing.run());
  }

  private BuildGuardPrinter guardPrinter(Version proved, LineWriter lines) {
    return new BuildGuardPrinter(
        guards.of(model, Build.joined(proved.setup(), proved.body())), lines);
  }

  private VersionPrinter versionPrinter(Version guarded, Directives directives, LineWriter lines) {
    return new VersionPrinter(
        guarded, lines, text.get().dialect, directives, model.surroundings().takenNames());
  }

  /**
   * Writes {@code setup; if (condition) body else original} as one statement.
   *
   * @param more writes the end of the body
   * @param marks whether the original gets its markers
   */
  private void writeChoice(
      Version proved,
      Directives directives,
      Placement placement,
      LineWriter lines,
      Runnable more,
      boolean marks) {
    BuildGuardPrinter guardPrinter = guardPrinter(proved, lines);
    if (!gate.equals(Gate.OPEN)) {
      lines.open();
      lines.add("int " + DONE + " = 0;");
      guardPrinter.open();
      writeAlone(proved, guardPrinter, directives, lines, DONE + " = 1;");
      lines.open(Doc.of("if (!" + DONE + ")"), true);
      writeOriginal(placement, 2, marks, lines);
      return;
    }
    VersionPrinter printer = versionPrinter(guardPrinter.guarded(proved), directives, lines);
    boolean needsBlock = placement.isSoleStatement() || printer.hasSetup();
    if (needsBlock) {
      lines.open();
    }
    guardPrinter.open();
    printer.open();
    more.run();
    if (guardPrinter.guard().isEmpty()) {
      lines.reopen(Doc.of("else"), true);
    } else {
      guardPrinter.openFallback();
    }
    writeOriginal(placement, needsBlock ? 2 : 1, marks, lines);
  }

  /** Also closes the {@code depth} blocks around it. */
  private static void writeOriginal(
      Placement placement, int depth, boolean marks, LineWriter lines) {
    if (marks) {
      lines.add(comment(Marker.ORIGINAL));
    }
    lines.addVerbatim(placement.original(), depth);
    if (marks) {
      lines.add(comment(Marker.ORIGINAL_END));
    }
    close(depth, lines);
  }

  private static String comment(Marker marker) {
    return "/* " + marker.text() + " */";
  }

  /** {@code text} as it can stand inside a comment. */
  private static String commented(String text) {
    return text.replace("*/", "* /").replace("/*", "/ *");
  }

  @Override
  public List<String> callees() {
    return callees;
  }
}

package dev.afina.frontend.fortran.write;

import dev.afina.frontend.Directives;
import dev.afina.frontend.text.Marker;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Version;
import dev.afina.transform.Build;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Prints a version of a nest, with the original as its {@code else} branch. */
final class TunedNestPrinter {
  private final Placement placement;
  private final Style style;
  private final Optional<Expr> test;
  private final Version version;
  private final ExpressionPrinter expressions;
  private final VersionPrinter printer;

  TunedNestPrinter(Placement placement, Version version, Directives directives) {
    this.placement = placement;
    this.style = placement.style();
    this.test = placement.guard().constant(placement.nodes(), all(version), style);
    this.version =
        new Version(
            version.changes(),
            version.setup(),
            test.map(kinds -> BuildGuard.both(kinds, version.condition()))
                .orElse(version.condition()),
            new PrivateVariables(placement)
                .allowedIn(new ArgumentKinds(placement.nodes(), style).keptIn(version.body())),
            version.reassociated());
    this.expressions = new ExpressionPrinter(placement);
    this.printer = new VersionPrinter(this.version, placement, expressions, directives);
  }

  String text() {
    return textWith("");
  }

  /** With {@code code} at the end of the version's body. */
  String textWith(String code) {
    LineWriter lines = new LineWriter(style, 0);
    String margin = lines.margin();
    // Printing finds the intrinsics that are needed, which decide whether there must be a block.
    String bare = choice(0, margin, code);
    BlockConstruct block = block();
    lines.comment(
        Marker.TUNED.text()
            + " "
            + Marker.describe(version.changes(), placement.callees()).replaceAll("\\s", " "));
    placement.guard().directive().ifPresent(lines::line);
    if (block.isNeeded() || printer.carriesEnvironment()) {
      BlockConstruct.keepOutside(placement, lines);
    }
    if (block.isNeeded()) {
      block.write(lines, () -> lines.verbatim(choice(1, margin, code)));
    } else {
      lines.verbatim(bare);
    }
    placement.guard().directive().ifPresent(_ -> lines.line("#endif"));
    lines.marker(Marker.TUNED_END, margin);
    return lines.toString();
  }

  /**
   * The version without the original, and with one more statement at the {@code end} of its body.
   */
  String alone(String end) {
    LineWriter body = new LineWriter(style, 2);
    printer.open(body);
    body.indented(() -> body.statement(end));
    body.keywords("end if");
    LineWriter lines = new LineWriter(style, 1);
    placement.guard().directive().ifPresent(lines::line);
    block().write(lines, () -> lines.verbatim(body.toString()));
    placement.guard().directive().ifPresent(_ -> lines.line("#endif"));
    return lines.toString();
  }

  private BlockConstruct block() {
    expressions.noteKindIntrinsics(all(version), test);
    for (String name : expressions.hiddenIntrinsics()) {
      if (placement.neededNames().contains(name)) {
        throw MissedReason.NAME_CLASH_IN_FORTRAN_OUTPUT.at(
            placement.nodes().getFirst().origin(), name);
      }
    }
    return printer.block();
  }

  private static List<Node> all(Version version) {
    return Build.joined(version.setup(), version.body());
  }

  private String choice(int depth, String margin, String code) {
    LineWriter lines = new LineWriter(style, depth);
    placement.serialGuard().ifPresent(guard -> guard.open(style, lines));
    printer.open(lines);
    lines.verbatim(code);
    placement.serialGuard().ifPresent(guard -> guard.close(style, lines));
    lines.keywords("else");
    String added = addedIndentation(style.indent().repeat(depth + 1), margin);
    // Another build compiles the original, and none of the lines around it.
    placement.guard().directive().ifPresent(_ -> lines.line("#endif"));
    lines.marker(Marker.ORIGINAL, margin + added);
    for (String line : placement.original().lines()) {
      lines.verbatim(line.isBlank() && !line.startsWith(added) ? line : added + line);
    }
    lines.marker(Marker.ORIGINAL_END, margin + added);
    placement.guard().directive().ifPresent(lines::line);
    lines.keywords("end if");
    return lines.toString();
  }

  /**
   * The original's extra indentation: none in fixed form, before a {@code #}, or if a line would
   * get too long.
   */
  private String addedIndentation(String wanted, String margin) {
    boolean fits =
        Stream.concat(
                placement.original().lines().stream(),
                Stream.of(margin + "! " + Marker.ORIGINAL_END.text()))
            .allMatch(
                line -> style.columns(wanted + line.replaceAll("[\r\n]", "")) <= style.limit());
    boolean hasDirective =
        placement.original().lines().stream().anyMatch(line -> line.startsWith("#"));
    return fits && !style.fixedForm() && !hasDirective ? wanted : "";
  }
}

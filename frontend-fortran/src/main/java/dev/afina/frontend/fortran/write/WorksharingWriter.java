package dev.afina.frontend.fortran.write;

import dev.afina.frontend.Directives;
import dev.afina.frontend.Multiversion;
import dev.afina.frontend.NestWriter;
import dev.afina.frontend.Probe;
import dev.afina.frontend.ThreadShare;
import dev.afina.frontend.fortran.scan.SourceLines;
import dev.afina.frontend.text.Edit;
import dev.afina.frontend.text.Marker;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Version;
import dev.afina.transform.Build;
import java.util.List;
import java.util.Optional;

/**
 * Writes code in place of a loop that the author's threads share. See {@link ThreadShare}.
 *
 * @param placement of the author's loop with its directives
 * @param body the author's lines inside the loops that the directive binds
 * @param clauses those of the directive, but for its schedule and its barrier
 * @param startsTeam whether the directive is a {@code parallel do}
 */
public record WorksharingWriter(
    Placement placement,
    ThreadShare share,
    List<String> body,
    List<String> clauses,
    boolean startsTeam,
    boolean waits)
    implements NestWriter {
  @Override
  public Edit tuned(Version version, Directives directives) {
    String code = around(Marker.removedFrom(row().tuned(version, directives).replacement()));
    return placement.replacedBy(
        new TunedNestPrinter(frame(), share.framing(version), directives).textWith(code));
  }

  @Override
  public Edit probed(Probe probe, Optional<Version> version, Directives directives) {
    return placement.replacedBy(around(row().probed(probe, version, directives).replacement()));
  }

  @Override
  public Edit multiversioned(Multiversion nest, Directives directives) {
    return placement.replacedBy(around(row().multiversioned(nest, directives).replacement()));
  }

  @Override
  public Optional<Edit> inlined(Version version) {
    return Optional.empty();
  }

  private Placement frame() {
    return placement.inner(
        placement.original(), placement.style(), share.frame(), placement.takenNames());
  }

  private NestWriter row() {
    Nest row = share.row();
    Style style = placement.style().indented(startsTeam ? 3 : 4);
    StatementPrinter statements = new StatementPrinter(new ExpressionPrinter(placement), style);
    LineWriter lines = new LineWriter(style, 0);
    lines.statement(style.cased("do ") + statements.range(row.root(), ", "));
    body.forEach(lines::verbatim);
    lines.keywords("end do");
    SourceLines.Span text = new SourceLines.Span(0, List.of(lines.toString().split("(?<=\n)", 0)));
    return new FortranNestWriter(
        placement.inner(text, style, row, row.surroundings().takenNames()));
  }

  private String around(String row) {
    Style style = placement.style();
    ExpressionPrinter expressions = new ExpressionPrinter(placement);
    LineWriter inside = new LineWriter(style, 2);
    NodePrinter nodes = new NodePrinter(inside, expressions, style, Directives.OPEN_MP);
    nodes.print(share.counting());
    directive("do schedule(static)", inside);
    nodes.print(List.of(share.finding()));
    directive("end do nowait", inside);
    nodes.print(List.of(share.start()));
    Runnable rows =
        () -> {
          inside.statement(style.cased("do while (") + expressions.print(share.hasRow()) + ")");
          inside.indented(() -> nodes.print(share.takeRow()));
          inside.verbatim(row);
          inside.keywords("end do");
        };
    if (startsTeam) {
      rows.run();
    } else {
      underClauses(rows, new StatementPrinter(expressions, style), inside);
    }
    LineWriter lines = new LineWriter(style, 1);
    BlockConstruct.keepOutside(placement, lines);
    if (startsTeam) {
      directive("parallel " + String.join(" ", clauses), lines);
      lines.keywords("continue");
    }
    List<Node> declarations = share.variables().stream().map(Build::declare).toList();
    new BlockConstruct(style, expressions, BlockConstruct.declaredBy(declarations))
        .write(lines, () -> lines.verbatim(inside.toString()));
    if (startsTeam) {
      directive("end parallel", lines);
    }
    return lines.toString();
  }

  /** Runs the {@code rows} once on each thread, with the author's private copies and barrier. */
  private void underClauses(Runnable rows, StatementPrinter statements, LineWriter lines) {
    Style style = placement.style();
    directive("do schedule(static) " + String.join(" ", clauses), lines);
    lines.statement(style.cased("do ") + statements.range(share.running(), ", "));
    lines.indented(rows);
    lines.keywords("end do");
    directive(waits ? "end do" : "end do nowait", lines);
  }

  private void directive(String text, LineWriter lines) {
    lines.directive(
        lines.margin(), placement.style().cased("!$omp"), placement.style().cased(text));
  }

  @Override
  public List<String> callees() {
    return placement.callees();
  }
}

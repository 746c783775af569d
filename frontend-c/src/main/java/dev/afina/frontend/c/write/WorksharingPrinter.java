package dev.afina.frontend.c.write;

import dev.afina.frontend.ThreadShare;
import dev.afina.frontend.c.pragma.WorksharingPragma;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Writes the code around the rows of a loop that the author's threads share.
 *
 * @param body the author's statement inside the loops that the pragma binds
 */
public record WorksharingPrinter(ThreadShare share, WorksharingPragma pragma, String body) {
  /** The author's loop over one row, as lines that start with {@code indentation}. */
  String original(Dialect dialect, String indentation, String lineEnd) {
    Loop row = share.row().root();
    Variable counter = row.counter();
    ExpressionPrinter expressions = expressions(dialect);
    return "%1$sfor (%2$s%3$s = %4$s; %3$s <= %5$s; %3$s++) %6$s%7$s"
        .formatted(
            indentation,
            counter.home() == Variable.Home.NEST ? dialect.nameOf(counter.type()) + " " : "",
            counter.name(),
            expressions.print(row.first()).flat(),
            expressions.print(row.limit()).flat(),
            body,
            lineEnd);
  }

  private static ExpressionPrinter expressions(Dialect dialect) {
    return new ExpressionPrinter(dialect, new NameAllocator(List.of(), Set.of()), Map.of());
  }

  /** Writes one statement, in which {@code row} writes the code for a row. */
  void around(Runnable row, Dialect dialect, LineWriter lines) {
    StatementPrinter statements =
        new StatementPrinter(
            lines,
            dialect,
            new NameAllocator(List.of(), Set.of()),
            List.of(),
            (_, printing) -> printing.run());
    String clauses = String.join(" ", pragma.clauses());
    if (pragma.startsTeam()) {
      lines.add(("#pragma omp parallel " + clauses).strip());
    }
    lines.open();
    statements.print(share.variables().stream().map(Build::declare).toList());

    statements.print(share.counting());
    lines.add("#pragma omp for schedule(static) nowait");
    statements.print(List.of(share.finding(), share.start()));
    if (!pragma.startsTeam()) {

      lines.add(
          ("#pragma omp for schedule(static)  " + clauses).strip()
              + (pragma.waits() ? "" : " nowait"));
      Loop running = share.running();
      String head =
          "for (%1$s = 0; %1$s < %2$s; %1$s++)"
              .formatted(
                  running.counter().name(), statements.expressions().print(running.limit()).flat());
      lines.open(Doc.of(head), false);
    }
    lines.open(statements.expressions().print(share.hasRow()).between("while (", ")"), true);
    statements.print(share.takeRow());
    row.run();
    lines.close();
    if (!pragma.startsTeam()) {
      lines.close();
    }
    lines.close();
  }
}

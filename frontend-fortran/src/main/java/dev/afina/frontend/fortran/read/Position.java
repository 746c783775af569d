package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.scan.Statement;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Origin;
import dev.afina.ir.Refusal;
import java.util.function.Function;

/** The statement that is being read, which is where a refusal points. */
final class Position {
  private final Function<Statement, Origin> origins;
  private Statement statement;

  Position(Function<Statement, Origin> origins, Statement first) {
    this.origins = origins;
    this.statement = first;
  }

  Position moveTo(Statement next) {
    statement = next;
    return this;
  }

  Statement statement() {
    return statement;
  }

  Origin origin() {
    return origins.apply(statement);
  }

  Refusal refuse(MissedReason missed, Object... details) {
    return missed.at(origin(), details);
  }
}

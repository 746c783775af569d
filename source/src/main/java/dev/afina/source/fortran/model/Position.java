package dev.afina.source.fortran.model;

import dev.afina.nest.Origin;
import dev.afina.nest.Refusal;
import dev.afina.source.fortran.scan.Statement;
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

  Refusal refuse(Obstacle obstacle, Object... details) {
    return obstacle.at(origin(), details);
  }
}

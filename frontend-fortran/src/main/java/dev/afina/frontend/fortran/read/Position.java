package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.scan.ScannedFile;
import dev.afina.frontend.fortran.scan.Statement;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Origin;
import dev.afina.ir.Refusal;
import java.util.function.Function;
import java.util.function.Supplier;

/** The statement that is being read, which is where a refusal points. */
final class Position {
  private final Function<Statement, Origin> own;
  private Function<Statement, Origin> origins;
  private Statement statement;

  Position(Function<Statement, Origin> origins, Statement first) {
    own = origins;
    this.origins = origins;
    this.statement = first;
  }

  Position moveTo(Statement next) {
    statement = next;
    return this;
  }

  /** Runs {@code reader} on the statements of a procedure of {@code file}, and comes back. */
  <T> T inCallee(ScannedFile file, boolean isAnotherFile, Supplier<T> reader) {
    Function<Statement, Origin> callers = origins;
    Statement call = statement;
    Function<Statement, Origin> foreign =
        at -> new Origin(file.path().toString(), at.firstLine() + 1, at.column() + 1);
    origins = isAnotherFile ? foreign : own;
    try {
      return reader.get();
    } finally {
      origins = callers;
      statement = call;
    }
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

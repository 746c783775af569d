package dev.afina.transform.lanes;

import dev.afina.ir.Shape;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.List;
import java.util.OptionalLong;

/** Makes variables that differ from all others. {@link VariableNaming} names them at the end. */
final class FreshVariables {
  private int nextId;

  /** Its ids count down from {@code firstId}. */
  FreshVariables(int firstId) {
    nextId = firstId;
  }

  Variable scalar(String stem, Type type) {
    return Variable.scalar(nextId--, stem, type, Variable.Home.NEST);
  }

  Variable like(Variable model) {
    return scalar(model.name(), model.type());
  }

  Variable array(String stem, Type type, int rank, boolean columnMajor) {
    return new Variable(
        nextId--,
        stem,
        type,
        new Shape(rank, columnMajor, 0),
        Variable.Home.NEST,
        List.of(),
        OptionalLong.empty());
  }
}

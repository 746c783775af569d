package dev.afina.transform;

import dev.afina.ir.Shape;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.List;
import java.util.OptionalLong;

/** Makes variables that differ from all others. {@link VariableNaming} names them at the end. */
public final class FreshVariables {
  private int nextId;

  /** Its ids count down from {@code firstId}. */
  public FreshVariables(int firstId) {
    nextId = firstId;
  }

  public Variable scalar(String stem, Type type) {
    return Variable.scalar(nextId--, stem, type, Variable.Home.NEST);
  }

  public Variable like(Variable model) {
    return scalar(model.name(), model.type());
  }

  public Variable array(String stem, Type type, int rank, boolean columnMajor) {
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

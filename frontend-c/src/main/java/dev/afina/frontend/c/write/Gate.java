package dev.afina.frontend.c.write;

import dev.afina.ir.Node;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.List;

/**
 * What must hold before even the guard of a version is evaluated.
 *
 * @param instantiation the constant expressions that select one instantiation of a template
 * @param inspector sets {@link #FAILS} if the original would throw or end the program
 */
public record Gate(List<String> instantiation, List<Node> inspector) {
  public static final Gate OPEN = new Gate(List.of(), List.of());
  public static final Variable FAILS =
      Variable.scalar(-1, "afina_fails", Type.BOOLEAN, Variable.Home.OUTSIDE);
}

package dev.afina.frontend.fortran.model;

import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Variable;
import java.util.ArrayList;
import java.util.List;

/**
 * What a {@code block} inside a nest declares, which must be plain scalars.
 *
 * @param names as they are written
 * @param firstAction the position of the first step after the declarations
 */
record BlockDeclarations(Scope scope, List<String> names, int firstAction) {
  /** Those of the block that opens at {@code head}. */
  static BlockDeclarations of(int head, Structure structure, Reading reading) {
    List<String> names = new ArrayList<>();
    int position = head + 1;
    for (; !(structure.syntax(position) instanceof Action); position++) {
      reading.position().moveTo(structure.statement(position));
      if (!(structure.syntax(position) instanceof Specification.Declaration declaration)
          || declaration.type().isEmpty()
          || !declaration.attributes().isEmpty()
          || !declaration.entities().stream().allMatch(BlockDeclarations::isPlain)) {
        throw reading.refuse(MissedReason.BLOCK_DECLARATION);
      }
      declaration.entities().forEach(entity -> names.add(entity.name()));
    }
    return new BlockDeclarations(structure.step(head + 1).scope(), names, position);
  }

  /** Whether it is a scalar without an initial value, which would make it static. */
  private static boolean isPlain(Specification.Entity entity) {
    return entity.dimensions().isEmpty() && entity.value().isEmpty();
  }

  /** The declared variables. Call it inside {@link Locals#within} for this block. */
  List<Variable> variables(Reading reading) {
    for (String name : names) {
      if (Intrinsic.named(Names.key(name)).isPresent()) {
        throw reading.refuse(MissedReason.BLOCK_HIDES_NAME, name);
      }
    }
    ExpressionReader expressions = new ExpressionReader(reading);
    return names.stream().map(name -> expressions.access(new Term.Name(name)).variable()).toList();
  }
}

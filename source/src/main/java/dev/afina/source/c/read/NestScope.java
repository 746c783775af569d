package dev.afina.source.c.read;

import dev.afina.nest.Refusal;
import dev.afina.source.c.macro.Expansion;
import dev.afina.source.c.names.FileFacts;
import dev.afina.source.c.names.NumberTypes;
import dev.afina.source.c.parse.CObjection;
import dev.afina.source.c.parse.ParsedFile;
import dev.afina.source.c.parse.Syntax;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.IVariable;

/** What all the readers of one nest share. */
record NestScope(FileFacts facts, IASTForStatement root, Expansion expansion, NumberTypes types) {
  static NestScope of(IASTForStatement root, FileFacts facts) {
    NumberTypes types = new NumberTypes(facts.file().compiler(), facts.declarations(), root);
    return new NestScope(facts, root, new Expansion(root), types);
  }

  ParsedFile file() {
    return facts.file();
  }

  Refusal refuse(CObjection objection, IASTNode node) {
    return file().refuse(objection, node);
  }

  boolean declares(IBinding binding) {
    return facts.declarations().isDeclaredIn(binding, root);
  }

  /** Whether a version may rename or replace {@code binding}, as it does counters. */
  boolean changes(IBinding binding) {
    return declares(binding)
        || (binding instanceof IVariable variable
            && facts.usage().assignmentsTo(variable).stream()
                .anyMatch(assignment -> Syntax.isWithin(assignment, root)));
  }
}

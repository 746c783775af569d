package dev.afina.frontend.c.read;

import dev.afina.frontend.c.macro.Expansion;
import dev.afina.frontend.c.memory.AliasAnalysis;
import dev.afina.frontend.c.memory.Place;
import dev.afina.frontend.c.names.Declarations;
import dev.afina.frontend.c.names.FileFacts;
import dev.afina.frontend.c.names.NumberTypes;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Origin;
import dev.afina.ir.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IBinding;

/**
 * What all the readers of one nest share.
 *
 * @param assigned the variables that its loops assign as a whole
 */
record NestScope(
    FileFacts facts,
    List<IASTForStatement> loops,
    Expansion expansion,
    NumberTypes types,
    Set<IBinding> assigned) {
  static NestScope of(List<IASTForStatement> loops, FileFacts facts) {
    NumberTypes types = new NumberTypes(facts.file(), facts.declarations(), loops.getFirst());
    Set<IBinding> assigned =
        loops.stream()
            .flatMap(loop -> Syntax.find(loop, IASTExpression.class).stream())
            .flatMap(part -> Syntax.target(part).flatMap(Syntax::named).stream())
            .collect(Collectors.toSet());
    return new NestScope(facts, loops, new Expansion(loops, facts.file().text()), types, assigned);
  }

  IASTForStatement root() {
    return loops.getFirst();
  }

  ParsedFile file() {
    return facts.file();
  }

  Origin origin(IASTNode node) {
    return file().origin(node);
  }

  Declarations declarations() {
    return facts.declarations();
  }

  Refusal refuse(MissedReason missed, IASTNode node) {
    return file().refuse(missed, node);
  }

  boolean mayOverlap(Place one, Place other) {
    return new AliasAnalysis(facts).mayOverlap(one, other);
  }

  boolean declares(IBinding binding) {
    return facts.declarations().of(binding).stream()
        .anyMatch(name -> contains(name) && !isSetAhead(name));
  }

  /**
   * Whether the root's first clause initializes a variable other than the counter, which then
   * counts as declared before the nest.
   */
  private boolean isSetAhead(IASTName declared) {
    return Syntax.isWithin(declared, root().getInitializerStatement())
        && declared.getParent() instanceof IASTDeclarator declarator
        && declarator.getInitializer() != null
        && !LoopHeader.counterOf(root()).equals(Optional.of(declared.resolveBinding()));
  }

  private boolean contains(IASTNode node) {
    return loops.stream().anyMatch(loop -> Syntax.isWithin(node, loop));
  }

  /** The {@code words} of a pragma, with all that the macros among them may expand to. */
  Set<String> expanded(List<String> words) {
    return words.stream()
        .flatMap(word -> facts.declarations().macroHistory().wordsOf(word, root()).stream())
        .collect(Collectors.toSet());
  }

  /** Whether a transformation may rename or replace {@code binding}, as it does counters. */
  boolean changes(IBinding binding) {
    return assigned.contains(binding) || declares(binding);
  }
}

package dev.afina.frontend.c.read;

import dev.afina.frontend.Reachable;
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
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.IFunction;

/**
 * What all the readers of one nest share.
 *
 * @param statements its loops, or the statements of a region
 * @param callees for a region, the functions whose bodies it may take in
 * @param assigned the variables that all those assign as a whole
 */
record NestScope(
    FileFacts facts,
    List<? extends IASTStatement> statements,
    Optional<Set<IASTFunctionDefinition>> callees,
    Expansion expansion,
    NumberTypes types,
    Set<IBinding> assigned) {

  static NestScope of(List<IASTForStatement> loops, FileFacts facts) {
    return of(loops, Optional.empty(), facts);
  }

  static NestScope ofRegion(List<IASTStatement> statements, FileFacts facts) {
    Function<IASTNode, Stream<IASTFunctionDefinition>> called =
        code ->
            Syntax.find(code, IASTFunctionCallExpression.class).stream()
                .flatMap(
                    call -> Syntax.calleeOf(call).flatMap(facts.functions()::definitionOf).stream())
                .filter(callee -> !callee.equals(Syntax.functionOf(statements.getFirst())));
    return of(
        statements,
        Optional.of(Reachable.from(statements.stream().flatMap(called).toList(), called::apply)),
        facts);
  }

  private static NestScope of(
      List<? extends IASTStatement> statements,
      Optional<Set<IASTFunctionDefinition>> callees,
      FileFacts facts) {
    NumberTypes types = new NumberTypes(facts.file(), facts.declarations(), statements.getFirst());
    Set<IBinding> assigned =
        Stream.<IASTNode>concat(statements.stream(), callees.stream().flatMap(Set::stream))
            .flatMap(code -> Syntax.find(code, IASTExpression.class).stream())
            .flatMap(part -> Syntax.target(part).flatMap(Syntax::named).stream())
            .collect(Collectors.toSet());
    return new NestScope(
        facts,
        statements,
        callees,
        new Expansion(statements, facts.file().text()),
        types,
        assigned);
  }

  /** The same, for reading the body of {@code callee}. */
  NestScope inside(Callee callee) {
    return new NestScope(facts, statements, callees, new Expansion(callee.body()), types, assigned);
  }

  IASTStatement root() {
    return statements.getFirst();
  }

  /** Those of its statements that are loops. */
  List<IASTForStatement> loops() {
    return statements.stream()
        .filter(IASTForStatement.class::isInstance)
        .map(IASTForStatement.class::cast)
        .toList();
  }

  /** Its statements and its callees. */
  List<IASTNode> code() {
    return Stream.<IASTNode>concat(statements.stream(), callees.stream().flatMap(Set::stream))
        .toList();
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
    return !(binding instanceof IFunction)
        && facts.declarations().of(binding).stream()
            .anyMatch(name -> contains(name) && !isSetAhead(name));
  }

  /**
   * Whether the root's first clause initializes a variable other than the counter, which then
   * counts as declared before the nest.
   */
  private boolean isSetAhead(IASTName declared) {
    return callees.isEmpty()
        && root() instanceof IASTForStatement loop
        && Syntax.isWithin(declared, loop.getInitializerStatement())
        && declared.getParent() instanceof IASTDeclarator declarator
        && declarator.getInitializer() != null
        && !LoopHeader.counterOf(loop).equals(Optional.of(declared.resolveBinding()));
  }

  private boolean contains(IASTNode node) {
    return statements.stream().anyMatch(statement -> Syntax.isWithin(node, statement))
        || callees.stream().flatMap(Set::stream).anyMatch(callee -> Syntax.isWithin(node, callee));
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

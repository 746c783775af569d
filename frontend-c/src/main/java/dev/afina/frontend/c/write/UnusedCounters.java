package dev.afina.frontend.c.write;

import dev.afina.frontend.c.names.CTypes;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.parse.Token;
import dev.afina.frontend.c.sourcemap.SourceMap;
import dev.afina.frontend.c.sourcemap.VariableSets;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTDeclarationStatement;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTEnumerationSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IBinding;

/** Removes the declarations of counters that a refactoring left unused, to avoid warnings. */
final class UnusedCounters {
  private static final Pattern EMPTY_REST = Pattern.compile("[ \\t]*+\\r?\\n");

  private final SourceMap sourceMap;
  private final ParsedFile file;
  private final IASTNode function;
  private final Nest nest;
  private final List<Node> nodes;

  /** The variables that the nest assigned, and that the new nodes no longer use. */
  private final Set<Variable> lost;

  /** For {@code nodes} in place of {@code nest}. */
  UnusedCounters(SourceMap sourceMap, Nest nest, List<Node> nodes) {
    this.sourceMap = sourceMap;
    this.file = sourceMap.file();
    this.function = Syntax.functionOf(sourceMap.root());
    this.nest = nest;
    this.nodes = nodes;
    this.lost = VariableSets.assigned(nest.nodes());
    lost.removeAll(Uses.variables(nodes));
  }

  /** The edits that remove the declarations. */
  List<Edit> removals() {
    return declarationsBefore().flatMap(this::removal).toList();
  }

  /** The names whose declarations those edits remove. */
  List<String> names() {
    return declarationsBefore()
        .flatMap(statement -> Syntax.declaratorsIn(statement).stream())
        .filter(this::isUnused)
        .map(declarator -> declarator.getName().toString())
        .toList();
  }

  /** The counters that the new nodes set but that only another build reads. */
  List<String> onlySet() {
    Set<Variable> read = new HashSet<>();
    for (Node node : nodes.stream().flatMap(Node::walk).toList()) {
      boolean stores =
          node instanceof Node.Assign assign && assign.written().subscripts().isEmpty();
      node.expressions().stream()
          .skip(stores ? 1 : 0)
          .map(VariableSets::reads)
          .forEach(read::addAll);
      if (node instanceof Node.Loop loop) {
        read.add(loop.counter());
      }
    }
    Set<Variable> assigned = VariableSets.assigned(nodes);
    Set<Variable> counters =
        Uses.loops(nest.nodes())
            .map(Node.Loop::counter)
            .filter(counter ->
                nest.liveAfter().contains(counter)
                    && assigned.contains(counter)
                    && !read.contains(counter))
            .collect(Collectors.toSet());
    return sourceMap.variables().entrySet().stream()
        .filter(entry -> counters.contains(entry.getValue()) && !isReadOutside(entry.getKey()))
        .map(entry -> entry.getValue().name())
        .sorted()
        .toList();
  }

  private boolean isReadOutside(IBinding variable) {
    return Syntax.find(function, IASTIdExpression.class).stream()
        .filter(id -> variable.equals(id.getName().resolveBinding()))
        .filter(id -> sourceMap.loops().stream().noneMatch(loop -> loop.contains(Syntax.start(id))))
        .anyMatch(id -> !Syntax.target(id.getParent()).equals(Optional.of(id)));
  }

  private Stream<IASTDeclarationStatement> declarationsBefore() {
    if (lost.isEmpty()) {
      return Stream.empty();
    }
    return Syntax.find(function, IASTDeclarationStatement.class).stream()
        .filter(statement -> file.owns(statement) && Syntax.end(statement) <= sourceMap.start());
  }

  private Stream<Edit> removal(IASTDeclarationStatement statement) {
    if (!(statement.getDeclaration() instanceof IASTSimpleDeclaration declaration)
        || statement.getParent() instanceof IASTForStatement
        || file.tokensOf(statement).stream().anyMatch(Token::isDirective)) {
      return Stream.empty();
    }
    List<IASTDeclarator> all = List.of(declaration.getDeclarators());
    List<IASTDeclarator> unused = all.stream().filter(this::isUnused).toList();
    int firstKept = (int) all.stream().takeWhile(unused::contains).count();
    if (!unused.isEmpty() && firstKept == all.size()) {
      // An enumeration that the declaration also defines may still be in use.
      return Stream.of(
          declaration.getDeclSpecifier() instanceof IASTEnumerationSpecifier values
              ? deletion(Syntax.end(values), Syntax.end(all.getLast()))
              : wholeOf(statement));
    }
    return unused.stream()
        .map(all::indexOf)
        .map(index ->
            index < firstKept
                ? deletion(Syntax.start(all.get(index)), Syntax.start(all.get(index + 1)))
                : deletion(Syntax.end(all.get(index - 1)), Syntax.end(all.get(index))));
  }

  private boolean isUnused(IASTDeclarator declarator) {
    IASTName name = declarator.getName();
    Variable variable = sourceMap.variables().get(name.resolveBinding());
    if (variable == null || !lost.contains(variable)) {
      return false;
    }
    Stream<Integer> mentions =
        Stream.concat(
            Syntax.find(function, IASTName.class).stream()
                .filter(other ->
                    other.toString().equals(name.toString())
                        && !other.equals(name)
                        && other.resolveBinding().equals(name.resolveBinding()))
                .map(Syntax::start),
            file.tokensOf(function).stream()
                .filter(token ->
                    (token.isDirective() || !file.isActive(token))
                        && List.of(token.text().split(" ", -1)).contains(name.toString()))
                .map(_ -> 0));
    return file.macroUses().subMap(Syntax.start(declarator), Syntax.end(declarator)).isEmpty()
        && Syntax.find(declarator, IASTExpression.class).stream()
            .noneMatch(part ->
                part instanceof IASTFunctionCallExpression
                    || Syntax.target(part).isPresent()
                    || CTypes.isVolatile(part.getExpressionType()))
        && mentions.allMatch(
            offset -> sourceMap.loops().stream().anyMatch(loop -> loop.contains(offset)));
  }

  private Edit wholeOf(IASTStatement statement) {
    String text = file.text();
    int start = Syntax.start(statement);
    Matcher rest = EMPTY_REST.matcher(text).region(Syntax.end(statement), text.length());
    return Style.startsLine(text, start) && rest.lookingAt()
        ? deletion(Style.lineStart(text, start), rest.end())
        : deletion(start, Syntax.end(statement));
  }

  /** Deletes the text between two offsets, but keeps its comments. */
  private Edit deletion(int start, int end) {
    String text = file.text().substring(start, end);
    return file.source().edit(start, end, Comments.onlyOf(text, file.source().lineEnd()));
  }
}

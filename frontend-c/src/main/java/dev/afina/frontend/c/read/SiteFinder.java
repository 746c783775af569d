package dev.afina.frontend.c.read;

import dev.afina.frontend.InternalErrors;
import dev.afina.frontend.LineFilter;
import dev.afina.frontend.Procedure;
import dev.afina.frontend.Site;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Reason;
import dev.afina.ir.Refusal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTProblemHolder;
import org.eclipse.cdt.core.dom.ast.IASTStatement;

/** Finds every loop of a file, and reads each as a nest if it can. */
final class SiteFinder {
  private final ParsedFile file;
  private final FileAnalyses analyses;
  private final LineFilter filter;

  SiteFinder(FileAnalyses analyses, LineFilter filter) {
    this.file = analyses.facts().file();
    this.analyses = analyses;
    this.filter = filter;
  }

  static List<Procedure> proceduresOf(FileAnalyses analyses) {
    SiteFinder finder = new SiteFinder(analyses, LineFilter.WHOLE_FILE);
    return Arrays.stream(finder.file.tree().getDeclarations())
        .filter(declaration ->
            declaration instanceof IASTFunctionDefinition && finder.file.owns(declaration))
        .map(function ->
            new Procedure(
                Syntax.nameOf(((IASTFunctionDefinition) function).getDeclarator()).toString(),
                finder.file.origin(function).line(),
                finder.lastLine(function),
                0,
                () -> finder.outermost(function).toList()))
        .toList();
  }

  /** The outermost loops, in order. */
  List<Site> sites() {
    return Arrays.stream(file.tree().getDeclarations())
        .filter(IASTNode::isPartOfTranslationUnitFile)
        .flatMap(this::outermost)
        .toList();
  }

  private Stream<Site> outermost(IASTNode node) {
    if (!(node instanceof IASTFunctionDefinition || node instanceof IASTStatement)) {
      return sitesAt(node);
    }
    if (node.isPartOfTranslationUnitFile()
        && !filter.meets(file.origin(node).line(), lastLine(node))) {
      return Stream.empty();
    }
    return Syntax.isLoop(node) || node instanceof IASTProblemHolder
        ? sitesAt(node)
        : Arrays.stream(node.getChildren()).flatMap(this::outermost);
  }

  private Stream<Site> sitesAt(IASTNode node) {
    if (node instanceof IASTProblemHolder) {
      return unparsedLoop(node).stream();
    }
    if (node instanceof IASTExpression && Syntax.find(node, IASTStatement.class).isEmpty()) {
      return Stream.empty();
    }
    List<Site> inner = Arrays.stream(node.getChildren()).flatMap(this::sitesAt).toList();
    return Syntax.isLoop(node) && file.owns(node) ? Stream.of(siteOf(node, inner)) : inner.stream();
  }

  private Site siteOf(IASTNode loop, List<Site> inner) {
    return filter.read(
        file.origin(loop),
        lastLine(loop),
        inner,
        () -> {
          if (!(loop instanceof IASTForStatement root)) {
            throw StatementReader.uncounted(loop, file);
          }
          return read(List.of(root), inner);
        });
  }

  private Site.Read read(List<IASTForStatement> loops, List<Site> inner) {
    return NestReader.ofLoops(loops, analyses, inner, () -> withNext(loops));
  }

  private Optional<Site.Read> withNext(List<IASTForStatement> loops) {
    try {
      return analyses
          .nextLoop(loops.getLast())
          .map(next -> Stream.concat(loops.stream(), Stream.of(next)).toList())
          .map(all ->
              InternalErrors.contained(file.origin(all.getFirst()), () -> read(all, List.of())));
    } catch (Refusal onlyApart) {
      return Optional.empty();
    }
  }

  private Optional<Site> unparsedLoop(IASTNode problem) {
    if (!file.owns(problem)) {
      return Optional.empty();
    }
    Reason reason = file.refuse(MissedReason.SYNTAX, problem).reason();
    return file.tokensOf(problem).stream()
        .filter(token -> token.is("for") || token.is("while"))
        .findFirst()
        .map(keyword ->
            new Site.Unread(
                file.source().origin(keyword.start()), reason, lastLine(problem), List.of()));
  }

  private int lastLine(IASTNode node) {
    return file.source().origin(Syntax.end(node) - 1).line();
  }
}

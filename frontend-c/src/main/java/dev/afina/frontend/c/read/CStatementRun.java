package dev.afina.frontend.c.read;

import dev.afina.frontend.InternalErrors;
import dev.afina.frontend.SampledLines;
import dev.afina.frontend.Site;
import dev.afina.frontend.StatementRun;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.ir.MissedReason;
import java.util.Arrays;
import java.util.List;
import org.eclipse.cdt.core.dom.ast.IASTCompoundStatement;
import org.eclipse.cdt.core.dom.ast.IASTDeclarationStatement;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpressionStatement;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTIfStatement;
import org.eclipse.cdt.core.dom.ast.IASTStatement;

/** The statements of a block, or the one statement of a loop or a branch without braces. */
record CStatementRun(FileAnalyses analyses, List<IASTStatement> statements)
    implements StatementRun {
  static List<StatementRun> allOf(FileAnalyses analyses) {
    ParsedFile file = analyses.facts().file();
    return Arrays.stream(file.tree().getDeclarations())
        .filter(
            declaration -> declaration instanceof IASTFunctionDefinition && file.owns(declaration))
        .flatMap(function -> Syntax.find(function, IASTStatement.class).stream())
        .map(CStatementRun::runOf)
        .filter(run ->
            run.stream().anyMatch(statement -> kindOf(statement) != Kind.OTHER)
                && run.stream().allMatch(file::owns))
        .<StatementRun>map(run -> new CStatementRun(analyses, run))
        .toList();
  }

  private static List<IASTStatement> runOf(IASTStatement statement) {
    if (Syntax.enclosing(statement, IASTExpression.class).isPresent()) {
      return List.of();
    }
    if (statement instanceof IASTCompoundStatement block) {
      return List.of(block.getStatements());
    }
    return statement instanceof IASTForStatement
            && !(statement.getParent() instanceof IASTCompoundStatement)
        ? List.of(statement)
        : List.of();
  }

  private static Kind kindOf(IASTStatement statement) {
    if (statement instanceof IASTExpressionStatement simple
        && simple.getExpression() instanceof IASTFunctionCallExpression) {
      return Kind.CALL;
    }
    if (statement instanceof IASTIfStatement
        && !Syntax.findFirst(statement, IASTForStatement.class, 1).isEmpty()) {
      return Kind.BRANCH;
    }
    return statement instanceof IASTForStatement ? Kind.LOOP : Kind.OTHER;
  }

  private ParsedFile file() {
    return analyses.facts().file();
  }

  private int lastLine(IASTStatement statement) {
    return file().source().origin(Syntax.end(statement) - 1).line();
  }

  @Override
  public List<Member> members() {
    return statements.stream()
        .map(each -> new Member(kindOf(each), file().origin(each), lastLine(each)))
        .toList();
  }

  @Override
  public Site.Read read(int first, int end, SampledLines samples) {
    List<IASTStatement> region = statements.subList(first, end);
    for (IASTStatement statement : region) {
      // Tuned code puts the original in a block, which would end the name's scope.
      if (statement instanceof IASTDeclarationStatement && end < statements.size()) {
        throw file().refuse(MissedReason.LOCAL_STORAGE, statement);
      }
    }
    return InternalErrors.contained(
        file().origin(region.getFirst()), () -> NestReader.ofRegion(region, analyses, samples));
  }
}

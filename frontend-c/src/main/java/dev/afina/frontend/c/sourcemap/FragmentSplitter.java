package dev.afina.frontend.c.sourcemap;

import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.parse.Token;
import dev.afina.frontend.c.pragma.Pragmas;
import dev.afina.ir.MissedReason;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.eclipse.cdt.core.dom.ast.IASTCompoundStatement;
import org.eclipse.cdt.core.dom.ast.IASTStatement;

/** Splits the body of a statement into fragments. */
public record FragmentSplitter(ParsedFile file, Pragmas pragmas) {

  /**
   * The fragments of {@code body}, whose statement's header ends at the offset {@code headEnd}.
   *
   * @throws dev.afina.ir.Refusal if an {@code #if} is partly inside it and partly outside
   */
  public List<Fragment> ofBody(int headEnd, IASTStatement body) {
    List<Token> tokens = file.tokensBetween(headEnd, Syntax.end(body));
    if (body instanceof IASTCompoundStatement block
        && tokens.getFirst().is("{")
        && tokens.getLast().is("}")) {
      return cut(tokens.subList(1, tokens.size() - 1), List.of(block.getStatements()));
    }
    List<Fragment> fragments = cut(tokens, List.of(body));
    if (fragments.size() > 1) {
      throw file.refuse(MissedReason.PREPROCESSOR, tokens.getFirst());
    }
    return fragments;
  }

  /** Refuses {@code tokens} unless each conditional that they touch lies wholly within them. */
  public void checkBalanced(List<Token> tokens) {
    Deque<Token> open = new ArrayDeque<>();
    for (Token token : tokens) {
      if (token.isDirective("el.*|endif") && open.isEmpty()) {
        throw file.refuse(MissedReason.PREPROCESSOR, token);
      } else if (token.nesting() > 0) {
        open.push(token);
      } else if (token.nesting() < 0) {
        open.pop();
      }
    }
    if (!open.isEmpty()) {
      throw file.refuse(MissedReason.PREPROCESSOR, open.getFirst());
    }
  }

  private List<Fragment> cut(List<Token> tokens, List<IASTStatement> statements) {
    checkBalanced(tokens);
    List<Fragment> fragments = new ArrayList<>();
    int taken = 0;
    int reached = 0;
    int depth = 0;
    int start = -1;
    List<IASTStatement> own = new ArrayList<>();
    for (Token token : tokens) {
      if (start < 0 && pragmas.isNoOp(token)) {
        continue;
      }
      start = start < 0 ? token.start() : start;
      depth += token.nesting();
      while (taken < statements.size() && Syntax.start(statements.get(taken)) <= token.start()) {
        own.add(statements.get(taken++));
        reached = Syntax.end(own.getLast());
      }
      boolean awaitsStatement =
          taken < statements.size()
              && (token.isDirective()
                  ? pragmas.isBoundTo(statements.get(taken), start, token.end())
                  : own.isEmpty());
      if ((depth == 0 && token.end() >= reached && !awaitsStatement)
          || token.equals(tokens.getLast())) {
        fragments.add(new Fragment(start, token.end(), own));
        own.clear();
        start = -1;
      }
    }
    return fragments;
  }
}

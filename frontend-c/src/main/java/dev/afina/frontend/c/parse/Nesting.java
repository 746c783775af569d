package dev.afina.frontend.c.parse;

import java.util.ArrayDeque;
import java.util.Deque;
import org.eclipse.cdt.core.parser.IToken;

/** Tracks the nesting depth of the tokens that the parser is given. */
final class Nesting {
  /** The state that was saved at an open bracket. */
  private record Level(int waiting, int branches, boolean opensHead) {}

  private final Deque<Level> open = new ArrayDeque<>();

  /** The number of open brackets, plus the operators outside them that still lack an operand. */
  private int depth;

  /** The prefix operators, casts, labels and statement headers that still lack their operand. */
  private int waiting;

  /** The length of the current chain of {@code else if}. */
  private int branches;

  private int previous;

  /** The value of {@link #waiting} before the last name, in case that name is a label. */
  private int beforeName;

  /** Takes the next token's type, and returns whether the text is still within the limits. */
  boolean admits(int token) {
    switch (token) {
      case IToken.tLPAREN, IToken.tLBRACKET, IToken.tLBRACE -> {
        open.push(
            new Level(
                waiting, branches, token == IToken.tLPAREN && previous != IToken.tIDENTIFIER));
        depth += waiting + 1;
        waiting = 0;
      }
      case IToken.tRPAREN, IToken.tRBRACKET, IToken.tRBRACE -> {
        Level level = open.poll();
        if (level != null) {
          depth -= level.waiting() + 1;
          branches = level.branches();
          // The parentheses may have been a cast or a statement header, which an operand follows.
          waiting = level.opensHead() ? level.waiting() + 1 : 0;
        }
      }
      case IToken.tPLUS, IToken.tMINUS, IToken.tSTAR, IToken.tAMPER ->
          waiting = previous == IToken.tRPAREN ? 1 : waiting + 1;
      case IToken.tNOT,
          IToken.tBITCOMPLEMENT,
          IToken.tINCR,
          IToken.tDECR,
          IToken.t_sizeof,
          IToken.t_do ->
          waiting++;
      case IToken.t_if -> branches = previous == IToken.t_else ? branches + 1 : 0;
      case IToken.t_for, IToken.t_while, IToken.t_switch -> {}
      case IToken.tIDENTIFIER -> {
        beforeName = waiting;
        waiting = 0;
      }
      case IToken.tCOLON -> waiting = previous == IToken.tIDENTIFIER ? beforeName + 1 : 0;
      default -> waiting = 0;
    }
    previous = token;
    return depth + waiting <= NestingLimit.DEEPEST && branches <= NestingLimit.LONGEST_CHAIN;
  }
}

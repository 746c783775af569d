package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.NormalizedText;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.parse.Syntax;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.parse.TermParser;
import dev.afina.frontend.fortran.parse.TypeSpec;
import dev.afina.frontend.fortran.scan.Brackets;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.Step;
import dev.afina.frontend.fortran.scope.Symbol;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The variables that a statement of any kind refers to, and whether it may call a procedure. */
final class References {
  /** What a statement may do with a variable. */
  enum Role {
    /** It only reads the value, so an expression may replace the variable. */
    VALUE,
    /** It may also assign to it, as to an actual argument. */
    ARGUMENT,
    /** It may do anything, and needs the name itself. */
    NAME
  }

  /**
   * A reference to a variable, or to a part of one.
   *
   * @param named the symbol of its first name, which stands from {@code start} up to {@code end}
   * @param path the symbols that lead to its storage
   */
  record Reference(Symbol named, List<Symbol> path, Role role, int start, int end) {}

  private static final int DEEPEST = 60;
  private static final Pattern NAME = Pattern.compile("[a-z][\\w$]*+");
  private static final Pattern CONSTANT =
      Pattern.compile(
          "(\\d++(\\.(?![a-z]+\\.)\\d*+)?|\\.\\d++)([edq][-+]?\\d++)?(_\\w++)?|[boz]?''"
              + "|\\.(n?eqv|eq|ne|[lg][te]|and|x?or|not|true|false)\\.(_\\w++)?");
  private static final Pattern DEFINED_OPERATOR = Pattern.compile("\\.[a-z]++\\.");
  private static final Pattern BINDING = Pattern.compile("=(?!=)");
  private static final Pattern HOLLERITH = Pattern.compile("[(,/=]\\d++h");
  private static final Pattern LOOP_KEYWORDS =
      Pattern.compile("([\\w$]++:)?do\\d*+,?((while|concurrent)(?=\\())?");
  private static final Set<String> READ_ONLY =
      Set.of("print", "stop", "error stop", "return", "go to", "arithmetic if", "pause");
  private static final Pattern OTHER_PURE_INTRINSICS =
      Pattern.compile(
          "sum|product|m(in|ax)(val|loc)|count|any|all|dot_product|matmul|transpose|norm2|reshape"
              + "|spread|(un)?pack|(c|eo)shift|findloc|shape|kind|len(_trim)?|trim|adjust[lr]"
              + "|index|scan|verify|repeat|i?a?char|l[lg][te]|transfer");

  private final Scope scope;
  private final String text;
  private final List<Reference> found = new ArrayList<>();
  private boolean calls;

  /** Reads {@code syntax}, which starts at {@code from} in the normalized text of {@code step}. */
  References(Step step, Syntax syntax, NormalizedText normalized, int from) {
    scope = step.scope();
    text = normalized.text();
    if (syntax instanceof Action action
        && !(action instanceof Action.Directive)
        && !HOLLERITH.matcher(text).find()) {
      action(action, from);
    } else if (syntax != Specification.Keyword.IRRELEVANT) {
      calls = !(syntax instanceof Specification.Declaration);
      Names.inUnparsed(step.statement().text()).forEach(this::unknownUse);
    }
  }

  List<Reference> all() {
    return found;
  }

  boolean mayCall() {
    return calls;
  }

  /** Adds a use of unknown kind. A declaration hides outer names, so those are added as well. */
  private void unknownUse(String name) {
    scope
        .outwards()
        .filter(outer -> outer.unit().equals(scope.unit()))
        .flatMap(outer -> Designator.of(new Term.Name(name), outer).stream())
        .forEach(whole -> found.add(new Reference(whole.root(), whole.path(), Role.NAME, 0, 0)));
  }

  private void action(Action action, int from) {
    int open = text.indexOf('(', from);
    int close = open < 0 ? from : Brackets.skip(text, open);
    switch (action) {
      case Action.Assignment _ -> scan(from, text.length(), Role.VALUE, 0);
      case Action.Guarded guarded -> {
        scan(open, close, Role.VALUE, 0);
        action(guarded.action(), close);
      }
      case Action.Do _ -> scan(skip(LOOP_KEYWORDS, from), text.length(), Role.VALUE, 0);
      case Action.Open construct when open >= 0 ->
          scan(open, close, construct.aliases().isEmpty() ? Role.VALUE : Role.ARGUMENT, 0);
      case Action.Branch _ when open >= 0 -> scan(open, close, Role.VALUE, 0);
      case Action.Other other -> other(other.keyword(), from, close);
      default -> {}
    }
  }

  private void other(String keyword, int from, int close) {
    int start =
        switch (keyword) {
          case "=>" -> from;
          case "arithmetic if" -> from + "if".length();
          default -> from + keyword.replace(" ", "").length();
        };
    switch (keyword) {
      case "call" -> procedure(start, designatorEnd(start), 0);
      case "write" -> {
        scan(start, close, Role.ARGUMENT, 0);
        scan(close, text.length(), Role.VALUE, 0);
      }
      case "=>" -> scan(start, text.length(), Role.NAME, 0);
      case "assign" -> scan(text.indexOf("to", start) + 2, text.length(), Role.NAME, 0);
      default -> {
        calls |= keyword.matches("sync|(un)?lock|event|wait|(end )?critical");
        scan(start, text.length(), READ_ONLY.contains(keyword) ? Role.VALUE : Role.ARGUMENT, 0);
      }
    }
  }

  /** {@code role} applies to a variable that stands alone in its list, and is not an operand. */
  private void scan(int from, int to, Role role, int depth) {
    if (depth > DEEPEST) {
      calls = true;
      Names.in(text.substring(from, to)).forEach(this::unknownUse);
      return;
    }
    int at = from;
    while (at < to) {
      if (skip(CONSTANT, at) > at) {
        at = skip(CONSTANT, at);
      } else if (skip(DEFINED_OPERATOR, at) > at) {
        calls = true;
        at = skip(DEFINED_OPERATOR, at);
      } else if (skip(NAME, at) > at) {
        int end = designatorEnd(at);
        boolean isOperand =
            (at > from && "+-*/".indexOf(text.charAt(at - 1)) >= 0)
                || (end < to && "+-*/.<>".indexOf(text.charAt(end)) >= 0);
        Role own = skip(BINDING, end) > end ? Role.NAME : isOperand ? Role.VALUE : role;
        designator(at, end, own, depth + 1);
        at = end;
      } else {
        at++;
      }
    }
  }

  private void designator(int start, int end, Role role, int depth) {
    int nameEnd = skip(NAME, start);
    String name = text.substring(start, nameEnd);
    Symbol root = scope.resolve(name);
    Optional<Designator> data = data(start, end);
    if (data.isPresent()) {
      // For a derived type, an operator, an assignment or output may call a user's procedure.
      calls |=
          data.get().path().stream().anyMatch(symbol -> symbol.is(Symbol.Unknown.class))
              || data.get().last().hasType(TypeSpec.Family.DERIVED);
      found.add(new Reference(root, data.get().path(), role, start, nameEnd));
      lists(nameEnd, end, Role.VALUE, depth);
    } else if (scope.seesIntrinsic(name)
        && (Intrinsic.named(name).isPresent() || OTHER_PURE_INTRINSICS.matcher(name).matches())) {
      lists(nameEnd, end, Role.VALUE, depth);
    } else {
      procedure(start, end, depth);
      root.as(Symbol.StatementFunction.class)
          .ifPresent(definition -> statementFunction(definition, new HashSet<>()));
    }
  }

  /** The variable between two indices, or the string if that text is a substring. */
  private Optional<Designator> data(int start, int end) {
    Term term = TermParser.parse(text.substring(start, end));
    if (term instanceof Term.Applied(Term whole, List<Term> range)
        && range.size() == 1
        && range.getFirst() instanceof Term.Range) {
      Optional<Designator> string =
          Designator.of(whole, scope)
              .filter(base -> base.last().hasType(TypeSpec.Family.CHARACTER));
      if (string.isPresent()) {
        return string;
      }
    }
    return Designator.of(term, scope);
  }

  /** Adds a procedure reference, which may be type-bound to the object that it starts with. */
  private void procedure(int start, int end, int depth) {
    calls = true;
    int nameEnd = skip(NAME, start);
    String name = text.substring(start, nameEnd);
    unknownUse(name);
    lists(nameEnd, end, name.endsWith("loc") ? Role.NAME : Role.ARGUMENT, depth);
  }

  private void statementFunction(Symbol.StatementFunction definition, Set<String> seen) {
    for (String name : definition.outerNames().toList()) {
      if (seen.add(name)) {
        unknownUse(name);
        scope.statementFunction(name).ifPresent(inner -> statementFunction(inner, seen));
      }
    }
  }

  /** The subscripts and arguments of a designator. */
  private void lists(int from, int to, Role role, int depth) {
    for (int at = from; at < to; at = Brackets.skip(text, at)) {
      if (text.charAt(at) != '(' && text.charAt(at) != '[') {
        continue;
      }
      int start = at + 1;
      int close = Math.max(start, Brackets.skip(text, at) - 1);
      for (String item : Brackets.split(text.substring(start, close), ",")) {
        int nameEnd = skip(NAME, start);
        int value = skip(BINDING, nameEnd) > nameEnd ? nameEnd + 1 : start;
        scan(value, start + item.length(), role, depth);
        start += item.length() + 1;
      }
    }
  }

  private int designatorEnd(int start) {
    int end = skip(NAME, start);
    while (end < text.length() && "([%".indexOf(text.charAt(end)) >= 0) {
      end = text.charAt(end) == '%' ? skip(NAME, end + 1) : Brackets.skip(text, end);
    }
    return end;
  }

  /** The end of what {@code pattern} matches at {@code start}, or else {@code start}. */
  private int skip(Pattern pattern, int start) {
    Matcher matcher = pattern.matcher(text).region(start, text.length());
    return matcher.lookingAt() ? matcher.end() : start;
  }
}

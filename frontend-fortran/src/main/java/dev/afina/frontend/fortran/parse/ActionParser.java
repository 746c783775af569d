package dev.afina.frontend.fortran.parse;

import dev.afina.frontend.fortran.scan.Brackets;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Parses executable statements. */
final class ActionParser {
  private static final Pattern CONSTRUCT_NAME = Pattern.compile("[A-Za-z][\\w$]*:(?!:)");
  private static final Pattern LABEL = Pattern.compile("\\d{1,5}");
  private static final Pattern COUNTER = Pattern.compile("[A-Za-z][\\w$]*=");
  private static final Pattern LABEL_ARGUMENT =
      Pattern.compile("(?i)[(,](?:err=|end=|eor=|[*&])(\\d{1,5})(?=[,)])");
  private static final List<String> ENDS =
      List.of("endif", "endselect", "endassociate", "endblock");
  private static final List<String> FINAL = List.of("return", "stop", "error stop");
  private static final List<String> OTHERS =
      List.of(
          ("call,print,write,read,open,close,inquire,rewind,backspace,end file,flush,wait,pause,"
                  + "allocate,deallocate,nullify,where,elsewhere,end where,forall,end forall,"
                  + "critical,end critical,sync,lock,unlock,event,assign")
              .split(",", -1));

  private ActionParser() {}

  /** Parses an assignment or a counted loop, either of which may start like a keyword. */
  static Optional<Action> withEqualsSign(String text) {
    Cursor cursor = new Cursor(text);
    String name = constructName(cursor);
    if (cursor.take("do")) {
      int terminal = terminal(cursor);
      Optional<String> counter = cursor.take(COUNTER);
      List<String> control = Brackets.split(cursor.rest(), ",");
      if (counter.isPresent() && control.size() > 1) {
        List<Term> terms = control.stream().map(TermParser::parse).toList();
        return Optional.of(
            new Action.Do(name, terminal, counter.get().replace("=", ""), terms, false));
      }
    }
    return assignment(new Cursor(text));
  }

  private static Optional<Action> assignment(Cursor cursor) {
    do {
      if (!cursor.seesName()) {
        return Optional.empty();
      }
      cursor.name();
      while (cursor.sees("(") || cursor.sees("[")) {
        cursor.enclosed();
      }
    } while (cursor.take("%"));
    String target = cursor.since(0);
    if (cursor.take("=>")) {
      return Optional.of(other("=>", target + "," + cursor.rest(), true));
    }
    return cursor.take("=")
        ? Optional.of(
            new Action.Assignment(TermParser.parse(target), TermParser.parse(cursor.rest())))
        : Optional.empty();
  }

  static Optional<Action> withKeyword(String text) {
    Cursor cursor = new Cursor(text);
    String name = constructName(cursor);
    if (cursor.sees("if(")) {
      cursor.expect("if");
      return Optional.of(conditional(name, cursor));
    }
    if (!cursor.sees("double") && cursor.take("do")) {
      int terminal = terminal(cursor);
      List<Term> control = List.of(new Term.Opaque(cursor.rest()));
      return Optional.of(new Action.Do(name, terminal, "", control, cursor.sees("concurrent")));
    }
    return opening(name, cursor).or(() -> simple(cursor)).or(() -> branchOrEnd(cursor));
  }

  private static Action conditional(String name, Cursor cursor) {
    Term condition = TermParser.parse(cursor.enclosed());
    String rest = cursor.rest();
    if (rest.equalsIgnoreCase("then")) {
      return new Action.Open(Action.Construct.IF, name, List.of(condition), List.of());
    }
    if (cursor.sees(LABEL)) {
      return new Action.Other("arithmetic if", List.of(condition), labels(rest), false);
    }
    Action action =
        assignment(new Cursor(rest)).or(() -> simple(cursor)).orElseThrow(ParseException::new);
    return new Action.Guarded(condition, action);
  }

  private static Optional<Action> opening(String name, Cursor cursor) {
    if (cursor.rest().equalsIgnoreCase("block")) {
      return Optional.of(new Action.Open(Action.Construct.BLOCK, name, List.of(), List.of()));
    }
    if (cursor.take("selectcase")) {
      List<Term> reads = List.of(TermParser.parse(cursor.enclosed()));
      return Optional.of(new Action.Open(Action.Construct.SELECT_CASE, name, reads, List.of()));
    }
    boolean selects = cursor.take("selecttype") || cursor.take("selectrank");
    if (!selects && !cursor.take("associate")) {
      return Optional.empty();
    }
    List<String[]> pairs = cursor.list().stream().map(item -> item.split("=>", 2)).toList();
    return Optional.of(
        new Action.Open(
            selects ? Action.Construct.SELECT_TYPE : Action.Construct.ASSOCIATE,
            name,
            pairs.stream().map(pair -> TermParser.parse(pair[pair.length - 1])).toList(),
            pairs.stream().map(pair -> pair[0]).toList()));
  }

  private static Optional<Action> branchOrEnd(Cursor cursor) {
    if (cursor.take("enddo")) {
      return Optional.of(new Action.Close(true));
    }
    if (cursor.takeAny(ENDS).isPresent()) {
      return Optional.of(new Action.Close(false));
    }
    if (cursor.sees("typeis(") || cursor.sees("classis(")) {
      cursor.name();
      return Optional.of(
          new Action.Branch(List.of(), Optional.of(TypeParser.named(cursor.enclosed()))));
    }
    if (cursor.sees("elseif(") || cursor.sees("case(") || cursor.sees("rank(")) {
      cursor.name();
      List<Term> reads = List.of(TermParser.parse(cursor.enclosed()));
      return Optional.of(new Action.Branch(reads, Optional.empty()));
    }
    return cursor
        .takeAny(List.of("else", "case default", "class default", "rank default"))
        .map(_ -> new Action.Branch(List.of(), Optional.empty()));
  }

  /** A statement that may follow {@code if (...)}, other than an assignment. */
  private static Optional<Action> simple(Cursor cursor) {
    if (cursor.take("continue")) {
      return Optional.of(new Action.Continue());
    }
    if (cursor.take("cycle")) {
      return Optional.of(new Action.Cycle(Names.key(cursor.rest())));
    }
    if (cursor.take("exit")) {
      return Optional.of(new Action.Exit(Names.key(cursor.rest())));
    }
    if (cursor.take("goto")) {
      return Optional.of(goTo(cursor));
    }
    return cursor
        .takeAny(FINAL)
        .map(keyword -> other(keyword, cursor.rest(), false))
        .or(() -> cursor.takeAny(OTHERS).map(keyword -> other(keyword, cursor.rest(), true)));
  }

  private static Action goTo(Cursor cursor) {
    if (LABEL.matcher(cursor.rest()).matches()) {
      return new Action.GoTo(Integer.parseInt(cursor.rest()));
    }
    List<Integer> jumps =
        cursor.sees("(") ? labels(cursor.enclosed()) : List.of(Action.Other.ANY_LABEL);
    return new Action.Other("go to", List.of(new Term.Opaque(cursor.rest())), jumps, true);
  }

  private static Action other(String keyword, String operands, boolean fallsThrough) {
    List<Integer> jumps =
        LABEL_ARGUMENT.matcher(operands).results().map(at -> Integer.valueOf(at.group(1))).toList();
    // The digit keeps specifiers such as (unit, rec=n, err=9) from being read as an implied do.
    String text = operands.startsWith("(") ? "0" + operands : operands;
    return new Action.Other(keyword, List.of(new Term.Opaque(text)), jumps, fallsThrough);
  }

  private static List<Integer> labels(String text) {
    return LABEL.matcher(text).results().map(label -> Integer.valueOf(label.group())).toList();
  }

  private static String constructName(Cursor cursor) {
    return cursor.take(CONSTRUCT_NAME).map(name -> Names.key(name.replace(":", ""))).orElse("");
  }

  private static int terminal(Cursor cursor) {
    int label = cursor.take(LABEL).map(Integer::valueOf).orElse(0);
    cursor.take(",");
    return label;
  }
}

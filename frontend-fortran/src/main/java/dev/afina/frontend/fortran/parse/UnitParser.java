package dev.afina.frontend.fortran.parse;

import dev.afina.frontend.fortran.parse.Specification.Unit;
import dev.afina.frontend.fortran.parse.Specification.UnitKind;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Parses the statements that open and close units, interfaces and the definitions of types. */
final class UnitParser {
  private static final List<String> PREFIXES =
      List.of("pure", "impure", "elemental", "recursive", "non_recursive", "module");
  private static final Pattern END =
      Pattern.compile(
          "(?i)end((program|module|submodule|subroutine|function|procedure|blockdata|type)[\\w$]*)?");
  private static final Pattern TYPE =
      Pattern.compile("(?i)type(?!is\\()(?:(,.*)?::)?([a-z][\\w$]*)(\\(.*\\))?");
  private static final Pattern EXTENDS = Pattern.compile("(?i),extends\\(([\\w$]+)\\)");

  private UnitParser() {}

  /** The first statement of a unit, if {@code text} is one. */
  static Optional<Specification> start(String text) {
    return procedure(new Cursor(text)).or(() -> unit(new Cursor(text)));
  }

  private static Optional<Specification> procedure(Cursor cursor) {
    Set<String> prefixes = prefixes(cursor);
    Optional<TypeSpec> type = TypeParser.take(cursor);
    prefixes.addAll(prefixes(cursor));
    boolean function = cursor.take("function");
    if (!(function || cursor.take("subroutine")) || !cursor.seesName()) {
      return Optional.empty();
    }
    boolean pure =
        !prefixes.contains("impure")
            && (prefixes.contains("pure") || prefixes.contains("elemental"));
    Unit unit = heading(function ? UnitKind.FUNCTION : UnitKind.SUBROUTINE, cursor, type, pure);
    return cursor.atEnd() ? Optional.of(unit) : Optional.empty();
  }

  private static Set<String> prefixes(Cursor cursor) {
    return Stream.generate(() -> cursor.takeAny(PREFIXES))
        .takeWhile(Optional::isPresent)
        .map(Optional::orElseThrow)
        .collect(Collectors.toCollection(HashSet::new));
  }

  private static Unit heading(UnitKind kind, Cursor cursor, Optional<TypeSpec> type, boolean pure) {
    String name = cursor.name();
    List<String> dummies = cursor.list();
    String result = name;
    while (cursor.sees("result(") || cursor.sees("bind(")) {
      boolean namesResult = cursor.name().equalsIgnoreCase("result");
      String inside = cursor.enclosed();
      result = namesResult ? inside : result;
    }
    return new Unit(kind, name, dummies, result, type, pure);
  }

  /**
   * Parses a {@code module} statement. Without blanks, {@code module procedure_list} and {@code
   * module functions} look like the start of a procedure, but outside all units they can only be
   * modules.
   */
  static Optional<Specification> module(String text) {
    Cursor cursor = new Cursor(text);
    return text.matches("(?i)module[a-z][\\w$]*") && cursor.take("module")
        ? Optional.of(Unit.named(UnitKind.MODULE, cursor.name(), ""))
        : Optional.empty();
  }

  private static Optional<Specification> unit(Cursor cursor) {
    if (cursor.take("program") || cursor.take("blockdata")) {
      return Optional.of(Unit.named(UnitKind.PROGRAM, cursor.rest(), ""));
    }
    if (cursor.take("submodule")) {
      String parent = cursor.enclosed();
      return Optional.of(Unit.named(UnitKind.SUBMODULE, cursor.name(), parent));
    }
    return cursor.take("moduleprocedure")
        ? Optional.of(Unit.named(UnitKind.SEPARATE_BODY, cursor.rest(), ""))
        : Optional.empty();
  }

  /** Any other statement that divides a file into scopes, if {@code text} is one. */
  static Optional<Specification> boundary(String text) {
    Cursor cursor = new Cursor(text);
    Matcher type = TYPE.matcher(text);
    if (END.matcher(text).matches()) {
      return Optional.of(Specification.Keyword.END_UNIT);
    }
    if (type.matches()) {
      Matcher parent = EXTENDS.matcher(text);
      String related = parent.find() ? parent.group(1) : "";
      return Optional.of(Unit.named(UnitKind.TYPE, type.group(2), related));
    }
    if (text.equalsIgnoreCase("contains")) {
      return Optional.of(Specification.Keyword.CONTAINS);
    }
    if (cursor.take("endinterface")) {
      return Optional.of(Specification.Keyword.END_INTERFACE);
    }
    if (cursor.take("interface") || cursor.take("abstractinterface")) {
      return Optional.of(new Specification.Interface(cursor.rest()));
    }
    return cursor.take("entry")
        ? Optional.of(
            new Specification.Entry(heading(UnitKind.FUNCTION, cursor, Optional.empty(), false)))
        : Optional.empty();
  }
}

package dev.afina.frontend.fortran.parse;

import dev.afina.frontend.fortran.scan.Brackets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Parses use, implicit, common, equivalence and include statements. */
final class AssociationParser {
  private AssociationParser() {}

  static Optional<Specification> parse(Cursor cursor) {
    return cursor
        .takeAny(List.of("use", "implicit none", "implicit", "common", "equivalence", "include"))
        .map(keyword ->
            switch (keyword) {
              case "use" -> use(cursor);
              case "implicit none" ->
                  Names.key(cursor.rest()).equals("(external)")
                      ? Specification.Keyword.IRRELEVANT
                      : Specification.Keyword.IMPLICIT_NONE;
              case "implicit" -> implicit(cursor.rest());
              case "common" -> common(cursor.rest());
              case "equivalence" -> equivalence(cursor.rest());
              default -> new Specification.Include(cursor.enclosed());
            });
  }

  private static Specification use(Cursor cursor) {
    cursor.takeAny(List.of(",intrinsic::", ",non_intrinsic::", "::"));
    String module = Names.key(cursor.name());
    boolean only = cursor.take(",only:");
    if (!only && !cursor.atEnd()) {
      cursor.expect(",");
    }
    Map<String, String> listed = new HashMap<>();
    for (String item : Brackets.split(Names.key(cursor.rest()), ",")) {
      String[] names = item.split("=>", 2);
      listed.put(names[0], names[names.length - 1]);
    }
    return new Specification.Use(module, only, listed);
  }

  private static Specification implicit(String text) {
    Map<Character, TypeSpec> types = new HashMap<>();
    for (String item : Brackets.split(text, ",")) {
      int letters = Math.max(0, item.lastIndexOf('('));
      TypeSpec type =
          TypeParser.take(new Cursor(item.substring(0, letters))).orElseThrow(ParseException::new);
      for (String range : new Cursor(Names.key(item.substring(letters))).list()) {
        if (!range.matches("[a-z](-[a-z])?")) {
          throw new ParseException();
        }
        for (char letter = range.charAt(0); letter <= range.charAt(range.length() - 1); letter++) {
          types.put(letter, type);
        }
      }
    }
    return new Specification.Implicit(types);
  }

  private static Specification common(String text) {
    List<String> pieces = Brackets.split(text.startsWith("/") ? text : "//" + text, "/");
    if (pieces.size() % 2 == 0) {
      throw new ParseException();
    }
    Map<String, List<Specification.Entity>> blocks = new HashMap<>();
    for (int index = 1; index < pieces.size(); index += 2) {
      blocks
          .computeIfAbsent(Names.key(pieces.get(index)), _ -> new ArrayList<>())
          .addAll(DeclarationParser.entities(pieces.get(index + 1), List.of()));
    }
    return new Specification.Common(blocks);
  }

  private static Specification equivalence(String text) {
    return new Specification.Equivalence(
        Brackets.split(text, ",").stream()
            .map(set ->
                new Cursor(set).list().stream().map(item -> new Cursor(item).name()).toList())
            .toList());
  }
}

package dev.afina.frontend.fortran.parse;

import dev.afina.frontend.fortran.parse.Specification.Declaration;
import dev.afina.frontend.fortran.parse.Specification.Entity;
import dev.afina.frontend.fortran.parse.Specification.Keyword;
import dev.afina.frontend.fortran.scan.Brackets;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Parses type declarations and attribute statements. */
final class DeclarationParser {
  private static final Map<String, Keyword> WHOLE_STATEMENTS =
      Map.of("save", Keyword.SAVE_ALL, "private", Keyword.PRIVATE_BY_DEFAULT);
  private static final Pattern IRRELEVANT =
      Pattern.compile("(?is)public|sequence|enum,.*|endenum|import.*|format\\(.*");
  private static final List<String> DECLARING =
      List.of(
          "allocatable",
          "contiguous",
          "external",
          "intrinsic",
          "optional",
          "parameter",
          "pointer",
          "save",
          "target",
          "value");
  private static final List<String> MARKING =
      List.of("asynchronous", "namelist", "private", "public", "volatile");
  private static final List<String> WITHOUT_EFFECT =
      List.of("dimension", "intent", "bind", "protected", "automatic");
  private static final Pattern LENGTH = Pattern.compile("\\*\\d*");

  private DeclarationParser() {}

  static Specification parse(String text) {
    if (IRRELEVANT.matcher(text).matches()) {
      return Keyword.IRRELEVANT;
    }
    Cursor cursor = new Cursor(text);
    return Optional.<Specification>ofNullable(WHOLE_STATEMENTS.get(Names.key(text)))
        .or(() -> AssociationParser.parse(cursor))
        .or(() -> TypeParser.take(cursor).map(type -> typed(Optional.of(type), Set.of(), cursor)))
        .orElseGet(() -> untyped(cursor));
  }

  private static Specification untyped(Cursor cursor) {
    if (cursor.take("procedure")) {
      cursor.list();
      return typed(Optional.empty(), Set.of(Attribute.EXTERNAL), cursor);
    }
    if (cursor.take("enumerator")) {
      Optional<TypeSpec> integer = Optional.of(TypeSpec.plain(TypeSpec.Family.INTEGER));
      return typed(integer, Set.of(Attribute.PARAMETER), cursor);
    }
    if (cursor.take("data")) {
      return new Specification.Mark(Attribute.SAVE, Names.readBy(cursor.rest()));
    }
    if (cursor.sees("pointer(")) {
      cursor.expect("pointer");
      List<Entity> entities =
          Brackets.split(cursor.rest(), ",").stream()
              .flatMap(pair -> entities(new Cursor(pair).enclosed(), List.of()).stream())
              .toList();
      return new Declaration(Optional.empty(), Set.of(Attribute.CRAY_POINTEE), entities);
    }
    Optional<String> mark = cursor.takeAny(MARKING);
    if (mark.isPresent()) {
      return new Specification.Mark(attribute(mark.get()), Names.in(cursor.rest()));
    }
    return attributeStatement(cursor);
  }

  private static Specification attributeStatement(Cursor cursor) {
    Set<Attribute> attributes = EnumSet.noneOf(Attribute.class);
    cursor.takeAny(DECLARING).map(DeclarationParser::attribute).ifPresent(attributes::add);
    if (attributes.contains(Attribute.PARAMETER)) {
      return new Declaration(Optional.empty(), attributes, entities(cursor.enclosed(), List.of()));
    }
    if (attributes.isEmpty()) {
      if (cursor.sees("intent(out)")) {
        attributes.add(Attribute.INTENT_OUT);
      }
      if (cursor.takeAny(WITHOUT_EFFECT).isEmpty()) {
        throw new ParseException();
      }
      cursor.list();
    }
    cursor.take("::");
    return new Declaration(Optional.empty(), attributes, entities(cursor.rest(), List.of()));
  }

  private static Specification typed(
      Optional<TypeSpec> type, Set<Attribute> implied, Cursor cursor) {
    Set<Attribute> attributes = new HashSet<>(implied);
    List<String> dimensions = List.of();
    boolean hasAttributes = Brackets.find(cursor.rest(), "::", 0) >= 0;
    while (cursor.take(",") && hasAttributes) {
      String word = Names.key(cursor.name());
      List<String> arguments = cursor.list();
      if (word.equals("dimension")) {
        dimensions = arguments;
      } else if (word.equals("intent") && Names.key(String.join("", arguments)).equals("out")) {
        attributes.add(Attribute.INTENT_OUT);
      } else if (DECLARING.contains(word) || MARKING.contains(word)) {
        attributes.add(attribute(word));
      } else if (!WITHOUT_EFFECT.contains(word) && !word.matches("(no)?pass")) {
        throw new ParseException();
      }
    }
    cursor.take("::");
    return new Declaration(type, attributes, entities(cursor.rest(), dimensions));
  }

  /** The entities of a list, without the names of common blocks that may be among them. */
  static List<Entity> entities(String text, List<String> sharedDimensions) {
    return Brackets.split(text, ",").stream()
        .filter(item -> !item.matches("(/[\\w$]*/)?"))
        .map(item -> entity(new Cursor(item), sharedDimensions))
        .toList();
  }

  private static Entity entity(Cursor cursor, List<String> sharedDimensions) {
    String name = cursor.name();
    List<String> dimensions = cursor.sees("(") ? cursor.list() : sharedDimensions;
    boolean unusual = cursor.sees("[") || cursor.take(LENGTH).isPresent();
    if (unusual && (cursor.sees("(") || cursor.sees("["))) {
      cursor.enclosed();
    }
    if (cursor.atEnd()) {
      return new Entity(name, dimensions, Optional.empty(), unusual);
    }
    if (!cursor.sees("/")) {
      cursor.expect("=");
    }
    return new Entity(name, dimensions, Optional.of(TermParser.parse(cursor.rest())), unusual);
  }

  private static Attribute attribute(String keyword) {
    return Attribute.valueOf(keyword.toUpperCase(Locale.ROOT));
  }
}

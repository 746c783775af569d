package dev.afina.source.fortran.model;

import dev.afina.nest.Type;
import dev.afina.source.fortran.parse.TypeSpec;
import dev.afina.source.fortran.parse.TypeSpec.Family;
import dev.afina.source.fortran.scope.Constants;
import dev.afina.source.fortran.scope.DeclaredType;
import dev.afina.source.fortran.scope.Scope;
import dev.afina.source.fortran.scope.Symbol;

/** Turns declared types into those of the model, spelled so that they hold at the nest. */
final class Types {
  private final Scope scope;
  private final Position position;
  private final boolean seesKind;

  Types(Scope scope, Position position, Shadows shadows) {
    this.scope = scope;
    this.position = position;
    this.seesKind = !shadows.hides("kind", scope);
  }

  Type plain(Family family) {
    return asWritten(new DeclaredType(TypeSpec.plain(family), scope), family.name());
  }

  /** A type that the nest itself spells out, as the kind of a constant or of a conversion. */
  Type asWritten(DeclaredType declared, String subject) {
    TypeSpec spec = declared.spec();
    Type.Kind kind =
        switch (spec.family()) {
          case INTEGER -> Type.Kind.SIGNED;
          case REAL, DOUBLE_PRECISION -> Type.Kind.REAL;
          case COMPLEX, DOUBLE_COMPLEX -> Type.Kind.COMPLEX;
          case LOGICAL -> Type.Kind.BOOLEAN;
          case CHARACTER, DERIVED -> throw position.refuse(Obstacle.UNSUPPORTED_TYPE, subject);
        };
    long bytes =
        Constants.kindOf(declared)
            .orElseThrow(() ->
                position.refuse(
                    Obstacle.DOUBTFUL_DECLARATION,
                    subject,
                    "the kind of " + spec.spelled() + " is not known"));
    if (kind == Type.Kind.SIGNED && bytes > Long.BYTES) {
      throw position.refuse(Obstacle.DOUBTFUL_DECLARATION, subject, "it is wider than 64 bits");
    }
    boolean standard =
        spec.kind().isEmpty() && (kind == Type.Kind.SIGNED || kind == Type.Kind.BOOLEAN);
    return new Type(
        kind, (int) bytes * (kind == Type.Kind.COMPLEX ? 16 : 8), standard ? "" : spec.spelled());
  }

  /**
   * The type of {@code symbol}.
   *
   * @param sample something of that type that {@code kind} can be asked about, or nothing
   */
  Type of(Symbol symbol, String sample) {
    DeclaredType declared =
        symbol
            .type()
            .orElseThrow(() ->
                position.refuse(
                    Obstacle.DOUBTFUL_DECLARATION,
                    symbol.name(),
                    "no declaration of it was found"));
    Type type = asWritten(declared, symbol.name());
    boolean holdsHere =
        !declared.scope().file().variesByBuild()
            && declared.spec().kind().stream()
                .flatMap(kind -> kind.names().stream())
                .allMatch(name ->
                    name.equals("kind")
                        ? seesKind
                        : scope.declared(name).equals(declared.scope().declared(name)));
    return holdsHere ? type : like(type, sample);
  }

  /** {@code type}, spelled without the names of its own declaration. */
  Type like(Type type, String sample) {
    String family =
        switch (type.kind()) {
          case SIGNED, UNSIGNED -> "integer";
          case REAL -> "real";
          case COMPLEX -> "complex";
          case BOOLEAN -> "logical";
        };
    boolean askable = seesKind && !sample.isEmpty() && !type.spelling().isEmpty();
    return new Type(type.kind(), type.bits(), askable ? family + "(kind(" + sample + "))" : "");
  }

  /** The type of an arithmetic operation, by Fortran's rule for mixed operands. */
  static Type dominant(Type left, Type right) {
    if (left.isInteger() != right.isInteger()) {
      return left.isInteger() ? right : left;
    }
    if (left.kind() == right.kind()) {
      return right.bits() > left.bits()
              || (right.bits() == left.bits() && left.spelling().isEmpty())
          ? right
          : left;
    }
    Type complex = left.kind() == Type.Kind.COMPLEX ? left : right;
    Type real = left.kind() == Type.Kind.COMPLEX ? right : left;
    return complex.bits() >= 2 * real.bits()
        ? complex
        : new Type(Type.Kind.COMPLEX, 2 * real.bits(), "");
  }

  /** The type of either part of a complex number; any other type is its own. */
  static Type part(Type type) {
    if (type.kind() != Type.Kind.COMPLEX) {
      return type;
    }
    String spelling =
        type.spelling().matches("(?i)complex(\\(.*)?")
            ? type.spelling().replaceFirst("(?i)complex", "real")
            : "";
    return new Type(Type.Kind.REAL, type.bits() / 2, spelling);
  }
}

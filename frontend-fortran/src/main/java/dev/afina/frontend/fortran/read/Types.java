package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.parse.TypeSpec;
import dev.afina.frontend.fortran.parse.TypeSpec.Family;
import dev.afina.frontend.fortran.scope.Constants;
import dev.afina.frontend.fortran.scope.DeclarationVariants;
import dev.afina.frontend.fortran.scope.DeclaredType;
import dev.afina.frontend.fortran.scope.KindOrigin;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.Symbol;
import dev.afina.frontend.fortran.scope.VaryingStep;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Type;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Translates declared types to IR types, with spellings that are valid at the nest. */
final class Types {
  private final Scope scope;
  private final Position position;
  private final boolean seesKind;
  private final KindTable kinds = new KindTable();
  private final Map<Symbol, String> familyTests = new HashMap<>();
  private final Map<Type, Set<VaryingStep>> frozen = new LinkedHashMap<>();

  Types(Scope scope, Position position, ShadowedIntrinsics shadowed) {
    this.scope = scope;
    this.position = position;
    this.seesKind = !shadowed.hides("kind", scope);
  }

  Type plain(Family family) {
    return asWritten(new DeclaredType(TypeSpec.plain(family), scope), family.name());
  }

  /** A type that the nest itself spells out, as the kind of a constant or of a conversion. */
  Type asWritten(DeclaredType declared, String subject) {
    return asWritten(inThisBuild(declared, subject), declared, KindOrigin.of(declared));
  }

  private Type asWritten(Type type, DeclaredType declared, KindOrigin origin) {
    return kinds.enter(
        type, origin, declared.spec().kind().map(Term::spelled).orElse(origin.expression()));
  }

  Type inThisBuild(DeclaredType declared, String subject) {
    TypeSpec spec = declared.spec();
    Type.Kind kind =
        switch (spec.family()) {
          case INTEGER -> Type.Kind.SIGNED;
          case REAL, DOUBLE_PRECISION -> Type.Kind.REAL;
          case COMPLEX, DOUBLE_COMPLEX -> Type.Kind.COMPLEX;
          case LOGICAL -> Type.Kind.BOOLEAN;
          case CHARACTER, DERIVED ->
              throw position.refuse(MissedReason.UNSUPPORTED_TYPE_IN_FORTRAN, subject);
        };
    long bytes =
        Constants.kindOf(declared)
            .orElseThrow(() ->
                position.refuse(
                    MissedReason.DOUBTFUL_DECLARATION,
                    subject,
                    "the kind of " + spec.spelled() + " is not known"));
    if (kind == Type.Kind.SIGNED && bytes > Long.BYTES) {
      throw position.refuse(MissedReason.DOUBTFUL_DECLARATION, subject, "it is wider than 64 bits");
    }
    boolean standard =
        spec.kind().isEmpty() && (kind == Type.Kind.SIGNED || kind == Type.Kind.BOOLEAN);
    return new Type(
        kind, (int) bytes * (kind == Type.Kind.COMPLEX ? 16 : 8), standard ? "" : spec.spelled());
  }

  /**
   * The type of {@code symbol}.
   *
   * @param sample an expression of that type to pass to {@code kind}, or an empty string
   */
  Type of(Symbol symbol, String sample) {
    DeclaredType declared =
        symbol
            .type()
            .orElseThrow(() ->
                position.refuse(
                    MissedReason.DOUBTFUL_DECLARATION,
                    symbol.name(),
                    "no declaration of it was found"));
    Type type = inThisBuild(declared, symbol.name());
    DeclarationVariants variants = variantsOf(symbol);
    KindOrigin origin = KindOrigin.of(variants);
    if (!sample.isEmpty() && type.kind() != Type.Kind.BOOLEAN && type.kind() != Type.Kind.COMPLEX) {
      familyTests.putIfAbsent(symbol, testOfFamily(sample, type));
    }
    boolean holdsHere =
        !variants.mayChangeType()
            && declared.spec().kind().stream()
                .flatMap(kind -> kind.names().stream())
                .allMatch(name -> meansTheSame(name, declared.scope()));
    // If a macro gave the kind, the declaration holds only its expansion, which must not be copied.
    if (holdsHere && (type.spelling().isEmpty() || !declared.scope().file().variesByBuild())) {
      return asWritten(type, declared, origin);
    }
    boolean isNumber = origin.expression().matches("\\d+");
    if (!sample.isEmpty() && (seesKind || !isNumber)) {
      return spelled(type, origin, "kind(" + sample + ")");
    }
    if (holdsHere && declared.scope().file().macros().integers().isEmpty()) {
      return asWritten(type, declared, origin);
    }
    Optional<String> known =
        Optional.of(origin.expression())
            .filter(text -> !text.isEmpty())
            .or(() -> kinds.expression(origin));
    if (known.isPresent()) {
      return spelled(type, origin, known.get());
    }
    frozen.computeIfAbsent(type, _ -> new LinkedHashSet<>()).addAll(origin.steps());
    String number = Integer.toString(partOf(type).bits() / Byte.SIZE);
    return spelled(type, KindOrigin.fixed(number), number);
  }

  /** Prefers the nest's scope, since another build may take the name from another module. */
  private DeclarationVariants variantsOf(Symbol symbol) {
    return scope.resolve(symbol.name()).equals(symbol)
        ? DeclarationVariants.of(symbol.name(), scope)
        : DeclarationVariants.of(symbol);
  }

  private boolean meansTheSame(String name, Scope other) {
    return name.equals("kind")
        ? seesKind
        : scope.declared(name).equals(other.declared(name))
            && DeclarationVariants.of(name, scope)
                .steps()
                .equals(DeclarationVariants.of(name, other).steps());
  }

  private Type spelled(Type type, KindOrigin origin, String kind) {
    return kinds.enter(KindTable.spelled(type, kind), origin, kind);
  }

  /** {@code type}, spelled as the kind of {@code sample} and not as it was declared. */
  Type like(Type type, String sample) {
    String kind = "kind(" + sample + ")";
    return type.spelling().isEmpty() ? type : spelled(type, KindOrigin.fixed(kind), kind);
  }

  KindTable kinds() {
    return kinds;
  }

  /** The types whose kinds can only be spelled as numbers, and the statements that vary them. */
  Map<Type, Set<VaryingStep>> frozen() {
    return frozen;
  }

  /** A test that fails if {@code symbol} changes from an integer to a real, or the reverse. */
  Optional<String> testOfFamily(Symbol symbol) {
    return Optional.ofNullable(familyTests.get(symbol));
  }

  /** Tests {@code digits}, which differs between all the integer and real types. */
  static String testOfFamily(String sample, Type type) {
    int digits =
        type.isInteger()
            ? type.bits() - 1
            : switch (type.bits()) {
              case 32 -> 24;
              case 64 -> 53;
              case 80 -> 64;
              default -> 113;
            };
    return "digits(" + sample + ") == " + digits;
  }

  /** The type of an arithmetic operation, by Fortran's rule for mixed operands. */
  Type dominant(Type left, Type right) {
    if (left.isInteger() != right.isInteger()) {
      return left.isInteger() ? right : left;
    }
    if (!left.rounds() || !right.rounds()) {
      return wider(left, right);
    }
    int bits = Math.max(partOf(left).bits(), partOf(right).bits());
    Type result =
        left.kind() == right.kind()
            ? wider(left, right)
            : Stream.of(left, right)
                .filter(
                    operand -> operand.kind() == Type.Kind.COMPLEX && operand.bits() == 2 * bits)
                .findFirst()
                .orElse(new Type(Type.Kind.COMPLEX, 2 * bits, ""));
    return kinds.combined(result, List.of(left, right));
  }

  /** The wider of two types of one family. The default wins a tie: options only widen it. */
  static Type wider(Type left, Type right) {
    return right.bits() > left.bits() || (right.bits() == left.bits() && right.spelling().isEmpty())
        ? right
        : left;
  }

  /** The type of either part of a complex number. Any other type is returned unchanged. */
  Type part(Type type) {
    return type.kind() == Type.Kind.COMPLEX ? kinds.combined(partOf(type), List.of(type)) : type;
  }

  /** The complex type whose parts have the type {@code part}. */
  Type complex(Type part) {
    return kinds.combined(new Type(Type.Kind.COMPLEX, 2 * part.bits(), ""), List.of(part));
  }

  /** As {@link #part}, without a spelling. */
  static Type partOf(Type type) {
    return type.kind() == Type.Kind.COMPLEX ? new Type(Type.Kind.REAL, type.bits() / 2, "") : type;
  }
}

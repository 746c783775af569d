package dev.afina.frontend.cxx.clang;

import dev.afina.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A type without its typedefs. */
public final class CxxType {
  private static final int VOID = 2;
  private static final int POINTER = 101;
  private static final int REFERENCE = 103;
  private static final int MOVABLE_REFERENCE = 104;
  private static final int RECORD = 105;
  private static final int ENUM = 106;
  private static final int ARRAY = 112;
  private static final int OPEN_ARRAY = 114;

  private static final int DEEPEST_BASE = 12;

  private final TranslationUnit unit;
  private final Libclang clang;
  private final long[] words;
  private final int kind;

  /** libclang gives a parameter the type that is written, though an array there is a pointer. */
  private final boolean isDecayed;

  private @Nullable String standardName;

  CxxType(TranslationUnit unit, long[] words, boolean isDecayed) {
    this.unit = unit;
    this.words = words;
    this.isDecayed = isDecayed;
    clang = unit.clang();
    kind = (int) words[0];
  }

  CxxType decayed() {
    return isArray() ? new CxxType(unit, words, true) : this;
  }

  /** A number, a truth value, an enumeration or a {@code std::complex}, as the IR has it. */
  public Optional<Type> number() {
    return switch (kind) {
      case 3 -> Optional.of(new Type(Type.Kind.BOOLEAN, Byte.SIZE, "bool"));
      case 5, 8, 9, 10 -> Optional.of(new Type(Type.Kind.UNSIGNED, bits(), ""));
      case 11 -> Optional.of(new Type(Type.Kind.UNSIGNED, bits(), "unsigned long long"));
      case 14, 16, 17, 18 -> Optional.of(new Type(Type.Kind.SIGNED, bits(), ""));
      case 19 -> Optional.of(new Type(Type.Kind.SIGNED, bits(), "long long"));
      case 21, 22 -> Optional.of(new Type(Type.Kind.REAL, bits(), ""));
      case ENUM ->
          declaration()
              .flatMap(found ->
                  unit.type(
                          clang.structure(
                              Libclang.TYPE, "clang_getEnumDeclIntegerType", found.words))
                      .number());
      case RECORD ->
          isStandard("complex")
              ? argument(0)
                  .number()
                  .filter(Type::rounds)
                  .map(part ->
                      new Type(
                          Type.Kind.COMPLEX,
                          2 * part.bits(),
                          part.bits() == Float.SIZE
                              ? "std::complex<float>"
                              : "std::complex<double>"))
              : Optional.empty();
      default -> Optional.empty();
    };
  }

  private int bits() {
    return Byte.SIZE * (int) size();
  }

  private long size() {
    return clang.word("clang_Type_getSizeOf", words);
  }

  public boolean isVoid() {
    return kind == VOID;
  }

  public boolean isEnum() {
    return kind == ENUM;
  }

  public boolean isClass() {
    return kind == RECORD && number().isEmpty();
  }

  public boolean isClosure() {
    return kind == RECORD && spelling().matches("(const )?\\(lambda .*");
  }

  public boolean isReference() {
    return kind == REFERENCE || kind == MOVABLE_REFERENCE;
  }

  public boolean isRawPointer() {
    return kind == POINTER || isDecayed;
  }

  /** A pointer, or an iterator of a vector. */
  public boolean isPointer() {
    return isRawPointer() || isStandard("__normal_iterator|__wrap_iter");
  }

  /** A built-in one, or a {@code std::array}. */
  public boolean isArray() {
    return !isDecayed && (kind == ARRAY || kind == OPEN_ARRAY || isStandard("array"));
  }

  public boolean isConst() {
    return !isDecayed && clang.test("clang_isConstQualifiedType", words);
  }

  public boolean isVolatile() {
    return clang.test("clang_isVolatileQualifiedType", words);
  }

  public boolean isRestrict() {
    return clang.test("clang_isRestrictQualifiedType", words);
  }

  /** What a pointer or a reference leads to, or what an array or a standard container holds. */
  public CxxType element() {
    if (kind == RECORD) {
      CxxType first = argument(0);
      return isPointer() || (isStandard("unique_ptr|shared_ptr") && first.kind == OPEN_ARRAY)
          ? first.element()
          : first;
    }
    return unit.type(
        clang.structure(
            Libclang.TYPE,
            kind == ARRAY || kind == OPEN_ARRAY
                ? "clang_getArrayElementType"
                : "clang_getPointeeType",
            words));
  }

  public CxxType withoutReference() {
    return isReference() ? element() : this;
  }

  /** Of an array; negative if it is not known. */
  public long length() {
    return kind == RECORD ? size() / element().size() : clang.word("clang_getArraySize", words);
  }

  public List<CxxType> arguments() {
    return IntStream.range(0, clang.integer("clang_Type_getNumTemplateArguments", words))
        .mapToObj(this::argument)
        .toList();
  }

  private CxxType argument(int at) {
    return unit.type(
        clang.structure(Libclang.TYPE, "clang_Type_getTemplateArgumentAsType", words, at));
  }

  /** Whether it is a class of the standard library whose name {@code names} matches. */
  public boolean isStandard(String names) {
    if (standardName == null) {
      standardName =
          declaration()
              .filter(found -> kind == RECORD && found.isStandard())
              .map(Cursor::name)
              .orElse("");
    }
    return !standardName.isEmpty() && standardName.matches(names);
  }

  public Optional<Cursor> declaration() {
    return unit.cursor(clang.structure(Libclang.CURSOR, "clang_getTypeDeclaration", words));
  }

  /** Without those of its bases. */
  public List<Cursor> fields() {
    return clang.fields(words).stream().flatMap(field -> unit.cursor(field).stream()).toList();
  }

  /** What a class declares; for an instantiation, what its template does. */
  public List<Cursor> members() {
    return declaration().map(CxxType::membersOf).orElse(List.of());
  }

  private static List<Cursor> membersOf(Cursor declaration) {
    List<Cursor> own = declaration.definition().orElse(declaration).children();
    boolean isWritten =
        declaration.is(Kind.PARTIAL_SPECIALIZATION)
            || own.stream()
                .anyMatch(member -> member.kind().isFunction() || member.is(Kind.FIELD, Kind.BASE));
    return isWritten ? own : declaration.pattern().map(CxxType::membersOf).orElse(own);
  }

  /**
   * The members of the class and of all its bases. Empty if a base is a parameter of a template.
   */
  public Optional<List<Cursor>> inheritedMembers() {
    return declaration().flatMap(found -> inheritedBy(found, DEEPEST_BASE));
  }

  private static Optional<List<Cursor>> inheritedBy(Cursor declaration, int depth) {
    List<Cursor> all = new ArrayList<>(membersOf(declaration));
    for (Cursor base : all.stream().filter(member -> member.is(Kind.BASE)).toList()) {
      Optional<List<Cursor>> inherited =
          base.referenced()
              .filter(found -> found.kind().isClass() && depth > 0)
              .flatMap(found ->
                  found.isStandard()
                      ? Optional.of(
                          membersOf(found).stream()
                              .filter(member -> !member.is(Kind.BASE))
                              .toList())
                      : inheritedBy(found, depth - 1));
      if (inherited.isEmpty()) {
        return inherited;
      }
      all.addAll(inherited.get());
    }
    return Optional.of(all);
  }

  public boolean isSameClassAs(CxxType other) {
    return declaration().map(Cursor::canonical).equals(other.declaration().map(Cursor::canonical));
  }

  public String spelling() {
    return clang.string("clang_getTypeSpelling", words);
  }
}

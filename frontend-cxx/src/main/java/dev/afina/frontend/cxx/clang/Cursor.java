package dev.afina.frontend.cxx.clang;

import dev.afina.ir.MissedReason;
import dev.afina.ir.Origin;
import dev.afina.ir.Refusal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A declaration, a statement or an expression. A unit has one object for each. Not thread-safe. */
public final class Cursor {
  private static final int PUBLIC = 1;
  private static final int PROTECTED = 2;
  private static final int FINAL = 404;
  private static final int EVALUATED_INTEGER = 1;

  private final TranslationUnit unit;
  private final Libclang clang;
  final long[] words;
  private final int number;
  private final Kind kind;
  private @Nullable Cursor parent;
  private @Nullable List<Cursor> children;
  private @Nullable List<Cursor> descendants;
  private @Nullable String name;
  private @Nullable CxxType type;
  private @Nullable Span span;
  private @Nullable List<Cursor> referenced;

  Cursor(TranslationUnit unit, long[] words) {
    this.unit = unit;
    this.words = words;
    clang = unit.clang();
    number = (int) words[0];
    kind = Kind.of(number);
  }

  public Kind kind() {
    return kind;
  }

  public boolean is(Kind... kinds) {
    return Arrays.asList(kinds).contains(kind());
  }

  public boolean isExpression() {
    return number >= 100 && number < 200;
  }

  public boolean isStatement() {
    return number >= 200 && number < 300;
  }

  public String name() {
    if (name == null) {
      name = clang.string("clang_getCursorSpelling", words);
    }
    return name;
  }

  public CxxType type() {
    if (type == null) {
      CxxType written = unit.type(clang.structure(Libclang.TYPE, "clang_getCursorType", words));
      type = is(Kind.PARAMETER) ? written.decayed() : written;
    }
    return type;
  }

  /** With its typedefs. */
  public String writtenType() {
    return clang.string(
        "clang_getTypeSpelling", clang.structure(Libclang.TYPE, "clang_getCursorType", words));
  }

  public CxxType resultType() {
    return unit.type(clang.structure(Libclang.TYPE, "clang_getCursorResultType", words));
  }

  public List<Cursor> children() {
    if (children == null) {
      children =
          clang.children(words).stream()
              .flatMap(child -> unit.cursor(child).stream())
              .map(Cursor::withoutHints)
              .toList();
      children.stream().filter(child -> child.parent == null).forEach(child -> child.parent = this);
    }
    return children;
  }

  /** clang puts a statement of its own around a loop with a pragma that it knows. */
  private Cursor withoutHints() {
    List<Cursor> inner =
        is(Kind.ATTRIBUTED)
            ? clang.children(words).stream().flatMap(child -> unit.cursor(child).stream()).toList()
            : List.of();
    return inner.size() == 1 && inner.getFirst().kind().isLoop() ? inner.getFirst() : this;
  }

  /** The children that are expressions or statements. */
  public List<Cursor> operands() {
    return children().stream()
        .filter(child -> child.isExpression() || child.isStatement())
        .toList();
  }

  /**
   * This and all that it contains, parents first. What a lambda captures shows only in its body.
   */
  public List<Cursor> walk() {
    if (kind().isFunction() && descendants == null) {
      descendants = collect();
    }
    return descendants == null ? collect() : descendants;
  }

  private List<Cursor> collect() {
    List<Cursor> all = new ArrayList<>();
    Deque<Cursor> waiting = new ArrayDeque<>(List.of(this));
    while (!waiting.isEmpty()) {
      Cursor next = waiting.pop();
      all.add(next);
      next.children().reversed().stream()
          .filter(child -> !(next.is(Kind.LAMBDA) && child.is(Kind.NAME)))
          .forEach(waiting::push);
    }
    return all;
  }

  /** The cursor among whose children this one was found. */
  public Optional<Cursor> parent() {
    return Optional.ofNullable(parent);
  }

  /** This and those around it, from the inside out. */
  public Stream<Cursor> outwards() {
    return Stream.iterate(
            Optional.of(this), Optional::isPresent, each -> each.flatMap(Cursor::parent))
        .flatMap(Optional::stream);
  }

  /** The class, namespace or function that a declaration belongs to. */
  public Optional<Cursor> owner() {
    return related("clang_getCursorSemanticParent").filter(owner -> !owner.is(Kind.UNIT));
  }

  public Stream<Cursor> owners() {
    return Stream.iterate(owner(), Optional::isPresent, each -> each.flatMap(Cursor::owner))
        .flatMap(Optional::stream);
  }

  /** The first declaration of what an expression names or calls. */
  public Optional<Cursor> referenced() {
    if (referenced == null) {
      referenced = related("clang_getCursorReferenced").map(Cursor::canonical).stream().toList();
    }
    return referenced.stream().findFirst();
  }

  public Cursor canonical() {
    return related("clang_getCanonicalCursor").orElse(this);
  }

  public Optional<Cursor> definition() {
    return related("clang_getCursorDefinition");
  }

  /** The template, or the member of one, that this was instantiated from. */
  public Optional<Cursor> pattern() {
    return related("clang_getSpecializedCursorTemplate");
  }

  public Optional<Cursor> initializer() {
    return related("clang_Cursor_getVarDeclInitializer");
  }

  public Optional<Cursor> body() {
    return children().stream().filter(child -> child.is(Kind.BLOCK, Kind.TRY)).findFirst();
  }

  /** Those of a call; or the parameters of a function. */
  public List<Cursor> arguments() {
    return IntStream.range(0, clang.integer("clang_Cursor_getNumArguments", words))
        .mapToObj(at ->
            unit.cursor(clang.structure(Libclang.CURSOR, "clang_Cursor_getArgument", words, at)))
        .flatMap(Optional::stream)
        .toList();
  }

  private Optional<Cursor> related(String function) {
    return unit.cursor(clang.structure(Libclang.CURSOR, function, words));
  }

  /** The symbol of a unary or a binary operator. */
  public String operator() {
    return is(Kind.UNARY)
        ? clang.string(
            "clang_getUnaryOperatorKindSpelling",
            clang.integer("clang_getCursorUnaryOperatorKind", words))
        : clang.string(
            "clang_getBinaryOperatorKindSpelling",
            clang.integer("clang_getCursorBinaryOperatorKind", words));
  }

  public boolean isPostfix() {
    return is(Kind.UNARY) && clang.integer("clang_getCursorUnaryOperatorKind", words) <= 2;
  }

  /** Whether clang has put this around its one operand, as a conversion or a temporary. */
  public boolean isImplicit() {
    return is(Kind.IMPLICIT)
        && operands().size() == 1
        && (clang.test("clang_equalRanges", extent(), operands().getFirst().extent())
            // C++20 writes a != b as !(a == b).
            || (operands().getFirst().is(Kind.UNARY)
                && span().start() <= operands().getFirst().span().start()
                && !text().matches("(?s)(noexcept|__|va_arg).*")
                && operands().getFirst().operator().equals("!")));
  }

  /** Without parentheses and what is implicit. */
  public Cursor bare() {
    return is(Kind.PARENTHESES) || isImplicit() ? operands().getFirst().bare() : this;
  }

  /** The value of a constant integer expression, or of an enumerator. */
  public OptionalLong integer() {
    if (is(Kind.ENUMERATOR)) {
      return OptionalLong.of(clang.word("clang_getEnumConstantDeclValue", words));
    }
    long result = clang.word("clang_Cursor_Evaluate", words);
    OptionalLong value =
        result != 0 && clang.integer("clang_EvalResult_getKind", result) == EVALUATED_INTEGER
            ? OptionalLong.of(clang.word("clang_EvalResult_getAsLongLong", result))
            : OptionalLong.empty();
    clang.run("clang_EvalResult_dispose", result);
    return value;
  }

  /** The value of a real literal. */
  public double real() {
    long result = clang.word("clang_Cursor_Evaluate", words);
    double value = clang.real("clang_EvalResult_getAsDouble", result);
    clang.run("clang_EvalResult_dispose", result);
    return value;
  }

  public int templateArgumentCount() {
    return clang.integer("clang_Cursor_getNumTemplateArguments", words);
  }

  public CxxType typeArgument(int at) {
    return unit.type(
        clang.structure(Libclang.TYPE, "clang_Cursor_getTemplateArgumentType", words, at));
  }

  /** Empty unless that argument is an integer. */
  public OptionalLong valueArgument(int at) {
    int integral = 4;
    return clang.integer("clang_Cursor_getTemplateArgumentKind", words, at) == integral
        ? OptionalLong.of(clang.word("clang_Cursor_getTemplateArgumentValue", words, at))
        : OptionalLong.empty();
  }

  /** True too for what is in no class. */
  public boolean isPublic() {
    return clang.integer("clang_getCXXAccessSpecifier", words) <= PUBLIC;
  }

  public boolean isProtected() {
    return clang.integer("clang_getCXXAccessSpecifier", words) == PROTECTED;
  }

  public boolean isStaticMethod() {
    return clang.test("clang_CXXMethod_isStatic", words);
  }

  public boolean isConstMethod() {
    return clang.test("clang_CXXMethod_isConst", words);
  }

  public boolean isDefaulted() {
    return clang.test("clang_CXXMethod_isDefaulted", words);
  }

  public boolean isCopyConstructor() {
    return clang.test("clang_CXXConstructor_isCopyConstructor", words)
        || clang.test("clang_CXXConstructor_isMoveConstructor", words);
  }

  /** Whether a derived class may replace this method. */
  public boolean canBeOverridden() {
    return clang.test("clang_CXXMethod_isVirtual", words)
        && Stream.concat(
                canonical().children().stream(),
                owner().stream().flatMap(owner -> owner.type().members().stream()))
            .noneMatch(child -> child.number == FINAL);
  }

  public boolean isVariadic() {
    return clang.test("clang_Cursor_isVariadic", words);
  }

  public boolean isBitField() {
    return clang.test("clang_Cursor_isBitField", words);
  }

  public boolean isThreadLocal() {
    return clang.test("clang_getCursorTLSKind", words);
  }

  /** Whether a variable outlives the call of any function. */
  public boolean isGlobal() {
    return clang.integer("clang_Cursor_hasVarDeclGlobalStorage", words) == 1;
  }

  /** Whether the linker may take another definition. */
  public boolean isWeak() {
    return Stream.of(this, canonical())
        .flatMap(each -> each.children().stream())
        .anyMatch(child ->
            child.number >= 400 && child.number < 500 && child.text().matches("(?i).*weak.*"));
  }

  public boolean isAnonymous() {
    return clang.test("clang_Cursor_isAnonymous", words);
  }

  public boolean isInSystemHeader() {
    return clang.test(
        "clang_Location_isInSystemHeader",
        clang.structure(Libclang.LOCATION, "clang_getCursorLocation", words));
  }

  /** Whether it belongs to the standard library of C++ or C. */
  public boolean isStandard() {
    return isInSystemHeader()
        && owners()
            .filter(owner -> owner.is(Kind.NAMESPACE))
            .reduce((_, outer) -> outer)
            .map(outermost -> outermost.name().matches("std|__gnu_cxx"))
            .orElse(true);
  }

  /** Whether this is a template, or stands in one. */
  public boolean isDependent() {
    return Stream.concat(Stream.of(this), owners())
        .anyMatch(each ->
            each.is(Kind.FUNCTION_TEMPLATE, Kind.CLASS_TEMPLATE, Kind.PARTIAL_SPECIALIZATION));
  }

  private long[] extent() {
    return clang.structure(Libclang.RANGE, "clang_getCursorExtent", words);
  }

  public Span span() {
    if (span == null) {
      span = unit.span(extent());
    }
    return span;
  }

  public Origin origin() {
    return unit.origin(span().file(), span().start());
  }

  public String text() {
    return unit.textOf(span().file()).substring(span().start(), span().end());
  }

  /** The start of its text, for messages. */
  public String quoted() {
    int longest = 60;
    String line = text().replaceAll("\\s+", " ");
    return line.length() > longest ? line.substring(0, longest) + "..." : line;
  }

  public Refusal refuse(MissedReason reason) {
    return reason.at(origin(), quoted());
  }
}

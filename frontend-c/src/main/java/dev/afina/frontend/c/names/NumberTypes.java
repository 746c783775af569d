package dev.afina.frontend.c.names;

import dev.afina.frontend.c.macro.Expansion;
import dev.afina.frontend.c.macro.Span;
import dev.afina.frontend.c.parse.CompilerInfo;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.ir.Type;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.eclipse.cdt.core.dom.ast.IASTDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTMacroExpansionLocation;
import org.eclipse.cdt.core.dom.ast.IASTNamedTypeSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IBasicType;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.IEnumeration;
import org.eclipse.cdt.core.dom.ast.IType;
import org.eclipse.cdt.core.dom.ast.ITypedef;

/** Translates C's arithmetic types to IR types, with spellings that are valid at one nest. */
public final class NumberTypes {
  private static final Pattern NOT_OF_THE_TYPE =
      Pattern.compile("const|restrict|static|extern|register|auto|inline|typedef");
  private static final Set<String> RESHAPING_ATTRIBUTES =
      Set.of("vector_size", "ext_vector_type", "mode", "may_alias", "cleanup", "alias", "weakref");

  private final CompilerInfo compiler;
  private final Declarations declarations;
  private final IASTNode nest;
  private final boolean isIncluded;
  private final Map<Integer, Optional<String>> parameters = new HashMap<>();
  private final Map<IBinding, Optional<String>> spellings = new HashMap<>();

  public NumberTypes(ParsedFile file, Declarations declarations, IASTNode nest) {
    this.compiler = file.compiler();
    this.isIncluded = file.source().isIncluded();
    this.declarations = declarations;
    this.nest = nest;
  }

  /** The IR type for {@code type}, spelled as in the declaration of {@code declared}. */
  public Optional<Type> of(IType type, IBinding declared) {
    return of(type)
        .map(number -> spelled(number, spellings.computeIfAbsent(declared, this::spellingIn)));
  }

  /** The number type that {@code specifier} names. */
  public Optional<Type> of(IType type, IASTDeclSpecifier specifier) {
    return of(type).map(number -> spelled(number, spellingOf(specifier)));
  }

  /** Empty unless {@code type} is a plain number. */
  public Optional<Type> of(IType type) {
    if (CTypes.layers(type).stream()
        .anyMatch(layer -> layer instanceof ITypedef name && isReshaped(name))) {
      return Optional.empty();
    }
    return switch (CTypes.plain(type)) {
      case IBasicType basic -> ofBasic(basic);
      case IEnumeration values
          when !compiler.options().contains("-fshort-enums")
              && values.getMinValue() >= Integer.MIN_VALUE
              && values.getMaxValue() <= Integer.MAX_VALUE
              && !declarations.attributesOf(values).contains("packed") ->
          Optional.of(
              values.getMinValue() < 0 ? Type.INT : new Type(Type.Kind.UNSIGNED, Integer.SIZE, ""));
      default -> Optional.empty();
    };
  }

  /** Whether an attribute such as {@code vector_size} changes what {@code declared} is. */
  public boolean isReshaped(IBinding declared) {
    return !Collections.disjoint(declarations.attributesOf(declared), RESHAPING_ATTRIBUTES);
  }

  /** The type of sizeof. */
  public Type size() {
    return new Type(Type.Kind.UNSIGNED, compiler.bitsOf("SIZE_T"), "");
  }

  private Optional<Type> ofBasic(IBasicType basic) {
    Type.Kind integer = basic.isUnsigned() ? Type.Kind.UNSIGNED : Type.Kind.SIGNED;
    Type.Kind real = basic.isComplex() ? Type.Kind.COMPLEX : Type.Kind.REAL;
    int parts = basic.isComplex() ? 2 : 1;
    return Optional.ofNullable(
        switch (basic.getKind()) {
          case eBoolean -> new Type(Type.Kind.BOOLEAN, Byte.SIZE, "");
          case eChar ->
              basic.isSigned() || basic.isUnsigned()
                  ? new Type(integer, Byte.SIZE, "")
                  : plainChar();
          case eInt, eUnspecified -> basic.isComplex() ? null : ofInteger(basic, integer);
          case eFloat -> new Type(real, parts * Float.SIZE, "");
          case eDouble -> new Type(real, parts * Double.SIZE * (basic.isLong() ? 2 : 1), "");
          default -> null;
        });
  }

  private Type plainChar() {
    boolean isUnsigned = compiler.macros().containsKey("__CHAR_UNSIGNED__");
    return new Type(isUnsigned ? Type.Kind.UNSIGNED : Type.Kind.SIGNED, Byte.SIZE, "char");
  }

  private Type ofInteger(IBasicType basic, Type.Kind kind) {
    if (basic.isLongLong()) {
      return new Type(kind, Long.SIZE, basic.isUnsigned() ? "unsigned long long" : "long long");
    }
    return new Type(
        kind, compiler.bitsOf(basic.isLong() ? "LONG" : basic.isShort() ? "SHORT" : "INT"), "");
  }

  private Type spelled(Type type, Optional<String> spelling) {
    return new Type(
        type.kind(), type.bits(), spelling.or(() -> parameterFor(type)).orElse(type.spelling()));
  }

  /** In a template file, the macro (say {@code BASE}) that the includer defines as {@code type}. */
  private Optional<String> parameterFor(Type type) {
    return type.kind() == Type.Kind.REAL && isIncluded
        ? parameters.computeIfAbsent(
            type.bits(), _ -> declarations.macroHistory().parameterFor(nameOf(type), nest))
        : Optional.empty();
  }

  public String nameOf(Type type) {
    return new TypeNames(compiler.bitsOf("LONG")).of(type);
  }

  private Optional<String> spellingIn(IBinding declared) {
    return declarations.of(declared).stream()
        .flatMap(name -> Declarations.specifierOf(name).stream())
        .findFirst()
        .flatMap(this::spellingOf);
  }

  private Optional<String> spellingOf(IASTDeclSpecifier specifier) {
    if (specifier instanceof IASTNamedTypeSpecifier named
        && named.getName().resolveBinding() instanceof ITypedef typedef) {
      if (!CTypes.isNumber(typedef) || CTypes.isConstant(typedef)) {
        return spellingIn(typedef);
      }
      return macroFor(specifier)
          .or(() ->
              Optional.of(typedef.getName())
                  .filter(name -> declarations.namesOneThingAt(name, nest)))
          .or(() -> spellingIn(typedef));
    }
    return specifier instanceof IASTSimpleDeclSpecifier ? macroFor(specifier) : Optional.empty();
  }

  /** The macro that gives all of the type in {@code specifier}, and none of its qualifiers. */
  private Optional<String> macroFor(IASTDeclSpecifier specifier) {
    if (Arrays.stream(specifier.getNodeLocations())
        .noneMatch(IASTMacroExpansionLocation.class::isInstance)) {
      return Optional.empty();
    }
    Expansion expansion = new Expansion(specifier);
    int[] words =
        expansion
            .spanOf(specifier)
            .positions()
            .filter(at ->
                at < expansion.size() && !NOT_OF_THE_TYPE.matcher(expansion.word(at)).matches())
            .toArray();
    if (words.length == 0 || words[words.length - 1] - words[0] >= words.length) {
      return Optional.empty();
    }
    return expansion
        .objectLikeMacro(new Span(words[0], words[words.length - 1]))
        .filter(name -> declarations.macroHistory().holds(name, specifier, nest));
  }
}

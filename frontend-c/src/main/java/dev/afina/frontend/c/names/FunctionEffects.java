package dev.afina.frontend.c.names;

import dev.afina.frontend.c.parse.Lexer;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.parse.Token;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.cdt.core.dom.ast.IASTASMDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTCastExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTLiteralExpression;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTNullStatement;
import org.eclipse.cdt.core.dom.ast.IASTPointerOperator;
import org.eclipse.cdt.core.dom.ast.IASTProblemHolder;
import org.eclipse.cdt.core.dom.ast.IArrayType;
import org.eclipse.cdt.core.dom.ast.IEnumerator;
import org.eclipse.cdt.core.dom.ast.IFunction;
import org.eclipse.cdt.core.dom.ast.IProblemBinding;
import org.eclipse.cdt.core.dom.ast.IType;
import org.eclipse.cdt.core.dom.ast.IVariable;

/** Knows the side effects of functions: which are pure, which allocate and which only print. */
public final class FunctionEffects {
  /** This leaves out lgamma, which sets signgam, and all functions that take a pointer. */
  private static final Pattern PURE_IN_LIBRARY =
      Pattern.compile(
          """
          (__builtin_)? (
            ( c?a?(sin|cos|tan)h? | atan2 | c?exp | exp2 | exp10 | expm1 | c?log | log2 | log10
            | log1p | i?logb | c?pow | c?sqrt | cbrt | hypot | erfc? | tgamma | [jy][01n] | [fc]abs
            | ceil | floor | trunc | l{0,2}(round|rint) | nearbyint | fmod | remainder | copysign
            | nextafter | fdim | fmax | fmin | fma | ldexp | scalbl?n | creal | cimag | conj | carg
            | cproj | isnan | isinf | isinf_sign | isfinite | isnormal | signbit ) [fl]?
          | l{0,2}abs | imaxabs )
          | __builtin_( (inf|huge_val)[fl]? | (popcount|parity|clz|ctz)l{0,2} | expect )
          """,
          Pattern.COMMENTS);

  private static final Pattern ALLOCATOR = Pattern.compile("malloc|calloc|aligned_alloc");
  private static final Pattern PRINTER = Pattern.compile("f?printf|f?put[cs]|putchar|fflush");
  private static final Pattern STORING_FORMAT = Pattern.compile("%[-+ #\\d.*$hljzt]*n");
  private static final Pattern LIBRARY_HEADER =
      Pattern.compile(".*/(math|complex|stdio2?|stdlib|inttypes|malloc|mathcalls|cmathcalls)\\.h");

  private final ParsedFile file;
  private final Declarations declarations;
  private final Map<IFunction, Boolean> purity = new HashMap<>();

  public FunctionEffects(ParsedFile file, Declarations declarations) {
    this.file = file;
    this.declarations = declarations;
  }

  public boolean isPure(IASTFunctionCallExpression call) {
    return Syntax.calleeOf(call).filter(this::isPure).isPresent();
  }

  public boolean isPure(IFunction function) {
    Boolean known = purity.putIfAbsent(function, false);
    if (known != null) {
      return known;
    }
    boolean pure =
        isMathematical(function)
            || (declarations.attributesOf(function).contains("const")
                && !function.getName().startsWith("omp_"))
            || definitionOf(function).filter(this::onlyComputes).isPresent();
    purity.put(function, pure);
    return pure;
  }

  /** Whether {@code function} is one of the pure functions of the C library. */
  boolean isMathematical(IFunction function) {
    return isFromLibrary(function, PURE_IN_LIBRARY);
  }

  /** Whether each call of {@code function} returns memory that no other pointer reaches. */
  public boolean allocates(IFunction function) {
    return isFromLibrary(function, ALLOCATOR);
  }

  /** Whether {@code call} writes to a stream, and to none of the program's variables. */
  public boolean onlyPrints(IASTFunctionCallExpression call) {
    IFunction callee = Syntax.calleeOf(call).orElse(null);
    if (callee == null || !isFromLibrary(callee, PRINTER)) {
      return false;
    }
    return !callee.getName().endsWith("printf")
        || Arrays.stream(call.getArguments())
            .skip(callee.getName().startsWith("f") ? 1 : 0)
            .limit(1)
            .anyMatch(format ->
                format instanceof IASTLiteralExpression
                    && !STORING_FORMAT.matcher(format.toString()).find());
  }

  /** The function's definition, unless it is weak, so that the linker may take another. */
  public Optional<IASTFunctionDefinition> definitionOf(IFunction function) {
    return declarations.of(function).stream()
        .filter(
            name -> name.isDefinition() && !declarations.attributesOf(function).contains("weak"))
        .flatMap(name -> Syntax.enclosing(name, IASTFunctionDefinition.class).stream())
        .findFirst();
  }

  private boolean isFromLibrary(IFunction function, Pattern names) {
    List<IASTName> declared = declarations.of(function);
    return names.matcher(function.getName()).matches()
        && (function.getName().startsWith("__builtin_")
            || (declared.stream().anyMatch(FunctionEffects::isInLibraryHeader)
                && declared.stream()
                    .allMatch(name -> isInLibraryHeader(name) || !name.isDefinition())));
  }

  private static boolean isInLibraryHeader(IASTName name) {
    return LIBRARY_HEADER.matcher(name.getContainingFilename()).matches();
  }

  private boolean onlyComputes(IASTFunctionDefinition definition) {
    return Lexer.tokensAndDirectives(definition.getRawSignature()).stream()
            .noneMatch(Token::isDirective)
        && !hasEmptyMacro(definition)
        && Syntax.find(definition.getBody(), IASTNode.class).stream().allMatch(this::isHarmless);
  }

  private boolean hasEmptyMacro(IASTFunctionDefinition definition) {
    return Syntax.find(definition, IASTNullStatement.class).stream()
        .filter(IASTNode::isPartOfTranslationUnitFile)
        .map(empty -> file.macroUses().lowerEntry(Syntax.start(empty)))
        .anyMatch(use -> use != null && use.getKey() > Syntax.start(definition));
  }

  private boolean isHarmless(IASTNode node) {
    return switch (node) {
      case IASTProblemHolder _, IASTASMDeclaration _, IASTPointerOperator _ -> false;
      case IASTCastExpression cast -> CTypes.isNumber(cast.getExpressionType());
      case IASTIdExpression id ->
          switch (id.getName().resolveBinding()) {
            case IProblemBinding _ -> false;
            case IEnumerator _ -> true;
            case IFunction callee -> isPure(callee);
            case IVariable variable ->
                holdsNumbers(variable.getType())
                    && (declarations.functionOwning(variable).isPresent()
                        || CTypes.isConstant(variable.getType()));
            case null, default -> false;
          };
      default -> true;
    };
  }

  private static boolean holdsNumbers(IType type) {
    return !CTypes.isVolatile(type)
        && (CTypes.plain(type) instanceof IArrayType array
            ? holdsNumbers(array.getType())
            : CTypes.isNumber(type));
  }
}

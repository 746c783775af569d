package dev.afina.frontend.c.names;

import dev.afina.frontend.Reachable;
import dev.afina.frontend.c.parse.HeaderProvider;
import dev.afina.frontend.c.parse.Includers;
import dev.afina.frontend.c.parse.Lexer;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTIfStatement;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IBasicType;
import org.eclipse.cdt.core.dom.ast.IFunction;
import org.jspecify.annotations.Nullable;

/** Decides whether a program could observe, through {@code errno}, the order of math calls. */
public final class Errno {
  private static final Pattern NEVER_FAILS =
      Pattern.compile(
          """
          (__builtin_)? ( [fl]?l?abs | imaxabs | ceil | floor | trunc | round | rint | nearbyint
          | copysign | fmax | fmin | creal | cimag | conj | cproj | cbrt | atan | tanh | erf | is\\w+
          | signbit | inf | huge_val | popcountl? | parityl? | clzl? | ctzl? | expect ) [fl]?
          """,
          Pattern.COMMENTS);
  private static final Pattern DOMAIN_ERROR =
      Pattern.compile("(__builtin_)?(sqrt|a?sin|a?cos|tan|acosh|fmod|remainder)[fl]?");
  private static final Pattern RANGE_ERROR =
      Pattern.compile("(__builtin_)?(exp(2|10|m1)?|sinh|cosh|hypot|erfc|ldexp|scalbl?n)[fl]?");
  private static final Set<String> READERS =
      Set.of("errno", "__errno_location", "perror", "warn", "err");
  private static final Pattern CLEARING = Pattern.compile("\\berrno\\s*=\\s*0");

  private final ParsedFile file;
  private final FunctionEffects functions;
  private @Nullable Boolean isRead;

  Errno(ParsedFile file, FunctionEffects functions) {
    this.file = file;
    this.functions = functions;
  }

  /** Whether the calls of the pure {@code function} in {@code loops} must stay in order. */
  public boolean fixesOrderOf(IFunction function, List<IASTNode> loops) {
    if (valuesOf(Stream.of(function)).isEmpty() || !isRead()) {
      return false;
    }
    List<IFunction> callees = loops.stream().flatMap(Errno::calleesIn).toList();
    // If all calls can only store the same errno value, their order does not matter.
    return valuesOf(callees.stream().filter(functions::isPure)).size() > 1
        || !callees.stream().allMatch(functions::isPure)
        || loops.stream()
            .flatMap(loop -> file.tokensOf(loop).stream())
            .anyMatch(token -> READERS.contains(token.text()));
  }

  /** Whether the program may read what a mathematical function stored. */
  public boolean isRead() {
    if (isRead == null) {
      isRead = isReadHere() || isReadByOtherFile();
    }
    return isRead;
  }

  private Set<String> valuesOf(Stream<IFunction> callees) {
    return Reachable.from(callees.toList(), this::calledBy).stream()
        .filter(
            callee -> functions.definitionOf(callee).isEmpty() && functions.isMathematical(callee))
        .flatMap(callee -> valuesStoredBy(callee.getName()))
        .collect(Collectors.toSet());
  }

  private Stream<IFunction> calledBy(IFunction caller) {
    return functions.definitionOf(caller).stream().flatMap(code -> calleesIn(code.getBody()));
  }

  private static Stream<String> valuesStoredBy(String function) {
    if (NEVER_FAILS.matcher(function).matches()) {
      return Stream.empty();
    }
    if (DOMAIN_ERROR.matcher(function).matches()) {
      return Stream.of("EDOM");
    }
    return RANGE_ERROR.matcher(function).matches()
        ? Stream.of("ERANGE")
        : Stream.of("EDOM", "ERANGE");
  }

  private static Stream<IFunction> calleesIn(IASTNode code) {
    return Syntax.find(code, IASTFunctionCallExpression.class).stream()
        .flatMap(call -> Syntax.calleeOf(call).stream());
  }

  private boolean isReadHere() {
    return file.tokens().stream()
            .anyMatch(token ->
                token.isDirective()
                    ? token.keyword().equals("define") && token.text().matches(".* errno\\b.*")
                    : (token.is("errno") && !file.isActive(token))
                        || token.text().matches("\".*%m.*"))
        || Arrays.stream(file.tree().getDeclarations())
            .filter(IASTFunctionDefinition.class::isInstance)
            .flatMap(function -> Syntax.find(function, IASTIdExpression.class).stream())
            .filter(id -> READERS.contains(id.getName().toString()))
            .anyMatch(id ->
                (id.getName().toString().equals("errno")
                        || id.getParent() instanceof IASTFunctionCallExpression)
                    && !reportsAnotherFailure(id));
  }

  /** Whether it reports another call's failure, as in {@code if (!file) perror(name)}. */
  private boolean reportsAnotherFailure(IASTNode reader) {
    return Syntax.enclosing(reader, IASTIfStatement.class)
        .map(IASTIfStatement::getConditionExpression)
        .filter(test ->
            Syntax.find(test, IASTName.class).stream()
                .noneMatch(name -> READERS.contains(name.toString())))
        .filter(test -> Syntax.find(test, IASTExpression.class).stream().noneMatch(Errno::isReal))
        .filter(test ->
            calleesIn(test).anyMatch(callee -> functions.definitionOf(callee).isEmpty())
                || Syntax.find(test, IASTIdExpression.class).stream()
                    .allMatch(id -> CTypes.isPointer(id.getExpressionType())))
        .isPresent();
  }

  private static boolean isReal(IASTExpression value) {
    return CTypes.plain(value.getExpressionType()) instanceof IBasicType basic
        && (basic.getKind() == IBasicType.Kind.eFloat
            || basic.getKind() == IBasicType.Kind.eDouble);
  }

  /**
   * Whether a C file of the same folder clears errno and calls this file. No library function
   * clears errno, so a caller that wants to read it must.
   */
  private boolean isReadByOtherFile() {
    Set<String> exported =
        Arrays.stream(file.tree().getDeclarations())
            .flatMap(declaration ->
                declaration instanceof IASTFunctionDefinition function
                    ? Stream.of(function)
                    : Stream.empty())
            .filter(function ->
                function.getDeclSpecifier().getStorageClass() != IASTDeclSpecifier.sc_static)
            .map(function -> Syntax.nameOf(function.getDeclarator()).toString())
            .filter(name -> !name.equals("main"))
            .collect(Collectors.toSet());
    try {
      return !exported.isEmpty()
          && Includers.siblingsOf(Path.of(file.tree().getFilePath())).stream()
              .flatMap(sibling -> HeaderProvider.textOf(sibling).stream())
              .filter(text -> text.contains("errno") && CLEARING.matcher(text).find())
              .flatMap(text -> Lexer.tokens(text).stream())
              .anyMatch(token -> exported.contains(token.text()));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}

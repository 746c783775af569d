package dev.afina.frontend.c.read;

import dev.afina.frontend.c.names.Declarations;
import dev.afina.frontend.c.parse.Lexer;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.parse.Token;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTMacroExpansionLocation;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTParameterDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTStandardFunctionDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.IField;
import org.eclipse.cdt.core.dom.ast.IVariable;

/** A function that can be inlined: its body would mean the same inside the nest. */
record Callee(IASTFunctionDefinition definition, List<IBinding> parameters) {
  private static final int MOST_TOKENS = 400;

  /** A function with one of these attributes is not compiled as its caller is. */
  private static final Set<String> OWN_FLAGS =
      Set.of("optimize", "optnone", "target", "target_clones");

  /** The function that {@code call} runs, if it can be inlined. */
  static Optional<Callee> of(IASTFunctionCallExpression call, NestScope scope) {
    return called(call, scope).filter(callee -> callee.isShort() && callee.meansTheSame(scope));
  }

  /** The same for a region, which takes in statements of any length, but not from a header. */
  static Optional<Callee> ofStatement(IASTFunctionCallExpression call, NestScope scope) {
    return called(call, scope)
        .filter(callee -> scope.file().holds(callee.definition) && callee.meansTheSame(scope))
        .filter(_ ->
            Syntax.calleeOf(call).stream()
                .allMatch(function ->
                    !function.takesVarArgs()
                        && Collections.disjoint(
                            scope.declarations().attributesOf(function), OWN_FLAGS)))
        .filter(
            callee -> callee.definition.getDeclarator() instanceof IASTStandardFunctionDeclarator);
  }

  private static Optional<Callee> called(IASTFunctionCallExpression call, NestScope scope) {
    return Syntax.calleeOf(call)
        .flatMap(scope.facts().functions()::definitionOf)
        .map(definition -> new Callee(definition, parametersOf(definition)))
        .filter(callee -> callee.parameters.size() == call.getArguments().length);
  }

  private static List<IBinding> parametersOf(IASTFunctionDefinition definition) {
    return Syntax.find(definition.getDeclarator(), IASTParameterDeclaration.class).stream()
        .map(parameter -> Syntax.nameOf(parameter.getDeclarator()))
        .filter(name -> !name.toString().isEmpty())
        .map(IASTName::resolveBinding)
        .toList();
  }

  IASTStatement body() {
    return definition.getBody();
  }

  List<IASTNode> statements() {
    return List.of(body().getChildren());
  }

  /** Only a one-statement body may hold directives, such as an accessor's range check. */
  private boolean isShort() {
    List<Token> tokens = Lexer.tokensAndDirectives(body().getRawSignature());
    return tokens.size() <= MOST_TOKENS
        && (statements().size() == 1 || tokens.stream().noneMatch(Token::isDirective));
  }

  private boolean meansTheSame(NestScope scope) {
    return !(body().getNodeLocations()[0] instanceof IASTMacroExpansionLocation)
        && Syntax.find(body(), IASTExpression.class).stream().noneMatch(Syntax::isSizeof)
        && Lexer.tokensAndDirectives(body().getRawSignature()).stream()
            .map(Token::text)
            .distinct()
            .allMatch(word -> scope.declarations().macroHistory().holds(word, body(), scope.root()))
        && keepsItsNames(scope);
  }

  private boolean keepsItsNames(NestScope scope) {
    Declarations declarations = scope.declarations();
    return Syntax.find(body(), IASTName.class).stream()
        .map(IASTName::resolveBinding)
        .distinct()
        .allMatch(binding ->
            (binding instanceof IField && declarations.isDeclaredBefore(binding, scope.root()))
                || (binding != null
                    && (declarations.isDeclaredIn(binding, definition)
                        ? binding instanceof IVariable
                        : scope.statements().stream()
                            .allMatch(loop -> declarations.isVisibleIn(binding, loop)))));
  }
}

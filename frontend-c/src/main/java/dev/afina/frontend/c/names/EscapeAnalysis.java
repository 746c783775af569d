package dev.afina.frontend.c.names;

import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.parse.Token;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.eclipse.cdt.core.dom.ast.IASTArraySubscriptExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTFieldReference;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTProblemHolder;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;
import org.eclipse.cdt.core.dom.ast.IParameter;
import org.eclipse.cdt.core.dom.ast.IVariable;
import org.jspecify.annotations.Nullable;

/** Escape analysis: where each variable is assigned, and whether its address or value gets out. */
public final class EscapeAnalysis {
  private final ParsedFile file;
  private final Declarations declarations;
  private final Map<IVariable, List<Token>> unparsedMentions = new HashMap<>();
  private final Map<IVariable, Boolean> reachable = new HashMap<>();

  private final Map<IVariable, List<IASTNode>> assignments = new HashMap<>();
  private final Map<IASTNode, List<IASTNode>> unparsedStatements = new HashMap<>();
  private final Map<IVariable, Boolean> copied = new HashMap<>();
  private @Nullable Map<String, List<Token>> tokensByText;

  public EscapeAnalysis(ParsedFile file, Declarations declarations) {
    this.file = file;
    this.declarations = declarations;
  }

  /** The assignments to {@code variable} as a whole, increments included. */
  public List<IASTNode> assignmentsTo(IVariable variable) {
    return assignments.computeIfAbsent(variable, this::findAssignments);
  }

  private List<IASTNode> findAssignments(IVariable variable) {
    return declarations.usesOf(variable).stream()
        .map(Syntax::withParentheses)
        .filter(use -> Syntax.target(use.getParent()).equals(Optional.of(use)))
        .map(IASTNode::getParent)
        .toList();
  }

  /** Whether a pointer may point to {@code variable}, or to a part of it. */
  public boolean isAddressable(IVariable variable) {
    return reachable.computeIfAbsent(variable, this::findAddressable);
  }

  private boolean findAddressable(IVariable variable) {
    Optional<IASTFunctionDefinition> owner = declarations.functionOwning(variable);
    // Any file that includes a header may take the address of what it declares.
    boolean isHeader = file.source().path().toString().endsWith(".h");
    if (owner.isEmpty() && (!variable.isStatic() || isHeader)) {
      return true;
    }
    boolean isAggregate =
        !CTypes.isNumber(variable.getType()) && !CTypes.isPointer(variable.getType());
    return unparsedMentions(variable).stream()
            .anyMatch(mention -> isAggregate || followsAmpersand(mention))
        || declarations.usesOf(variable).stream()
            .anyMatch(use ->
                givesAddress(use)
                    || (owner.isPresent()
                        && !owner.equals(Syntax.enclosing(use, IASTFunctionDefinition.class))));
  }

  /** Whether the value of {@code pointer} may be copied, so that another pointer is based on it. */
  public boolean isCopied(IVariable pointer) {
    return copied.computeIfAbsent(pointer, this::findCopied);
  }

  private boolean findCopied(IVariable pointer) {
    return !isPlainLocal(pointer)
        || declarations.usesOf(pointer).stream()
            .map(Syntax::withParentheses)
            .anyMatch(use ->
                !selectsFrom(use.getParent(), use)
                    || givesAddress((IASTExpression) use.getParent()));
  }

  /** Whether {@code variable} is a local that changes only in {@link #assignmentsTo} it. */
  public boolean isPlainLocal(IVariable variable) {
    return declarations.functionOwning(variable).isPresent()
        && !isAddressable(variable)
        && unparsedMentions(variable).isEmpty();
  }

  /**
   * The tokens that spell the name of {@code variable} in its scope but are not in the tree: in
   * inactive code, assembly, an argument that a macro drops, or code that could not be parsed.
   */
  public List<Token> unparsedMentions(IVariable variable) {
    return unparsedMentions.computeIfAbsent(variable, this::findUnparsedMentions);
  }

  private List<Token> findUnparsedMentions(IVariable variable) {
    NavigableMap<Integer, Integer> parsed = new TreeMap<>();
    declarations.spelledAs(variable).stream()
        .filter(IASTName::isPartOfTranslationUnitFile)
        .forEach(name -> parsed.put(Syntax.start(name), Syntax.end(name)));
    if (tokensByText == null) {
      tokensByText = file.tokens().stream().collect(Collectors.groupingBy(Token::text));
    }
    List<Token> all = tokensByText.getOrDefault(variable.getName(), List.of());
    List<Token> inScope =
        declarations
            .functionOwning(variable)
            .map(function -> scopeOf(variable, function))
            .map(scope ->
                all.subList(
                    Token.indexAt(all, Syntax.start(scope)), Token.indexAt(all, Syntax.end(scope))))
            .orElse(all);
    return inScope.stream()
        .filter(token -> {
          Map.Entry<Integer, Integer> nearest = parsed.floorEntry(token.start());
          return nearest == null || nearest.getValue() < token.end();
        })
        .toList();
  }

  private IASTNode scopeOf(IVariable local, IASTFunctionDefinition function) {
    IASTNode scope = Declarations.scopeOf(declarations.of(local).getFirst());
    return local instanceof IParameter || !scope.isPartOfTranslationUnitFile()
        ? function.getBody()
        : scope;
  }

  /** Whether a statement that could not be parsed may declare another variable of this name. */
  public boolean mayBeShadowed(IVariable variable, IASTNode nest) {
    return !unparsedMentions(variable).isEmpty()
        && Syntax.outwards(nest.getParent())
            .takeWhile(outer -> !declarations.isDeclaredIn(variable, outer))
            .filter(outer ->
                !(variable instanceof IParameter
                    && outer.getParent() instanceof IASTFunctionDefinition))
            .flatMap(outer -> unparsedIn(outer).stream())
            .filter(statement -> Syntax.start(statement) < Syntax.start(nest))
            .anyMatch(statement ->
                !Collections.disjoint(file.tokensOf(statement), unparsedMentions(variable)));
  }

  private List<IASTNode> unparsedIn(IASTNode block) {
    return unparsedStatements.computeIfAbsent(
        block,
        _ ->
            Arrays.stream(block.getChildren())
                .filter(IASTProblemHolder.class::isInstance)
                .toList());
  }

  private boolean followsAmpersand(Token mention) {
    return file.tokens().subList(0, file.tokenIndex(mention.start())).reversed().stream()
        .dropWhile(token -> token.is("("))
        .limit(1)
        .anyMatch(token -> token.is("&"));
  }

  /** Whether the code around {@code object} takes its address, by "&" or by array decay. */
  private static boolean givesAddress(IASTExpression object) {
    IASTExpression use = Syntax.withParentheses(object);
    IASTNode user = use.getParent();
    boolean isArray =
        CTypes.isArray(use.getExpressionType())
            && !(Syntax.named(use).orElse(null) instanceof IParameter);
    if (isArray
        ? selectsFrom(user, use)
        : user instanceof IASTFieldReference member && !member.isPointerDereference()) {
      return givesAddress((IASTExpression) user);
    }
    return Syntax.isUnary(user, IASTUnaryExpression.op_amper)
        || (isArray && !Syntax.isSizeof(user));
  }

  private static boolean selectsFrom(IASTNode user, IASTExpression pointer) {
    return (user instanceof IASTArraySubscriptExpression element
            && element.getArrayExpression().equals(pointer))
        || user instanceof IASTFieldReference
        || Syntax.isUnary(user, IASTUnaryExpression.op_star);
  }
}

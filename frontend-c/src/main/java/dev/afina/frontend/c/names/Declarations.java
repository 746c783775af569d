package dev.afina.frontend.c.names;

import dev.afina.frontend.c.parse.Syntax;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTAttributeOwner;
import org.eclipse.cdt.core.dom.ast.IASTCompositeTypeSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTCompoundStatement;
import org.eclipse.cdt.core.dom.ast.IASTDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTEnumerationSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTParameterDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTTranslationUnit;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.IFunction;
import org.eclipse.cdt.core.dom.ast.IVariable;

/** The symbol table of a file and its headers: where each name is declared and used. */
public final class Declarations {
  private static final String KEYWORDS =
      """
      alignas alignof asm auto bool break case char const constexpr continue default do double else
      enum extern false float for goto if inline int long nullptr register restrict return short
      signed sizeof static struct switch true typedef typeof union unsigned void volatile while
      """;

  private final Map<String, List<IASTName>> occurrences = new HashMap<>();
  private final MacroHistory macroHistory;
  private final Map<String, Map<String, List<IASTName>>> byFunction = new HashMap<>();
  private final Map<IBinding, List<IASTName>> declaring = new HashMap<>();
  private final Map<IBinding, List<IASTName>> byBinding = new HashMap<>();

  /** For each function, the names that each of its scopes declares. Filled on demand. */
  private final Map<IASTNode, Map<IASTNode, List<IASTName>>> declaredIn = new HashMap<>();

  private final Map<List<IASTNode>, Set<String>> takenInScopes = new HashMap<>();

  /** In lower case, the names that mean something in every function. */
  private final Set<String> takenEverywhere;

  /**
   * @param inactiveNames the names that only other builds may declare or define
   */
  public Declarations(IASTTranslationUnit tree, Stream<String> inactiveNames) {
    Set<String> fileScopeNames = new HashSet<>();
    for (IASTDeclaration declaration : tree.getDeclarations()) {
      List<IASTName> names = Syntax.find(declaration, IASTName.class);
      if (declaration instanceof IASTFunctionDefinition function) {
        Map<String, List<IASTName>> bySpelling =
            byFunction.computeIfAbsent(
                Syntax.nameOf(function.getDeclarator()).toString(), _ -> new HashMap<>());
        names.forEach(
            name -> bySpelling.computeIfAbsent(name.toString(), _ -> new ArrayList<>()).add(name));
      }
      for (IASTName name : names) {
        occurrences.computeIfAbsent(name.toString(), _ -> new ArrayList<>()).add(name);
        if (declares(name) && scopeOf(name) instanceof IASTTranslationUnit) {
          fileScopeNames.add(name.toString());
        }
      }
    }
    Stream<String> macros =
        Stream.of(tree.getBuiltinMacroDefinitions(), tree.getMacroDefinitions())
            .flatMap(Arrays::stream)
            .map(macro -> macro.getName().toString());
    macroHistory = new MacroHistory(tree);
    takenEverywhere =
        Stream.of(
                fileScopeNames.stream(),
                macros,
                inactiveNames,
                Pattern.compile("\\s").splitAsStream(KEYWORDS))
            .flatMap(Function.identity())
            .map(name -> name.toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
  }

  private List<IASTName> spelled(String name) {
    return occurrences.getOrDefault(name, List.of());
  }

  /** The names that are spelled as {@code binding} is: for a local, only those in its function. */
  List<IASTName> spelledAs(IBinding binding) {
    return Optional.of(binding)
        .filter(_ -> binding instanceof IVariable variable && !variable.isExtern())
        .map(IBinding::getOwner)
        .filter(IFunction.class::isInstance)
        .map(function -> byFunction.get(function.getName()))
        .map(bySpelling -> bySpelling.getOrDefault(binding.getName(), List.of()))
        .orElseGet(() -> spelled(binding.getName()));
  }

  private List<IASTName> namesOf(IBinding binding) {
    return byBinding.computeIfAbsent(
        binding,
        _ ->
            spelledAs(binding).stream()
                .filter(name -> binding.equals(name.resolveBinding()))
                .toList());
  }

  public List<IASTName> of(IBinding binding) {
    return declaring.computeIfAbsent(
        binding,
        _ ->
            spelledAs(binding).stream()
                .filter(name -> declares(name) && binding.equals(name.resolveBinding()))
                .toList());
  }

  public List<IASTIdExpression> usesOf(IBinding binding) {
    return namesOf(binding).stream()
        .map(IASTName::getParent)
        .filter(IASTIdExpression.class::isInstance)
        .map(IASTIdExpression.class::cast)
        .toList();
  }

  public boolean isDeclaredIn(IBinding binding, IASTNode node) {
    return of(binding).stream().anyMatch(name -> Syntax.isWithin(name, node));
  }

  /** The function of which {@code variable} is an automatic local, if it is one. */
  public Optional<IASTFunctionDefinition> functionOwning(IVariable variable) {
    return variable.isStatic() || variable.isExtern()
        ? Optional.empty()
        : of(variable).stream()
            .flatMap(name -> Syntax.enclosing(name, IASTFunctionDefinition.class).stream())
            .findFirst();
  }

  /** The GNU attributes in the declarations of {@code binding}, without their underscores. */
  public Set<String> attributesOf(IBinding binding) {
    Set<String> attributes = new HashSet<>();
    for (IASTName name : of(binding)) {
      Stream.concat(
              Syntax.outwards(name.getParent()).takeWhile(IASTDeclarator.class::isInstance),
              specifierOf(name).stream())
          .filter(IASTAttributeOwner.class::isInstance)
          .flatMap(owner -> Arrays.stream(((IASTAttributeOwner) owner).getAttributes()))
          .forEach(attribute -> attributes.add(new String(attribute.getName()).replace("__", "")));
    }
    return attributes;
  }

  /** The type and storage class with which the declaration of {@code name} starts. */
  public static Optional<IASTDeclSpecifier> specifierOf(IASTName name) {
    return Syntax.outwards(name.getParent())
        .dropWhile(IASTDeclarator.class::isInstance)
        .limit(1)
        .flatMap(declaration -> Arrays.stream(declaration.getChildren()))
        .filter(IASTDeclSpecifier.class::isInstance)
        .map(IASTDeclSpecifier.class::cast)
        .findFirst();
  }

  public MacroHistory macroHistory() {
    return macroHistory;
  }

  /** Whether the name of {@code global} refers to it throughout {@code nest}. */
  public boolean isVisibleIn(IBinding global, IASTNode nest) {
    return of(global).stream()
            .anyMatch(name ->
                scopeOf(name) instanceof IASTTranslationUnit
                    && MacroHistory.startOf(name) < MacroHistory.startOf(nest))
        && namesOneThingAt(global.getName(), nest);
  }

  public boolean isDeclaredBefore(IBinding binding, IASTNode nest) {
    return of(binding).stream()
        .anyMatch(name -> MacroHistory.startOf(name) < MacroHistory.startOf(nest));
  }

  /** Whether {@code name} has one meaning throughout {@code nest}. */
  public boolean namesOneThingAt(String name, IASTNode nest) {
    List<IASTName> declarations =
        spelled(name).stream()
            .filter(Declarations::declares)
            .filter(declaration ->
                Syntax.isWithin(nest, scopeOf(declaration)) || Syntax.isWithin(declaration, nest))
            .toList();
    return !macroHistory.isDefinedIn(name, nest)
        && declarations.stream().map(IASTName::resolveBinding).distinct().count() == 1
        && declarations.stream().noneMatch(declaration -> Syntax.isWithin(declaration, nest));
  }

  /** In lower case, the names that mean something where {@code nest} stands. */
  public Set<String> takenAt(IASTNode nest) {
    IASTNode function = Syntax.functionOf(nest);
    Map<IASTNode, List<IASTName>> byScope =
        declaredIn.computeIfAbsent(function, Declarations::declaredNames);
    // The nests of one scope share a set, since it is large: it holds every name of the headers.
    return takenInScopes.computeIfAbsent(
        Syntax.outwards(nest.getParent()).filter(byScope::containsKey).toList(),
        scopes ->
            Stream.concat(
                    takenEverywhere.stream(),
                    scopes.stream()
                        .flatMap(scope -> byScope.getOrDefault(scope, List.of()).stream())
                        .map(name -> name.toString().toLowerCase(Locale.ROOT)))
                .collect(Collectors.toUnmodifiableSet()));
  }

  private static Map<IASTNode, List<IASTName>> declaredNames(IASTNode function) {
    return Syntax.find(function, IASTName.class).stream()
        .filter(Declarations::declares)
        .collect(Collectors.groupingBy(Declarations::scopeOf));
  }

  public static boolean declares(IASTName name) {
    return name.getParent() instanceof IASTDeclarator
        || name.getParent() instanceof IASTEnumerationSpecifier.IASTEnumerator;
  }

  /** The node that ends the scope of the name that is declared here. */
  public static IASTNode scopeOf(IASTName declared) {
    boolean isMember = declared.getParent() instanceof IASTDeclarator;
    IASTNode inner = declared;
    for (IASTNode outer = declared.getParent(); outer != null; outer = outer.getParent()) {
      if (outer instanceof IASTCompoundStatement
          || outer instanceof IASTForStatement
          || (outer instanceof IASTCompositeTypeSpecifier && isMember)) {
        return outer;
      }
      if (outer instanceof IASTFunctionDeclarator
          && (inner instanceof IASTParameterDeclaration || inner instanceof IASTDeclaration)) {
        IASTNode owner =
            Syntax.outwards(outer)
                .dropWhile(IASTDeclarator.class::isInstance)
                .findFirst()
                .orElseThrow();
        return owner instanceof IASTFunctionDefinition ? owner : outer;
      }
      inner = outer;
    }
    return inner;
  }
}

package dev.afina.source.c.names;

import dev.afina.source.c.parse.Syntax;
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
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorUndefStatement;
import org.eclipse.cdt.core.dom.ast.IASTTranslationUnit;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.IVariable;

/** Where each name of a file and its headers is declared and used. */
public final class Declarations {
  private static final String KEYWORDS =
      """
      alignas alignof asm auto bool break case char const constexpr continue default do double else
      enum extern false float for goto if inline int long nullptr register restrict return short
      signed sizeof static struct switch true typedef typeof union unsigned void volatile while
      """;

  private final Map<String, List<IASTName>> occurrences = new HashMap<>();
  private final Set<String> macros = new HashSet<>();
  private final Set<String> undefinedMacros = new HashSet<>();
  private final Set<String> fileScopeNames = new HashSet<>();

  public Declarations(IASTTranslationUnit tree) {
    for (IASTName name : Syntax.find(tree, IASTName.class)) {
      occurrences.computeIfAbsent(name.toString(), _ -> new ArrayList<>()).add(name);
      if (declares(name) && scopeOf(name) instanceof IASTTranslationUnit) {
        fileScopeNames.add(name.toString());
      }
    }
    Stream.of(tree.getBuiltinMacroDefinitions(), tree.getMacroDefinitions())
        .flatMap(Arrays::stream)
        .forEach(macro -> macros.add(macro.getName().toString()));
    for (IASTPreprocessorStatement directive : tree.getAllPreprocessorStatements()) {
      if (directive instanceof IASTPreprocessorUndefStatement undef && undef.isActive()) {
        undefinedMacros.add(undef.getMacroName().toString());
      }
    }
  }

  /** Every name in the tree that is spelled {@code name}. */
  List<IASTName> spelled(String name) {
    return occurrences.getOrDefault(name, List.of());
  }

  public List<IASTName> of(IBinding binding) {
    return spelled(binding.getName()).stream()
        .filter(name -> declares(name) && binding.equals(name.resolveBinding()))
        .toList();
  }

  public List<IASTIdExpression> usesOf(IBinding binding) {
    return spelled(binding.getName()).stream()
        .filter(name ->
            name.getParent() instanceof IASTIdExpression && binding.equals(name.resolveBinding()))
        .map(name -> (IASTIdExpression) name.getParent())
        .toList();
  }

  public boolean isDeclaredIn(IBinding binding, IASTNode node) {
    return of(binding).stream().anyMatch(name -> Syntax.isWithin(name, node));
  }

  /** The function that each call of has its own {@code variable}, unless that is static. */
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
  static Optional<IASTDeclSpecifier> specifierOf(IASTName name) {
    return Syntax.outwards(name.getParent())
        .dropWhile(IASTDeclarator.class::isInstance)
        .limit(1)
        .flatMap(declaration -> Arrays.stream(declaration.getChildren()))
        .filter(IASTDeclSpecifier.class::isInstance)
        .map(IASTDeclSpecifier.class::cast)
        .findFirst();
  }

  /** Whether a macro or typedef called {@code name} means the same all through {@code nest}. */
  public boolean namesOneTypeAt(String name, IASTNode nest) {
    List<IASTName> rivals =
        spelled(name).stream()
            .filter(Declarations::declares)
            .filter(rival -> Syntax.isWithin(nest, scopeOf(rival)) || Syntax.isWithin(rival, nest))
            .toList();
    return macros.contains(name)
        ? !undefinedMacros.contains(name)
        : rivals.stream().map(IASTName::resolveBinding).distinct().count() == 1
            && rivals.stream().noneMatch(rival -> Syntax.isWithin(rival, nest));
  }

  /** In lower case, the names that mean something where {@code nest} stands. */
  public Set<String> takenAt(IASTNode nest) {
    IASTNode function = Syntax.enclosing(nest, IASTFunctionDefinition.class).orElseThrow();
    Stream<String> locals =
        Syntax.find(function, IASTName.class).stream()
            .filter(name -> declares(name) && !Syntax.isWithin(name, nest))
            .filter(name -> Syntax.isWithin(nest, scopeOf(name)))
            .map(IASTName::toString);
    return Stream.of(
            locals,
            fileScopeNames.stream(),
            macros.stream(),
            Pattern.compile("\\s").splitAsStream(KEYWORDS))
        .flatMap(Function.identity())
        .map(name -> name.toLowerCase(Locale.ROOT))
        .collect(Collectors.toSet());
  }

  public static boolean declares(IASTName name) {
    return name.getParent() instanceof IASTDeclarator
        || name.getParent() instanceof IASTEnumerationSpecifier.IASTEnumerator;
  }

  /** The node to whose end the name that is declared here can be seen. */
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

package dev.afina.frontend.c.guard;

import dev.afina.frontend.c.cpp.Branch;
import dev.afina.frontend.c.cpp.UnitTokens;
import dev.afina.frontend.c.names.CTypes;
import dev.afina.frontend.c.names.Declarations;
import dev.afina.frontend.c.names.FileFacts;
import dev.afina.frontend.c.parse.Lexer;
import dev.afina.frontend.c.parse.Syntax;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.eclipse.cdt.core.dom.ast.ASTTypeUtil;
import org.eclipse.cdt.core.dom.ast.IASTCompositeTypeSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTMacroExpansionLocation;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTNodeLocation;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorMacroExpansion;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IBasicType;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.IEnumeration;
import org.eclipse.cdt.core.dom.ast.IEnumerator;
import org.eclipse.cdt.core.dom.ast.IFunction;
import org.eclipse.cdt.core.dom.ast.IProblemBinding;
import org.eclipse.cdt.core.dom.ast.ITypedef;
import org.eclipse.cdt.core.dom.ast.IVariable;
import org.jspecify.annotations.Nullable;

/** Finds the declarations, function bodies and macros that a nest's meaning depends on. */
final class Dependencies {
  private static final Set<String> SEPARATORS = Set.of(";", "{", "}", "(", ",");

  private final FileFacts facts;
  private final UnitTokens unit;
  private final Requirements requirements;
  private final IASTNode nest;
  private final Set<IBinding> bindings = new LinkedHashSet<>();
  private final Set<String> words = new HashSet<>();

  Dependencies(FileFacts facts, Requirements requirements, IASTNode nest) {
    this.facts = facts;
    this.unit = facts.unit();
    this.requirements = requirements;
    this.nest = nest;
  }

  BuildGuard guard() {
    return requirements.guard();
  }

  /** The bindings that were reached. */
  Set<IBinding> bindings() {
    return bindings;
  }

  /** The tokens of the code that was reached, with all that they may expand to. */
  Set<String> words() {
    return words;
  }

  /**
   * Adds one of the nest's loops, but not the conditions of the branches in it.
   *
   * @param isOpaque selects the nodes in statements that are kept as text
   */
  void addLoop(IASTStatement loop, Predicate<IASTNode> isOpaque) {
    addCode(loop, unit.codeIn(unit.rangeOf(loop).orElseThrow()).toArray());
    for (IASTName name : Syntax.find(loop, IASTName.class)) {
      IBinding binding = name.resolveBinding();
      if (!(binding instanceof IFunction function)
          || facts.functions().isPure(function)
          || !isOpaque.test(name)) {
        add(binding);
      }
    }
  }

  private void addCode(IASTNode code, int[] positions) {
    Arrays.stream(positions).forEach(at -> words.addAll(unit.macros().wordsOf(unit.word(at))));
    addMacros(positions, Requirements.Use.CODE);
    addPastedMacros(code, Requirements.Use.CODE);
  }

  private void add(@Nullable IBinding binding) {
    if (binding == null || binding instanceof IProblemBinding || !bindings.add(binding)) {
      return;
    }
    if (binding instanceof IEnumeration) {
      // The values of an enumeration decide whether it is signed.
      for (IASTName name : facts.file().tree().getDefinitionsInAST(binding)) {
        unit.rangeOf(name.getParent()).ifPresent(range -> addText(unit.codeIn(range).toArray()));
      }
    }
    for (IASTName name : facts.declarations().of(binding)) {
      unit.rangeOf(name).ifPresent(range -> addDeclaration(name, binding, range));
    }
  }

  private void addDeclaration(IASTName name, IBinding binding, UnitTokens.Range where) {
    IASTDeclSpecifier specifier = Declarations.specifierOf(name).orElse(null);
    if (binding instanceof IEnumerator || specifier == null) {
      requirements.branch(unit.at(where.start()).branch());
      return;
    }
    if (requirements.allowsAnyPrecision()
        && binding instanceof ITypedef
        && Precision.isDeclaredAt(where.start(), unit)
        && Precision.isChosenBy(binding.getName(), unit)) {
      return;
    }
    IASTNode declarator =
        Syntax.outwards(name.getParent())
            .takeWhile(IASTDeclarator.class::isInstance)
            .toList()
            .getLast();
    boolean isPointer =
        binding instanceof IVariable variable && CTypes.isPointer(variable.getType());
    int[] positions =
        IntStream.concat(headOf(specifier), declaratorAt(declarator, isPointer))
            .distinct()
            .toArray();
    if (binding instanceof ITypedef typedef
        && (unit.at(where.start()).isGenerated()
            || !requirements.tryBranches(branchesOf(positions)))
        && compare(typedef)) {
      return;
    }
    addText(positions);
    if (!(specifier instanceof IASTCompositeTypeSpecifier)) {
      addPastedMacros(specifier, Requirements.Use.DECLARATION);
      addNamesIn(specifier);
    }
    // Whether a field belongs to a union or a struct decides if it overlaps the others.
    Syntax.outwards(name)
        .filter(IASTCompositeTypeSpecifier.class::isInstance)
        .forEach(whole -> addText(headOf(whole).toArray()));
    if (binding instanceof IFunction) {
      addNamesIn(declarator);
    }
    if (declarator.getParent() instanceof IASTFunctionDefinition definition) {
      int[] body = unit.rangeOf(definition.getBody()).stream().flatMapToInt(unit::codeIn).toArray();
      branchesOf(body).forEach(requirements::branch);
      addCode(definition.getBody(), body);
      addNamesIn(definition.getBody());
    }
  }

  /** Guards the typedef by comparing types, if it is a number that can be named at the nest. */
  private boolean compare(ITypedef typedef) {
    if (!(CTypes.plain(typedef) instanceof IBasicType basic)
        || !CTypes.isNumber(basic)
        || !facts.declarations().namesOneThingAt(typedef.getName(), nest)) {
      return false;
    }
    requirements.comparison(Comparisons.ofTypes(typedef.getName(), ASTTypeUtil.getType(basic)));
    return true;
  }

  private void addNamesIn(IASTNode node) {
    Syntax.find(node, IASTName.class).forEach(name -> add(name.resolveBinding()));
  }

  private void addText(int[] positions) {
    branchesOf(positions).forEach(requirements::branch);
    addMacros(positions, Requirements.Use.DECLARATION);
  }

  private List<Branch> branchesOf(int[] positions) {
    return Arrays.stream(positions).mapToObj(at -> unit.at(at).branch()).distinct().toList();
  }

  private void addMacros(int[] positions, Requirements.Use use) {
    int[] active = Arrays.stream(positions).filter(at -> unit.at(at).branch().isActive()).toArray();
    requirements.words(
        Arrays.stream(active).mapToObj(unit::word).toList(), index -> active[index], use);
  }

  /** Adds the macros whose names {@code ##} makes. They are in no text, but the parser saw them. */
  private void addPastedMacros(IASTNode node, Requirements.Use use) {
    for (IASTNodeLocation location : node.getNodeLocations()) {
      if (location instanceof IASTMacroExpansionLocation inMacro) {
        IASTPreprocessorMacroExpansion expansion = inMacro.getExpansion();
        unit.rangeOf(expansion)
            .filter(range ->
                unit.codeIn(range)
                    .anyMatch(at -> unit.macros().wordsOf(unit.word(at)).contains("##")))
            .ifPresent(range ->
                Arrays.stream(expansion.getNestedMacroReferences())
                    .forEach(inner -> requirements.macro(inner.toString(), range.start(), use)));
      }
    }
  }

  /** The tokens of a specifier up to any brace, with earlier qualifiers that expand to nothing. */
  private IntStream headOf(IASTNode specifier) {
    UnitTokens.Range range = unit.rangeOf(specifier).orElse(null);
    if (range == null) {
      return IntStream.empty();
    }
    int start = range.start();
    int depth = 0;
    for (int at = unit.codeBefore(start); at >= 0; at = unit.codeBefore(at)) {
      String word = unit.word(at);
      if (depth == 0 && SEPARATORS.contains(word)) {
        break;
      }
      depth += word.equals(")") ? 1 : word.equals("(") ? -1 : 0;
      start = at;
    }
    return unit.codeIn(new UnitTokens.Range(start, range.end()))
        .takeWhile(at -> !unit.word(at).equals("{"));
  }

  /**
   * The tokens of a declarator, with its attributes. {@code withValue} adds the initializer, which
   * shows whether a pointer is freshly allocated.
   */
  private IntStream declaratorAt(IASTNode declarator, boolean withValue) {
    IntStream.Builder positions = IntStream.builder();
    int start = unit.rangeOf(declarator).orElseThrow().start();
    for (int at = unit.codeBefore(start);
        at >= 0 && Lexer.isIdentifier(unit.word(at));
        at = unit.codeBefore(at)) {
      positions.add(at);
    }
    int depth = 0;
    for (int at = start; at < unit.size(); at = unit.codeAfter(at)) {
      String word = unit.word(at);
      depth += word.equals("(") ? 1 : word.equals(")") ? -1 : 0;
      if (depth < 0
          || word.equals(";")
          || word.equals("{")
          || (depth == 0 && (word.equals(",") || (word.equals("=") && !withValue)))) {
        break;
      }
      positions.add(at);
    }
    return positions.build();
  }
}

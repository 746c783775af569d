package dev.afina.frontend.c.read;

import dev.afina.frontend.c.cpp.UnitTokens;
import dev.afina.frontend.c.memory.AliasAnalysis;
import dev.afina.frontend.c.names.CTypes;
import dev.afina.frontend.c.names.Declarations;
import dev.afina.frontend.c.names.FileFacts;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.transform.program.Outline;
import dev.afina.transform.program.Outline.Mention;
import dev.afina.transform.program.Outline.Use;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTASMDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTArraySubscriptExpression;
import org.eclipse.cdt.core.dom.ast.IASTAttribute;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpressionStatement;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDefinition;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTLabelStatement;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTProblemHolder;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.IEnumerator;
import org.eclipse.cdt.core.dom.ast.IField;
import org.eclipse.cdt.core.dom.ast.IFunction;
import org.eclipse.cdt.core.dom.ast.IParameter;
import org.eclipse.cdt.core.dom.ast.IProblemBinding;
import org.eclipse.cdt.core.dom.ast.ITypedef;
import org.eclipse.cdt.core.dom.ast.IVariable;
import org.jspecify.annotations.Nullable;

/** Makes the {@link Outline} of a C file, with the headers that it includes. */
final class COutline {

  private static final Pattern WORD = Pattern.compile("[\\w$]+");

  /** Each fills the objects that it is given, and forgets their addresses. */
  private static final Pattern FILLS =
      Pattern.compile("[fs]?scanf|fread|MPI_(Bcast|Allreduce|Comm_size|Comm_rank)");

  private final FileFacts facts;
  private final ParsedFile file;
  private final List<Outline.Procedure> procedures = new ArrayList<>();
  private final List<Mention> mentions = new ArrayList<>();
  private final Set<IVariable> variables = new LinkedHashSet<>();
  private final Set<String> privates = new HashSet<>();
  private final Set<String> linked = new HashSet<>();

  private COutline(FileFacts facts) {
    this.facts = facts;
    file = facts.file();
  }

  static Outline of(FileAnalyses analyses) {
    COutline outline = new COutline(analyses.facts());
    Stream.of(outline.file.tree().getDeclarations()).forEach(outline::add);
    UnitTokens unit = analyses.facts().unit();
    Function<String, Stream<String>> expanded = word -> unit.macros().wordsOf(word).stream();
    // A winner's flags or compiler may turn inactive code on.
    Stream.concat(
            analyses.pragmas().obeyedNamesIn(".*(private|reduction|copy|linear|map).*"),
            unit.inactiveNames())
        .flatMap(expanded)
        .distinct()
        .map(Mention::escaping)
        .forEach(outline.mentions::add);
    analyses
        .pragmas()
        .obeyedNamesIn("(?!shared$).*")
        .flatMap(expanded)
        .map(Mention::reading)
        .forEach(outline.mentions::add);
    // A static local may have the name of something that other files share.
    outline.privates.removeAll(outline.linked);
    return new Outline(
        outline.procedures,
        outline.mentions,
        outline.variables.stream().map(IVariable::getName).toList(),
        outline.privates);
  }

  private void add(IASTDeclaration declaration) {
    String procedure =
        declaration instanceof IASTFunctionDefinition function
            ? Syntax.nameOf(function.getDeclarator()).toString()
            : "";
    Set<String> locals = new HashSet<>();
    for (IASTName name : Syntax.find(declaration, IASTName.class)) {
      if (name.getParent() instanceof IASTIdExpression use) {
        // GNU C's nested function runs wherever it is called.
        boolean isNested =
            Syntax.outwards(name).filter(IASTFunctionDefinition.class::isInstance).count() > 1;
        useOf(use)
            .ifPresent(
                kind -> mentions.add(mention(name, isNested ? Use.ESCAPE : kind, procedure)));
      } else if (Declarations.declares(name) && isGlobal(name.resolveBinding())) {
        declare(name);
      } else if (Declarations.declares(name) && !(name.resolveBinding() instanceof IField)) {
        locals.add(name.toString());
      }
    }
    for (IASTNode node : Syntax.find(declaration, IASTNode.class)) {
      if (node instanceof IASTProblemHolder
          || node instanceof IASTASMDeclaration
          || (node instanceof IASTAttribute attribute
              && new String(attribute.getName()).matches(".*(alias|cleanup|weakref|ifunc).*"))) {
        WORD.matcher(node.getRawSignature())
            .results()
            .forEach(word -> mentions.add(Mention.escaping(word.group())));
      }
    }
    if (!procedure.isEmpty()) {
      boolean jumps =
          !Syntax.find(declaration, IASTLabelStatement.class).isEmpty()
              || Syntax.find(declaration, IASTName.class).stream()
                  .anyMatch(name -> name.toString().contains("setjmp"));
      procedures.add(new Outline.Procedure(procedure, procedure.equals("main"), locals, jumps));
    }
  }

  /** A static local counts as a global that few can name. */
  private boolean isGlobal(@Nullable IBinding binding) {
    return switch (binding) {
      case IField _, IParameter _, IEnumerator _, ITypedef _ -> false;
      case IVariable variable when !(variable instanceof IProblemBinding) ->
          facts.declarations().functionOwning(variable).isEmpty();
      case null, default -> true;
    };
  }

  private void declare(IASTName name) {
    IBinding binding = name.resolveBinding();
    boolean isStatic =
        binding instanceof IVariable variable
            ? variable.isStatic()
            : binding instanceof IFunction function && function.isStatic();
    (isStatic ? privates : linked).add(name.toString());
    if (binding instanceof IVariable variable
        && Declarations.specifierOf(name)
            .filter(specifier -> specifier.getStorageClass() != IASTDeclSpecifier.sc_extern)
            .isPresent()) {
      variables.add(variable);
      boolean pointsSomewhere =
          CTypes.isPointer(variable.getType())
              && Syntax.outwards(name.getParent())
                  .takeWhile(IASTDeclarator.class::isInstance)
                  .map(declarator -> ((IASTDeclarator) declarator).getInitializer())
                  .anyMatch(value ->
                      value != null && !Syntax.find(value, IASTIdExpression.class).isEmpty());
      if (pointsSomewhere
          || CTypes.isVolatile(variable.getType())
          || facts.declarations().attributesOf(variable).contains("section")) {
        mentions.add(Mention.escaping(name.toString()));
      }
    }
  }

  private Mention mention(IASTName name, Use use, String procedure) {
    List<IASTNode> around =
        Syntax.outwards(name)
            .filter(node ->
                node instanceof IASTStatement
                    && !(node.getParent() instanceof IASTFunctionDefinition))
            .toList()
            .reversed();
    return new Mention(
        name.toString(),
        use,
        procedure,
        around.stream().allMatch(file::owns)
            ? around.stream().map(file::origin).toList()
            : List.of(),
        around.stream().anyMatch(Syntax::isLoop));
  }

  /** Empty for a local, and where only a size or an address is looked at. */
  private Optional<Use> useOf(IASTIdExpression name) {
    if (!isGlobal(name.getName().resolveBinding())) {
      return Optional.empty();
    }
    IASTExpression part = Syntax.withParentheses(name);
    if (part.getParent() instanceof IASTFunctionCallExpression call
        && call.getFunctionNameExpression().equals(part)) {
      return Optional.of(Use.CALL);
    }
    while (part.getParent() instanceof IASTArraySubscriptExpression element
        && element.getArrayExpression().equals(part)) {
      part = Syntax.withParentheses(element);
    }
    IASTNode user = part.getParent();
    if (Syntax.isSizeof(user)) {
      return Optional.empty();
    }
    if (Syntax.isUnary(user, IASTUnaryExpression.op_amper)) {
      return Optional.of(
          FILLS.matcher(libraryCallOn((IASTExpression) user)).matches() ? Use.UPDATE : Use.ESCAPE);
    }
    boolean isTarget = Syntax.target(user).equals(Optional.of(part));
    boolean isPlainTarget = isTarget && Syntax.isBinary(user, IASTBinaryExpression.op_assign);
    if (CTypes.isNumber(part.getExpressionType())) {
      return Optional.of(isPlainTarget ? Use.WRITE : isTarget ? Use.UPDATE : Use.READ);
    }
    if (isPlainTarget) {
      return Optional.of(
          user.getParent() instanceof IASTExpressionStatement
                  && new AliasAnalysis(facts)
                      .isAllocation(((IASTBinaryExpression) user).getOperand2())
              ? Use.WRITE
              : Use.ESCAPE);
    }
    if (Syntax.isUnary(user, IASTUnaryExpression.op_not)
        || Syntax.isBinary(user, IASTBinaryExpression.op_equals)
        || Syntax.isBinary(user, IASTBinaryExpression.op_notequals)) {
      return Optional.empty();
    }
    boolean isCleared =
        libraryCallOn(part).matches("memset|free")
            && user.getParent() instanceof IASTExpressionStatement;
    return Optional.of(isCleared ? Use.WRITE : Use.ESCAPE);
  }

  /** The function that {@code argument} is given to, unless the file defines it; or nothing. */
  private String libraryCallOn(IASTExpression argument) {
    return argument.getParent() instanceof IASTFunctionCallExpression call
        ? Syntax.calleeOf(call)
            .filter(callee -> facts.functions().definitionOf(callee).isEmpty())
            .map(IFunction::getName)
            .orElse("")
        : "";
  }
}

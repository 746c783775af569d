package dev.afina.frontend.c.read;

import dev.afina.exec.BadInput;
import dev.afina.frontend.Compilation;
import dev.afina.frontend.FileCache;
import dev.afina.frontend.InternalErrors;
import dev.afina.frontend.SourceFiles;
import dev.afina.frontend.c.names.FileFacts;
import dev.afina.frontend.c.parse.Lexer;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.parse.Token;
import dev.afina.frontend.c.parse.UnitText;
import dev.afina.frontend.text.SourceFile;
import dev.afina.ir.Refusal;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.ASTTypeUtil;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTCastExpression;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTLiteralExpression;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTTypeIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.IEnumerator;
import org.eclipse.cdt.core.dom.ast.IField;
import org.eclipse.cdt.core.dom.ast.IFunction;
import org.eclipse.cdt.core.dom.ast.IType;
import org.eclipse.cdt.core.dom.ast.IVariable;

/**
 * Appends to a file those beside it that define the functions which its loops call, so that regions
 * can take their bodies in. A file joins only if its functions mean there what they do alone.
 */
public final class CalleeFiles {
  private static final int MOST_FILES = 4;
  private static final long LARGEST_BYTES = 1 << 20;

  private final FileCache<Set<String>> definitions = new FileCache<>();

  FileAnalyses around(FileAnalyses alone, Compilation compilation) {
    ParsedFile file = alone.facts().file();
    try {
      List<ParsedFile> others = new ArrayList<>();
      for (Path path : definersFor(alone.facts(), compilation)) {
        others.add(
            ParsedFile.parse(
                UnitText.of(SourceFiles.read(path, path.getFileName())), file.compiler()));
      }
      while (!others.isEmpty()) {
        ParsedFile joined =
            ParsedFile.parse(
                file.source()
                    .followedBy(others.stream().map(other -> other.source().file()).toList()),
                file.compiler());
        if (!InternalErrors.contained(
            file.source().origin(0),
            () -> others.removeIf(other -> !meansTheSame(other, joined)))) {
          return FileAnalyses.of(joined);
        }
      }
      return alone;
    } catch (IOException | BadInput | Refusal unreadable) {
      // Such a file only keeps its functions as calls.
      return alone;
    }
  }

  private List<Path> definersFor(FileFacts facts, Compilation compilation) throws IOException {
    ParsedFile file = facts.file();
    Set<String> called =
        Arrays.stream(file.tree().getDeclarations())
            .filter(file::owns)
            .flatMap(
                declaration -> Syntax.find(declaration, IASTFunctionCallExpression.class).stream())
            .filter(call -> Syntax.enclosing(call, IASTForStatement.class).isPresent())
            .flatMap(call -> Syntax.calleeOf(call).stream())
            .filter(function -> facts.functions().definitionOf(function).isEmpty())
            .map(IFunction::getName)
            .collect(Collectors.toSet());
    Path own = file.source().location(compilation.directory()).normalize();
    Map<String, List<Path>> definers = new TreeMap<>();
    for (Path companion : compilation.companions()) {
      Path path = compilation.directory().resolve(companion).normalize();
      if (!called.isEmpty() && !path.equals(own) && path.toString().endsWith(".c")) {
        definitions.get(path, () -> functionsIn(path)).stream()
            .filter(called::contains)
            .forEach(name -> definers.computeIfAbsent(name, _ -> new ArrayList<>()).add(path));
      }
    }
    // From another folder, its includes would find other headers.
    return definers.values().stream()
        .filter(paths ->
            paths.size() == 1 && Objects.equals(paths.getFirst().getParent(), own.getParent()))
        .map(List::getFirst)
        .distinct()
        .limit(MOST_FILES)
        .toList();
  }

  /** The names that stand before a list in parentheses and then a brace, outside all braces. */
  private static Set<String> functionsIn(Path path) throws IOException {
    Set<String> names = new HashSet<>();
    if (!Files.isRegularFile(path) || Files.size(path) > LARGEST_BYTES) {
      return names;
    }
    List<Token> tokens = Lexer.tokens(Files.readString(path, StandardCharsets.ISO_8859_1));
    String head = "";
    int depth = 0;
    for (int at = 1; at < tokens.size(); at++) {
      Token token = tokens.get(at);
      if (depth == 0 && token.is("(")) {
        head = tokens.get(at - 1).text();
      } else if (depth == 0 && token.is("{") && tokens.get(at - 1).is(")")) {
        names.add(head);
      }
      depth += token.is("(") || token.is("{") ? 1 : token.is(")") || token.is("}") ? -1 : 0;
    }
    return names;
  }

  private static boolean meansTheSame(ParsedFile alone, ParsedFile joined) {
    SourceFile file = alone.source().file();
    List<IASTNode> own = declarationsOf(file, alone);
    return own.stream().noneMatch(declaration -> usesOwnCopyFromHeader(declaration, alone))
        && alone.tokens().stream()
            .noneMatch(token ->
                token.text().matches("(?s).*\\b(weak|ifunc|alias)\\b.*")
                    || token
                        .text()
                        .matches(
                            "# pragma (GCC|clang|STDC|float_control|pack)\\b(?!"
                                + " (diagnostic|ivdep|unroll|loop)).*"))
        && meaningOf(own, alone).equals(meaningOf(declarationsOf(file, joined), joined));
  }

  private static List<IASTNode> declarationsOf(SourceFile file, ParsedFile unit) {
    return Arrays.stream(unit.tree().getDeclarations())
        .filter(declaration ->
            declaration.isPartOfTranslationUnitFile()
                && unit.source().fileAt(Syntax.start(declaration)).equals(file))
        .<IASTNode>map(declaration -> declaration)
        .toList();
  }

  /** Each file has its own copy of a header's static variable, and one text would have only one. */
  private static boolean usesOwnCopyFromHeader(IASTNode declaration, ParsedFile unit) {
    return Syntax.find(declaration, IASTName.class).stream()
        .map(IASTName::resolveBinding)
        .anyMatch(binding ->
            binding instanceof IVariable variable
                && variable.isStatic()
                && Arrays.stream(unit.tree().getDeclarationsInAST(binding))
                    .anyMatch(name -> !name.isPartOfTranslationUnitFile()));
  }

  /** A word for each node, after macros are expanded and names are resolved. */
  private static List<String> meaningOf(List<IASTNode> declarations, ParsedFile unit) {
    Map<IBinding, String> bindings = new HashMap<>();
    return declarations.stream()
        .flatMap(declaration -> Syntax.find(declaration, IASTNode.class).stream())
        .map(node ->
            switch (node) {
              case IASTName name when name.resolveBinding() != null ->
                  bindings.computeIfAbsent(
                      name.resolveBinding(), binding -> meaningOf(binding, unit));
              case IASTLiteralExpression literal -> literal.toString();
              case IASTBinaryExpression binary -> "binary " + binary.getOperator();
              case IASTUnaryExpression unary -> "unary " + unary.getOperator();
              case IASTTypeIdExpression sized -> ASTTypeUtil.getType(sized.getTypeId());
              case IASTCastExpression cast -> ASTTypeUtil.getType(cast.getExpressionType());
              default -> node.getClass().getName();
            })
        .toList();
  }

  /** What only its own file can see is also known by the file that declares it first. */
  private static String meaningOf(IBinding binding, ParsedFile unit) {
    String meaning =
        switch (binding) {
          case IEnumerator constant -> String.valueOf(constant.getValue().numberValue());
          case IVariable variable -> variable.isStatic() + ASTTypeUtil.getType(variable.getType());
          case IFunction function -> function.isStatic() + ASTTypeUtil.getType(function.getType());
          case IType type -> ASTTypeUtil.getType(type);
          default -> binding.getClass().getName();
        };
    boolean isLinked =
        (binding instanceof IFunction function && !function.isStatic())
            || (binding instanceof IVariable variable
                && !variable.isStatic()
                && !(variable instanceof IField));
    Stream<String> home =
        Arrays.stream(unit.tree().getDeclarationsInAST(binding))
            // An enumeration without a tag has a name that stands nowhere.
            .filter(name -> name.getFileLocation() != null)
            .limit(isLinked ? 0 : 1)
            .map(name ->
                name.isPartOfTranslationUnitFile()
                    ? unit.origin(name).file()
                    : Path.of(name.getContainingFilename()).normalize().toString());
    return binding.getName() + " " + meaning + home.collect(Collectors.joining());
  }
}

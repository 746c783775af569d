package dev.afina.frontend.c.cpp;

import dev.afina.frontend.c.parse.HeaderProvider;
import dev.afina.frontend.c.parse.Lexer;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Token;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.cdt.core.dom.ast.IASTFileLocation;
import org.eclipse.cdt.core.dom.ast.IASTFunctionStyleMacroParameter;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorFunctionStyleMacroDefinition;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorIncludeStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorMacroDefinition;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorStatement;
import org.eclipse.cdt.core.dom.ast.IASTPreprocessorUndefStatement;

/** Builds the {@link UnitTokens} of a file. The parser tells it which branches this build takes. */
final class UnitReader {
  private static final Pattern HEADER_NAME = Pattern.compile("[\"<]([^\">]+)[\">].*");

  /**
   * One inclusion of a file.
   *
   * @param directives the parsed directives by offset; none if this build does not include the file
   */
  private record Text(
      Path path,
      String text,
      List<Token> tokens,
      Map<Integer, IASTPreprocessorStatement> directives,
      boolean isHeader,
      boolean isGenerated) {}

  /** An open {@code #if}, with the negated conditions of its earlier branches. */
  private record Conditional(Branch outer, List<Condition> passed) {}

  private final ParsedFile file;
  private final UnitTokens unit;
  private final HeaderSearch headers;
  private final Map<
          Optional<IASTPreprocessorIncludeStatement>, Map<Integer, IASTPreprocessorStatement>>
      directives = new HashMap<>();
  private final Set<Path> compiled = new HashSet<>();
  private final Set<Path> guarded = new HashSet<>();
  private final Set<Path> skipped = new HashSet<>();

  UnitReader(ParsedFile file, UnitTokens unit) {
    this.file = file;
    this.unit = unit;
    this.headers = new HeaderSearch(file.compiler());
  }

  void read() {
    List<IASTPreprocessorIncludeStatement> forced = new ArrayList<>();
    for (IASTPreprocessorStatement directive : file.tree().getAllPreprocessorStatements()) {
      IASTFileLocation location = directive.getFileLocation();
      if (location != null) {
        directives
            .computeIfAbsent(
                Optional.ofNullable(location.getContextInclusionStatement()),
                _ -> new LinkedHashMap<>())
            .put(location.getNodeOffset(), directive);
      }
      if (directive instanceof IASTPreprocessorIncludeStatement include
          && include.isActive()
          && include.isResolved()) {
        compiled.add(Path.of(include.getPath()).normalize());
        if (file.compiler().forcedHeaders().contains(include.getName().toString())) {
          forced.add(include);
        }
      }
    }
    addPredefined();
    Path path = Path.of(file.tree().getFilePath()).normalize();
    forced.forEach(include -> includeCompiled(include, Branch.ALWAYS, path, true));
    Text text =
        new Text(path, file.text(), file.tokens(), directivesOf(Optional.empty()), false, false);
    unit.inclusions.put(Optional.empty(), read(text, Branch.ALWAYS));
  }

  private Map<Integer, IASTPreprocessorStatement> directivesOf(
      Optional<IASTPreprocessorIncludeStatement> include) {
    return directives.getOrDefault(include, Map.of());
  }

  private void addPredefined() {
    Set<String> given =
        file.compiler().valuesOf("-D").stream()
            .map(value -> value.split("[=(]", 2)[0])
            .collect(Collectors.toSet());
    unit.hasTextFromBuild = !given.isEmpty();
    file.compiler()
        .macros()
        .forEach((head, body) -> {
          String name = head.split("\\(", 2)[0];
          MacroChange.Source source =
              given.contains(name) ? MacroChange.Source.BUILD : MacroChange.Source.STANDARD;
          unit.macros.add(
              new MacroChange(name, Optional.of(head + " " + body), -1, Branch.ALWAYS, source));
        });
  }

  private UnitTokens.Positions read(Text text, Branch around) {
    List<Token> tokens = text.tokens();
    List<Integer> positions = new ArrayList<>();
    Set<Integer> guard = text.isHeader() ? includeGuardOf(tokens) : Set.of();
    Deque<Conditional> open = new ArrayDeque<>();
    Branch branch = around;
    for (int index = 0; index < tokens.size(); index++) {
      Token token = tokens.get(index);
      int position = unit.size();
      positions.add(position);
      String keyword = guard.contains(index) ? "" : token.keyword();
      if (keyword.startsWith("if")) {
        open.push(new Conditional(branch, new ArrayList<>()));
        branch = next(open.getFirst(), text, token, position);
      } else if (!open.isEmpty() && (keyword.startsWith("el") || keyword.equals("endif"))) {
        unit.branches.put(branch.start(), new UnitTokens.Range(branch.start(), position));
        branch =
            keyword.equals("endif")
                ? open.pop().outer()
                : next(open.getFirst(), text, token, position);
      }
      unit.entries.add(new UnitTokens.Entry(token, branch, text.isHeader(), text.isGenerated()));
      if (keyword.equals("define") || keyword.equals("undef")) {
        change(text, token, branch, position);
      } else if (keyword.startsWith("include")) {
        include(text, token, branch, position);
      }
    }
    return new UnitTokens.Positions(tokens, positions);
  }

  /** The indices of the {@code #ifndef} and {@code #endif} of a header's include guard, if any. */
  private static Set<Integer> includeGuardOf(List<Token> tokens) {
    int first = (int) tokens.stream().takeWhile(token -> token.is("# pragma once")).count();
    if (tokens.size() < first + 3) {
      return Set.of();
    }
    String name =
        tokens
            .get(first)
            .text()
            .replaceFirst("^# (?:ifndef|if ! defined(?: \\()?) (\\w+)(?: \\))?$", "$1");
    if (!tokens.get(first + 1).is("# define " + name)
        && !(tokens.get(first + 1).text().startsWith("# define " + name + " ")
            && name.matches("(?i).*(_h_*|_h_.*|included_*)"))) {
      return Set.of();
    }
    int depth = 0;
    for (int index = first; index < tokens.size(); index++) {
      depth += tokens.get(index).nesting();
      if (depth == 0 || (depth == 1 && tokens.get(index).keyword().startsWith("el"))) {
        return depth == 0 && index + 1 == tokens.size() ? Set.of(first, index) : Set.of();
      }
    }
    return Set.of();
  }

  private static Branch next(Conditional conditional, Text text, Token directive, int position) {
    List<Condition> own = new ArrayList<>(conditional.passed());
    if (!directive.keyword().equals("else")) {
      IASTPreprocessorStatement parsed = text.directives().get(directive.start());
      Condition condition =
          Condition.of(
              wordsOf(text, directive),
              position,
              text.path(),
              parsed != null && !ParsedFile.skips(parsed));
      own.add(condition);
      conditional.passed().add(condition.negated());
    }
    return conditional.outer().inner(own, position);
  }

  private static List<Token> wordsOf(Text text, Token directive) {
    return Lexer.tokens(text.text().substring(directive.start(), directive.end()));
  }

  private void change(Text text, Token directive, Branch branch, int position) {
    List<Token> words = wordsOf(text, directive).stream().skip(2).toList();
    if (!words.isEmpty()) {
      unit.macros.add(
          new MacroChange(
              words.getFirst().text(),
              Optional.of(Token.spelling(words)).filter(_ -> directive.keyword().equals("define")),
              position,
              branch,
              text.isGenerated() ? MacroChange.Source.BUILD : MacroChange.Source.AUTHOR));
    }
  }

  private void include(Text text, Token directive, Branch branch, int position) {
    String operand = Token.spelling(wordsOf(text, directive).stream().skip(2).toList());
    Matcher name = HEADER_NAME.matcher(operand);
    if (branch.isActive()) {
      if (text.directives().get(directive.start())
              instanceof IASTPreprocessorIncludeStatement include
          && include.isResolved()) {
        includeCompiled(include, branch, text.path(), !name.matches());
      }
    } else if (operand.equals("<tgmath.h>")) {
      // This header changes the types of the functions of <math.h>, so treat it as unknown.
      unit.missingHeaders.add(position);
    } else if (!branch.isDead()) {
      Optional<Path> path =
          name.matches() ? headers.find(name.group(1), text.path()) : Optional.empty();
      if (path.isEmpty() && !operand.startsWith("<")) {
        unit.missingHeaders.add(position);
      }
      path.filter(found -> !headers.isInstalled(found))
          .ifPresent(found -> includeSkipped(found, branch));
    }
  }

  /**
   * @param isChosen whether a flag or a macro names the header
   */
  private void includeCompiled(
      IASTPreprocessorIncludeStatement include, Branch branch, Path includer, boolean isChosen) {
    Path path = Path.of(include.getPath()).normalize();
    if (headers.isStandard(include.getName().toString(), path)) {
      addStandardMacros(include, branch);
    } else if (!guarded.contains(path)) {
      String text = textOf(path);
      List<Token> tokens = Lexer.tokensAndDirectives(text);
      if (isReadOnce(tokens)) {
        guarded.add(path);
      }
      String preamble = tokens.isEmpty() ? "" : text.substring(0, tokens.getFirst().start());
      boolean isGenerated = isChosen || headers.isGenerated(path, preamble, includer);
      Optional<IASTPreprocessorIncludeStatement> key = Optional.of(include);
      unit.headers.add(path);
      unit.hasTextFromBuild |= isGenerated;
      unit.inclusions.put(
          key, read(new Text(path, text, tokens, directivesOf(key), true, isGenerated), branch));
    }
  }

  /** Reads a header that only a skipped branch includes, once for each such branch. */
  private void includeSkipped(Path path, Branch branch) {
    boolean isOutermost = skipped.isEmpty();
    if (skipped.add(path)) {
      String text = textOf(path);
      List<Token> tokens = Lexer.tokensAndDirectives(text);
      if (!compiled.contains(path) || !isReadOnce(tokens)) {
        read(new Text(path, text, tokens, Map.of(), true, false), branch);
      }
    }
    if (isOutermost) {
      skipped.clear();
    }
  }

  private static boolean isReadOnce(List<Token> tokens) {
    return !includeGuardOf(tokens).isEmpty()
        || tokens.stream().anyMatch(token -> token.is("# pragma once"));
  }

  private void addStandardMacros(IASTPreprocessorIncludeStatement header, Branch branch) {
    for (IASTPreprocessorStatement directive : directivesOf(Optional.of(header)).values()) {
      if (!directive.isActive()) {
        continue;
      }
      switch (directive) {
        case IASTPreprocessorIncludeStatement inner -> addStandardMacros(inner, branch);
        case IASTPreprocessorMacroDefinition macro ->
            addStandard(macro.getName(), Optional.of(textOf(macro)), branch);
        case IASTPreprocessorUndefStatement undef ->
            addStandard(undef.getMacroName(), Optional.empty(), branch);
        default -> {}
      }
    }
  }

  private void addStandard(IASTName name, Optional<String> text, Branch branch) {
    unit.macros.add(
        new MacroChange(
            name.toString(), text, unit.size() - 1, branch, MacroChange.Source.STANDARD));
  }

  private static String textOf(IASTPreprocessorMacroDefinition macro) {
    String parameters =
        macro instanceof IASTPreprocessorFunctionStyleMacroDefinition function
            ? Arrays.stream(function.getParameters())
                .map(IASTFunctionStyleMacroParameter::getParameter)
                .collect(Collectors.joining(",", "(", ")"))
            : "";
    return macro.getName() + parameters + " " + macro.getExpansion();
  }

  private static String textOf(Path header) {
    return HeaderProvider.textOf(header).orElse("");
  }
}

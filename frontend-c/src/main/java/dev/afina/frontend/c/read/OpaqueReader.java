package dev.afina.frontend.c.read;

import dev.afina.frontend.c.macro.Expansion;
import dev.afina.frontend.c.memory.Place;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.parse.Token;
import dev.afina.frontend.c.sourcemap.Fragment;
import dev.afina.frontend.c.sourcemap.SourceMap.Hole;
import dev.afina.ir.Effects;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Reason;
import dev.afina.ir.Variable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.cdt.core.dom.ast.IASTASMDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclarationStatement;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTLabelStatement;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;

/** Turns a fragment into an opaque statement, with holes where it reads loop counters. */
record OpaqueReader(NestScope scope, Variables variables, List<Variable> known) {
  /** Matches the start of a declaration, in text that has one token on each line. */
  private static final Pattern DECLARATION =
      Pattern.compile("(^|[;}]\n)(?!(else|return|goto|do|case)\n)\\w+\n([\\w*]|\\(\n\\*)");

  Node.Opaque read(Fragment fragment, List<Hole> holes, Collection<Variable> counters, Reason why) {
    String text = file().text();
    List<String> spelling = new ArrayList<>();
    List<Expr> values = new ArrayList<>();
    int from = fragment.start();
    for (Hole hole : holes) {
      spelling.add(text.substring(from, hole.name().start()));
      values.add(Expr.Access.of(counterNamed(hole.name(), counters).orElseThrow()));
      from = hole.name().end();
    }
    spelling.add(text.substring(from, fragment.end()));
    MemoryEffects effects = new MemoryEffects(scope, fragment, holes);
    return new Node.Opaque(
        spelling,
        values,
        new Effects(those(effects::mayRead), those(effects::mayWrite), traitsOf(fragment)),
        new Reason(file().source().origin(fragment.start()), why.id(), why.message()));
  }

  private Set<Variable> those(Predicate<Place> test) {
    return known.stream()
        .filter(variable -> variables.placeOf(variable).filter(test).isPresent())
        .collect(Collectors.toSet());
  }

  /** The tokens that only read one of {@code counters}, which are given innermost first. */
  List<Hole> holesIn(Fragment fragment, Collection<Variable> counters) {
    Expansion expansion = scope.expansion();
    Map<Integer, IASTIdExpression> names = new HashMap<>();
    for (IASTIdExpression id : fragment.find(IASTIdExpression.class)) {
      if (expansion.agreesOn(id.getName())) {
        names.put(expansion.spanOf(id).first(), id);
      } else if (counters.stream().anyMatch(counter -> isValueOf(counter, id))) {
        return List.of();
      }
    }
    List<Hole> holes = new ArrayList<>();
    for (Token token : file().tokensBetween(fragment.start(), fragment.end())) {
      Variable counter = counterNamed(token, counters).orElse(null);
      if (counter == null || expansion.isQuotedOrPasted(token)) {
        continue;
      }
      List<Integer> copies = expansion.copiesOf(token);
      List<IASTExpression> uses =
          copies.stream().<IASTExpression>map(names::get).filter(Objects::nonNull).toList();
      if (file().isActive(token)
          && uses.size() == copies.size()
          && uses.stream().allMatch(use -> isValueOf(counter, use))
          && (!uses.isEmpty() || file().looksLikeValue(token))) {
        holes.add(new Hole(token, uses));
      }
    }
    return holes;
  }

  private static Optional<Variable> counterNamed(Token token, Collection<Variable> counters) {
    return counters.stream().filter(counter -> token.is(counter.name())).findFirst();
  }

  private boolean isValueOf(Variable counter, IASTExpression name) {
    IASTExpression use = Syntax.withParentheses(name);
    return counter.equals(Syntax.named(name).map(variables.scalars()::get).orElse(null))
        && !Syntax.isUnary(use.getParent(), IASTUnaryExpression.op_amper)
        && !Syntax.target(use.getParent()).equals(Optional.of(use));
  }

  private Set<Effects.Trait> traitsOf(Fragment fragment) {
    List<Token> tokens = file().tokensBetween(fragment.start(), fragment.end());
    List<String> inactive =
        tokens.stream()
            .filter(token -> !token.isDirective() && !file().isActive(token))
            .map(Token::text)
            .toList();
    Set<Effects.Trait> traits = EnumSet.noneOf(Effects.Trait.class);
    if (fragment.statements().stream().anyMatch(Jumps::leaves)
        || !Collections.disjoint(inactive, Set.of("break", "goto", "return"))) {
      traits.add(Effects.Trait.LEAVES);
    }
    if (fragment.statements().stream().anyMatch(Jumps::continues)
        || inactive.contains("continue")) {
      traits.add(Effects.Trait.CONTINUES);
    }
    if (fragment.statements().stream().anyMatch(IASTDeclarationStatement.class::isInstance)
        || DECLARATION.matcher(String.join("\n", inactive)).find()) {
      traits.add(Effects.Trait.DECLARES);
    }
    if (fragment.find(IASTNode.class).stream().anyMatch(OpaqueReader::isUnique)
        || inactive.contains("static")
        || tokens.stream()
            .anyMatch(token -> token.text().matches("# pragma (STDC|omp (ordered|scan)).*"))) {
      traits.add(Effects.Trait.UNIQUE);
    }
    return traits;
  }

  private static boolean isUnique(IASTNode node) {
    return node instanceof IASTLabelStatement
        || (node instanceof IASTASMDeclaration && node.getRawSignature().matches("(?s).*\\w:.*"))
        || (node instanceof IASTDeclSpecifier specifier
            && specifier.getStorageClass() == IASTDeclSpecifier.sc_static
            && !specifier.isConst());
  }

  private ParsedFile file() {
    return scope.file();
  }
}

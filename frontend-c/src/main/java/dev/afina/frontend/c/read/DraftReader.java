package dev.afina.frontend.c.read;

import dev.afina.frontend.c.config.BuildTests;
import dev.afina.frontend.c.config.NestTests;
import dev.afina.frontend.c.draft.Manuscript;
import dev.afina.frontend.c.draft.Passage;
import dev.afina.frontend.c.draft.Passages;
import dev.afina.frontend.c.draft.Touches;
import dev.afina.frontend.c.names.FileFacts;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.parse.Token;
import dev.afina.frontend.c.pragma.Pragmas;
import dev.afina.frontend.c.read.BodyReader.Exclusions;
import dev.afina.frontend.c.write.CDraft;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTNode;

/** Reads one loop, or two adjacent ones, for refactoring. */
final class DraftReader {
  private final NestScope scope;
  private final ParsedFile file;
  private final Pragmas pragmas;
  private final BuildTests buildTests;
  private final Variables variables;
  private final NestContext context;
  private final Exclusions exclusions = new Exclusions();

  private DraftReader(NestScope scope, FileAnalyses analyses) {
    this.scope = scope;
    this.file = scope.file();
    this.pragmas = analyses.pragmas();
    this.buildTests = analyses.buildTests();
    this.variables = new Variables(scope, pragmas);
    this.context = new NestContext(scope, variables, analyses);
  }

  /** Throws a refusal if a loop is not counted, or if its text cannot be moved. */
  static CDraft read(List<IASTForStatement> loops, FileAnalyses analyses) {
    FileFacts facts = analyses.facts();
    loops.forEach(loop -> NestReader.checkParsed(loop, facts.file()));
    return new DraftReader(NestScope.of(loops, facts), analyses).draft();
  }

  private CDraft draft() {
    List<Passage> passages = scope.loops().stream().map(this::passageOf).toList();
    // An opaque statement's effects name the loop's variables, which only a pass over it finds. So
    // read again until nothing changes.
    List<Variable> known = List.of();
    while (true) {
      int excluded = exclusions.size();
      BodyReader reader = new BodyReader(scope, variables, context, pragmas, exclusions, known);
      List<List<Node>> parts = passages.stream().map(reader::outermost).toList();
      List<Node.Loop> loops = parts.stream().map(DraftReader::loopIn).toList();
      List<Node> nodes = List.copyOf(loops);
      List<Variable> found = List.copyOf(Touches.mentions(nodes));
      context.overwrittenPointers(nodes).forEach(exclusions::excludeStores);
      if (exclusions.size() == excluded
          && (found.equals(known) || Uses.opaques(nodes).findAny().isEmpty())) {
        if (parts.size() > 1 && !(parts.getLast().getFirst() instanceof Node.Loop)) {
          throw scope.refuse(MissedReason.LOOP_START, scope.loops().getLast());
        }
        Manuscript manuscript = reader.manuscript(passages);
        return new CDraft(context.nestOf(loops), manuscript, testsOf(manuscript, nodes));
      }
      known = found;
    }
  }

  private NestTests testsOf(Manuscript manuscript, List<Node> nodes) {
    Set<IASTNode> opaque =
        Uses.opaques(nodes)
            .flatMap(node -> manuscript.translationOf(node).stream())
            .flatMap(translation -> translation.passage().statements().stream())
            .collect(Collectors.toSet());
    return buildTests.of(scope.loops(), node -> Syntax.outwards(node).anyMatch(opaque::contains));
  }

  private static Node.Loop loopIn(List<Node> nodes) {
    return nodes.getLast() instanceof Node.Loop loop ? loop : loopIn(nodes.getLast().children());
  }

  private Passage passageOf(IASTForStatement loop) {
    pragmas.checkSurroundings(loop);
    new Passages(file, pragmas).checkBalanced(file.tokensOf(loop));
    for (Token token : file.tokensOf(loop)) {
      if (token.isDirective() && !token.isDirective("if.*|el.*|endif|error|warning|pragma")) {
        throw file.refuse(MissedReason.REDEFINITION, token);
      }
    }
    new MacroCheck(scope).checkBefore(loop);
    Jumps.entryInto(loop)
        .ifPresent(label -> {
          throw scope.refuse(MissedReason.LABEL, label);
        });
    return new Passage(pragmas.startOf(loop), Syntax.end(loop), List.of(loop));
  }
}

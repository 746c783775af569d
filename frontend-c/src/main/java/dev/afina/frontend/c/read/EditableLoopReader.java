package dev.afina.frontend.c.read;

import dev.afina.frontend.c.guard.BuildGuardAnalysis;
import dev.afina.frontend.c.guard.NestGuards;
import dev.afina.frontend.c.names.FileFacts;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.parse.Token;
import dev.afina.frontend.c.pragma.Pragmas;
import dev.afina.frontend.c.read.EditableBodyReader.Exclusions;
import dev.afina.frontend.c.sourcemap.Fragment;
import dev.afina.frontend.c.sourcemap.FragmentSplitter;
import dev.afina.frontend.c.sourcemap.SourceMap;
import dev.afina.frontend.c.sourcemap.VariableSets;
import dev.afina.frontend.c.write.CEditableLoop;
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
final class EditableLoopReader {
  private final NestScope scope;
  private final ParsedFile file;
  private final Pragmas pragmas;
  private final BuildGuardAnalysis buildGuards;
  private final Variables variables;
  private final NestContext context;
  private final Exclusions exclusions = new Exclusions();

  private EditableLoopReader(NestScope scope, FileAnalyses analyses) {
    this.scope = scope;
    this.file = scope.file();
    this.pragmas = analyses.pragmas();
    this.buildGuards = analyses.buildGuards();
    this.variables = new Variables(scope, pragmas);
    this.context = new NestContext(scope, variables, analyses);
  }

  /** Throws a refusal if a loop is not counted, or if its text cannot be moved. */
  static CEditableLoop read(List<IASTForStatement> loops, FileAnalyses analyses) {
    FileFacts facts = analyses.facts();
    loops.forEach(loop -> NestReader.checkParsed(loop, facts.file()));
    return new EditableLoopReader(NestScope.of(loops, facts), analyses).readLoop();
  }

  private CEditableLoop readLoop() {
    List<Fragment> fragments = scope.loops().stream().map(this::fragmentOf).toList();
    // An opaque statement's effects name the loop's variables, which only a pass over it finds. So
    // read again until nothing changes.
    List<Variable> known = List.of();
    while (true) {
      int excluded = exclusions.size();
      EditableBodyReader reader =
          new EditableBodyReader(scope, variables, context, pragmas, exclusions, known);
      List<List<Node>> parts = fragments.stream().map(reader::outermost).toList();
      List<Node.Loop> loops = parts.stream().map(EditableLoopReader::loopIn).toList();
      List<Node> nodes = List.copyOf(loops);
      List<Variable> found = List.copyOf(VariableSets.mentions(nodes));
      context.overwrittenPointers(nodes).forEach(exclusions::excludeStores);
      if (exclusions.size() == excluded
          && (found.equals(known) || Uses.opaques(nodes).findAny().isEmpty())) {
        if (parts.size() > 1 && !(parts.getLast().getFirst() instanceof Node.Loop)) {
          throw scope.refuse(MissedReason.LOOP_START, scope.loops().getLast());
        }
        SourceMap sourceMap = reader.sourceMap(fragments);
        return new CEditableLoop(
            context.nestOf(loops, false), sourceMap, guardsOf(sourceMap, nodes));
      }
      known = found;
    }
  }

  private NestGuards guardsOf(SourceMap sourceMap, List<Node> nodes) {
    Set<IASTNode> opaque =
        Uses.opaques(nodes)
            .flatMap(node -> sourceMap.translationOf(node).stream())
            .flatMap(translation -> translation.fragment().statements().stream())
            .collect(Collectors.toSet());
    return buildGuards.ofRefactored(
        scope.loops(), node -> Syntax.outwards(node).anyMatch(opaque::contains));
  }

  private static Node.Loop loopIn(List<Node> nodes) {
    return nodes.getLast() instanceof Node.Loop loop ? loop : loopIn(nodes.getLast().children());
  }

  private Fragment fragmentOf(IASTForStatement loop) {
    pragmas.checkSurroundings(loop);
    new FragmentSplitter(file, pragmas).checkBalanced(file.tokensOf(loop));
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
    return new Fragment(pragmas.startOf(loop), Syntax.end(loop), List.of(loop));
  }
}

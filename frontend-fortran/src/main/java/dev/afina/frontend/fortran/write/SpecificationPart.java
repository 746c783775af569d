package dev.afina.frontend.fortran.write;

import dev.afina.frontend.fortran.flow.DoLoop;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.NormalizedText;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.scan.Provenance;
import dev.afina.frontend.fortran.scan.Statement;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.VaryingStep;
import dev.afina.frontend.text.Edit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Adds declarations to the specification part of the procedure that holds a refactored loop. */
final class SpecificationPart {
  private static final Pattern CONDITIONAL = Pattern.compile("#\\s*(if|el|endif)");
  private static final Set<Attribute> NOT_LOCAL =
      Set.of(Attribute.DUMMY, Attribute.PARAMETER, Attribute.EXTERNAL, Attribute.INTRINSIC);

  private final SourceMap sourceMap;
  private final Structure structure;
  private final Style style;
  private final Scope unit;

  /** The last step that a type declaration may follow. */
  private final int end;

  SpecificationPart(SourceMap sourceMap, Style style) {
    this.sourceMap = sourceMap;
    this.structure = sourceMap.structure();
    this.style = style;
    this.unit = sourceMap.scope().unit();
    this.end =
        IntStream.range(0, sourceMap.root())
            .takeWhile(at ->
                structure.syntax(at) instanceof Specification
                    || structure.syntax(at) instanceof Action.Directive)
            .filter(at -> structure.syntax(at) instanceof Specification)
            .filter(at -> structure.syntax(at) != Specification.Keyword.IRRELEVANT)
            .filter(at -> !structure.isInert(at))
            .max()
            .orElse(0);
  }

  /**
   * The edits that declare {@code entities}, which are listed by their type. Empty if a variable of
   * the procedure would not do, or if there is no safe place.
   */
  Optional<List<Edit>> declare(Map<String, String> entities) {
    boolean sharedByThreads =
        !sourceMap.regions().around(DoLoop.at(sourceMap.root(), structure)).isEmpty();
    if (sharedByThreads || (unit.savesAll() && unit.kind() != Scope.Kind.PROGRAM)) {
      return entities.isEmpty() ? Optional.of(List.of()) : Optional.empty();
    }
    List<Edit> edits = new ArrayList<>();
    entities.forEach((type, names) ->
        place(type).ifPresent(after -> edits.add(declaration(after, type, names))));
    return edits.size() == entities.size() ? Optional.of(edits) : Optional.empty();
  }

  /**
   * The step to declare {@code type} after. That is the last declaration of the same type,
   * preferably of locals, or else a step after all that the type may depend on.
   */
  private Optional<Integer> place(String type) {
    Set<String> needed = Names.in(type.replaceFirst("^[^(]*", ""));
    if (needed.stream()
        .anyMatch(name -> !sourceMap.scope().declared(name).equals(unit.declared(name)))) {
      return Optional.empty();
    }
    String wanted = new NormalizedText(type).text();
    Stream<Integer> alike =
        IntStream.iterate(end, at -> at > 0, at -> at - 1)
            .filter(at ->
                structure.syntax(at) instanceof Specification.Declaration declaration
                    && declaration
                        .type()
                        .filter(spec -> new NormalizedText(spec.spelled()).text().equals(wanted))
                        .isPresent())
            .boxed()
            .sorted(Comparator.comparing(at -> !declaresLocalScalar(at)));
    IntStream last =
        IntStream.iterate(end, at -> at >= 0, at -> at - 1)
            .filter(at -> at == end || (needed.isEmpty() && isTypeDeclaration(at)))
            .filter(at -> isTypeDeclaration(at) || !mayPrecedeUse(at));
    return Stream.concat(alike, last.boxed())
        .filter(this::canFollow)
        .filter(at -> hiddenAfter(at).allMatch(step -> Collections.disjoint(step.names(), needed)))
        .findFirst();
  }

  private boolean declaresLocalScalar(int position) {
    return structure.syntax(position) instanceof Specification.Declaration declaration
        && declaration.entities().stream()
            .map(entity -> unit.resolve(entity.name()))
            .anyMatch(symbol -> symbol.rank() == 0 && NOT_LOCAL.stream().noneMatch(symbol::has));
  }

  private boolean isTypeDeclaration(int position) {
    return structure.syntax(position) instanceof Specification.Declaration declaration
        && declaration.type().isPresent();
  }

  /** Whether a {@code use} or {@code import}, which must come first, may follow in some build. */
  private boolean mayPrecedeUse(int position) {
    Statement next = structure.statement(position + 1);
    return next.kind() == Statement.Kind.CONDITIONAL
        || Names.key(next.text()).startsWith("import")
        || hiddenAfter(position).anyMatch(step -> step.variation().line() < next.firstLine());
  }

  /** The specifications that only other builds have below the step at {@code position}. */
  private Stream<VaryingStep> hiddenAfter(int position) {
    return unit.varyingSteps().stream()
        .filter(step ->
            !step.isCompiled() && !step.enclosed() && step.syntax() instanceof Specification)
        .filter(step -> step.variation().line() > structure.statement(position).lastLine());
  }

  /** Whether a line can be inserted after the step, and would be compiled whenever the loop is. */
  private boolean canFollow(int position) {
    Statement statement = structure.statement(position);
    List<String> lines = sourceMap.sourceLines().lines();
    boolean isOwn =
        statement.provenance() != Provenance.INCLUDED
            || lines.get(statement.lastLine()).strip().matches("(?is)#?\\s*include.*");
    if (!isOwn
        || structure.statement(position + 1).firstLine() <= statement.lastLine()
        || isInsideInterface(position)) {
      return false;
    }
    int open = 0;
    int loop = structure.statement(sourceMap.root()).firstLine();
    for (String line : lines.subList(statement.lastLine(), loop)) {
      Matcher directive = CONDITIONAL.matcher(line);
      if (directive.lookingAt()) {
        if (open == 0 && !directive.group(1).equals("if")) {
          return false;
        }
        open += directive.group(1).equals("if") ? 1 : directive.group(1).equals("endif") ? -1 : 0;
      }
    }
    // Above an #if around the loop, some builds would warn of an unused variable.
    return open == 0 || !sourceMap.scope().file().dialect().hasBlocks();
  }

  private boolean isInsideInterface(int position) {
    return structure.syntax(position) instanceof Specification.Interface;
  }

  private Edit declaration(int after, String type, String names) {
    Statement model = structure.statement(after);
    boolean written = model.provenance() == Provenance.WRITTEN && after > 0;
    Margins margins = new Margins(sourceMap, style);
    String margin = written ? margins.written(after).orElse(margins.at(0)) : margins.at(0);
    boolean colons = isTypeDeclaration(after) ? model.text().contains("::") : !style.fixedForm();
    LineWriter lines = new LineWriter(style, 0);
    lines.statement(margin, margin, type + (colons ? " :: " : " ") + names);
    int offset = sourceMap.sourceLines().span(model.lastLine(), model.lastLine()).end();
    return new Edit(offset, offset, lines.toString());
  }
}

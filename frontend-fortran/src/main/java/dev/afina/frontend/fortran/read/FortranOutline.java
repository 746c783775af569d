package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.parse.Syntax;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.scan.Brackets;
import dev.afina.frontend.fortran.scan.Provenance;
import dev.afina.frontend.fortran.scan.ScannedFile;
import dev.afina.frontend.fortran.scan.SourceLines;
import dev.afina.frontend.fortran.scan.Statement;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.Step;
import dev.afina.frontend.fortran.scope.Symbol;
import dev.afina.ir.Origin;
import dev.afina.transform.program.Outline;
import dev.afina.transform.program.Outline.Mention;
import dev.afina.transform.program.Outline.Use;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes the {@link Outline} of a Fortran file. Its globals are the variables of modules and of the
 * main program.
 */
public final class FortranOutline {

  /** Statements that give a procedure or a variable another name, or another way in. */
  private static final Pattern RENAMES =
      Pattern.compile(
          "(?is)((module)?procedure|final|generic|namelist|equivalence|entry|bind\\(|.*=>|.*,bind\\(|.*\\)bind\\().*");

  private static final Pattern COPIES =
      Pattern.compile("(?s).*(private|reduction|copy|linear|map).*");

  private final SourceLines lines;
  private final List<Outline.Procedure> procedures = new ArrayList<>();
  private final List<Mention> mentions = new ArrayList<>();
  private final List<String> variables = new ArrayList<>();

  private FortranOutline(SourceLines lines) {
    this.lines = lines;
  }

  /** Empty if a part of the file cannot be read. */
  public static Optional<Outline> of(
      ScannedFile file, List<Scope> units, SourceLines lines, boolean hasOpenMp) {
    FortranOutline outline = new FortranOutline(lines);
    for (Statement statement : file.statements()) {
      if (statement.isCode()
          ? RENAMES.matcher(statement.text()).matches()
          : hasOpenMp && COPIES.matcher(statement.text()).matches()) {
        // Beside "=>" in a use statement, the other names of its list stay what they were.
        Stream.of(statement.text().split(",", -1))
            .filter(item -> !Names.key(statement.text()).startsWith("use") || item.contains("=>"))
            .flatMap(item -> Names.inUnparsed(item).stream())
            .forEach(name -> outline.mentions.add(Mention.escaping(name)));
      }
    }
    return Optional.of(outline)
        .filter(_ -> file.isWhole() && units.stream().allMatch(outline::add))
        .map(_ -> new Outline(outline.procedures, outline.mentions, outline.variables, Set.of()));
  }

  private boolean add(Scope unit) {
    Structure structure = new Structure(unit);
    boolean isMain = unit.kind() == Scope.Kind.PROGRAM;
    String name =
        isMain
            ? "main program"
            : Names.key(unit.heading().map(Specification.Unit::name).orElse(""));
    if (holdsGlobals(unit)) {
      unit.variables()
          .filter(variable -> !variable.sharesStorage() && !variable.is(Symbol.Definition.class))
          .filter(variable ->
              Stream.of(
                      Attribute.POINTER,
                      Attribute.TARGET,
                      Attribute.CRAY_POINTEE,
                      Attribute.VOLATILE,
                      Attribute.ASYNCHRONOUS,
                      Attribute.EXTERNAL)
                  .noneMatch(variable::has))
          .forEach(variable -> variables.add(variable.name()));
    }
    unit.statementFunctions()
        .flatMap(Symbol.StatementFunction::outerNames)
        .forEach(read -> mentions.add(new Mention(read, Use.READ, name, List.of(), true)));
    if (isMain || unit.kind() == Scope.Kind.PROCEDURE) {
      Set<String> locals =
          unit.steps().stream()
              .map(Step::scope)
              .distinct()
              .flatMap(Scope::outwards)
              .filter(scope -> !holdsGlobals(scope))
              .flatMap(Scope::variables)
              .map(Symbol::name)
              .collect(Collectors.toSet());
      boolean jumps =
          IntStream.range(0, structure.size())
              .anyMatch(at -> structure.jumpTargets(at).stream().anyMatch(target -> target <= at));
      procedures.add(new Outline.Procedure(name, isMain, locals, jumps));
    }
    for (int at = 0; at < structure.size(); at++) {
      add(structure, at, name);
    }
    return structure.isBalanced()
        && unit.steps().stream().noneMatch(step -> step.syntax() instanceof Specification.Entry);
  }

  private static boolean holdsGlobals(Scope scope) {
    return scope.kind() == Scope.Kind.MODULE || scope.kind() == Scope.Kind.PROGRAM;
  }

  private void add(Structure structure, int at, String procedure) {
    Step step = structure.step(at);
    if (step.syntax() instanceof Specification.Declaration && !holdsGlobals(step.scope())) {
      // The bounds of an automatic array may come from a global.
      step.reads().stream()
          .filter(name -> holdsGlobals(step.scope().resolve(name).owner()))
          .forEach(name -> mentions.add(new Mention(name, Use.READ, procedure, List.of(), true)));
    }
    if (step.syntax() instanceof Action.Directive
        || step.syntax() instanceof Action.Close
        || (step.syntax() instanceof Specification
            && !(step.syntax() instanceof Specification.Unparsed))) {
      return;
    }
    List<Integer> around =
        IntStream.concat(IntStream.of(at), structure.around(at)).boxed().toList().reversed();
    List<Origin> statements =
        around.stream()
                .anyMatch(each -> structure.statement(each).provenance() == Provenance.INCLUDED)
            ? List.of()
            : around.stream().map(each -> lines.origin(structure.statement(each))).toList();
    boolean repeats =
        around.stream().anyMatch(each -> structure.syntax(each) instanceof Action.Do)
            || !(structure.unguarded(at) instanceof Action.Other other
                && other.keyword().equals("call"));
    for (String name : step.mentions()) {
      Symbol symbol = step.scope().resolve(name);
      Use use = name.isEmpty() ? Use.READ : useOf(symbol, name, step, structure.unguarded(at));
      // An external function may be declared as a scalar would be, and a subroutine not at all.
      if (use == Use.CALL
          || holdsGlobals(symbol.owner())
          || isProcedure(symbol)
          || symbol.is(Symbol.Unknown.class)) {
        mentions.add(new Mention(name, use, procedure, statements, repeats));
      }
    }
  }

  private static boolean isProcedure(Symbol symbol) {
    return symbol.is(Symbol.Body.class) || symbol.has(Attribute.EXTERNAL);
  }

  private static Use useOf(Symbol symbol, String name, Step step, Syntax syntax) {
    String text = Names.key(step.statement().text());
    List<MatchResult> found =
        Pattern.compile("(?:(?<![\\w$%])|(?<=call))" + Pattern.quote(name) + "(?![\\w$])(\\(?)")
            .matcher(text)
            .results()
            .toList();
    if (symbol.is(Symbol.Unknown.class)
        || syntax instanceof Specification
        || (syntax instanceof Action.Open open && !open.aliases().isEmpty())) {
      return Use.ESCAPE;
    }
    boolean isApplied =
        !found.isEmpty()
            && found.stream()
                .allMatch(
                    each -> !each.group(1).isEmpty() || text.startsWith("call", each.start() - 4));
    if (isProcedure(symbol) || (symbol.rank() == 0 && isApplied)) {
      return isApplied ? Use.CALL : Use.ESCAPE;
    }
    boolean callsFunction = step.reads().stream().anyMatch(other -> mayBeCalled(other, step, text));
    return switch (syntax) {
      case Action.Assignment(Term target, _)
          when Names.key(target.spelled()).matches("(?s)" + Pattern.quote(name) + "([(%].*)?") ->
          found.size() == 1 && !callsFunction ? Use.WRITE : Use.UPDATE;
      case Action.Do loop when Names.key(loop.counter()).equals(name) -> Use.UPDATE;
      case Action.Other other
          when other.keyword().endsWith("allocate")
              && symbol.rank() > 0
              && !text.contains("=")
              && found.size() == 1
              && Brackets.split(text.replaceFirst("(?s).*?allocate\\((.*)\\)", "$1"), ",").stream()
                  .anyMatch(item -> item.equals(name) || item.startsWith(name + "(")) ->
          Use.WRITE;
      case Action.Other other
          when !other.keyword().matches("print|write")
              || text.contains("=" + name)
              || text.contains(name + "=") ->
          Use.UPDATE;
      default -> callsFunction ? Use.UPDATE : Use.READ;
    };
  }

  /** Whether the statement may call {@code name}, which may then change its arguments. */
  private static boolean mayBeCalled(String name, Step step, String text) {
    return step.scope().resolve(name).rank() == 0
        && (text.contains(name + "(") || text.contains("%"))
        && !(Intrinsic.isHarmless(name) && step.scope().seesIntrinsic(name));
  }
}

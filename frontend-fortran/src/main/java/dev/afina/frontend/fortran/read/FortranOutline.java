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
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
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
          "(?is)((module)?procedure|final|generic|namelist|common/|equivalence|entry|bind\\(|.*=>|.*,bind\\(|.*\\)bind\\().*");

  private static final Pattern COPIES =
      Pattern.compile("(?s).*(private|reduction|copy|linear|map).*");

  private static final Pattern INTERFACE =
      Pattern.compile("(abstract)?interface([\\w$]*|(operator|assignment|read|write)\\([^()]*\\))");
  private static final Pattern HEADING = Pattern.compile("(?:subroutine|function)([\\w$]+)");
  private static final Pattern IMPLIED_COUNTER = Pattern.compile(",([a-z][\\w$]*)=");

  /**
   * For each open interface block, whether it is generic, and so calls its procedures by another
   * name.
   */
  private final Deque<Boolean> interfaces = new ArrayDeque<>();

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
      switch (statement.kind()) {
        case CODE -> outline.addOtherNames(Names.key(statement.text()));
        case CONDITIONAL -> outline.escape(Names.inUnparsed(statement.text()).stream());
        case OPEN_MP, OPEN_ACC, HINT -> {
          if (hasOpenMp || statement.kind() != Statement.Kind.OPEN_MP) {
            outline.addDirective(statement.text());
          }
        }
      }
    }
    // A winner's flags or compiler may turn inactive code on.
    outline.escape(
        units.stream()
            .flatMap(unit -> unit.varyingSteps().stream())
            .filter(step -> !step.isCompiled())
            .flatMap(step -> step.names().stream()));
    return Optional.of(outline)
        .filter(_ -> file.isWhole() && units.stream().allMatch(outline::add))
        .map(_ -> new Outline(outline.procedures, outline.mentions, outline.variables, Set.of()));
  }

  private void escape(Stream<String> names) {
    names.distinct().map(Mention::escaping).forEach(mentions::add);
  }

  private void addOtherNames(String statement) {
    if (RENAMES.matcher(statement).matches()) {
      // Beside "=>" in a use statement, the other names of its list stay what they were.
      escape(
          Stream.of(statement.split(",", -1))
              .filter(item -> !statement.startsWith("use") || item.contains("=>"))
              .flatMap(item -> Names.inUnparsed(item).stream()));
    }
    if (INTERFACE.matcher(statement).matches()) {
      interfaces.push(!statement.endsWith("interface"));
    } else if (statement.startsWith("endinterface")) {
      interfaces.poll();
    } else if (Boolean.TRUE.equals(interfaces.peek())) {
      escape(HEADING.matcher(statement).results().map(heading -> heading.group(1)));
    }
  }

  private void addDirective(String text) {
    Set<String> names = Names.inUnparsed(text.replaceAll("shared\\([^()]*\\)", ","));
    if (COPIES.matcher(text).matches()) {
      escape(names.stream());
    } else {
      names.stream().map(Mention::reading).forEach(mentions::add);
    }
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
          .filter(FortranOutline::hasOneName)
          .forEach(variable -> variables.add(variable.name()));
      // These must not pass for another module's variable of the same name.
      escape(
          unit.variables()
              .filter(variable -> !hasOneName(variable) && !isProcedure(variable))
              .map(Symbol::name));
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

  private static boolean hasOneName(Symbol variable) {
    return !variable.sharesStorage()
        && !variable.is(Symbol.Definition.class)
        && Stream.of(
                Attribute.POINTER,
                Attribute.TARGET,
                Attribute.CRAY_POINTEE,
                Attribute.VOLATILE,
                Attribute.ASYNCHRONOUS,
                Attribute.EXTERNAL)
            .noneMatch(variable::has);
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
    Set<String> names = new HashSet<>(step.mentions());
    if (structure.unguarded(at) instanceof Action.Other other
        && other.keyword().matches("print|write|read")) {
      IMPLIED_COUNTER
          .matcher(textOf(step))
          .results()
          .forEach(counter -> names.add(counter.group(1)));
    }
    for (String name : names) {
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

  private static String textOf(Step step) {
    return Names.key(Names.withEmptyStrings(step.statement().text()));
  }

  private static Use useOf(Symbol symbol, String name, Step step, Syntax syntax) {
    String text = textOf(step);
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
    long applied =
        found.stream()
            .filter(each -> !each.group(1).isEmpty() || text.startsWith("call", each.start() - 4))
            .count();
    if (isProcedure(symbol) || (symbol.rank() == 0 && applied > 0)) {
      return applied > 0 && applied == found.size() ? Use.CALL : Use.ESCAPE;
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

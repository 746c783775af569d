package dev.afina.frontend.fortran.scope;

import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.parse.StatementParser;
import dev.afina.frontend.fortran.parse.StatementParser.Place;
import dev.afina.frontend.fortran.parse.Syntax;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.scan.Statement;
import dev.afina.frontend.fortran.scan.Variation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A parsed statement of a {@link Variation}.
 *
 * @param index its position among the statements that were parsed with it
 * @param enclosed whether it belongs to a construct or a procedure that lies wholly in the
 *     variation
 */
public record VaryingStep(Variation variation, Step step, int index, boolean enclosed) {
  private static final Pattern LABEL = Pattern.compile("\\d{0,5}");

  /** Parses {@code statements}, which are all or some of those of {@code variation}. */
  static List<VaryingStep> of(Variation variation, List<Statement> statements, Scope scope) {
    List<Step> steps = statements.stream().map(statement -> parsed(statement, scope)).toList();
    BitSet enclosed = new BitSet();
    Deque<Integer> open = new ArrayDeque<>();
    for (int at = 0; at < steps.size(); at++) {
      Syntax syntax = steps.get(at).syntax();
      if (opens(syntax)) {
        open.push(at);
      }
      while (!open.isEmpty() && ends(steps.get(at), steps.get(open.getFirst()).syntax())) {
        int head = open.pop();
        // The heading of a procedure declares its name to the scope around it.
        enclosed.set(steps.get(head).syntax() instanceof Specification ? head + 1 : head, at + 1);
        if (!(steps.get(head).syntax() instanceof Action.Do loop && loop.terminal() != 0)) {
          break;
        }
      }
    }
    return IntStream.range(0, steps.size())
        .mapToObj(at -> new VaryingStep(variation, steps.get(at), at, enclosed.get(at)))
        .toList();
  }

  private static Step parsed(Statement statement, Scope scope) {
    Statement code = statement.kind() == Statement.Kind.CONDITIONAL ? asCode(statement) : statement;
    boolean isModule = code.text().matches("(?i)module(?!procedure)[\\w$]+");
    Place place = isModule ? Place.BETWEEN_UNITS : Place.BETWEEN_PROCEDURES;
    return new Step(code, StatementParser.parse(code, place), scope);
  }

  private static Statement asCode(Statement line) {
    String label = LABEL.matcher(line.text()).results().findFirst().orElseThrow().group();
    return new Statement(
        Statement.Kind.CODE,
        label.isEmpty() ? 0 : Integer.parseInt(label),
        line.text().substring(label.length()),
        line.firstLine(),
        line.lastLine(),
        0,
        line.provenance());
  }

  private static boolean opens(Syntax syntax) {
    return syntax instanceof Action.Do
        || syntax instanceof Action.Open
        || (syntax instanceof Specification.Unit unit
            && unit.kind() != Specification.UnitKind.SEPARATE_BODY);
  }

  private static boolean ends(Step step, Syntax head) {
    return switch (head) {
      case Action.Do loop when loop.terminal() != 0 -> step.statement().label() == loop.terminal();
      case Action _ ->
          step.syntax() instanceof Action.Close close
              && close.ofLoop() == head instanceof Action.Do;
      case Specification _ -> step.syntax() == Specification.Keyword.END_UNIT;
    };
  }

  public Syntax syntax() {
    return step.syntax();
  }

  public Statement statement() {
    return step.statement();
  }

  /** Whether this build has it. */
  public boolean isCompiled() {
    return variation.role() == Variation.Role.COMPILED;
  }

  /** In lower case, the names that it declares or gives attributes to. */
  public Set<String> subjects() {
    String text = statement().text();
    Stream<String> names =
        switch (syntax()) {
          case Specification.Declaration declaration ->
              declaration.entities().stream().map(Specification.Entity::name);
          case Specification.Mark mark -> mark.names().stream();
          case Specification.Common common ->
              common.blocks().values().stream()
                  .flatMap(List::stream)
                  .map(Specification.Entity::name);
          case Specification.Equivalence equivalence ->
              equivalence.sets().stream().flatMap(List::stream);
          case Specification.Interface(String name) -> Stream.of(name);
          case Specification.Unit unit -> Stream.of(unit.name());
          case Specification.Unparsed _ -> Names.inUnparsed(text).stream();
          case Action.Open open -> open.aliases().stream();
          // It may define a statement function.
          case Action.Assignment(Term.Applied(Term.Name(String name), _), _) -> Stream.of(name);
          case Action.Directive _ when text.startsWith("threadprivate(") -> Names.in(text).stream();
          default -> Stream.empty();
        };
    return names.map(Names::key).collect(Collectors.toSet());
  }

  /** In lower case, all the names that it may declare, read or write. */
  public Set<String> names() {
    Set<String> names = new HashSet<>(step.mentions());
    names.addAll(subjects());
    if (syntax() instanceof Action.Directive) {
      names.addAll(Names.in(statement().text()));
    } else if (syntax() instanceof Specification.Use use) {
      names.addAll(use.listed().keySet());
    }
    return names;
  }

  /** The statements of one scope that vary by build, indexed by the names that they affect. */
  static final class Index {
    private final Map<String, List<VaryingStep>> bySubject = new HashMap<>();

    /** Those that may affect any name, such as {@code use} and {@code implicit}. */
    private final List<VaryingStep> affectingAllNames = new ArrayList<>();

    private final Set<String> names = new HashSet<>();

    /** {@code declaring} tells whether the step comes before the first executable statement. */
    void add(VaryingStep step, boolean declaring) {
      names.addAll(step.names());
      Syntax syntax = step.syntax();
      boolean mayRun =
          syntax instanceof Action.Assignment || syntax instanceof Specification.Unparsed;
      if (step.enclosed() || (mayRun && !declaring)) {
        return;
      }
      step.subjects()
          .forEach(name -> bySubject.computeIfAbsent(name, _ -> new ArrayList<>()).add(step));
      if (syntax instanceof Specification.Use
          || syntax instanceof Specification.Implicit
          || syntax instanceof Specification.Entry
          || syntax instanceof Specification.Unit
          || syntax == Specification.Keyword.SAVE_ALL
          || syntax.equals(new Specification.Unparsed(true))
          || (declaring && syntax instanceof Specification.Include)) {
        affectingAllNames.add(step);
      }
    }

    List<VaryingStep> about(String name) {
      return bySubject.getOrDefault(name, List.of());
    }

    List<VaryingStep> affectingAllNames() {
      return affectingAllNames;
    }

    /** All the names in them. */
    Set<String> names() {
      return names;
    }
  }
}

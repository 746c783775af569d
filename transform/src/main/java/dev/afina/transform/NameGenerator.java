package dev.afina.transform;

import dev.afina.ir.Expr.Access;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Shape;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives new variables names that read like the author's, and clash with none. */
public final class NameGenerator {
  private static final Pattern WORD = Pattern.compile("\\w+");
  private static final int FIRST_ID = -1_000_000;

  /** Leaves room for a suffix within the 63 characters of a Fortran name. */
  private static final int LONGEST_STEM = 48;

  private final Set<String> taken;

  /** The identifiers that the nest's outer variables use, which a new name must not shadow. */
  private final Set<String> needed;

  private final Map<String, Variable> declared = new HashMap<>();
  private final Set<Variable> counters = new HashSet<>();

  public NameGenerator(Nest nest) {

    taken = nest.surroundings().takenNames();
    List<Node> root = nest.nodes();
    needed =
        Stream.of(
                Uses.accesses(root).map(Access::variable),
                Uses.changed(root).stream(),
                nest.surroundings().premises().stream().flatMap(Uses::reads))
            .flatMap(Function.identity())
            .filter(variable -> variable.home() != Variable.Home.NEST)
            .flatMap(variable -> variable.spelling().stream())
            .flatMap(piece -> WORD.matcher(piece).results())
            .map(word -> key(word.group()))
            .collect(Collectors.toSet());
  }

  /** A new variable, named after {@code base} and {@code suffix}. */
  public Variable variable(Variable base, String suffix, Type type, Shape shape) {
    return declare(
        candidates(base, suffix)
            .filter(name -> !declared.containsKey(key(name)))
            .findFirst()
            .orElseThrow(),
        type,
        shape);
  }

  /** A new scalar, named after {@code base} and a number from 0. */
  public Variable numbered(Variable base, Type type) {
    return declare(
        IntStream.iterate(0, number -> number + 1)
            .mapToObj(number -> stemOf(base) + "_" + number)
            .filter(name -> isFree(name) && !declared.containsKey(key(name)))
            .findFirst()
            .orElseThrow(),
        type,
        Shape.SCALAR);
  }

  /** A counter that is not {@code inUse}. Loops that follow one another share theirs. */
  public Variable counter(Variable base, String suffix, Type type, Set<Variable> inUse) {
    Predicate<Variable> idle =
        known -> counters.contains(known) && !inUse.contains(known) && known.type().equals(type);
    String name =
        candidates(base, suffix)
            .filter(candidate ->
                Optional.ofNullable(declared.get(key(candidate))).map(idle::test).orElse(true))
            .findFirst()
            .orElseThrow();
    Variable counter =
        Optional.ofNullable(declared.get(key(name)))
            .orElseGet(() -> declare(name, type, Shape.SCALAR));
    counters.add(counter);
    return counter;
  }

  private Stream<String> candidates(Variable base, String suffix) {
    String own = base.name();
    boolean upperCase = own.equals(own.toUpperCase(Locale.ROOT));
    String stem =
        suffix.isEmpty()
            ? own
            : stemOf(base) + "_" + (upperCase ? suffix.toUpperCase(Locale.ROOT) : suffix);
    // What the author declared in the nest may keep its name, even if it shadows another.
    boolean keeps =
        suffix.isEmpty() && base.home() == Variable.Home.NEST && !needed.contains(key(own));
    return Stream.concat(
        Stream.of(stem).filter(name -> keeps || isFree(name)),
        IntStream.iterate(2, number -> number + 1)
            .mapToObj(number -> stem + number)
            .filter(this::isFree));
  }

  private static String stemOf(Variable base) {
    return base.name().substring(0, Math.min(base.name().length(), LONGEST_STEM));
  }

  private boolean isFree(String name) {
    return !taken.contains(key(name)) && !needed.contains(key(name));
  }

  private Variable declare(String name, Type type, Shape shape) {
    List<String> spelling = shape.rank() == 0 ? List.of(name) : List.of();
    Variable variable =
        new Variable(
            FIRST_ID - declared.size(),
            name,
            type,
            shape,
            Variable.Home.NEST,
            spelling,
            OptionalLong.empty());
    declared.put(key(name), variable);
    return variable;
  }

  private static String key(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}

package dev.afina.loops.differential;

import dev.afina.loops.differential.ProgramSyntax.Kind;
import dev.afina.loops.differential.ProgramSyntax.Parameter;
import dev.afina.transform.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Makes the program that a seed stands for: sweeps over a grid, in procedures that share global
 * arrays, work arrays and pointers. Most sweeps leave the lines along one direction independent.
 * All values stay between -1 and 1.
 */
final class ProgramGenerator {
  private final Dice dice;
  private final ProgramSyntax syntax;
  private final long seed;
  private final List<String> procedures = new ArrayList<>();

  /** The counter along a line, and the one that goes from line to line. */
  private final String along;

  private final String across;

  /** How often, in percent, a choice is one that may make the lines depend on each other. */
  private final int hazards;

  private final boolean hasDirectives;

  /** What the procedure that is being written calls the grids that it may change. */
  private List<String> grids;

  private ProgramGenerator(long seed) {
    this.seed = seed;
    dice = new Dice(seed);
    syntax = ProgramSyntax.of(dialectOf(seed));
    along = dice.chance(50) ? "i" : "j";
    across = along.equals("i") ? "j" : "i";
    hazards = dice.among(List.of(0, 0, 3, 10));
    hasDirectives = dice.chance(25);
    grids = dice.chance(25) ? List.of("p", "q") : List.of("x", "y");
  }

  static Dialect dialectOf(long seed) {
    return seed % 2 == 0 ? Dialect.C : Dialect.FREE_FORM;
  }

  static String entryOf(long seed) {
    return "step" + seed;
  }

  static String generate(long seed) {
    return new ProgramGenerator(seed).program();
  }

  private String program() {
    StringBuilder body = new StringBuilder(syntax.assign("t", "scale"));
    for (int phases = dice.between(1, 3); phases > 0; phases--) {
      body.append(dice.chance(65) ? calledPhase() : phase());
    }
    body.append(dice.chance(30) ? syntax.assign("last", "t") : "");
    procedures.add(syntax.procedure(entryOf(seed), List.of(), body.toString()));
    return syntax.unit(entryOf(seed), procedures);
  }

  private String newName(String stem) {
    return stem + seed + "_" + procedures.size();
  }

  private String called(
      String stem, List<Parameter> parameters, String body, List<String> arguments) {
    String name = newName(stem);
    procedures.add(syntax.procedure(name, parameters, body));
    return syntax.call(name, arguments);
  }

  private String calledPhase() {
    List<String> outer = grids;
    if (dice.chance(50)) {
      return called("phase", List.of(), syntax.assign("t", "scale") + phase(), List.of());
    }
    // Fortran lets only targets of an assumed shape be one array.
    boolean mayBeOne = outer.contains("p") || dice.chance(hazards);
    Kind kind = mayBeOne || dice.chance(50) ? Kind.SHAPED_GRID : Kind.GRID;
    grids = List.of("a", "b");
    String body = syntax.assign("t", "s") + phase();
    grids = outer;
    return called(
        "phase",
        List.of(new Parameter("a", kind), new Parameter("b", kind), new Parameter("s", Kind.REAL)),
        body,
        Lists.append(
            mayBeOne && dice.chance(30)
                ? List.of(outer.getFirst(), outer.getFirst())
                : dice.shuffled(outer),
            constant()));
  }

  private String phase() {
    if (hazards == 0 && !hasDirectives && dice.chance(20)) {
      return team();
    }
    return switch (dice.between(0, 8)) {
      case 0, 1 -> sweep(false, this::cell);
      case 2 -> sweep(false, () -> recurrence(-1)) + sweep(true, () -> recurrence(1));
      case 3 -> overLines(workArray());
      case 4 ->
          overLines(
              called(
                  "line",
                  List.of(new Parameter("k", Kind.INTEGER)),
                  lineOfItsOwn(),
                  List.of(across)));
      case 5 -> sweep(dice.chance(30), this::blocks);
      case 7 -> overLines(stepping());
      case 6 -> overLines(edge()) + sweep(false, () -> recurrence(-1));
      default -> over("i", false, over("j", false, cell() + ordered()));
    };
  }

  /**
   * A parallel region. Its second loop may rely on getting the lines that the first gave a thread.
   */
  private String team() {
    String privates = " private(i, j, c, up, t, u, v)";
    boolean collapses = dice.chance(30);
    Supplier<String> loop =
        () ->
            over(
                across,
                false,
                over(
                    along,
                    false,
                    collapses
                        ? syntax.assign(target(), value(2))
                        : dice.chance(50) ? cell() : recurrence(-1)));
    String clauses = " schedule(static)" + (collapses ? " collapse(2)" : "");
    String region =
        dice.chance(30)
            ? syntax.directive("parallel do" + clauses + privates) + loop.get()
            : syntax.parallel(
                privates,
                syntax.withoutBarrier(clauses, loop.get())
                    + syntax.directive("do" + clauses)
                    + loop.get());
    return region + syntax.assign("t", "scale");
  }

  /** Fortran forbids a global name for an array that a caller has as an argument. */
  private String lineOfItsOwn() {
    List<String> outer = grids;
    grids = outer.contains("a") ? List.of() : outer;
    String body = syntax.assign(across, "k") + syntax.assign("t", "scale") + workArray();
    grids = outer;
    return body;
  }

  private String over(String counter, boolean descends, String body) {
    String first = dice.chance(hazards) ? "2" : "1";
    return syntax.loop(
        counter, first, sizeOf(counter) + (dice.chance(hazards) ? " - 1" : ""), descends, body);
  }

  private static String sizeOf(String counter) {
    return counter.equals("i") ? "n" : "m";
  }

  /** An orphaned directive, which the driver's one thread runs alone. */
  private String overLines(String body) {
    return (hasDirectives ? syntax.directive("do") : "") + over(across, false, body);
  }

  private String sweep(boolean descends, Supplier<String> body) {
    return dice.chance(50)
        ? overLines(over(along, descends, body.get()))
        : over(along, descends, overLines(body.get()));
  }

  private String cell() {
    StringBuilder body = new StringBuilder();
    for (int count = dice.between(1, 3); count > 0; count--) {
      body.append(
          switch (dice.between(0, 6)) {
            case 0 -> syntax.assign("t", value(2)) + syntax.assign(target(), mean("t", value(1)));
            case 1 -> branch(1);
            case 2 -> upwind();
            case 3 ->
                syntax.loop(
                    "c",
                    "0",
                    "2",
                    false,
                    syntax.assign(
                        at("g", along, "c"),
                        mean(at("h", shifted(dice.between(-1, 1)), "c"), value(1))));
            case 4 -> blocks();
            default -> syntax.assign(target(), value(2));
          });
    }
    return body.toString();
  }

  private String branch(int depth) {
    Supplier<String> part =
        () ->
            switch (dice.between(depth > 0 ? 0 : 1, 4)) {
              case 0 -> branch(depth - 1);
              case 1 -> syntax.assign("u", value(1)) + syntax.assign(target(), mean("u", value(1)));
              case 2 -> syntax.assign(target(), constant());
              case 3 ->
                  dice.chance(3 * hazards)
                      ? syntax.assign("t", value(1))
                      : syntax.assign(target(), value(1));
              default -> syntax.assign(target(), value(2));
            };
    if (dice.chance(25)) {
      // The driver traps a division by zero, and the data have zeros.
      String divisor = input();
      String size = syntax.intrinsic("abs", divisor);
      return syntax.when(
          size + " > " + syntax.real("0.25"),
          syntax.assign(target(), syntax.real("0.25") + " / " + divisor),
          "");
    }
    return syntax.when(condition(), part.get(), dice.chance(50) ? part.get() : "");
  }

  private String condition() {
    String test =
        input() + dice.among(List.of(" < ", " > ")) + (dice.chance(70) ? constant() : input());
    return dice.chance(20)
        ? syntax.both(test, condition())
        : dice.chance(10) ? along + " > 2" : test;
  }

  private String upwind() {
    String ahead = dice.chance(50) ? syntax.lesser(along + " + 1", sizeOf(along)) : along;
    return syntax.when(condition(), syntax.assign("up", along + " - 1"), syntax.assign("up", ahead))
        + syntax.assign(target(), mean(at("h", "up", "1"), value(1)))
        + (dice.chance(40)
            ? syntax.when(
                condition(), syntax.assign(target(), mean(at("h", "up", "0"), value(1))), "")
            : "");
  }

  private String ordered() {
    String statement =
        switch (dice.between(0, 2)) {
          case 0 -> syntax.assign("total", mean("total", value(2)));
          case 1 -> syntax.assign("total", syntax.intrinsic("min", "total", value(2)));
          default ->
              syntax.assign(syntax.element("list", "length"), value(1))
                  + syntax.assign("length", syntax.lesser("length + 1", "500"));
        };
    return dice.chance(50)
        ? syntax.when(
            condition(),
            syntax.assign("u", value(1)) + syntax.assign(target(), "u") + statement,
            "")
        : statement;
  }

  private String recurrence(int offset) {
    String array = dice.among(Lists.append(grids, "g"));
    String part = component();
    return (dice.chance(40) ? cell() : "")
        + syntax.assign(at(array, along, part), mean(at(array, shifted(offset), part), value(1)));
  }

  /** A second index that runs against the counter. */
  private String stepping() {
    String step = syntax.assign("up", "up - 1");
    String use = syntax.assign(target(), mean(at("h", "up", component()), value(1)));
    return syntax.assign("up", sizeOf(along) + " + 1")
        + over(along, dice.chance(30), dice.chance(50) ? step + use : use + step)
        + (dice.chance(30) ? syntax.assign(at("g", "up", "0"), constant()) : "");
  }

  private String edge() {
    return syntax.assign(
        at(
            dice.among(Lists.append(grids, "g")),
            dice.among(List.of("0", "1", sizeOf(along) + " + 1")),
            component()),
        constant());
  }

  private String workArray() {
    String work = dice.chance(50) ? "w" : "line";
    boolean readsAhead = dice.chance(50);
    boolean fillsAll = work.equals("line") || !dice.chance(3 * hazards);
    String filling = syntax.assign(syntax.element(work, along), value(2));
    String use =
        mean(
            syntax.element(work, shifted(-1)),
            syntax.element(work, readsAhead ? shifted(1) : along));
    return syntax.loop(
            along,
            fillsAll ? "0" : "1",
            sizeOf(along) + (readsAhead ? " + 1" : ""),
            false,
            filling.replace(along + " - 1", along))
        + over(along, false, syntax.assign(target(), mean(use, value(1))));
  }

  /** Calls a small routine on the three numbers of two cells, or on a copy of them. */
  private String blocks() {
    String first = syntax.element("d", "0");
    String update =
        syntax.assign(
            syntax.element("d", "c"),
            mean(syntax.element("d", "c"), syntax.element("e", "2 - c") + " * t"));
    String body =
        syntax.assign("t", mean(first, "s"))
            + (dice.chance(20) ? syntax.when("t < " + constant(), syntax.leave(), "") : "")
            + syntax.loop("c", "0", "2", dice.chance(30), update);
    List<Parameter> parameters =
        List.of(
            new Parameter("d", Kind.BLOCK),
            new Parameter("e", Kind.BLOCK),
            new Parameter("s", Kind.REAL));
    String other = blockAt(dice.among(List.of("g", "h")), shifted(dice.among(List.of(-1, 1))));
    if (dice.chance(60)) {
      return called("block", parameters, body, List.of(blockAt("g", along), other, value(1)));
    }
    return syntax.loop(
            "c", "0", "2", false, syntax.assign(syntax.element("v", "c"), at("h", along, "c")))
        + called("block", parameters, body, List.of("v", other, constant()))
        + syntax.assign(target(), syntax.element("v", component()));
  }

  private String blockAt(String array, String index) {
    return along.equals("i") ? syntax.block(array, index, "j") : syntax.block(array, "i", index);
  }

  private String shifted(int offset) {
    return along + (offset == 0 ? "" : offset < 0 ? " - 1" : " + 1");
  }

  /** The element at {@code index} of the present line, and now and then of its neighbour. */
  private String at(String array, String index, String component) {
    String line = across + (dice.chance(hazards) ? dice.among(List.of(" - 1", " + 1")) : "");
    List<String> place = along.equals("i") ? List.of(index, line) : List.of(line, index);
    return syntax.element(
        array,
        (array.matches("[gh]") ? Lists.append(place, component) : place).toArray(String[]::new));
  }

  private String component() {
    return Integer.toString(dice.between(0, 2));
  }

  private String target() {
    return at(dice.among(Lists.append(grids, "g")), along, component());
  }

  private String input() {
    return dice.chance(50) ? at("h", shifted(dice.between(-1, 1)), component()) : target();
  }

  private String constant() {
    return syntax.real("0." + dice.between(1, 9));
  }

  private String mean(String one, String other) {
    return "%s * (%s + %s)".formatted(syntax.real("0.5"), one, other);
  }

  private String value(int depth) {
    if (depth == 0) {
      return dice.chance(85) ? input() : dice.chance(3 * hazards) ? "t" : "scale";
    }
    String one = value(depth - 1);
    return switch (dice.between(0, 7)) {
      case 0 -> one + " * " + value(0);
      case 1 -> "%s / (%s + %s)".formatted(one, syntax.real("2.5"), value(0));
      case 2 -> syntax.intrinsic("sqrt", syntax.intrinsic("abs", one));
      case 3 -> syntax.intrinsic("exp", "-" + syntax.intrinsic("abs", one));
      case 4 -> limited(one);
      default -> mean(one, value(0));
    };
  }

  private String limited(String argument) {
    String name = newName("limited");
    procedures.add(syntax.function(name, constant(), "r * r", mean("r", "scale")));
    return name + "(" + argument + ")";
  }
}

package dev.afina.loops.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Makes a program with a main procedure, whose solvers fill the global arrays s and q and then use
 * them. Now and then one reads what another left, or the main procedure does, or a size changes.
 */
final class ScratchProgramGenerator {
  private final Dice dice;
  private final Dialect dialect;
  private final ProgramSyntax syntax;
  private final List<String> procedures = new ArrayList<>();
  private final List<String> consumers = new ArrayList<>();
  private final int hazards;

  private ScratchProgramGenerator(long seed) {
    dice = new Dice(seed);
    dialect = ProgramGenerator.dialectOf(seed);
    syntax = ProgramSyntax.of(dialect);
    hazards = dice.among(List.of(0, 5, 15));
  }

  /** It reads two sizes of at most 17, and prints what it has computed. */
  static String generate(long seed) {
    return new ScratchProgramGenerator(seed).program();
  }

  private String program() {
    StringBuilder step = new StringBuilder();
    for (int solvers = dice.between(1, 3); solvers > 0; solvers--) {
      step.append(called("solve", solver()));
      if (dice.chance(3 * hazards)) {
        step.append(hazard());
      }
    }
    if (dice.chance(20)) {
      step.append(syntax.assign("n", "n / 2"));
    }
    String start =
        called(
            "start",
            all(
                "xysq"
                    .chars()
                    .mapToObj(name ->
                        syntax.assign(
                            at(Character.toString(name), "i", "j"),
                            "(i - " + name % 7 + " * j) * " + syntax.real("0.01")))
                    .reduce("", String::concat)));
    String body = start + syntax.loop("c", "1", "3", false, step.toString());
    return dialect == Dialect.C
        ? """
        #include <stdio.h>
        #define SIZE 24
        static double x[24][24], y[24][24], s[24][24], q[24][24];
        static int n, m;
        %sint main(void) {
        int i, j, c;
        if (scanf("%%d %%d", &n, &m) != 2) return 1;
        %s%sreturn 0;
        }
        """
            .formatted(
                String.join("", procedures), body, all("printf(\"%a %a\\n\", x[i][j], y[i][j]);\n"))
        : """
        module state
        implicit none
        integer, parameter :: size_ = 24
        real(8) :: x(0:23, 0:23), y(0:23, 0:23), s(0:23, 0:23), q(0:23, 0:23)
        integer :: n, m
        contains
        %send module
        program main
        use state
        implicit none
        integer :: i, j, c
        read *, n, m
        %sprint '(8z17)', x, y
        end program
        """
            .formatted(String.join("", procedures), body);
  }

  private String all(String body) {
    return syntax.loop("i", "0", "23", false, syntax.loop("j", "0", "23", false, body));
  }

  private String called(String stem, String body) {
    String name = stem + procedures.size();
    procedures.add(syntax.procedure(name, List.of(), body));
    return syntax.call(name, List.of());
  }

  private String hazard() {
    String element = at(dice.among(List.of("s", "q")), place("n"), place("m"));
    return switch (dice.between(0, 3)) {
      case 0 -> syntax.assign(at("x", "1", "1"), element);
      case 1 -> called("peek", syntax.assign(at("y", "1", "1"), element));
      case 2 -> dice.among(consumers);
      default -> syntax.assign(element, syntax.real("0.5"));
    };
  }

  private String place(String size) {
    return dice.among(List.of("2", "3", "4", "6", size, size + " + 2", size + " + 3"));
  }

  private String solver() {
    String scratch = dice.among(List.of("s", "q"));
    boolean alongRows = dice.chance(50);
    int halo = dice.between(0, 1);
    String fill = syntax.assign(at(scratch, "i", "j"), mean(at("x", "i", "j"), at("y", "i", "j")));
    StringBuilder body = new StringBuilder();
    body.append(
        called(
            "fill",
            sweep(
                alongRows ? halo : 0,
                alongRows ? 0 : halo,
                () ->
                    dice.chance(hazards)
                        ? syntax.when(at("x", "i", "j") + " < " + syntax.real("0.0"), fill, "")
                        : fill)));
    for (int more = dice.between(0, 2); more > 0; more--) {
      body.append(
          dice.chance(25)
              ? syntax.loop(
                  "j",
                  "3",
                  "m + 2",
                  false,
                  syntax.assign(at(scratch, place("n"), "j"), at("y", "3", "j")))
              : called(
                  "relax",
                  sweep(0, 0, () -> update(dice.chance(70) ? scratch : "y", scratch, alongRows))));
    }
    consumers.add(
        called(
            "use", sweep(0, 0, () -> update(dice.among(List.of("x", "y")), scratch, alongRows))));
    return body + consumers.getLast();
  }

  private String update(String target, String scratch, boolean alongRows) {
    Supplier<String> neighbour =
        () ->
            at(
                scratch,
                shifted("i", alongRows || dice.chance(hazards)),
                shifted("j", !alongRows || dice.chance(hazards)));
    String plain =
        syntax.assign(
            at(target, "i", "j"),
            mean(
                neighbour.get(),
                dice.chance(50)
                    ? neighbour.get()
                    : at(dice.among(List.of("x", "y")), shifted("i", alongRows), "j")));
    return dice.chance(85)
        ? plain
        : syntax.when(
                at("x", "i", "j") + " < " + syntax.real("0.0"),
                syntax.assign("up", "i - 1"),
                syntax.assign("up", "i"))
            + syntax.assign(at(target, "i", "j"), at(scratch, "up", "j"));
  }

  private String shifted(String counter, boolean moves) {
    return counter + (moves ? dice.among(List.of(" - 1", "", "", " + 1")) : "");
  }

  private String sweep(int rowHalo, int columnHalo, Supplier<String> body) {
    return over("i", "n", rowHalo, over("j", "m", columnHalo, body.get()));
  }

  private String over(String counter, String size, int halo, String body) {
    return syntax.loop(
        counter,
        Integer.toString(3 - halo + (dice.chance(hazards) ? 1 : 0)),
        size + " + " + (2 + halo - (dice.chance(hazards) ? 1 : 0)),
        dice.chance(hazards),
        body);
  }

  private String at(String array, String row, String column) {
    return syntax.element(array, row, column);
  }

  private String mean(String one, String other) {
    return "%s * (%s + %s)".formatted(syntax.real("0.6"), one, other);
  }
}

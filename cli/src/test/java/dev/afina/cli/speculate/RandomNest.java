package dev.afina.cli.speculate;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** Writes one nest of {@link RandomNests}, from all the shapes that the lifter accepts. */
final class RandomNest {
  /** The locals of each type are carried around the loops, and read after them. */
  @SuppressWarnings("InlineFormatString") // It would bury the method that fills it in.
  private static final String METHOD =
      """
      String nest%d(double[][] a, double[][] b, int[] flat, int[] index, int n, int m) {
      double total = 0, level = 0.25; float ratio = 1; long count = 0; int last = 0, reused = 0, run = 2;
      short small = 3; byte tiny = 1; char letter = 'a'; boolean seen = false;
      String end = "";
      try {
      %s} catch (RuntimeException thrown) { %s }
      return List.of(end, total, level, ratio, count, last, small, tiny, (int) letter, seen, run, tally, steps, sum).toString();
      }
      """;

  private static final String THROWN = "thrown + \" \" + thrown.getStackTrace()[0]";

  private final int seed;
  private final Random random;
  private final List<String> counters = new ArrayList<>();
  private final StringBuilder helpers = new StringBuilder();

  /** How many of a hundred choices go beyond plain assignments. Plain nests get more versions. */
  private final int branchiness;

  /** Keeps a nest within what the lifter takes. */
  private int branchesLeft = 7;

  private int names;
  private boolean mayContinue;

  private RandomNest(int seed) {
    this.seed = seed;
    random = new Random(new SplittableRandom(seed).nextLong());
    branchiness = List.of(5, 30, 50, 70).get(random.nextInt(4));
  }

  /** The method {@code nestSEED}, and those that it calls. */
  static String methods(int seed) {
    RandomNest nest = new RandomNest(seed);
    String loop = nest.loop(nest.random.nextInt(3) == 0 ? 3 : 2);
    // A handler that reads the locals keeps them live all through the nest.
    return METHOD.formatted(seed, loop, nest.pick("end = #;", "return #;").replace("#", THROWN))
        + nest.helpers;
  }

  private String loop(int depth) {
    return loopAround(() -> depth == 1 ? statements() : bodyAround(depth - 1));
  }

  private String bodyAround(int depth) {
    String name = name();
    if (branches()) {
      return switch (random.nextInt(5)) {
        case 0 -> "if (%s) {\n%s%s}\n".formatted(condition(), loop(depth), scalarUpdate());
        case 1 -> "if (%s) {\n%s} else {\n%s}\n".formatted(condition(), statement(), loop(depth));
        case 2 -> choiceInto(name) + "level = %s;\n".formatted(name) + loop(depth);
        case 3 -> update() + loop(depth) + scalarUpdate();
        default -> branch() + loop(depth) + statement();
      };
    }
    return switch (random.nextInt(11)) {
      case 0 -> statement() + loop(depth);
      case 6 -> "run = %s * width;\n".formatted(subscript()) + loop(depth) + "flat[run] ^= 5;\n";
      case 7 -> sideExit() + loop(depth);
      case 1 -> loop(depth) + loop(depth);
      case 2 -> "double %s = 0;\n%s%s = %1$s;\n".formatted(name, sumInto(name), element());
      case 3 -> "double %s = %s;\n%s%2$s = %1$s;\n".formatted(name, target(), sumInto(name));
      case 4 ->
          "double[] %s = %s[%s];\n%s"
              .formatted(
                  name,
                  pick("a", "b"),
                  subscript(),
                  loop(depth).replace("field[(" + counters.getLast() + ")]", name));
      case 5 ->
          "for (double %s : b[%s]) %s += %1$s;\n"
              .formatted(name, subscript(), pick("total", target()));
      default -> loop(depth);
    };
  }

  private String sumInto(String name) {
    return loopAround(() -> "%s += %s * %s;\n".formatted(name, input(), input()));
  }

  private String loopAround(Supplier<String> body) {
    boolean reuses = !counters.isEmpty() && !counters.contains("reused") && random.nextInt(12) == 0;
    String counter = reuses ? "reused" : "i" + names++;
    String shape = counters.isEmpty() || random.nextInt(6) > 0 ? regularLoop() : irregularLoop();
    String loop =
        (reuses ? shape.replace("int #", "#") : shape)
            .replace("#", counter)
            .replace("@", counters.isEmpty() ? "2" : counters.getLast());
    boolean outerMayContinue = mayContinue;
    mayContinue = shape.startsWith("for");
    counters.add(counter);
    String filled = loop.replace("BODY", "\n" + body.get());
    counters.removeLast();
    mayContinue = outerMayContinue;
    return filled + "\n";
  }

  private String regularLoop() {
    return pick(
        "for (int # = 1; # < n; #++) {BODY}",
        "for (int # = 1; # < m; #++) {BODY}",
        "for (int # = 1; n > #; #++) {BODY}",
        "for (int # = 1; # <= m; #++) {BODY}",
        "for (int # = n; # >= 1; #--) {BODY}",
        "for (int # = m; # > 0; # = # - 3) {BODY}",
        "for (int # = 1; # < n; # += 2) {BODY}",
        "{ int # = 1; while (# < n) {BODY #++; } }",
        "{ int # = 1; while (# != n) {BODY #++; } }",
        "{ int # = 0; while (#++ < m) {BODY} }",
        "for (int # = n; --# >= 1; ) {BODY}",
        "for (int # = m + 1; #-- > 1; ) {BODY}",
        "for (int # = 1; # < n; #++, run += shift) {BODY}",
        "for (int # = 1; # < view.size() - 60; #++) {BODY}",
        "for (int # = @; # < m; #++) {BODY}",
        "for (int # = 1; # < @ + 2; #++) {BODY}",
        "for (int # = 1; # < a[@].length - 60; #++) {BODY}",
        "for (int # = index[@]; # < index[@ + 3]; #++) {BODY}");
  }

  private String irregularLoop() {
    return pick(
        "for (int # = 1; # < n; # += stride) {BODY}",
        "for (int # = 1; # < @; #++) {BODY}",
        "{ int # = 1; while (# != 1 + 2 * m) {BODY # += stride; } }",
        "{ int # = @; while (# <= m) {BODY # += 3; } last += #; }",
        "{ int at_# = @ * width, end_# = at_# + m; while (at_# < end_#) { int # = at_#++ - @ *"
            + " width + 1; BODY} }",
        "for (int # = 1; # < Math.min(@ + 4, m); #++) {BODY}",
        "for (int # = @ > 8 ? @ - 7 : 1; # <= @; #++) {BODY}",
        "for (int # = 1; # < (last & 15); #++) {BODY}",
        "for (int # = 10 + flat[@]; # < 20; #++) {BODY}");
  }

  private String statements() {
    return statement() + (random.nextBoolean() ? statement() : "");
  }

  private String statement() {
    if (branches()) {
      return random.nextInt(4) == 0 ? scalarUpdate() : branch();
    }
    String name = name();
    return switch (random.nextInt(38)) {
      case 0 -> "total += %s;\n".formatted(real());
      case 1 -> "count += %s; last = %s;\n".formatted(cell(), subscript());
      case 2, 3 -> scalarUpdate();
      case 4 ->
          "int %s = index[%s]; if (%s > 0.9) a[%1$s][%s] += 1;\n"
              .formatted(name, subscript(), element(), subscript());
      case 5 -> "floats[%s] += (float) %s;\n".formatted(subscript(), real());
      case 6 -> "bytes[%s] ^= %s >>> 1;\n".formatted(subscript(), integer());
      case 7 -> "%s += 100 / (%s + 9);\n".formatted(cell(), cell());
      case 8, 9 -> "%s += %s - %s;\n".formatted(cell(), integer(), subscript());
      case 10 -> "double %s = %s; %s = %1$s * %1$s;\n".formatted(name, real(), target());
      case 11 -> "%s[%s] += %s * 999;\n".formatted(pick("shorts", "chars"), subscript(), real());
      case 12 -> "marks[%s] ^= %s;\n".formatted(subscript(), comparison());
      case 13 ->
          "cube[%s %% 3][%s][%s] += (long) %s << %s;\n"
              .formatted(subscript(), subscript(), subscript(), integer(), subscript());
      case 14 -> "raise(a[%s], %s, %s);\n".formatted(subscript(), subscript(), real());
      case 15 ->
          "{ %s %s = %s; }\n".formatted(pick("double", "long", "int"), name, cell()) + update();
      case 16 -> "%s = level = %s;\n".formatted(target(), real());
      case 17 -> "floats[last++ & 63] += %s--;\n".formatted(cell());
      case 18, 19 -> "flat[run++] += %s;\n".formatted(integer());
      case 20 -> sideExit();
      case 21 ->
          pick("tally += %s;\n", "add(tally, %s);\n", "sum = 0.5f * sum + (float) %s; steps++;\n")
              .formatted(real());
      case 22, 23 -> "view.set(%s, %s, %s);\n".formatted(subscript(), subscript(), real());
      default -> update();
    };
  }

  /** Most are never taken on sound arrays. */
  private String sideExit() {
    String condition =
        pick(
            "%s > 1e9".formatted(element()),
            "%s > 38".formatted(subscript()),
            "huge > 1",
            "log != null",
            "%s > 0.9999 && %s".formatted(element(), comparison()));
    return "if (%s) %s\n"
        .formatted(
            condition,
            pick(
                "throw new IllegalStateException(\"at \" + last);",
                "return \"left \" + total + run + tally;",
                "end += last;",
                "break;"));
  }

  private String branch() {
    String name = name();
    return switch (random.nextInt(8)) {
      case 0 -> "if (%s) {\n%s}\n".formatted(condition(), statements());
      case 1 -> "if (%s) {\n%s} else {\n%s}\n".formatted(condition(), statement(), statement());
      case 2 -> chain(this::statement);
      case 3 -> chain(this::scalarUpdate);
      case 4 -> choiceInto(name) + "%s += %s;\n".formatted(pick("level", target()), name);
      case 5 ->
          "int %s;\n%sa[%s][%1$s] += 1;\n"
              .formatted(name, chain(() -> name + " = " + subscript() + ";\n"), subscript());
      case 6 ->
          "double[] %s = b[%s];\nif (%s) {\n%s = %1$s[%s];\n}\n"
              .formatted(name, subscript(), condition(), target(), subscript());
      default ->
          "{ int %s = %s; if (%1$s > 4 %s %s) { %s %s } }\n"
              .formatted(
                  name,
                  integer(),
                  pick("&&", "||"),
                  comparison(),
                  random.nextBoolean() ? scalarUpdate() : "seen = !seen;",
                  mayContinue ? "continue;" : "");
    };
  }

  private String choiceInto(String name) {
    return "double %s;\n%s".formatted(name, chain(() -> name + " = " + real() + ";\n"));
  }

  /** A chain or a tree of conditions, with one {@code leaf} on each path. */
  private String chain(Supplier<String> leaf) {
    String first = random.nextInt(4) == 0 && branches() ? chain(leaf) : leaf.get();
    String second = branches() ? chain(leaf) : leaf.get();
    return "if (%s) {\n%s} else {\n%s}\n".formatted(condition(), first, second);
  }

  private String scalarUpdate() {
    return switch (random.nextInt(11)) {
      case 0, 1 -> "level = %s;\n".formatted(real());
      case 2 -> "level = 0.5 * level + %s;\n".formatted(real());
      case 3 -> "if (%s > total) total = %1$s;\n".formatted(element());
      case 4 -> "ratio %s (float) %s;\n".formatted(pick("=", "+=", "/="), real());
      case 5 -> "count = count * 31 + (long) (%s * 1e10);\n".formatted(real());
      case 6 -> "last %s %s;\n".formatted(pick("=", "+=", "^="), integer());
      case 7 -> "small %s (short) (%s * 9999);\n".formatted(pick("=", "*="), integer());
      case 8 -> "tiny %s (byte) (%s * 300);\n".formatted(pick("=", "-="), real());
      case 9 -> "letter %s (char) %s;\n".formatted(pick("=", "+="), integer());
      default -> "seen %s %s;\n".formatted(pick("=", "|=", "^="), condition());
    };
  }

  private String update() {
    String value =
        pick("%s * %s", "0.5 * (%s + %s)", "blend(%s, %s)", "Math.sqrt(Math.abs(%s - %s))")
            .formatted(real(), real());
    return "%s %s %s;\n".formatted(target(), pick("=", "=", "-="), value);
  }

  private String condition() {
    return branches()
        ? pick("(%s && %s)", "(%s || %s)", "!(%s && %s)", "(enabled ? %s : %s)", "(%s != %s)")
            .formatted(condition(), condition())
        : comparison();
  }

  private String comparison() {
    String relation = pick("<", "<=", ">", ">=", "<", ">", "==", "!=");
    return switch (random.nextInt(12)) {
      case 0, 1 -> "(%s %s %s)".formatted(subscript(), relation, subscript());
      case 2 -> "(%s %s 3)".formatted(integer(), relation);
      case 3 -> "(%s + huge %s %s)".formatted(subscript(), relation, subscript());
      case 4 -> "!(%s %s %s)".formatted(real(), relation, element());
      case 5 -> "((float) %s %s ratio)".formatted(element(), relation);
      case 6 -> "(count %s %s)".formatted(relation, cell());
      case 7 -> "between(%s, 0.2, %s)".formatted(element(), real());
      case 8 -> pick("seen", "enabled", "marks[#]", "(last++ % 3 == #)").replace("#", subscript());
      default -> "(%s %s 0.5)".formatted(real(), relation);
    };
  }

  private String real() {
    if (random.nextInt(200) >= branchiness) {
      return element();
    }
    return switch (random.nextInt(branches() ? 9 : 5)) {
      case 0, 1 -> pick("level", "level", "ratio", "total");
      case 2 -> "(%s * 0.125)".formatted(integer());
      case 3 -> "Math.%s(%s, %s)".formatted(pick("max", "min", "hypot"), element(), element());
      case 4 -> "dot(b[%s], field[%s], 4)".formatted(subscript(), subscript());
      case 5 -> "(%s ? %s : %s)".formatted(condition(), real(), real());
      case 6 -> "(level + (%s ? (level = %s) : %s))".formatted(condition(), element(), real());
      default -> "%s(%s, %s)".formatted(helper(), real(), element());
    };
  }

  private String integer() {
    return switch (random.nextInt(branches() ? 10 : 8)) {
      case 0 -> pick("last", "small", "tiny", "letter", "(int) count");
      case 1 -> "%s[%s]".formatted(pick("bytes", "shorts", "chars"), subscript());
      case 2 -> "(%s) (%s * 300)".formatted(pick("int", "byte", "char"), element());
      case 3 -> subscript();
      case 8, 9 -> "(%s ? %s : %s)".formatted(condition(), integer(), integer());
      default -> cell();
    };
  }

  /** Adds a method with several returns, or several assignments of its result. */
  private String helper() {
    String name = "helper" + seed + name();
    Supplier<String> value = () -> pick("x", "y", "x * y", "1 - x", "0.75", "blend(y, x)");
    Supplier<String> test =
        () -> pick("x > y", "x < 0.3", "!(y <= 0.6)", "x > 0.5 && y > 0.5", "x != x || y < 0.2");
    String body =
        pick(
            "if (?) return #; if (?) return #; return #;",
            "if (?) { if (?) return #; y = #; } else x = #; return #;",
            "double r; if (?) r = #; else if (?) r = #; else r = #; return r;",
            "double r = #; if (?) { for (int k = 0; k < 3; k++) x *= y; r = #; } return r;");
    helpers.append("static double %s(double x, double y) { ".formatted(name));
    body.chars()
        .forEach(letter ->
            helpers.append(
                letter == '?' ? test.get() : letter == '#' ? value.get() : "" + (char) letter));
    helpers.append(" }\n");
    return name;
  }

  private String target() {
    return "%s[%s][%s]".formatted(pick("a", "a", "field"), subscript(), subscript());
  }

  private String element() {
    return random.nextInt(5) < 2 ? target() : input();
  }

  private String input() {
    return (random.nextInt(6) == 0 ? "view.get(%s, %s)" : "b[%s][%s]")
        .formatted(subscript(), subscript());
  }

  private String cell() {
    return pick("flat[at(%s, %s)]", "flat[%s * width + %s]", "flat[%s * ROOM + %s]")
        .formatted(subscript(), subscript());
  }

  private String subscript() {
    String counter = counters.get(random.nextInt(counters.size()));
    String shape =
        random.nextInt(3) > 0
            ? "#"
            : pick("# - 1", "# + 1", "# - 1", "# + shift", "index[#]", "# / 2", "(# + 1) % n");
    return "(" + shape.replace("#", counter) + ")";
  }

  private boolean branches() {
    return random.nextInt(100) < branchiness && branchesLeft-- > 0;
  }

  private String name() {
    return "t" + names++;
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}

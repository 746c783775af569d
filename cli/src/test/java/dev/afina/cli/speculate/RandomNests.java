package dev.afina.cli.speculate;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes a Java program of random nests. It runs each on sound and on spoilt arrays, and prints all
 * that can be seen.
 */
final class RandomNests {
  @SuppressWarnings("InlineFormatString") // It would bury the method that fills it in.
  private static final String PROGRAM =
      """
      import java.util.*;

      public class Main {
        static final int ROOM = 96;
        static int shift = 1;
        double[][] field;
        float[] floats;
        byte[] bytes;
        int width;

        static double blend(double x, double y) { return x > y ? x - y : 0.5 * y; }
        int at(int row, int column) { return row * width + column; }

      %s
        static double[][] grid(Random random) {
          double[][] grid = new double[ROOM][ROOM];
          for (double[] row : grid) Arrays.setAll(row, j -> random.nextDouble());
          return grid;
        }

        public static void main(String[] arguments) throws Exception {
          for (int nest = 0; nest < %d; nest++) for (int spoil = 0; spoil < 24; spoil++) {
            Random random = new Random(spoil * 7919L + nest);
            Main main = new Main();
            double[][] a = grid(random), b = grid(random);
            main.field = grid(random);
            main.floats = new float[ROOM];
            main.bytes = new byte[ROOM];
            random.nextBytes(main.bytes);
            int[] flat = random.ints(ROOM * ROOM, -9, 9).toArray(), index = new int[ROOM];
            Arrays.setAll(index, i -> i + 2);
            int n = 9 + random.nextInt(32), m = 7 + random.nextInt(34), where = 4 + random.nextInt(n);
            main.width = ROOM;
            switch (spoil < 6 ? -1 : spoil %% 9) {
              case 0 -> a[where] = a[where - 1];
              case 1 -> b = a;
              case 2 -> a[where] = Arrays.copyOf(a[where], 6);
              case 3 -> b[where] = null;
              case 4 -> index[where] = 1;
              case 5 -> index[where] = -1;
              case 6 -> main.width = 5;
              case 7 -> main.field[where] = b[where + 1];
              case 8 -> flat = Arrays.copyOf(flat, ROOM * where);
              default -> {}
            }
            Object result;
            try {
              result = Main.class.getDeclaredMethod("nest" + nest,
                  double[][].class, double[][].class, int[].class, int[].class, int.class, int.class).invoke(main, a, b, flat, index, n, m);
            } catch (java.lang.reflect.InvocationTargetException thrown) {
              result = thrown.getCause() + " " + thrown.getCause().getStackTrace()[0];
            }
            System.out.println(nest + " " + spoil + " " + result + " "
                + Arrays.deepHashCode(new Object[] {a, b, flat, index, main.field, main.floats, main.bytes}));
          }
        }
      }
      """;

  private final Random random;
  private final List<String> counters = new ArrayList<>();
  private int names;

  private RandomNests(long seed) {
    random = new Random(new SplittableRandom(seed).nextLong());
  }

  static String program(int firstSeed, int count) {
    return PROGRAM.formatted(
        IntStream.range(0, count)
            .mapToObj(nest -> new RandomNests(firstSeed + nest).method(nest))
            .collect(Collectors.joining("\n")),
        count);
  }

  private String method(int number) {
    return "String nest%d(double[][] a, double[][] b, int[] flat, int[] index, int n, int m) {\ndouble total = 0; long count = 0; int last = 0;\n%sreturn total + \" \" + count + \" \" + last;\n}\n"
        .formatted(number, loop(2 + random.nextInt(2)));
  }

  private String loop(int depth) {
    String counter = "i" + names++;
    String header = header(counter);
    counters.add(counter);
    StringBuilder body = new StringBuilder();
    if (depth == 1) {
      IntStream.rangeClosed(0, random.nextInt(2)).forEach(_ -> body.append(statement()));
    } else {
      String inner = loop(depth - 1);
      String name = "t" + names++;
      body.append(
          switch (random.nextInt(7)) {
            case 0 -> statement() + inner;
            case 1 -> inner + loop(depth - 1);
            case 2 -> "double %s = 0;\n%s%s = %1$s;\n".formatted(name, sumInto(name), element());
            case 3 ->
                "double[] %s = %s[%s];\n%s"
                    .formatted(
                        name,
                        pick("a", "b"),
                        subscript(),
                        inner.replace("field[" + counter + "]", name));
            default -> inner;
          });
    }
    counters.removeLast();
    return header + " {\n" + body + "}\n";
  }

  private String sumInto(String name) {
    String counter = "i" + names++;
    String header = header(counter);
    counters.add(counter);
    String sum = "%s %s += %s * %s;\n".formatted(header, name, element(), element());
    counters.removeLast();
    return sum;
  }

  private String header(String counter) {
    String outer = counters.isEmpty() ? "2" : counters.getLast();
    return pick(
            "for (int # = 1; # < n; #++)",
            "for (int # = 1; # < m; #++)",
            "for (int # = 1; # < n; #++)",
            "for (int # = 1; # <= m; #++)",
            "for (int # = n; # >= 1; #--)",
            "for (int # = 1; # < n; # += 2)",
            "for (int # = @; # < m; #++)",
            "for (int # = 1; # < @; #++)",
            "for (int # = 1; # < a[@].length - 60; #++)",
            "for (int # = index[@]; # < index[@ + 3]; #++)")
        .replace("#", counter)
        .replace("@", outer);
  }

  private String statement() {
    String name = "t" + names++;
    return switch (random.nextInt(20)) {
      case 0 -> "total += %s;\n".formatted(element());
      case 1 -> "count += %s; last = %s;\n".formatted(cell(), subscript());
      case 2 -> "if (%s > 0.5) %s else %s".formatted(element(), update(), update());
      case 3 -> "if (%s < %s && %s != 3) %s".formatted(subscript(), subscript(), cell(), update());
      case 4 ->
          "int %s = index[%s]; if (%s > 0.9) a[%1$s][%s] += 1;\n"
              .formatted(name, subscript(), element(), subscript());
      case 5 -> "floats[%s] += (float) %s;\n".formatted(subscript(), element());
      case 6 -> "bytes[%s] ^= %s >>> 1;\n".formatted(subscript(), cell());
      case 7 -> "%s += 100 / (%s + 9);\n".formatted(cell(), cell());
      case 8, 9 -> "%s += %s - %s;\n".formatted(cell(), cell(), subscript());
      case 10 -> "double %s = %s; %s = %1$s * %1$s;\n".formatted(name, element(), element());
      default -> update();
    };
  }

  private String update() {
    String value =
        pick("%s * %s", "0.5 * (%s + %s)", "blend(%s, %s)", "Math.sqrt(Math.abs(%s - %s))")
            .formatted(element(), element());
    return "%s[%s][%s] %s %s;\n"
        .formatted(pick("a", "a", "field"), subscript(), subscript(), pick("=", "=", "-="), value);
  }

  private String element() {
    return "%s[%s][%s]".formatted(pick("a", "b", "b", "b", "field"), subscript(), subscript());
  }

  private String cell() {
    return pick("flat[at(%s, %s)]", "flat[%s * width + %s]", "flat[%s * ROOM + %s]")
        .formatted(subscript(), subscript());
  }

  private String subscript() {
    String counter = counters.get(random.nextInt(counters.size()));
    return "("
        + pick(
                "#",
                "#",
                "#",
                "#",
                "#",
                "#",
                "# - 1",
                "# + 1",
                "# + shift",
                "index[#]",
                "# / 2",
                "(# + 1) % n")
            .replace("#", counter)
        + ")";
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}

package dev.afina.loops.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes a random C++ function with one nest, on the arrays of prelude.hpp, and a caller that may
 * alias them.
 */
final class CxxNestGenerator {

  /**
   * A parameter's type, an argument for the index of one of two arrays, and an element for a name
   * and its subscripts.
   */
  private record Container(String type, String argument, String element) {}

  private static final List<Container> GRIDS =
      List.of(
          new Container("Matrix<double> &", "d.matrix[%d]", "%s(%s, %s)"),
          new Container("Matrix<double> *", "&d.matrix[%d]", "(*%s)(%s, %s)"),
          new Container("Nested &", "d.nested[%d]", "%s[%s][%s]"),
          new Container("Nested &", "d.nested[%d]", "%s[%s][%s]"),
          new Container("Matrix<double> *", "&d.matrix[%d]", "%s[0](%s, %s)"),
          new Container("Fixed &", "d.fixed[%d]", "%s[%s][%s]"),
          new Container("Rows &", "d.rows[%d]", "%s[%s][%s]"),
          new Container("Flat &", "d.flat[%d]", "%s.get(%s, %s)"),
          new Container("View ", "View(d.flat[%d].cells.data(), SIDE)", "%s.at(%s, %s)"),
          new Container("View ", "View(d.flat[%d].cells.data(), 3)", "%s.at(%s, %s)"),
          new Container("double *", "d.rows[%d][0]", "%s[(%s) * SIDE + %s]"));
  private static final List<Container> LINES =
      List.of(
          new Container("std::vector<double> &", "d.line[%d]", "%s[%s]"),
          new Container("std::vector<double> &", "d.line[%d]", "%s.at(%s)"),
          new Container("std::vector<double> &", "d.nested[%d][2]", "%s[%s]"),
          new Container("std::span<double> ", "d.line[%d]", "%s[%s]"),
          new Container(
              "std::span<double> ",
              "std::span<double>(d.flat[%d].cells).subspan(5, SIDE)",
              "%s[%s]"),
          new Container("std::array<double, SIDE> &", "d.fixed[%d][1]", "%s[%s]"));

  private final Dice dice;
  private final List<Container> arrays;
  private final List<String> counters = new ArrayList<>();
  private final List<String> scalars = new ArrayList<>(List.of("scale"));
  private int names;

  private CxxNestGenerator(long seed) {
    dice = new Dice(seed);
    Container grid = dice.among(GRIDS);
    arrays =
        List.of(
            grid, dice.chance(50) ? grid : dice.among(GRIDS), dice.among(LINES), dice.among(LINES));
  }

  /** Its function for the driver is {@code case<seed>}. */
  static String generate(long seed) {
    return new CxxNestGenerator(seed).program(seed);
  }

  private String program(long seed) {
    String parameters =
        IntStream.range(0, 4)
                .mapToObj(at -> arrays.get(at).type() + "abuv".charAt(at))
                .collect(Collectors.joining(", "))
            + ", std::vector<Pair> &p, const Mesh &mesh";
    String arguments =
        IntStream.range(0, 4)
                .mapToObj(at -> arrays.get(at).argument().formatted(dice.chance(12) ? 0 : at % 2))
                .collect(Collectors.joining(", "))
            + ", d.pairs[0], d.mesh";
    String body =
        "  double sum = 0;\n  auto mix = [&](double x, double y) { return x * scale - y; };\n"
            + loop(dice.between(1, 3))
            + "  return sum;\n";
    return switch (dice.between(0, 3)) {
      case 0 ->
          """
          template <class T> double kernel%1$d(%2$s, int n, int m, T scale) {
          %4$s}
          double case%1$d(Data &d, int n, int m) { return kernel%1$d(%3$s, n, m, 0.75) + kernel%1$d(%3$s, m, n, 0.3f); }
          """
              .formatted(seed, parameters, arguments, body);
      case 1 ->
          """
          class Solver%1$d {
            std::size_t n, m;
            double scale = 0.75;
           public:
            Solver%1$d(int rows, int columns) : n(rows), m(columns) {}
            double step(%2$s) {
          %4$s}
          };
          double case%1$d(Data &d, int n, int m) { return Solver%1$d(n, m).step(%3$s); }
          """
              .formatted(seed, parameters, arguments, body);
      default ->
          """
          double kernel%1$d(%2$s, %5$s n, %5$s m, const double &scale) {
          %4$s}
          double case%1$d(Data &d, int n, int m) { return kernel%1$d(%3$s, n, m, %6$s); }
          """
              .formatted(
                  seed,
                  parameters,
                  arguments,
                  body,
                  dice.among(List.of("int", "std::size_t")),
                  dice.chance(15) ? "d.line[0][3]" : "0.75");
    };
  }

  private String loop(int depth) {
    String counter = "i" + names++;
    String type =
        dice.among(List.of("int", "int", "std::size_t", "std::size_t", "long", "unsigned"));
    String limit =
        dice.among(
            List.of(
                "n", "m", "n", "m", "8", counters.isEmpty() ? "u.size() - 2" : counters.getLast()));
    String head =
        switch (dice.between(0, 9)) {
          case 0 -> "%1$s %2$s = %3$s; %2$s-- > 0;";
          case 1 -> "%1$s %2$s = 0; %2$s + 1 < %3$s; %2$s++";
          case 2 -> "%1$s %2$s = 1; %2$s <= %3$s; %2$s += 2";
          case 3 -> "%1$s %2$s = %3$s; %2$s > 0; --%2$s";
          default -> "%1$s %2$s = 0; %2$s < %3$s; ++%2$s";
        };
    int known = scalars.size();
    counters.add(counter);
    StringBuilder body = new StringBuilder(depth > 1 && dice.chance(70) ? "" : statement());
    body.append(depth > 1 ? loop(depth - 1) : dice.chance(60) ? statement() : "");
    body.append(dice.chance(25) ? statement() : "");
    counters.removeLast();
    scalars.subList(known, scalars.size()).clear();
    return "  for (" + head.formatted(type, counter, limit) + ") {\n" + body + "  }\n";
  }

  private String statement() {
    String name = "t" + names++;
    String line = dice.among(List.of("u", "v"));
    return "    "
        + switch (dice.between(0, 21)) {
          case 0 ->
              defining(name, "const auto " + name + " = " + value(2) + ";")
                  + " "
                  + element()
                  + " += "
                  + name
                  + ";";
          case 1 ->
              "auto &"
                  + name
                  + " = "
                  + element()
                  + "; "
                  + name
                  + " = "
                  + name
                  + " * 0.5 + "
                  + value(1)
                  + ";";
          case 2 -> "blend(" + element() + ", " + element() + ");";
          case 3 ->
              "if ("
                  + value(1)
                  + " > 0.1) "
                  + element()
                  + " = "
                  + value(1)
                  + "; else "
                  + element()
                  + " -= 0.5;";
          case 4 -> "sum += " + value(2) + ";";
          case 5 ->
              "p["
                  + index()
                  + "] += "
                  + value(0)
                  + " * (p["
                  + index()
                  + "] - Pair("
                  + value(0)
                  + ", 1));";
          case 6 ->
              "Pair "
                  + name
                  + " = p["
                  + index()
                  + "]; "
                  + name
                  + " += "
                  + name
                  + "; "
                  + element()
                  + " = limited("
                  + name
                  + ".norm(), 2);";
          case 7 ->
              "for (auto &"
                  + name
                  + " : "
                  + line
                  + ") "
                  + name
                  + " = "
                  + name
                  + " * 0.5 + "
                  + value(0)
                  + ";";
          case 8 ->
              "for (auto %1$s = %2$s.begin() + 1; %1$s != %2$s.end(); ++%1$s) *%1$s -= %1$s[-1] * 0.25;"
                  .formatted(name, line);
          case 9 ->
              element()
                  + " = std::accumulate("
                  + line
                  + ".begin(), "
                  + line
                  + ".begin() + "
                  + index()
                  + ", "
                  + dice.among(List.of("0.0", "0.5f"))
                  + ") / 16;";
          case 10 ->
              "std::transform(u.begin(), u.end(), v.begin(), u.begin(), [=](auto x, double y) {"
                  + " return x * 0.5 + y / (2 + "
                  + counters.getLast()
                  + "); });";
          case 11 ->
              "std::array<double, 3> %1$s{%2$s, %3$s}; for (double &each : %1$s) each += 1; %4$s = %1$s[0] * %1$s[1] - %1$s.back();"
                  .formatted(name, value(0), value(0), element());
          case 12 -> "std::swap(" + element() + ", " + element() + ");";
          case 13 -> "if (" + index() + " == 2) continue;";
          case 14 ->
              "double *%1$s = %2$s.data(); for (int k = 0; k < 3; k++) *%1$s++ += %3$s;"
                  .formatted(name, line, value(0));
          case 15 ->
              "if (mesh.next("
                  + index()
                  + ") > "
                  + dice.between(9, 13)
                  + ") throw std::out_of_range(\"mesh\");";
          default -> element() + dice.among(List.of(" = ", " += ", " -= ")) + value(2) + ";";
        }
        + "\n";
  }

  private String defining(String scalar, String declaration) {
    scalars.add(scalar);
    return declaration;
  }

  private String index() {
    String counter = dice.chance(60) ? counters.getLast() : dice.among(counters);
    return switch (dice.between(0, 15)) {
      case 0, 1 -> counter + " + 1";
      case 2 -> "SIDE - 1 - " + counter;
      case 3 -> Integer.toString(dice.between(0, 3));
      case 4 ->
          dice.chance(50) ? "mesh.nodes(" + counter + ")[" + dice.between(0, 2) + "]" : counter;
      default -> counter;
    };
  }

  private String element() {
    int at = dice.between(0, 3);
    return arrays
        .get(at)
        .element()
        .formatted(
            "abuv".charAt(at), at < 2 && dice.chance(70) ? counters.getFirst() : index(), index());
  }

  private String value(int depth) {
    if (depth == 0) {
      return dice.chance(75)
          ? element().replaceFirst("^([ab])(?=\\.at)", dice.chance(50) ? "std::as_const($1)" : "$1")
          : dice.among(scalars);
    }
    return (switch (dice.between(0, 9)) {
          case 0 -> "std::max<double>(%s, %s)";
          case 1 -> "mix(%s, %s)";
          case 2 -> "limited(%s * %s, 1.5)";
          case 3 -> "(std::sqrt(std::abs(%s)) - %s)";
          case 4 -> "(static_cast<float>(%s) * 0.1f + %s / (1 + " + counters.getLast() + "))";
          case 5, 6 -> "(%s * %s * 0.25)";
          default -> "(0.5 * %s - %s)";
        })
        .formatted(value(depth - 1), value(dice.between(0, depth - 1)));
  }
}

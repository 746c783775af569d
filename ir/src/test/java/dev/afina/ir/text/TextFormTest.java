package dev.afina.ir.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.ir.Expr;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Origin;
import dev.afina.ir.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextFormTest {
  private static final int SEEDS = 200;

  @Test
  void anExactTextParsesToAnEqualTree() {
    for (int seed = 0; seed < SEEDS; seed++) {
      RandomIr random = new RandomIr(seed);
      Nest nest = random.nest();
      Version version = random.version();
      List<Node> nodes = random.nodes(2);
      String file = "seed " + seed;
      assertThat(IrParser.nest(file, IrPrinter.exact().print(nest))).as(file).isEqualTo(nest);
      assertThat(IrParser.version(file, IrPrinter.exact().print(version)))
          .as(file)
          .isEqualTo(version);
      assertThat(IrParser.nodes(file, IrPrinter.exact().print(nodes))).as(file).isEqualTo(nodes);
    }
  }

  @Test
  void aBriefTextParsesToATreeWithTheSameText() {
    for (int seed = 0; seed < SEEDS; seed++) {
      String text = IrPrinter.brief().print(new RandomIr(seed).nodes(2));
      assertThat(IrPrinter.brief().print(IrParser.nodes("seed " + seed, text))).isEqualTo(text);
    }
  }

  /** A new kind of node fails here until the round trips above cover it. */
  @Test
  void theRandomTreesHoldEveryKindOfNodeAndExpression() {
    Set<Class<?>> seen = new HashSet<>();
    for (int seed = 0; seed < SEEDS; seed++) {
      for (Node node : new RandomIr(seed).nest().root().walk().toList()) {
        seen.add(node.getClass());
        node.expressions().stream().flatMap(Expr::walk).forEach(expr -> seen.add(expr.getClass()));
      }
    }
    assertThat(seen)
        .contains(Node.class.getPermittedSubclasses())
        .contains(Expr.class.getPermittedSubclasses());
  }

  @Test
  void aDamagedTextGivesASyntaxErrorAndNoOtherFailure() {
    int refused = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      String text = IrPrinter.exact().print(new RandomIr(seed).nest());
      int cut = new Random(seed).nextInt(text.length() - 5);
      try {
        var unused =
            IrParser.nest(
                "t.ir", text.substring(0, cut) + (seed % 2 == 0 ? "" : text.substring(cut + 5)));
      } catch (SyntaxError error) {
        assertThat(error).hasMessageMatching("(?s)t\\.ir:\\d+:\\d+: .+");
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(SEEDS / 2);
  }

  @Test
  void aNodeHasItsPlaceInTheTextAsItsOrigin() {
    List<Node> nodes = IrParser.nodes("t.ir", "var x: f64 // a comment\n\n  x = 1");
    assertThat(nodes.get(0).origin()).isEqualTo(new Origin("t.ir", 3, 3));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '$',
      textBlock =
          """
          x = y                    | 2:5: y is not declared
          x = a                    | 2:5: a has rank 1, but 0 subscripts
          x = 1 +                  | 3:1: expected an expression, found the end of the text
          x = min(1)               | 2:8: expected 2 in these parentheses, found 1
          x = 99999999999999999999 | 2:5: 99999999999999999999 does not fit in 64 bits
          x = x:i64                | 2:6: this expression has a type of its own
          x = literal("1           | 2:13: this quote is not closed
          1 = x                    | 2:1: expected a statement, found '1'
          var x: i32               | 2:5: x is declared twice
          var y: int               | 2:8: expected a type such as i32 or f64, found 'int'
          var y: f64[] spelled("") | 2:5: spelled() needs one string more than the rank
          for x = 0 until 9 {}     | 2:11: expected one of [below, up_to, above, down_to, to]
          if x {                   | 3:1: expected '}', found the end of the text
          """)
  void anErrorNamesItsLineAndCause(String line, String message) {
    assertThatThrownBy(() -> IrParser.nodes("t.ir", "var x: f64 var a: f64[]\n" + line))
        .isInstanceOf(SyntaxError.class)
        .hasMessageStartingWith("t.ir:" + message);
  }

  @Test
  void theExamplesInTheDocumentationParse() throws IOException {
    List<String> examples =
        Stream.of(Files.readString(Path.of("../docs/ir.md")).split("```\n"))
            .filter(block -> block.startsWith("var "))
            .toList();
    assertThat(examples).hasSize(4);
    assertThat(IrParser.nest("nest", examples.get(0)).depth()).isEqualTo(2);
    assertThat(IrParser.nodes("variables", examples.get(1))).isEmpty();
    assertThat(IrParser.version("version", examples.get(2)).reassociated()).isTrue();
    assertThat(IrParser.nodes("statements", examples.get(3))).hasSize(2);
  }

  @Test
  void aNestHoldsOnlyLoops() {
    assertThatThrownBy(() -> IrParser.nest("t.ir", "nest { continue }"))
        .hasMessage("t.ir:1:1: a nest holds one or more loops, and nothing beside them");
  }
}

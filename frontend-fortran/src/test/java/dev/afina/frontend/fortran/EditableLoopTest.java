package dev.afina.frontend.fortran;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.frontend.EditableLoop;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Refusal;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Rewrite;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads loops for refactoring, and writes them back after changes that keep their meaning. */
class EditableLoopTest {
  private static final Pattern COMMENT = Pattern.compile("(?m)(?<=^[C*]|!)(?!\\$)\\s.*\\S");

  @TempDir Path folder;

  private static String fixture(String name) throws IOException {
    try (InputStream stream = EditableLoopTest.class.getResourceAsStream("editable/" + name)) {
      return new String(stream.readAllBytes(), StandardCharsets.ISO_8859_1);
    }
  }

  private static String rewritten(
      SourceUnit unit, Stream<Site> sites, Function<Node.Loop, List<Node>> change) {
    List<Edit> edits = new ArrayList<>();
    for (Site site : sites.toList()) {
      EditableLoop editable = unit.editableLoops().loop(site);
      edits.addAll(editable.replacedBy(change.apply(editable.nest().root())));
    }
    return unit.file().edited(edits);
  }

  /** Two copies of the loop, of which the second runs: it counts from one higher. */
  private static List<Node> forked(Node.Loop loop) {
    Variable counter = loop.counter();
    Variable flag =
        Variable.scalar(-1, "fork" + loop.origin().line(), Type.BOOLEAN, Variable.Home.NEST);
    Node moved =
        loop.withRange(
                apply(Operator.ADD, loop.first()),
                loop.bound(),
                apply(Operator.ADD, loop.limit()),
                loop.step())
            .withBody(
                Rewrite.replace(
                    loop.body(), counter, apply(Operator.SUBTRACT, Expr.Access.of(counter))));
    return List.of(
        new Node.Declare(flag, List.of(), Optional.of(new Expr.BooleanLiteral(false))),
        new Node.If(Expr.Access.of(flag), List.of(loop), List.of(moved), Origin.GENERATED));
  }

  private static Expr apply(Operator operator, Expr value) {
    return new Expr.Binary(operator, value, new Expr.IntegerLiteral(1, Type.INT), Type.INT);
  }

  private static List<String> comments(String text) {
    return COMMENT.matcher(text).results().map(MatchResult::group).map(String::strip).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"legacy.f", "modern.f90"})
  void copiesKeepTheirMeaningAndEachCommentOnce(String name) throws Exception {
    FortranFixture fixture = new FortranFixture(folder);
    String text = fixture(name).replace("\n", "\r\n");
    SourceUnit unit = fixture.read(name, text);
    String expected = fixture.output(name, text);
    Stream<Site> inner =
        unit.sites().stream()
            .flatMap(site -> site.inner().stream())
            .filter(site -> unit.editableLoops().loop(site).nest().liveAfter().isEmpty());
    for (String result :
        List.of(
            rewritten(unit, unit.sites().stream(), EditableLoopTest::forked),
            rewritten(unit, inner, EditableLoopTest::forked))) {
      assertThat(fixture.output(name, result)).as(result).isEqualTo(expected);
      assertThat(comments(result)).containsOnlyOnceElementsOf(comments(text));
      assertThat(result.replace("\r\n", "")).doesNotContain("\n");
      assertThat(result.lines().filter(line -> !text.contains(line)))
          .allMatch(line -> line.length() <= (name.endsWith(".f") ? 72 : 132));
    }
  }

  @Test
  void anUnchangedLoopKeepsItsBytes() throws IOException {
    String text = fixture("modern.f90").replaceFirst(".*; do .*", "! caf\u00e9");
    SourceUnit unit = new FortranFixture(folder).read("a.f90", text);
    assertThat(rewritten(unit, unit.sites().stream(), List::of)).isEqualTo(text);
  }

  @Test
  void aNewVariableIsDeclaredAmongTheLocalsOfItsType() throws IOException {
    String text =
        """
              SUBROUTINE S(A)
              LOGICAL DONE
              LOGICAL LSAME
              EXTERNAL LSAME
              LOGICAL YES
              PARAMETER (YES=.TRUE.)
              REAL A(9)
              DO 10 I = 1,9
           10 A(I) = 0
              END
        """;
    SourceUnit unit = new FortranFixture(folder).read("a.f", text);
    assertThat(rewritten(unit, unit.sites().stream(), EditableLoopTest::forked))
        .containsIgnoringCase("LOGICAL DONE\n      LOGICAL FORK8\n");
  }

  private EditableLoop editable(String statement) throws IOException {
    SourceUnit unit =
        new FortranFixture(folder)
            .read(
                "a.f90",
                """
                subroutine s(a, n, x, p, q)
                  real :: a(n), x, g
                  real, pointer :: p
                  real, allocatable :: q(:)
                  common g
                  do i = 1, n
                    a(i) = x + g + p + size(q)
                    %s
                  end do
                end
                """
                    .formatted(statement));
    return unit.editableLoops().loop(unit.sites().getFirst());
  }

  private static String names(Collection<Variable> variables) {
    return variables.stream().map(Variable::name).sorted().collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          print *, 'i', i, a(i), x    | 2 | ""         | []
          write(*,*,iostat=n) 1.e0*i  | 1 | n          | []
          read *, x, a(n)             | 0 | a x        | []
          call f(a(i), n + 1, i=x)    | 1 | a g p x    | []
          x = f(n) + len('a')         | 0 | g n p x    | []
          deallocate(q)               | 0 | size_q     | []
          p => null()                 | 0 | g p        | []
          print *, [(i, i = 1, 3)], i | 0 | ""         | []
          if (x > 0) return           | 0 | ""         | [LEAVES]
          """)
  void anOpaqueStatementTellsItsEffects(String statement, int holes, String writes, String traits)
      throws IOException {
    Node.Opaque opaque =
        (Node.Opaque)
            editable(statement).nest().root().walk().reduce((_, last) -> last).orElseThrow();
    assertThat(opaque.holes()).hasSize(holes);
    assertThat(names(opaque.effects().writes())).isEqualTo(writes);
    assertThat(opaque.effects().traits()).hasToString(traits);
  }

  @Test
  void aLoopWhoseClauseNamesAnOuterCounterIsOpaque() throws IOException {
    String inner = "!$omp parallel do num_threads(%s)\ndo k = 1, n\na(k) = i\nend do";
    assertThat(editable(inner.formatted("n")).nest().root().body().getLast())
        .isInstanceOf(Node.Loop.class);
    assertThat(editable(inner.formatted("i")).nest().root().body().getLast())
        .isInstanceOf(Node.Opaque.class);
  }

  @Test
  void codePastTheMarginIsNotDropped() throws IOException {
    String text =
        "      REAL A(9)\n      DO I = 2,9\n%-72s+ A(I-1)\n      END DO\n      END\n"
            .formatted("      A(I) = 1");
    SourceUnit narrow = new FortranFixture(folder).read("a.f", text);
    assertThatThrownBy(() -> narrow.editableLoops().loop(narrow.sites().getFirst()))
        .hasMessageContaining("past column 72");
    assertThat(new FortranFixture(folder).read("a.f", text, "-ffixed-line-length-132").sites())
        .allMatch(Site.Read.class::isInstance);
  }

  @Test
  void anExitNeedsItsLoop() throws IOException {
    EditableLoop editable = editable("if (x > 0) exit");
    assertThatThrownBy(() -> editable.replacedBy(editable.nest().root().body()))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("no longer be around it");
  }
}

package dev.afina.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.frontend.EditableLoop;
import dev.afina.frontend.EditableLoops;
import dev.afina.ir.Effects;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Refusal;
import dev.afina.ir.Variable;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EditableLoopTest {
  private static final String PRELUDE =
      """
      #include <assert.h>
      #include <stdio.h>
      #define SHOW(x) printf(#x " %d", x)
      #define HERE emit(i)
      #define TRACE(x)
      #define ODD (i % 2)
      #define SWAP(x, y) do { double t = x; x = y; y = t; } while (0)
      struct image { unsigned char *pixels; };
      static int level; void emit(double); void fill(double *); void bump(int *);
      void f(int n, double *restrict a, double *restrict b, struct image *image, double s) {
      """;

  private static CSource source(String code) {
    return CSource.of(PRELUDE + code.replace("\\n", "\n") + "\n}\n");
  }

  private static EditableLoop editable(CSource source) {
    return source.unit().editableLoops().loop(source.first());
  }

  private static String outline(List<Node> nodes) {
    return nodes.stream()
        .map(node ->
            switch (node) {
              case Node.Opaque opaque ->
                  "`"
                      + String.join("@", opaque.spelling()).replaceAll("\\s+", " ")
                      + "`"
                      + opaque.effects().traits().stream()
                          .sorted()
                          .map(trait -> " " + trait)
                          .collect(Collectors.joining());
              default ->
                  node.getClass().getSimpleName()
                      + (node.children().isEmpty() ? "" : "(" + outline(node.children()) + ")");
            })
        .collect(Collectors.joining(" "));
  }

  private static String names(Set<Variable> variables) {
    return variables.stream().map(CSource::spellingOf).sorted().collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          double t = a[i], u; { u = t; }                 => Declare Declare Block(Assign)
          SWAP(a[i], b[i]);                              => Block(Declare Assign Assign)
          double *p = a + i; *p = 0;                     => Assign
          double *p = a + i; fill(p);                    => `double *p = a + @;` DECLARES `fill(p);`
          double t[2]; t[0] = i; s = 0;                  => `double t[2];` DECLARES `t[0] = @;` Assign
          if (a[i]) break; else continue;                => If(`break;` LEAVES Continue)
          for (int j = 0; j < i; j++) if (a[j]) break;   => `for (int j = 0; j < @; j++) if (a[j]) break;`
          for (int j = 0, m = i; j < m; j++) emit(j);    => Block(Declare Loop(`emit(@);`))
          for (int j = (int) s - 1; j >= 0; j--) a[j] = 0; => Loop(Assign)
          \\n#pragma omp simd reduction(+:s)\\nfor (int j = 0; j < 9; j++) s += j; => Loop(Assign)
          \\n#pragma omp simd reduction(+:a[0])\\nfor (int j = 0; j < 9; j++) a[0]++; => `#pragma omp simd reduction(+:a[0]) for (int j = 0; j < 9; j++) a[0]++;`
          \\n#pragma omp simd if(ODD)\\nfor (int j = 0; j < 9; j++) a[j]++; => `#pragma omp simd if(ODD) for (int j = 0; j < 9; j++) a[j]++;`
          switch (i) { case 0: continue; default: break; } => `switch (@) { case 0: continue; default: break; }` CONTINUES
          static int k; next: emit(0);                   => `static int k;` DECLARES UNIQUE `next: emit(0);` UNIQUE
          SHOW(i); HERE; bump(&i);                       => `SHOW(i);` `HERE;` `bump(&i);`
          TRACE(i); assert(i < n);                       => `TRACE(@);` `assert(@ < n);`
          while (s) { int i = 1; s -= i; }               => `while (s) { int i = 1; s -= i; }`
          image->pixels[i] = 0;                          => `image->pixels[@] = 0;`
          \\n#pragma omp atomic\\ns += i; s++;             => `#pragma omp atomic s += @;` Assign
          \\n#ifdef X\\nreturn;\\n#else\\ns = i;\\n#endif\\ns++; => `#ifdef X return; #else s = @; #endif` LEAVES Assign
          """)
  void keepsWhatItCannotModelAsOpaque(String body, String expected) {
    CSource source = source("for (int i = 0; i < n; i++) {" + body + "}");
    EditableLoop editable = editable(source);

    assertThat(outline(editable.nest().root().body())).isEqualTo(expected);
    assertThat(source.unit().file().edited(editable.replacedBy(editable.nest().nodes())))
        .isEqualTo(source.unit().file().text());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          emit(s);                   => a[] b[] level s   => a[] b[] level
          printf("%g", a[i]);        => a[]               => ''
          printf("%n", &n);          => a[] b[] level n   => a[] b[] level n
          SHOW(i);                   => i                 => ''
          b[level++] = 0;            => b[] level         => b[] level
          *(char *) b = 0;           => a[] b[]           => a[] b[]
          a++;                       => ''                => a[]
          __asm__("" : "+r" (n));    => a[] b[] level n   => a[] b[] level n
          """)
  void tellsWhatAnOpaqueStatementMayTouch(String statement, String reads, String writes) {
    Node.Loop loop =
        editable(
                source("for (int i = 0; i < n; i++) { a[i] = b[i] * s + level; " + statement + "}"))
            .nest()
            .root();
    Effects effects = ((Node.Opaque) loop.body().getLast()).effects();

    assertThat(names(effects.reads())).isEqualTo(reads);
    assertThat(names(effects.writes())).isEqualTo(writes);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          while (n) n--;                                               => uncounted-loop
          for (int i = 1; i < n; i *= 2) emit(i);                      => loop-step
          int i; goto in; for (i = 0; i < n; i++) { in: emit(i); }     => label
          for (int i = 0; i < n; i++) {\\n#undef HERE\\n}                => redefinition
          \\n#if 1\\nfor (int i = 0; i < n; i++) {\\n#endif\\n}            => preprocessor
          \\n#pragma omp for nowait\\nfor (int i = 0; i < n; i++) s = 0; => directive
          """)
  void refusesALoopThatCannotBeLiftedOut(String code, String id) {
    CSource source = source(code);

    assertThatThrownBy(() -> editable(source))
        .isInstanceOfSatisfying(
            Refusal.class, refusal -> assertThat(refusal.reason().id()).isEqualTo(id));
  }

  @Test
  void takesTheNextLoopOnlyIfNoCodeStandsBetween() {
    CSource source =
        source(
            """
            int i, j;
            for (i = 0; i < n; i++) a[i] = 0;
            /* and then */
            for (j = 0; j < n; j++) b[j] = a[j];
            emit(j);
            for (j = 0; j < n; j++) b[j] = 0;
            """);
    EditableLoops editableLoops = source.unit().editableLoops();
    Nest nest = editableLoops.withNext(source.first()).nest();

    assertThat(outline(nest.nodes())).isEqualTo("Loop(Assign) Loop(Assign)");
    assertThat(names(nest.liveAfter())).isEqualTo("j");
    assertThatThrownBy(() -> editableLoops.withNext(source.unit().sites().get(1)))
        .hasMessageContaining("no for loop follows");
  }
}

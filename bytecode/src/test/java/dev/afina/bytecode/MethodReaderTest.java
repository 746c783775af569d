package dev.afina.bytecode;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassReader;

final class MethodReaderTest {
  /** Its methods are only read. */
  static class Sample {
    int size;

    int size() {
      return size;
    }

    void resize(int wanted) {
      size = wanted;
    }

    void resize() {
      resize(1);
    }

    int doubled() {
      return 2 * size;
    }

    static long sum(int[] values) {
      long sum = 0;
      for (int index = 0; index < values.length; index++) {
        sum += values[index];
      }
      return sum;
    }

    static int factorial(int n) {
      return n < 2 ? 1 : n * factorial(n - 1);
    }

    final synchronized Object[] wrap(Object value) {
      try {
        return new Object[] {new java.io.File((String) value)};
      } catch (ClassCastException other) {
        throw new IllegalArgumentException(other);
      }
    }

    native void elsewhere();

    public void run() {}
  }

  static class Worker extends Thread {}

  static final class BusyWorker extends Worker {
    @Override
    public void run() {}
  }

  @Test
  void thereAre24Features19NanoPatternsAnd5Composites() {
    assertThat(Features.NAMES).hasSize(24 + 19 + 5).doesNotHaveDuplicates();
    assertThat(Features.NAMES.indexOf("NoParams")).isEqualTo(24);
    assertThat(Features.NAMES.indexOf("ACCESS")).isEqualTo(24 + 19);
  }

  @Test
  void kindsOfInstructionAreSharesOfTheMethod() throws IOException {
    Features sum = method(Sample.class, "sum([I)J").features();

    assertThat(sum.get("bytecodes")).isEqualTo(19);
    assertThat(sum.get("locals")).isEqualTo(4);
    assertThat(sum.get("array_load")).isEqualTo(1 / 19.0);
    assertThat(sum.get("arithmetic")).isEqualTo(2 / 19.0);
    assertThat(sum.get("branch")).isEqualTo(2 / 19.0);
    assertThat(sum.get("conversion")).isEqualTo(1 / 19.0);
    assertThat(sum.get("invoke")).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          size()I       | leaf NoParams Leaf FieldReader StraightLine LocalReader ACCESS
          resize(I)V    | leaf NoReturn Leaf FieldWriter StraightLine LocalReader MODIFY
          resize()V     | NoParams NoReturn SameName StraightLine LocalReader SAME_NAME
          doubled()I    | leaf NoParams Leaf FieldReader StraightLine LocalReader Arithmetic
          sum([I)J      | leaf static Leaf Looping LocalReader LocalWriter ArrayReader Arithmetic
          factorial(I)I | static Recursive LocalReader Arithmetic RECURSIVE
          wrap(Ljava/lang/Object;)[Ljava/lang/Object; | synch exceptions final ObjectCreator TypeManipulator StraightLine Exceptions LocalReader LocalWriter ArrayCreator ArrayWriter
          """)
  void patternsThatHold(String name, String expected) throws IOException {
    Features features = method(Sample.class, name).features();

    assertThat(
            Features.NAMES.stream()
                .skip(2)
                .filter(it -> features.get(it) == 1)
                .map(it -> it.replace(' ', '_')))
        .containsExactly(expected.split(" ", -1));
  }

  @Test
  void onlyCompositesMakeAMethodTrivial() throws IOException {
    assertThat(method(Sample.class, "size()I").isTrivial()).isTrue();
    assertThat(method(Sample.class, "doubled()I").isTrivial()).isFalse();
  }

  @Test
  void runBelongsToAThreadThroughAnyAncestor() throws IOException {
    assertThat(method(BusyWorker.class, "run()V").is(NanoPattern.THREAD)).isTrue();
    assertThat(method(Sample.class, "run()V").is(NanoPattern.THREAD)).isFalse();
  }

  @Test
  void aMethodWithoutBytecodeIsLeftOut() throws IOException {
    assertThat(methods(Sample.class))
        .extracting(it -> it.id().name())
        .contains("sum")
        .doesNotContain("elsewhere");
  }

  @Test
  void anOutlineAgreesWithTheDecodedMethod() throws IOException {
    List<MethodHeader> outlines =
        MethodHeader.allIn(new ClassReader(String.class.getName())).stream()
            .filter(it -> it.codeBytes() > 0)
            .toList();
    List<MethodBody> bodies = methods(String.class);

    assertThat(outlines).hasSameSizeAs(bodies).anyMatch(it -> !it.mayLoop());
    for (int index = 0; index < bodies.size(); index++) {
      MethodHeader outline = outlines.get(index);
      MethodBody body = bodies.get(index);
      assertThat(outline.name()).isEqualTo(body.id().name());
      assertThat(outline.locals()).isEqualTo(body.locals());
      assertThat(outline.codeBytes()).isGreaterThanOrEqualTo(body.instructions());
      assertThat(outline.mayLoop() || !body.is(NanoPattern.LOOPING)).isTrue();
    }
  }

  @Test
  void namesAndFeaturesAreReadBackFromText() throws IOException {
    for (MethodBody method : methods(Sample.class)) {
      assertThat(MethodId.parse(method.id().toString())).isEqualTo(method.id());
      assertThat(Features.parse(method.features().toString()).cells())
          .isEqualTo(method.features().cells());
    }
  }

  private static MethodBody method(Class<?> type, String name) throws IOException {
    return methods(type).stream()
        .filter(it -> it.id().toString().endsWith("." + name))
        .findFirst()
        .orElseThrow();
  }

  private static List<MethodBody> methods(Class<?> type) throws IOException {
    return new MethodReader(MethodReaderTest.class.getClassLoader())
        .read(new ClassReader(type.getName()));
  }
}

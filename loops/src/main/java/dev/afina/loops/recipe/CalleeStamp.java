package dev.afina.loops.recipe;

import dev.afina.build.StampLinker;
import dev.afina.exec.Digest;
import dev.afina.frontend.Compilation;
import dev.afina.frontend.FrontEnd;
import dev.afina.frontend.Language;
import dev.afina.frontend.Procedure;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.Expr;
import dev.afina.ir.Type;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A symbol that says what the procedures of a file were compiled from. That file's object sets it,
 * and tuned code that holds copies of them runs only if it is set. So a stale object, a callee
 * under other flags or a build that links another file all get the original.
 */
record CalleeStamp(Language language, Digest digest, List<Path> inputs) {
  /** These change what the same text computes. */
  private static final Pattern SEMANTIC =
      Pattern.compile(
          "-Ofast|-f(no-)?(fast-math|unsafe-math.*|finite-math.*|rounding-math|fp-contract=.*|wrapv|trapv|strict-aliasing|(un)?signed-char|short-enums|single-precision.*|default-.*|(real|integer)-\\d.*|automatic|init-.*|openmp(=.*)?)");

  private static final int NAME_DIGITS = 16;
  private static final int VALUE_DIGITS = 7;

  /** Of {@code file} under the flags of {@code compilation}. */
  static CalleeStamp of(Path file, Compilation compilation, FrontEnd frontEnd) throws IOException {
    FrontEnd.Meaning meaning =
        frontEnd.meaningOf(
            file,
            new Compilation(
                compilation.compiler(), compilation.flags(), compilation.directory(), List.of()));
    Stream<String> flags =
        compilation.flags().stream().filter(SEMANTIC.asMatchPredicate()).distinct().sorted();
    return new CalleeStamp(
        Language.of(file),
        Digest.of(Stream.concat(Stream.of(meaning.digest().hex()), flags).toList()),
        meaning.inputs());
  }

  String name() {
    return "afina_" + digest.hex().substring(0, NAME_DIGITS);
  }

  /** Not 1, since OpenMP's {@code default(private)} would have a guard read an unset copy. */
  private int value() {
    return 1 + Integer.parseInt(digest.hex().substring(0, VALUE_DIGITS), 16);
  }

  Expr test() {
    return new Expr.Literal(
        language == Language.FORTRAN
            ? "(%s == %d)".formatted(name(), value())
            : "(&%s != 0 && %1$s != 0)".formatted(name()),
        Type.BOOLEAN);
  }

  /**
   * For the test in {@code procedure}. Neither a weak symbol nor a common block needs a definition.
   */
  Edit declaration(Procedure procedure) {
    return language == Language.FORTRAN
        ? new Edit(procedure.declarationsEnd(), procedure.declarationsEnd(), common())
        : new Edit(
            0,
            0,
            "",
            "extern int %s __attribute__((weak, visibility(\"default\")));\n".formatted(name()));
  }

  /** Fortran's compilers give a common block an underscore. */
  StampLinker.Stamp definition() {
    return new StampLinker.Stamp(language == Language.FORTRAN ? name() + "_set_" : name(), value());
  }

  /** It suits both forms of source. */
  private String common() {
    return "      integer(kind=4) %s\n      common /%1$s_set/ %1$s\n".formatted(name());
  }
}

package dev.afina.exec.profile;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Knows the libraries that have a category of their own, by their files and their functions. */
final class Libraries {
  private record Known(Category category, Pattern file, Pattern function) {
    Known(Category category, String file, String function) {
      this(category, Pattern.compile("(?:" + file + ")[.-].*"), Pattern.compile(function));
    }
  }

  private static final List<Known> KNOWN =
      List.of(
          new Known(
              Category.MPI,
              "libmpi(?:ch|_\\w+|fort|chfort|cxx)?|libopen-(?:pal|rte)|libpmix|libprrte|mca_\\w+",
              "(?i)p?mpi_\\w+"),
          new Known(
              Category.MALLOC,
              "lib(?:je|tc|mi|tbb)malloc\\w*",
              "(?:__libc_|_int_|__)?(?:malloc|calloc|realloc|c?free|memalign|posix_memalign"
                  + "|aligned_alloc)|_Z(?:nw|na|dl|da)\\w+"),
          new Known(
              Category.MATH_LIBRARY,
              "libm|libmvec|libimf|libsvml|libamdlibm|libsleef\\w*|libquadmath",
              "_ZGV[a-z][NM]\\w+|(?:__|__ieee754_)?c?(?:a?(?:sin|cos|tan)h?|sincos|atan2|exp(?:2|10|m1)?"
                  + "|log(?:2|10|1p)?|pow|sqrt|cbrt|hypot|erfc?|[lt]gamma|fmod)[fl]?(?:32x?|64)?"
                  + "(?:_(?:fma4?|avx2?|sse2|finite))?"),
          new Known(Category.OPEN_MP, "libgomp|libomp|libiomp5", "(?:GOMP|gomp|__kmpc?)_\\w+"));

  private Libraries() {}

  static Optional<Category> ofFile(String name) {
    return KNOWN.stream()
        .filter(it -> it.file().matcher(name).matches())
        .map(Known::category)
        .findFirst();
  }

  static Optional<Category> ofFunction(String symbol) {
    return KNOWN.stream()
        .filter(it -> it.function().matcher(symbol).matches())
        .map(Known::category)
        .findFirst();
  }
}

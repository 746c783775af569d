package dev.afina.frontend.fortran.scope;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Well-known modules and headers that come without source, and the names that each defines. */
final class Libraries {
  private static final Map<String, Pattern> NAMES =
      Map.of(
              "mpi mpi_f08 mpi_ext mpif.h", "p?mpix?_.*|ompi_.*",
              "omp_lib omp_lib_kinds omp_lib.h", "omp_.*|openmp_version",
              "openacc", "acc_.*|openacc_version",
              "netcdf netcdf.inc", "nf(90)?_.*",
              "fftw3.f fftw3.f03", "fftw.*",
              "iso_c_binding",
                  "c_(null_.*|.*ptr|loc|funloc|f_.*|associated|sizeof|char|long_double.*|int.*_t)",
              "ieee_arithmetic ieee_exceptions ieee_features", "ieee_.*")
          .entrySet()
          .stream()
          .flatMap(library ->
              Stream.of(library.getKey().split(" ", -1))
                  .map(module -> Map.entry(module, Pattern.compile(library.getValue()))))
          .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

  private Libraries() {}

  /** A pattern for the names that the module or included file defines, if it is a library's. */
  static Optional<Pattern> namesOf(String module) {
    return Optional.ofNullable(NAMES.get(module));
  }
}

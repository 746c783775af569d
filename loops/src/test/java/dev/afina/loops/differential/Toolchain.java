package dev.afina.loops.differential;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Compiles kernels with the real compilers, and runs them under the driver. */
final class Toolchain {
  static final int THREADS = 3;
  private static final Duration TIME_LIMIT = Duration.ofMinutes(5);
  private static final List<String> COMMON_FLAGS =
      List.of("-ffp-contract=off", "-fopenmp", "-Wall", "-Werror", "-rdynamic", "-lm");

  /**
   * The originals have unused arguments, mixed precisions, quotients of constants, empty loops and
   * shared labels.
   */
  private static final List<String> FORTRAN_FLAGS =
      List.of(
          "-Wno-unused-dummy-argument",
          "-Wno-conversion",
          "-Wno-integer-division",
          "-Wno-zerotrip",
          "-std=legacy");

  private static final Map<String, String> ENVIRONMENT =
      Map.of(
          "OMP_NUM_THREADS",
          Integer.toString(THREADS),
          "OMP_WAIT_POLICY",
          "passive",
          "LC_ALL",
          "C",
          "ASAN_OPTIONS",
          "detect_leaks=0");

  enum Build {
    /** The quickest to compile. */
    PLAIN,
    CHECKED,
    /** Checks keep loops from being vectorized, which would hide a wrong {@code simd}. */
    VECTORIZED;

    private List<String> flags(Dialect dialect) {
      if (this != CHECKED) {
        return List.of(this == PLAIN ? "-O0" : "-O1");
      }
      String bounds = dialect == Dialect.C ? "-fsanitize=address,bounds" : "-fcheck=bounds,do";
      return List.of(
          "-O0", bounds, "-fsanitize=signed-integer-overflow", "-fno-sanitize-recover=all");
    }
  }

  /** What a command that succeeded printed. */
  record Printed(String output, String errors) {}

  private final Path folder;
  private final Path driver;
  private final Path programDriver;

  Toolchain(Path folder) throws IOException, InterruptedException {
    this.folder = folder;
    driver = compiled("driver");
    programDriver = compiled("program_driver");
  }

  private Path compiled(String name) throws IOException, InterruptedException {
    try (InputStream source = Objects.requireNonNull(getClass().getResourceAsStream(name + ".c"))) {
      Files.copy(source, folder.resolve(name + ".c"));
    }
    execute(folder, List.of("gcc", "-O2", "-Wall", "-Wextra", "-Werror", "-c", name + ".c"));
    return folder.resolve(name + ".o");
  }

  Path newFolder() throws IOException {
    return Files.createTempDirectory(folder, "batch");
  }

  /** An executable, and the configuration that it was built in. */
  record Program(Path file, Configuration configuration) {}

  Program compile(TranslationUnit unit, Configuration configuration, Build build)
      throws IOException, InterruptedException {
    Dialect dialect = unit.dialect();
    Path place = newFolder();
    String source = unit.writeInto(place).getFileName().toString();
    List<String> command = new ArrayList<>(List.of(dialect.compiler(), source, driver.toString()));
    command.addAll(unit.flags(configuration));
    command.addAll(COMMON_FLAGS);
    command.addAll(build.flags(dialect));
    if (dialect != Dialect.C) {
      command.addAll(FORTRAN_FLAGS);
    }
    execute(place, command);
    return new Program(place.resolve("a.out"), configuration);
  }

  Printed run(Program program, Kernel kernel) throws IOException, InterruptedException {
    StringBuilder types = new StringBuilder();
    kernel
        .arrays()
        .forEach(array -> types.append(kernel.typeOf(array, program.configuration()).letter()));
    List<String> command =
        new ArrayList<>(
            List.of(
                program.file().toString(),
                kernel.name() + "_",
                types.toString(),
                Integer.toString(kernel.elements()),
                Integer.toString(Array.WIDE)));
    kernel.calls().stream()
        .flatMap(sizes -> Stream.of(sizes.n(), sizes.m(), sizes.p()))
        .forEach(size -> command.add(size.toString()));
    return execute(program.file().getParent(), command);
  }

  /** Builds {@code text}, and runs each of the {@code count} programs in its table. */
  Printed runPrograms(String text, Dialect dialect, int count, Build build, boolean withOpenMp)
      throws IOException, InterruptedException {
    Path place = newFolder();
    Path source = Files.writeString(place.resolve("programs." + dialect.suffix()), text);
    List<String> command =
        new ArrayList<>(
            List.of(
                dialect.compiler(),
                source.toString(),
                programDriver.toString(),
                "-ffp-contract=off",
                "-lm"));
    command.addAll(
        build == Build.VECTORIZED ? List.of("-O3", "-march=native") : build.flags(dialect));
    command.addAll(withOpenMp ? List.of("-fopenmp") : List.of());
    // glibc's vector functions, which gfortran would call, round in another way.
    if (dialect != Dialect.C) {
      String modules =
          execute(place, List.of("gfortran", "-print-file-name=finclude")).output().strip();
      command.addAll(
          List.of("-nostdinc", "-fintrinsic-modules-path", modules, "-ffree-line-length-none"));
    }
    execute(place, command);
    return execute(place, List.of(place.resolve("a.out").toString(), Integer.toString(count)));
  }

  /**
   * Builds a program with its own main procedure, and gives what it prints for each of the {@code
   * inputs}.
   */
  List<String> runWhole(String text, Dialect dialect, List<String> inputs)
      throws IOException, InterruptedException {
    Path place = newFolder();
    Path source = Files.writeString(place.resolve("whole." + dialect.suffix()), text);
    execute(
        place,
        List.of(
            dialect.compiler(),
            source.toString(),
            dialect == Dialect.C ? "-O0" : "-fcheck=bounds"));
    List<String> outputs = new ArrayList<>();
    for (String input : inputs) {
      outputs.add(execute(place, List.of("sh", "-c", "echo \"$0\" | ./a.out", input)).output());
    }
    return outputs;
  }

  /** Builds a C++ program with its own main function, and runs it. */
  Printed runCxx(String text, List<String> flags) throws IOException, InterruptedException {
    Path place = newFolder();
    Files.writeString(place.resolve("nests.cpp"), text);
    execute(
        place,
        Stream.concat(
                Stream.of("g++", "-std=c++20", "-ffp-contract=off", "nests.cpp"), flags.stream())
            .toList());
    return execute(place, List.of(place.resolve("a.out").toString()));
  }

  private static Printed execute(Path place, List<String> command)
      throws IOException, InterruptedException {
    Path output = place.resolve("stdout");
    Path errors = place.resolve("stderr");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(place.toFile())
            .redirectOutput(output.toFile())
            .redirectError(errors.toFile());
    builder.environment().putAll(ENVIRONMENT);
    Process process = builder.start();
    if (!process.waitFor(TIME_LIMIT)) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
      throw new IOException(command.getFirst() + " did not end");
    }
    Printed printed =
        new Printed(Files.readString(output, ISO_8859_1), Files.readString(errors, ISO_8859_1));
    if (process.exitValue() != 0) {
      throw new IOException(
          "%s ended with status %d\n%s%s"
              .formatted(
                  command.getFirst(), process.exitValue(), printed.errors(), printed.output()));
    }
    return printed;
  }
}

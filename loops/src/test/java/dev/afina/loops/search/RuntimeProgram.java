package dev.afina.loops.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.build.Source;
import dev.afina.exec.Resource;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A C program of these tests, linked with the real probe runtime. */
record RuntimeProgram(Path folder) {
  /** The one record of a run, and what it printed. */
  record Run(ProbeRecord record, String output) {}

  static RuntimeProgram build(Path folder, String source, boolean realClocks) throws Exception {
    List<String> runtime =
        new ArrayList<>(List.of("probes.c", "race.c", "snapshot.c", "watcher.c"));
    if (realClocks) {
      runtime.add("clocks.c");
    }
    for (String name : Stream.concat(runtime.stream(), Stream.of("runtime.h")).toList()) {
      Files.writeString(folder.resolve(name), new Resource(Source.class, name).text());
    }
    Files.writeString(folder.resolve("main.c"), new Resource(RuntimeProgram.class, source).text());
    RuntimeProgram program = new RuntimeProgram(folder);
    program.shell(
        "gcc -O1 -fopenmp main.c " + String.join(" ", runtime) + " -ldl -o main", Map.of());
    return program;
  }

  Run run(String argument, Map<String, String> variables) throws Exception {
    Path records = Files.createTempDirectory(folder, "records");
    String output =
        shell("AFINA_RECORDS='%s' AFINA_NESTS=3 ./main %s".formatted(records, argument), variables);
    try (Stream<Path> files = Files.list(records)) {
      return new Run(ProbeRecord.read(files.findFirst().orElseThrow(), 0).orElseThrow(), output);
    }
  }

  private String shell(String line, Map<String, String> variables) throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-c", line).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().putAll(variables);
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}

package dev.afina.jit.train;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.afina.bytecode.Features;
import dev.afina.bytecode.MethodId;
import dev.afina.exec.BadInput;
import dev.afina.exec.Digest;
import dev.afina.exec.Host;
import dev.afina.jit.learn.Example;
import dev.afina.jit.plan.Plan;
import dev.afina.tuner.history.HistoryFile;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The history's training runs and labelled methods, for one machine. */
public record TrainingLog(HistoryFile file, String machine) {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** For this machine. */
  public static TrainingLog in(HistoryFile file) throws IOException {
    return new TrainingLog(file, Host.current().key());
  }

  void recordRun(Digest subject, Plan plan, int repeat, RunTimes times)
      throws JsonProcessingException {
    file.update(
        "REPLACE INTO jit_run (machine, subject, plan, repeat, times) VALUES (?, ?, ?, ?, ?)",
        machine,
        subject.hex(),
        plan.toString(),
        repeat,
        JSON.writeValueAsString(times));
  }

  Optional<RunTimes> run(Digest subject, Plan plan, int repeat) throws JsonProcessingException {
    List<String> found =
        file.column(
            "SELECT times FROM jit_run WHERE machine = ? AND subject = ? AND plan = ? AND repeat ="
                + " ?",
            machine,
            subject.hex(),
            plan.toString(),
            repeat);
    return found.isEmpty()
        ? Optional.empty()
        : Optional.of(JSON.readValue(found.getFirst(), RunTimes.class));
  }

  void replaceExamples(String program, List<Example> examples) {
    file.atomically(() -> {
      file.update("DELETE FROM jit_example WHERE machine = ? AND program = ?", machine, program);
      examples.forEach(this::add);
    });
  }

  /** Puts {@code rows}, which are all of one method of one program, in the place of its others. */
  public void relabel(List<Example> rows) {
    file.atomically(() -> {
      file.update(
          "DELETE FROM jit_example WHERE machine = ? AND program = ? AND method = ?",
          machine,
          rows.getFirst().program(),
          rows.getFirst().method().toString());
      rows.forEach(this::add);
    });
  }

  private void add(Example example) {
    file.update(
        "REPLACE INTO jit_example VALUES (?, ?, ?, ?, ?, ?, ?)",
        machine,
        example.program(),
        example.method().toString(),
        example.plan().toString(),
        example.features().toString(),
        example.share(),
        example.gain());
  }

  /** Each of {@code programs} must have rows. If none is named, all are meant. */
  public List<Example> examplesOf(Collection<String> programs) {
    List<Example> all = examples();
    Set<String> known = all.stream().map(Example::program).collect(Collectors.toSet());
    for (String program : programs) {
      if (!known.contains(program)) {
        throw new BadInput(
            "no-examples",
            "the history has no rows of `" + program + "`; run `afina jit train` on it first");
      }
    }
    return all.stream()
        .filter(it -> programs.isEmpty() || programs.contains(it.program()))
        .toList();
  }

  /** Of all programs. */
  public List<Example> examples() {
    Map<String, Features> shared = new HashMap<>();
    return file.rows(
        """
        SELECT program, method, features, plan, share, gain FROM jit_example
        WHERE machine = ? ORDER BY program, method, plan
        """,
        row ->
            new Example(
                row.getString(1),
                MethodId.parse(row.getString(2)),
                shared.computeIfAbsent(row.getString(3), Features::parse),
                Plan.parse(row.getString(4)),
                row.getDouble(5),
                row.getDouble(6)),
        machine);
  }
}

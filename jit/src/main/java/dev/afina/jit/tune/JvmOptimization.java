package dev.afina.jit.tune;

import dev.afina.exec.runner.Program;
import dev.afina.exec.workload.Run;
import dev.afina.exec.workload.Workload;
import dev.afina.jit.archive.Archiver;
import dev.afina.jit.jvm.ArgumentFile;
import dev.afina.jit.jvm.Jvm;
import dev.afina.jit.jvm.JvmRunner;
import dev.afina.jit.learn.Model;
import dev.afina.jit.search.Choice;
import dev.afina.jit.search.FlagSpace;
import dev.afina.tuner.Delivery;
import dev.afina.tuner.Findings;
import dev.afina.tuner.NoWinner;
import dev.afina.tuner.Optimization;
import dev.afina.tuner.Search;
import dev.afina.tuner.SearchContext;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Searches the options of a JVM: its flags, an archive of classes, and plans for methods.
 *
 * @param model predicts one of the plans that are raced
 */
public record JvmOptimization(ModelSource model) implements Optimization {
  /** A model is slow to read, so that waits until a JVM is tuned. */
  public interface ModelSource {
    Model read() throws IOException;
  }

  static final Pattern JVM_MESSAGE = Pattern.compile("VM warning|]\\[(warning|error)");

  @Override
  public String name() {
    return "jit";
  }

  /** The two optimizations of a JVM share the usual 25 runs. */
  @Override
  public double usualSeconds(double runSeconds, double buildSeconds) {
    return 12.5 * runSeconds;
  }

  @Override
  public Stage stage() {
    return Stage.LAUNCH;
  }

  @Override
  public boolean appliesTo(Program program) {
    return program.workload().runs().stream().allMatch(Run::startsJava);
  }

  @Override
  public Findings nothingFound() {
    return Findings.empty("choices", "methods");
  }

  @Override
  public Optional<Pattern> alarm() {
    return Optional.of(JVM_MESSAGE);
  }

  @Override
  public Optional<Delivery> delivery() {
    return Optional.of(ArgumentFile.TUNED);
  }

  @Override
  public Search<?> open(SearchContext context) throws IOException {
    Path out = context.build().out();
    Workload workload = context.program().workload();

    Model predicting = model.read();
    JvmRunner runner = new JvmRunner(context.evaluator(), context.base());
    Jvm jvm = runner.inspect(context.planner().remaining());
    // An archive fits only the very jars that it was made from, and not those of a private build.
    boolean mayArchive =
        Archiver.isOpen(jvm, workload)
            && context.base().launch().options().isEmpty()
            && context.program().buildCommand(Map.of()).isEmpty()
            // The JVM takes a colon in an archive's path for a separator.
            && !(out + " " + context.build().supervisor().scratch()).contains(":");
    List<Choice> choices = FlagSpace.of(jvm, mayArchive);
    if (choices.isEmpty()) {
      throw new NoWinner(Verdict.NOTHING_TO_TRY, "your own flags settle all that Afina would try");
    }
    return new JvmSearch(context, runner, jvm, choices, predicting);
  }
}

package dev.afina.jit.tune;

import dev.afina.exec.runner.Program;
import dev.afina.exec.sandbox.Snapshot;
import dev.afina.exec.trial.Configuration;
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
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
    // The JVM makes no archive beside an agent, though it uses one.
    JvmRunner plain = new JvmRunner(context.evaluator(), Configuration.ORIGINAL);
    Jvm jvm = plain.inspect(context.planner().remaining());

    boolean mayArchive =
        Archiver.isOpen(jvm, workload)
            && runsUsersJars(context, jvm.classPath(), plain.directory())
            // The JVM takes a colon in an archive's path for a separator.
            && !(out + " " + context.build().supervisor().scratch()).contains(":");
    List<Choice> choices = FlagSpace.of(jvm, mayArchive);
    if (choices.isEmpty()) {
      throw new NoWinner(Verdict.NOTHING_TO_TRY, "your own flags settle all that Afina would try");
    }
    return new JvmSearch(context, runner, plain, jvm, choices, predicting);
  }

  /** An archive fits only the very jars that it was made from, and not those of a private build. */
  private static boolean runsUsersJars(
      SearchContext context, List<String> classPath, Path directory) throws IOException {
    Snapshot files = context.program().filesOf(context.base());
    for (String entry : classPath) {
      Path jar = directory.resolve(entry).normalize();
      Path built = files.files().get(jar);
      if (built != null && !(Files.exists(jar) && Files.mismatch(jar, built) < 0)) {
        context
            .progress()
            .refuse(
                "no-archive",
                "an archive of classes would not fit your own "
                    + entry
                    + ", which is missing or out of date; build it, and tune again");
        return false;
      }
    }
    return true;
  }
}

package dev.afina.cli.doctor;

import dev.afina.exec.BadInput;
import dev.afina.exec.FilePaths;
import dev.afina.exec.Labels;
import dev.afina.exec.Resource;
import dev.afina.exec.process.Completion;
import dev.afina.exec.process.Ending;
import dev.afina.exec.process.Shell;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.sandbox.Confinement;
import dev.afina.frontend.Language;
import dev.afina.frontend.cxx.clang.Libclang;
import dev.afina.ir.MissingLibrary;
import dev.afina.layout.bolt.Bolt;
import dev.afina.polyhedral.isl.IslVersion;
import dev.afina.tuner.history.History;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Tries each tool as a tuning run would use it. It changes nothing outside the scratch folder. */
public record RequirementChecker(
    Supervisor supervisor, Path directory, Map<String, String> environment) {
  private static final int TIME_LIMIT_SECONDS = 30;

  public Finding check(Requirement requirement) throws IOException {
    return switch (requirement) {
      case JDK -> new Finding.Found(Runtime.version() + " in " + System.getProperty("java.home"));
      case C_COMPILER -> firstLineOf(Language.C.compiler(environment), "--version");
      case FORTRAN_COMPILER -> firstLineOf(Language.FORTRAN.compiler(environment), "--version");
      case LIBCLANG ->
          Libclang.installed()
              .<Finding>map(found -> new Finding.Found(found.version()))
              .orElse(new Finding.Missing("no release from 17 on was found"));
      case OPEN_MP -> openMp();
      case SANDBOX -> sandbox();
      case ISL -> isl();
      case MAKE -> firstLineOf(List.of("make"), "--version");
      case CMAKE -> firstLineOf(List.of("cmake"), "--version");
      case BOLT -> bolt();
      case SLURM -> slurm();
      case HISTORY -> historyFolder();
    };
  }

  private Finding openMp() throws IOException {
    Path source = supervisor.scratch().resolve("openmp.c");
    String program = supervisor.scratch().resolve("openmp").toString();
    Files.writeString(source, new Resource(RequirementChecker.class, "openmp.c").text());
    Finding build =
        firstLineOf(Language.C.compiler(environment), "-fopenmp", source.toString(), "-o", program);
    return switch (build) {
      case Finding.Found _ -> firstLineOf(List.of(program));
      case Finding.Missing _ -> new Finding.Missing("no program builds with -fopenmp");
    };
  }

  private Finding sandbox() throws IOException {
    try {
      return new Finding.Found(Labels.of(Confinement.best(supervisor, environment).level()));
    } catch (BadInput _) {
      return new Finding.Missing("no level works here");
    }
  }

  private Finding bolt() throws IOException {
    try {
      return new Finding.Found(Bolt.locate(environment).toString());
    } catch (BadInput missing) {
      return new Finding.Missing(
          String.valueOf(missing.getMessage())
              .replaceFirst(";.*", "")
              .replaceFirst("^BOLT was ", ""));
    }
  }

  /** Its own --version would look for a controller. */
  private Finding slurm() throws IOException {
    return firstLineOf(Shell.running("command -v sbatch")) instanceof Finding.Found found
        ? found
        : new Finding.Missing("sbatch was not found");
  }

  private static Finding isl() {
    try {
      return new Finding.Found(IslVersion.installed());
    } catch (MissingLibrary _) {
      return new Finding.Missing("not found");
    }
  }

  private Finding historyFolder() {
    Path folder = History.folder(environment).toAbsolutePath();
    Path existing = FilePaths.nearestExisting(folder);
    return Files.isDirectory(existing) && Files.isWritable(existing)
        ? new Finding.Found(folder.toString())
        : new Finding.Missing(folder + " cannot be written");
  }

  private Finding firstLineOf(List<String> tool, String... arguments) throws IOException {
    List<String> words = Stream.concat(tool.stream(), Stream.of(arguments)).toList();
    Completion completion = supervisor.runTool(words, directory, Map.of(), TIME_LIMIT_SECONDS);
    Ending ending = completion.ending();
    if (!ending.succeeded()) {
      String symptom = ending.equals(Ending.NOT_FOUND) ? "was not found" : ending.phrase();
      return new Finding.Missing(tool.getFirst() + " " + symptom);
    }
    return new Finding.Found(completion.errors().lines().findFirst().orElse(""));
  }
}

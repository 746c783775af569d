package dev.afina.jit.archive;

import dev.afina.exec.workload.Service;
import dev.afina.exec.workload.Workload;
import dev.afina.jit.jvm.Archive;
import dev.afina.jit.jvm.Jvm;
import dev.afina.jit.jvm.JvmRunner;
import dev.afina.jit.jvm.Setup;
import dev.afina.jit.scan.ClassPath;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.regex.Pattern;

/**
 * Runs the program once to see what it loads, and has the JVM archive that. Each step gets {@code
 * limit} seconds.
 *
 * @param isForAgent whether the program will run with an agent, beside which the JVM refuses an AOT
 *     cache
 */
public record Archiver(
    JvmRunner runner,
    Jvm jvm,
    DoubleSupplier limit,
    Map<String, String> environment,
    boolean isForAgent) {
  /** The JVM reads it after the command line, so that it overrides the user's class path. */
  private static final String LAST_OPTIONS = "_JAVA_OPTIONS";

  private static final Pattern OWN_CHOICE =
      Pattern.compile("(^| )-(Xshare|javaagent|agentlib|agentpath):");

  /** Whether the user has left the matter open. An agent may change the classes as they load. */
  public static boolean isOpen(Jvm jvm, Workload workload) {
    return jvm.leavesOpen(
            "SharedArchiveFile", "ArchiveClassesAtExit", "AOTCache", "AOTCacheOutput", "AOTMode")
        && !OWN_CHOICE.matcher(jvm.options() + " " + workload.label()).find();
  }

  /** Whether an archive also holds how the methods were compiled while it was recorded. */
  public boolean keepsProfiles() {
    return !isForAgent && jvm.has("AOTCacheOutput") && leadingJars().size() == classPath().size();
  }

  /** Empty if the JVM cannot make one, or the budget has run out. */
  public Optional<Archive> make(Setup setup) throws IOException {
    Optional<Archive> cache = keepsProfiles() ? aotCache(setup) : Optional.empty();
    return cache.isPresent() ? cache : sharedClasses(setup);
  }

  private Optional<Archive> aotCache(Setup setup) throws IOException {
    Path folder = runner.newFolder("archive");
    Archive cache = new Archive(Archive.Kind.AOT, folder.resolve(Archive.Kind.AOT.fileName()));
    Path recording = folder.resolve("recording");
    String configuration = "-XX:AOTConfiguration=" + recording;
    record(setup, "-XX:AOTMode=record", configuration);
    boolean made =
        dump(
            setup,
            "-XX:AOTMode=create",
            configuration,
            cache.flag(),
            // That code would be for this processor alone. A later JDK may lack the flags.
            "-XX:+IgnoreUnrecognizedVMOptions",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-AOTAdapterCaching",
            "-XX:-AOTStubCaching");
    Files.deleteIfExists(recording);
    JarCheck check = new JarCheck(runner.optionsOf(setup), runner, limit);
    return made && check.ensure(cache) ? Optional.of(cache) : Optional.empty();
  }

  private Optional<Archive> sharedClasses(Setup setup) throws IOException {
    Path folder = runner.newFolder("archive");
    Archive archive = new Archive(Archive.Kind.CDS, folder.resolve(Archive.Kind.CDS.fileName()));
    Path classes = folder.resolve("classes");
    record(setup, "-XX:DumpLoadedClassList=" + classes);
    boolean made =
        dump(setup, "-Xshare:dump", "-XX:SharedClassListFile=" + classes, archive.flag());
    return made && Files.exists(archive.file()) ? Optional.of(archive) : Optional.empty();
  }

  private void record(Setup setup, String... options) throws IOException {
    runner.time(setup, List.of(options), Map.of(), limit.getAsDouble());
  }

  /**
   * The jars are named by their real paths. By relative ones, a class that is loaded from another
   * folder would have no code source (JDK-8376576).
   */
  private boolean dump(Setup setup, String... options) throws IOException {
    List<String> jars = new ArrayList<>();
    for (Path jar : leadingJars()) {
      jars.add(jar.toRealPath().toString());
    }
    String classPath = "-Djava.class.path=" + String.join(File.pathSeparator, jars);
    String last =
        environment.getOrDefault(LAST_OPTIONS, "") + " '" + classPath.replace("'", "'\"'\"'") + "'";
    return runner
        .time(
            setup,
            List.of(options),
            Map.of(LAST_OPTIONS, last, Service.SERVER_ONLY, ""),
            limit.getAsDouble())
        .ending()
        .succeeded();
  }

  private List<Path> classPath() {
    return ClassPath.existing(jvm.classPath(), runner.directory()).entries();
  }

  /** The JVM archives nothing from a folder, nor from what follows one. */
  private List<Path> leadingJars() {
    return classPath().stream().takeWhile(Files::isRegularFile).toList();
  }
}

package dev.afina.loops.survey;

import dev.afina.exec.BadInput;
import dev.afina.frontend.Compilation;
import dev.afina.frontend.FrontEnd;
import dev.afina.frontend.InternalErrors;
import dev.afina.frontend.Language;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceFiles;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.text.SourceFile;
import dev.afina.ir.Origin;
import dev.afina.ir.Reason;
import dev.afina.ir.Refusal;
import dev.afina.loops.CallBlockers;
import dev.afina.loops.FrontEnds;
import dev.afina.loops.locate.OtherLanguage;
import dev.afina.loops.survey.FileReport.Cause;
import dev.afina.refactor.Advice;
import dev.afina.refactor.optimize.NestSurvey;
import dev.afina.refactor.source.LoopRefactorer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reports on files, from any number of threads. What goes wrong in one file stays in its report.
 */
public final class FileSurvey {
  private static final Duration SOLVER_TIME_LIMIT = Duration.ofSeconds(10);
  private static final Pattern C_LOOP = Pattern.compile("\\b(?:for|while)\\s*[(/\\\\]");

  /** Says how each file is compiled. */
  public interface Build {
    Compilation of(Path file) throws IOException;
  }

  private final Build build;
  private final boolean withFindings;
  private final Map<Language, FrontEnd> frontEnds = new ConcurrentHashMap<>();

  /** Findings take solver time, so are left out unless they are wanted. */
  public FileSurvey(Build build, boolean withFindings) {
    this.build = build;
    this.withFindings = withFindings;
  }

  /** The report on the file at {@code path}, which messages call {@code name}. */
  public FileReport of(Path path, Path name) {
    try {
      return InternalErrors.contained(new Origin(name.toString(), 1, 1), () -> survey(path, name));
    } catch (BadInput bad) {
      return new FileReport.Skipped(
          name, Cause.BAD_FILE, bad.id(), String.valueOf(bad.getMessage()));
    } catch (UncheckedIOException failure) {
      return new FileReport.Skipped(
          name, Cause.TOOL, "input-output", name + ": " + failure.getMessage());
    } catch (Refusal fault) {
      return new FileReport.Skipped(
          name, Cause.AFINA, fault.reason().id(), name + ": " + fault.getMessage());
    }
  }

  private FileReport survey(Path path, Path name) {
    Optional<OtherLanguage> other = OtherLanguage.of(name);
    if (other.isPresent() && Files.isRegularFile(path)) {
      return new FileReport.Unsupported(name, other.get());
    }
    try {
      SourceFile file = SourceFiles.read(path, name);
      Language language = Language.of(name);
      Compilation compilation = build.of(path);
      // Most of the time for a C file goes into its headers.
      if (language != Language.FORTRAN && !C_LOOP.matcher(file.text()).find()) {
        return new FileReport.Read(List.of());
      }
      return survey(frontEnds.computeIfAbsent(language, FrontEnds::of).read(file, compilation));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure.getMessage(), failure);
    }
  }

  private FileReport survey(SourceUnit unit) {
    List<NestSurvey.Entry<List<String>>> entries =
        NestSurvey.of(
            unit.sites(),
            SOLVER_TIME_LIMIT,
            (_, optimizer) -> withFindings ? optimizer.findings() : List.of());
    CallBlockers calls = new CallBlockers(unit);
    return new FileReport.Read(entries.stream().map(entry -> report(unit, calls, entry)).toList());
  }

  private static NestReport report(
      SourceUnit unit, CallBlockers calls, NestSurvey.Entry<List<String>> entry) {
    Site site = entry.site();
    return switch (entry) {
      case NestSurvey.Modelled<List<String>> modelled ->
          new NestReport(
              site.origin(),
              site.depth(),
              Optional.empty(),
              modelled.result(),
              advice(unit, loopsOf(site)));
      case NestSurvey.OutOfReach<List<String>>(_, Reason reason) ->
          new NestReport(
              site.origin(),
              site.depth(),
              Optional.of(calls.explained(site, reason)),
              List.of(),
              advice(unit, Stream.of(site)));
    };
  }

  private static Stream<Site> loopsOf(Site site) {
    return Stream.concat(Stream.of(site), site.inner().stream().flatMap(FileSurvey::loopsOf));
  }

  /** Advice is an extra, so a fault in it does not count against the nest. */
  private static List<Advice> advice(SourceUnit unit, Stream<Site> loops) {
    List<Advice> advice = new ArrayList<>();
    for (Site loop : loops.toList()) {
      try (LoopRefactorer refactorer = new LoopRefactorer(unit, loop, SOLVER_TIME_LIMIT)) {
        advice.addAll(InternalErrors.contained(loop.origin(), refactorer::advice));
      } catch (Refusal fault) {
        break;
      }
    }
    return List.copyOf(advice);
  }
}

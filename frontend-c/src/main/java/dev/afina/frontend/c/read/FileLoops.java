package dev.afina.frontend.c.read;

import dev.afina.frontend.Compilation;
import dev.afina.frontend.LineFilter;
import dev.afina.frontend.Procedure;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.StatementRun;
import dev.afina.frontend.c.parse.CompilerInfo;
import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.UnitText;
import dev.afina.frontend.text.SourceFile;
import dev.afina.ir.Origin;
import dev.afina.transform.program.Outline;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The loops of a file, as one compilation sees them. */
public record FileLoops(
    List<Site> sites,
    boolean usesOpenMp,
    CEditableLoops editableLoops,
    Supplier<List<StatementRun>> runs,
    Supplier<Optional<Outline>> outline,
    Supplier<List<Procedure>> procedures) {
  public static FileLoops of(UnitText text, CompilerInfo compiler, LineFilter filter) {
    return of(text, compiler, filter, UnaryOperator.identity());
  }

  /** With regions that take in functions of the program's other files. */
  public static FileLoops of(
      UnitText text,
      CompilerInfo compiler,
      LineFilter filter,
      CalleeFiles callees,
      Compilation compilation) {
    return of(text, compiler, filter, alone -> callees.around(alone, compilation));
  }

  private static FileLoops of(
      UnitText text,
      CompilerInfo compiler,
      LineFilter filter,
      UnaryOperator<FileAnalyses> forRegions) {
    FileAnalyses analyses = FileAnalyses.of(ParsedFile.parse(text, compiler));
    return new FileLoops(
        new SiteFinder(analyses, filter).sites(),
        analyses.pragmas().useOpenMp(),
        new CEditableLoops(analyses),
        () -> CStatementRun.allOf(forRegions.apply(analyses)),
        () -> Optional.of(COutline.of(analyses)),
        () -> SiteFinder.proceduresOf(analyses));
  }

  /** Whether a loop was refused for lack of declarations, which an includer may have. */
  public boolean lacksDeclarations() {
    return flattened(sites)
        .anyMatch(site ->
            site instanceof Site.Unread unread
                && unread.reason().id().matches("syntax|unknown-declaration"));
  }

  public SourceUnit asUnitOf(SourceFile file, Compilation compilation) {
    return new SourceUnit(
        file, compilation, sites, usesOpenMp, editableLoops, runs, outline, procedures);
  }

  Optional<Site> siteAt(Origin origin) {
    return flattened(sites).filter(site -> site.origin().equals(origin)).findFirst();
  }

  static Stream<Site> flattened(List<Site> sites) {
    return sites.stream().flatMap(site -> Stream.concat(Stream.of(site), flattened(site.inner())));
  }
}

package dev.afina.source.c.read;

import dev.afina.nest.Origin;
import dev.afina.source.c.parse.CompilerView;
import dev.afina.source.c.parse.ParsedFile;
import dev.afina.source.c.parse.UnitText;
import dev.afina.source.read.Compilation;
import dev.afina.source.read.Focus;
import dev.afina.source.read.Site;
import dev.afina.source.read.SourceUnit;
import dev.afina.source.text.SourceFile;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The loops of a file, as one compilation sees them. */
public record Reading(List<Site> sites, boolean usesOpenMp, CDrafter drafter) {
  public static Reading of(UnitText text, CompilerView compiler, Focus focus) {
    FileAnalyses analyses = FileAnalyses.of(ParsedFile.parse(text, compiler));
    return new Reading(
        new SiteFinder(analyses, focus).sites(),
        analyses.pragmas().useOpenMp(),
        new CDrafter(analyses));
  }

  /** Whether a loop needs what a file that includes this one may declare. */
  public boolean lacksDeclarations() {
    return flattened(sites)
        .anyMatch(site ->
            site instanceof Site.Unread unread
                && unread.reason().id().matches("syntax|unknown-declaration"));
  }

  public SourceUnit asUnitOf(SourceFile file, Compilation compilation) {
    return new SourceUnit(file, compilation, sites, usesOpenMp, drafter);
  }

  Optional<Site> siteAt(Origin origin) {
    return flattened(sites).filter(site -> site.origin().equals(origin)).findFirst();
  }

  static Stream<Site> flattened(List<Site> sites) {
    return sites.stream().flatMap(site -> Stream.concat(Stream.of(site), flattened(site.inner())));
  }
}

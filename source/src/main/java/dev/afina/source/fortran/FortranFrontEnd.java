package dev.afina.source.fortran;

import dev.afina.source.fortran.model.FortranDrafter;
import dev.afina.source.fortran.parse.Names;
import dev.afina.source.fortran.scan.Listing;
import dev.afina.source.fortran.scan.ScannedFile;
import dev.afina.source.fortran.scan.Statement;
import dev.afina.source.fortran.scope.ModuleFiles;
import dev.afina.source.fortran.scope.Outline;
import dev.afina.source.read.Compilation;
import dev.afina.source.read.Focus;
import dev.afina.source.read.FrontEnd;
import dev.afina.source.read.SourceUnit;
import dev.afina.source.text.SourceFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;

/** Reads Fortran, in free and in fixed form. */
public final class FortranFrontEnd implements FrontEnd {
  private final ModuleFiles moduleFiles = new ModuleFiles();

  @Override
  public SourceUnit read(SourceFile file, Compilation compilation, Focus focus) throws IOException {
    ScannedFile scanned = moduleFiles.scan(file.location(), file.text(), compilation);
    Listing listing = new Listing(file);
    Set<String> identifiers = identifiers(file, scanned);
    try {
      FortranDrafter drafter =
          new FortranDrafter(
              Outline.units(scanned, compilation, moduleFiles), listing, identifiers);
      boolean usesOpenMp =
          scanned.statements().stream()
              .anyMatch(statement -> statement.kind() == Statement.Kind.OPEN_MP);
      return new SourceUnit(file, compilation, drafter.sites(focus), usesOpenMp, drafter);
    } catch (UncheckedIOException readingModule) {
      throw new IOException(readingModule.getMessage(), readingModule);
    }
  }

  private static Set<String> identifiers(SourceFile file, ScannedFile scanned) {
    Set<String> names = Names.in(file.text());
    scanned.macros().names().forEach(macro -> names.add(Names.key(macro)));
    return names;
  }
}

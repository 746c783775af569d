package dev.afina.frontend.fortran;

import dev.afina.exec.Digest;
import dev.afina.frontend.Compilation;
import dev.afina.frontend.FrontEnd;
import dev.afina.frontend.LineFilter;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.read.FortranEditableLoops;
import dev.afina.frontend.fortran.read.FortranOutline;
import dev.afina.frontend.fortran.scan.ScannedFile;
import dev.afina.frontend.fortran.scan.SourceLines;
import dev.afina.frontend.fortran.scan.Statement;
import dev.afina.frontend.fortran.scope.ModuleFiles;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.ScopeBuilder;
import dev.afina.frontend.fortran.scope.UsedModules;
import dev.afina.frontend.text.SourceFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads Fortran, in free and in fixed form. */
public final class FortranFrontEnd implements FrontEnd {
  private final ModuleFiles moduleFiles = new ModuleFiles();

  @Override
  public SourceUnit read(SourceFile file, Compilation compilation, LineFilter filter)
      throws IOException {
    ScannedFile scanned = moduleFiles.scan(file.location(), file.text(), compilation);
    SourceLines sourceLines = new SourceLines(file);
    Set<String> identifiers = identifiers(file, scanned);
    try {
      List<Scope> units = ScopeBuilder.units(scanned, compilation, moduleFiles);
      FortranEditableLoops editableLoops =
          new FortranEditableLoops(units, sourceLines, identifiers);
      boolean usesOpenMp =
          scanned.statements().stream()
              .anyMatch(statement -> statement.kind() == Statement.Kind.OPEN_MP);
      return new SourceUnit(
          file,
          compilation,
          editableLoops.sites(filter),
          usesOpenMp,
          editableLoops,
          editableLoops::runs,
          () -> FortranOutline.of(scanned, units, sourceLines, compilation.hasOpenMp()),
          editableLoops::procedures);
    } catch (UncheckedIOException readingModule) {
      throw new IOException(readingModule.getMessage(), readingModule);
    }
  }

  /** The statements of {@code file} and of all modules that it uses. */
  @Override
  public Meaning meaningOf(Path file, Compilation compilation) throws IOException {
    List<ScannedFile> files = UsedModules.withAllOf(file, compilation, moduleFiles);
    return new Meaning(
        Digest.of(
            files.stream()
                .flatMap(each -> each.statements().stream())
                .map(statement -> statement.kind() + statement.labelText() + " " + statement.text())
                .toList()),
        files.stream()
            .flatMap(each -> Stream.concat(Stream.of(each.path()), each.included().stream()))
            .toList());
  }

  private static Set<String> identifiers(SourceFile file, ScannedFile scanned) {
    Set<String> names = Names.in(file.text());
    scanned.macros().names().forEach(macro -> names.add(Names.key(macro)));
    return names;
  }
}

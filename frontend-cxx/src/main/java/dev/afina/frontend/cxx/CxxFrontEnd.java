package dev.afina.frontend.cxx;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.afina.frontend.Compilation;
import dev.afina.frontend.EditableLoop;
import dev.afina.frontend.EditableLoops;
import dev.afina.frontend.FolderListing;
import dev.afina.frontend.FrontEnd;
import dev.afina.frontend.IncludeLines;
import dev.afina.frontend.Language;
import dev.afina.frontend.LineFilter;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.c.parse.CompilerInfo;
import dev.afina.frontend.c.parse.Lexer;
import dev.afina.frontend.cxx.clang.ClangFlags;
import dev.afina.frontend.cxx.clang.Libclang;
import dev.afina.frontend.cxx.clang.TranslationUnit;
import dev.afina.frontend.cxx.read.FileFacts;
import dev.afina.frontend.cxx.read.FileLoops;
import dev.afina.frontend.text.SourceFile;
import dev.afina.ir.MissedReason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Reads C++, with libclang and the macros and headers of the user's compiler. */
public final class CxxFrontEnd implements FrontEnd {
  /** What the last reading has parsed. An editor asks about the same text many times. */
  private record Parsed(
      Path location,
      String text,
      Compilation compilation,
      Map<Path, FileTime> inputs,
      FileLoops loops,
      boolean usesOpenMp) {}

  /** For a file that could not be parsed. */
  private record Unreadable() implements EditableLoops {
    @Override
    public EditableLoop loop(Site site) {
      throw MissedReason.NO_LIBCLANG.at(site.origin());
    }

    @Override
    public EditableLoop withNext(Site site) {
      return loop(site);
    }
  }

  private final AtomicReference<@Nullable Parsed> last = new AtomicReference<>();
  private final Map<Compilation, CompilerInfo> compilers = new ConcurrentHashMap<>();

  @Override
  public SourceUnit read(SourceFile file, Compilation compilation, LineFilter filter)
      throws IOException {
    Libclang clang = Libclang.installed().orElse(null);
    if (clang == null) {
      return unread(file, compilation);
    }
    Parsed parsed = last.get();
    if (parsed == null
        || !parsed.location().equals(file.location())
        || !parsed.text().equals(file.stored())
        || !parsed.compilation().equals(compilation)
        || !parsed.inputs().equals(timesOf(parsed.inputs().keySet()))
        || parsed.loops().hasError()) {
      parsed = parse(clang, file, compilation);
      last.set(parsed);
    }
    FileLoops loops = parsed.loops();
    return new SourceUnit(
        file,
        compilation,
        loops.sites(filter),
        parsed.usesOpenMp(),
        loops,
        loops::runs,
        Optional::empty,
        loops::procedures);
  }

  private static Map<Path, FileTime> timesOf(Collection<Path> files) throws IOException {
    Map<Path, FileTime> times = new HashMap<>();
    for (Path file : files.stream().filter(Files::exists).toList()) {
      times.put(file, Files.getLastModifiedTime(file));
    }
    return times;
  }

  private Parsed parse(Libclang clang, SourceFile file, Compilation compilation)
      throws IOException {
    CompilerInfo compiler = compilers.get(compilation);
    if (compiler == null || compiler.isOutdated()) {
      compiler = CompilerInfo.of(compilation, "c++");
      compilers.put(compilation, compiler);
    }
    FileFacts facts =
        FileFacts.of(
            new TranslationUnit(
                clang,
                mainFileOf(file, compilation),
                file,
                compiler.directory(),
                ClangFlags.of(compiler)),
            compiler);
    return new Parsed(
        file.location(),
        file.stored(),
        compilation,
        timesOf(facts.files().unit().userFiles()),
        new FileLoops(facts),
        facts.pragmas().useOpenMp());
  }

  /** A header is read in a file that includes it, which instantiates its templates. */
  private static Path mainFileOf(SourceFile file, Compilation compilation) throws IOException {
    if (Language.ofHeader(file.path()).isEmpty()) {
      return file.location();
    }
    List<Path> candidates = new ArrayList<>(compilation.companions());
    if (candidates.size() != 1) {
      candidates.addAll(FolderListing.list(file.location().resolveSibling("."), _ -> true).files());
    }
    for (Path candidate : candidates) {
      if (Language.find(candidate).equals(Optional.of(Language.CXX))
          && IncludeLines.namesIn(Files.readString(candidate, ISO_8859_1))
              .anyMatch(file.path()::endsWith)) {
        return candidate.toAbsolutePath();
      }
    }
    return compilation.companions().size() == 1
        ? compilation.companions().getFirst()
        : file.location();
  }

  private static SourceUnit unread(SourceFile file, Compilation compilation) {
    int lastLine = file.origin(file.text().length()).line();
    List<Site> sites =
        Lexer.tokens(file.text()).stream()
            .filter(token -> token.is("for") || token.is("while"))
            .limit(1)
            .map(token -> file.origin(token.start()))
            .<Site>map(origin ->
                new Site.Unread(
                    origin, MissedReason.NO_LIBCLANG.at(origin).reason(), lastLine, List.of()))
            .toList();
    return new SourceUnit(
        file,
        compilation,
        sites,
        file.text().contains("pragma omp"),
        new Unreadable(),
        List::of,
        Optional::empty,
        List::of);
  }
}

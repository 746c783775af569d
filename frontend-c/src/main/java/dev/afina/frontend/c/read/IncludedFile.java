package dev.afina.frontend.c.read;

import dev.afina.frontend.Compilation;
import dev.afina.frontend.EditableLoop;
import dev.afina.frontend.EditableLoops;
import dev.afina.frontend.LineFilter;
import dev.afina.frontend.RegionExtender;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.c.parse.CompilerInfo;
import dev.afina.frontend.c.parse.Includers;
import dev.afina.frontend.c.parse.UnitText;
import dev.afina.frontend.c.sourcemap.SourceMap;
import dev.afina.frontend.c.write.CEditableLoop;
import dev.afina.frontend.c.write.CNestWriter;
import dev.afina.frontend.text.SourceFile;
import dev.afina.ir.Origin;
import dev.afina.ir.Reason;
import dev.afina.ir.Refusal;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Reads a file that others include. It accepts a loop only if one rewrite suits them all. */
public final class IncludedFile implements EditableLoops {
  private final List<Inclusion> inclusions;
  private final Map<Origin, TemplateInstances<CNestWriter>> nests = new HashMap<>();
  private final Map<Origin, Reason> refusals = new HashMap<>();

  private IncludedFile(List<Inclusion> inclusions) {
    this.inclusions = inclusions;
  }

  /** Empty if no file includes {@code file}. */
  public static Optional<SourceUnit> read(
      SourceFile file,
      Compilation compilation,
      Includers includers,
      CompilerInfo compiler,
      LineFilter filter)
      throws IOException {
    List<Inclusion> inclusions = new ArrayList<>();
    for (UnitText text : includers.of(file, compiler.directory())) {
      inclusions.addAll(new Inclusion(text, compiler, filter).completed(includers));
    }
    return inclusions.isEmpty()
        ? Optional.empty()
        : Optional.of(new IncludedFile(inclusions).asUnitOf(file, compilation));
  }

  private SourceUnit asUnitOf(SourceFile file, Compilation compilation) {
    FileLoops first = inclusions.getFirst().loops();
    List<Origin> loops = FileLoops.flattened(first.sites()).map(Site::origin).toList();
    for (Inclusion inclusion : inclusions) {
      if (!refusals.keySet().containsAll(loops)) {
        FileLoops.flattened(inclusion.loops().sites()).forEach(site -> note(site, inclusion));
      }
    }
    return new SourceUnit(
        file,
        compilation,
        agreed(first.sites()),
        first.usesOpenMp(),
        this,
        List::of,
        Optional::empty,
        List::of);
  }

  private void note(Site site, Inclusion inclusion) {
    switch (site) {
      case Site.Unread unread -> refusals.putIfAbsent(site.origin(), unread.reason());
      case Site.Read read -> {
        CNestWriter writer = (CNestWriter) read.writer();
        nests
            .computeIfAbsent(site.origin(), _ -> new TemplateInstances<>())
            .add(read.nest(), writer, writer.guards(), inclusion.includer());
      }
    }
  }

  private List<Site> agreed(List<Site> sites) {
    return sites.stream().map(this::agreed).toList();
  }

  private Site agreed(Site site) {
    List<Site> inner = agreed(site.inner());
    Reason reason = refusals.get(site.origin());
    if (reason != null) {
      return new Site.Unread(site.origin(), reason, site.lastLine(), inner);
    }
    try {
      TemplateInstances<CNestWriter> instances = Objects.requireNonNull(nests.get(site.origin()));
      return instances.common((nest, writer) ->
          new Site.Read(
              nest,
              writer.withGuards(instances.guards()),
              site.lastLine(),
              inner,
              RegionExtender.NONE));
    } catch (Refusal refusal) {
      return new Site.Unread(site.origin(), refusal.reason(), site.lastLine(), inner);
    }
  }

  @Override
  public EditableLoop loop(Site site) {
    return editable(site, CEditableLoops::loop);
  }

  @Override
  public EditableLoop withNext(Site site) {
    return editable(site, CEditableLoops::withNext);
  }

  private EditableLoop editable(Site site, BiFunction<CEditableLoops, Site, CEditableLoop> reader) {
    TemplateInstances<SourceMap> instances = new TemplateInstances<>();
    for (Inclusion inclusion : inclusions) {
      FileLoops loops = inclusion.loops();
      if (loops.siteAt(site.origin()).isPresent()) {
        CEditableLoop loop = reader.apply(loops.editableLoops(), site);
        instances.add(loop.nest(), loop.sourceMap(), loop.guards(), inclusion.includer());
      }
    }
    return instances.common(
        (nest, sourceMap) -> new CEditableLoop(nest, sourceMap, instances.guards()));
  }

  /** One {@code #include} of a file. It is parsed on demand, and cached while memory allows. */
  private static final class Inclusion {
    private final UnitText text;
    private final CompilerInfo compiler;
    private final LineFilter filter;
    private SoftReference<FileLoops> kept = new SoftReference<>(null);

    Inclusion(UnitText text, CompilerInfo compiler, LineFilter filter) {
      this.text = text;
      this.compiler = compiler;
      this.filter = filter;
    }

    /** This inclusion, or the inclusions of its includer if that too lacks declarations. */
    List<Inclusion> completed(Includers includers) throws IOException {
      return completed(includers, List.of());
    }

    private List<Inclusion> completed(Includers includers, List<Path> passed) throws IOException {
      List<Path> route = Stream.concat(passed.stream(), Stream.of(includer())).toList();
      List<UnitText> outer =
          includers.around(text).stream()
              .filter(unit -> !route.contains(unit.path().getFileName()))
              .toList();
      if (outer.isEmpty() || !loops().lacksDeclarations()) {
        return List.of(this);
      }
      List<Inclusion> all = new ArrayList<>();
      for (UnitText unit : outer) {
        all.addAll(new Inclusion(unit, compiler, filter).completed(includers, route));
      }
      return all;
    }

    Path includer() {
      return text.path().getFileName();
    }

    FileLoops loops() {
      FileLoops loops = kept.get();
      if (loops == null) {
        loops = FileLoops.of(text, compiler, filter);
        kept = new SoftReference<>(loops);
      }
      return loops;
    }
  }
}

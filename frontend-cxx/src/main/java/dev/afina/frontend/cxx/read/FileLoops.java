package dev.afina.frontend.cxx.read;

import dev.afina.frontend.EditableLoop;
import dev.afina.frontend.EditableLoops;
import dev.afina.frontend.InternalErrors;
import dev.afina.frontend.LineFilter;
import dev.afina.frontend.Procedure;
import dev.afina.frontend.SampledLines;
import dev.afina.frontend.Site;
import dev.afina.frontend.StatementRun;
import dev.afina.frontend.cxx.clang.Cursor;
import dev.afina.frontend.cxx.clang.Kind;
import dev.afina.frontend.cxx.clang.TranslationUnit;
import dev.afina.frontend.cxx.source.Instantiations;
import dev.afina.frontend.cxx.source.LocalUses;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Origin;
import dev.afina.ir.Reason;
import dev.afina.ir.Refusal;
import dev.afina.transform.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the loops and the blocks of one file. Those in a template are read from its instantiations.
 */
public final class FileLoops implements EditableLoops {
  private final FileFacts facts;
  private final Optional<Reason> error;
  private final List<Cursor> functions;
  private @Nullable Instantiations instantiations;

  public FileLoops(FileFacts facts) {
    this.facts = facts;
    TranslationUnit unit = facts.files().unit();
    error =
        unit.firstError()
            .map(message -> MissedReason.SYNTAX_IN_CXX.at(Origin.GENERATED, message).reason());
    functions =
        facts.files().declarations().stream()
            .filter(each ->
                (each.kind().isFunction() || each.is(Kind.VARIABLE))
                    && each.span().file().equals(unit.targetPath()))
            .distinct()
            .toList();
  }

  public boolean hasError() {
    return error.isPresent();
  }

  private int lastLine(Cursor statement) {
    return facts
        .files()
        .unit()
        .target()
        .origin(Math.max(statement.span().start(), statement.span().end() - 1))
        .line();
  }

  private List<NestReader.Holder> holdersOf(Cursor function) {
    if (!function.isDependent()) {
      return List.of(new NestReader.Holder(function, Optional.empty()));
    }
    if (instantiations == null) {
      instantiations = new Instantiations(facts.files());
    }
    return instantiations.of(function).stream()
        .map(instance -> new NestReader.Holder(instance, Optional.of(function)))
        .toList();
  }

  /** The outermost loops, in order. */
  public synchronized List<Site> sites(LineFilter filter) {
    return functions.stream()
        .filter(function -> filter.meets(function.origin().line(), lastLine(function)))
        .flatMap(function -> sitesIn(function, function, filter))
        .toList();
  }

  public synchronized List<Procedure> procedures() {
    return functions.stream()
        .filter(function -> function.kind().isFunction() && function.body().isPresent())
        .map(function ->
            new Procedure(
                function
                        .owner()
                        .filter(owner -> owner.kind().isClass())
                        .map(owner -> owner.name() + "::")
                        .orElse("")
                    + function.name(),
                function.origin().line(),
                lastLine(function),
                0,
                () -> sitesOf(function)))
        .toList();
  }

  private synchronized List<Site> sitesOf(Cursor function) {
    return sitesIn(function, function, LineFilter.WHOLE_FILE).toList();
  }

  private Stream<Site> sitesIn(Cursor node, Cursor function, LineFilter filter) {
    List<Site> inner =
        node.children().stream().flatMap(child -> sitesIn(child, function, filter)).toList();
    boolean isLoop =
        node.kind().isLoop()
            && node.span().file().equals(function.span().file())
            && !(node.is(Kind.DO) && node.operands().getLast().integer().orElse(1) == 0);
    return isLoop
        ? Stream.of(
            filter.read(
                node.origin(),
                lastLine(node),
                inner,
                () -> readLoops(function, List.of(node), inner)))
        : inner.stream();
  }

  private Site.Read readLoops(Cursor function, List<Cursor> loops, List<Site> inner) {
    return read(
        function, loops, reader -> reader.readLoops(inner, () -> withNext(function, loops)));
  }

  private Optional<Site.Read> withNext(Cursor function, List<Cursor> loops) {
    try {
      return nextLoop(loops.getLast())
          .map(next -> readLoops(function, Lists.append(loops, next), List.of()));
    } catch (Refusal onlyApart) {
      return Optional.empty();
    }
  }

  private synchronized Optional<Cursor> nextLoop(Cursor loop) {
    return loop.parent().filter(block -> block.is(Kind.BLOCK)).stream()
        .flatMap(block -> block.operands().stream())
        .dropWhile(each -> !each.equals(loop))
        .skip(1)
        .findFirst()
        .filter(next -> next.kind().isLoop());
  }

  @Override
  public EditableLoop loop(Site site) {
    return editable(site, List::of);
  }

  @Override
  public EditableLoop withNext(Site site) {
    return editable(
        site,
        loop ->
            List.of(
                loop,
                nextLoop(loop).orElseThrow(() -> MissedReason.NO_NEXT_LOOP.at(site.origin()))));
  }

  private synchronized EditableLoop editable(Site site, Function<Cursor, List<Cursor>> loops) {
    Cursor function =
        functions.stream()
            .filter(each ->
                each.origin().line() <= site.origin().line() && site.lastLine() <= lastLine(each))
            .filter(each -> loopAt(site, each).isPresent())
            .findFirst()
            .orElseThrow();
    return read(
        function,
        loops.apply(loopAt(site, function).orElseThrow()),
        NestReader::readForRefactoring);
  }

  private static Optional<Cursor> loopAt(Site site, Cursor function) {
    return function.walk().stream()
        .filter(each -> each.kind().isLoop() && each.origin().equals(site.origin()))
        .findFirst();
  }

  /** From the first instantiation that can be read. */
  private synchronized <T> T read(
      Cursor function, List<Cursor> statements, Function<NestReader, T> reading) {
    Origin origin = statements.getFirst().origin();
    for (Reason reason : error.stream().toList()) {
      throw new Refusal(new Reason(origin, reason.id(), reason.message()));
    }
    Optional<Refusal> first = Optional.empty();
    for (NestReader.Holder holder : holdersOf(function)) {
      Map<List<Object>, Cursor> own = new HashMap<>();
      holder.function().walk().reversed().stream()
          .filter(each -> each.parent().filter(Cursor::isStatement).isPresent())
          .forEach(each -> own.put(List.of(each.span().start(), each.isStatement()), each));
      List<Cursor> found =
          holder.template().isEmpty()
              ? statements
              : statements.stream()
                  .flatMap(each ->
                      Stream.ofNullable(own.get(List.of(each.span().start(), each.isStatement()))))
                  .toList();
      try {
        if (found.size() == statements.size() && function.kind().isFunction()) {
          return InternalErrors.contained(
              origin, () -> reading.apply(new NestReader(facts, holder, found)));
        }
      } catch (Refusal refusal) {
        first = first.or(() -> Optional.of(refusal));
      }
    }
    throw first.orElseGet(() ->
        function.isDependent()
            ? MissedReason.NOT_INSTANTIATED.at(origin)
            : statements.getFirst().refuse(MissedReason.UNSUPPORTED));
  }

  /** The blocks that hold a loop or a call, outer ones first. */
  public synchronized List<StatementRun> runs() {
    List<StatementRun> runs = new ArrayList<>();
    for (Cursor function : functions) {
      for (Cursor node : function.walk()) {
        List<Cursor> statements =
            node.is(Kind.BLOCK)
                ? node.operands()
                : node.kind().isLoop()
                        && node.parent().filter(parent -> parent.is(Kind.BLOCK)).isEmpty()
                    ? List.of(node)
                    : List.of();
        if (statements.stream().allMatch(each -> each.span().file().equals(function.span().file()))
            && statements.stream().anyMatch(each -> kindOf(each) != StatementRun.Kind.OTHER)) {
          runs.add(new Block(function, statements));
        }
      }
    }
    return runs;
  }

  private static StatementRun.Kind kindOf(Cursor statement) {
    if (statement.bare().is(Kind.CALL) && !statement.bare().name().startsWith("operator")) {
      return StatementRun.Kind.CALL;
    }
    if (statement.is(Kind.IF)
        && statement.walk().stream().anyMatch(each -> each.is(Kind.FOR, Kind.RANGE_FOR))) {
      return StatementRun.Kind.BRANCH;
    }
    return statement.is(Kind.FOR, Kind.RANGE_FOR)
        ? StatementRun.Kind.LOOP
        : StatementRun.Kind.OTHER;
  }

  private static int endOfScope(List<Cursor> statements, int first) {
    int end = first + 1;
    for (int at = first; at < end; at++) {
      if (statements.get(at).is(Kind.DECLARATION)) {
        end = Math.max(end, 1 + LocalUses.lastUserOf(statements.get(at), statements));
      }
    }
    return end;
  }

  private final class Block implements StatementRun {
    private final Cursor function;
    private final List<Cursor> statements;
    private final List<Member> members;

    Block(Cursor function, List<Cursor> statements) {
      this.function = function;
      this.statements = statements;
      members =
          statements.stream()
              .map(each -> new Member(kindOf(each), each.origin(), lastLine(each)))
              .toList();
    }

    @Override
    public List<Member> members() {
      return members;
    }

    @Override
    public OptionalInt scratchEnd(int first) {
      synchronized (FileLoops.this) {
        if (!ScratchArrays.mayAllocate(statements.get(first))) {
          return OptionalInt.empty();
        }
        return OptionalInt.of(endOfScope(statements, first));
      }
    }

    @Override
    public Site.Read read(int first, int end, SampledLines samples) {
      return FileLoops.this.read(
          function, statements.subList(first, end), reader -> reader.readRegion(samples));
    }
  }
}

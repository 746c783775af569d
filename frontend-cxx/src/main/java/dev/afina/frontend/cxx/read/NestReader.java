package dev.afina.frontend.cxx.read;

import dev.afina.frontend.EditableLoop;
import dev.afina.frontend.NestWriter;
import dev.afina.frontend.RegionExtender;
import dev.afina.frontend.SampledLines;
import dev.afina.frontend.Site;
import dev.afina.frontend.UntakenBranches;
import dev.afina.frontend.c.guard.BuildGuard;
import dev.afina.frontend.c.guard.NestGuards;
import dev.afina.frontend.c.parse.Token;
import dev.afina.frontend.c.write.CNestWriter;
import dev.afina.frontend.c.write.CxxEditableLoop;
import dev.afina.frontend.c.write.Gate;
import dev.afina.frontend.c.write.NestText;
import dev.afina.frontend.cxx.clang.ClangFlags;
import dev.afina.frontend.cxx.clang.Cursor;
import dev.afina.frontend.cxx.clang.Kind;
import dev.afina.frontend.cxx.clang.Span;
import dev.afina.frontend.cxx.memory.Hints;
import dev.afina.frontend.cxx.memory.Place;
import dev.afina.frontend.cxx.memory.Root;
import dev.afina.frontend.cxx.memory.Step;
import dev.afina.frontend.cxx.source.Instantiations;
import dev.afina.frontend.cxx.source.LocalUses;
import dev.afina.frontend.cxx.source.Names;
import dev.afina.frontend.text.SourceFile;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Origin;
import dev.afina.ir.Refusal;
import dev.afina.ir.Surroundings;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Flow;
import dev.afina.transform.Regions;
import dev.afina.transform.Uses;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads statements in a row as a nest, with its overlaps, its guards and its writer. */
final class NestReader {
  private static final int MOST_READINGS = 12;

  /**
   * The outermost function around some statements.
   *
   * @param template the one that it is an instantiation of
   */
  record Holder(Cursor function, Optional<Cursor> template) {}

  private final FileFacts facts;
  private final Holder holder;
  private final List<Cursor> statements;
  private final NestText.Extent extent;
  private final Span region;
  private final Names names;
  private final Origin origin;
  private final Hints hints = new Hints();

  NestReader(FileFacts facts, Holder holder, List<Cursor> statements) {
    this.facts = facts;
    this.holder = holder;
    this.statements = statements;
    origin = statements.getFirst().origin();
    if (facts.files().tokensIn(holder.function().span()).stream()
        .takeWhile(token -> !token.is("("))
        .anyMatch(token -> token.text().matches("constexpr|consteval"))) {
      throw MissedReason.CONSTANT_FUNCTION.at(origin);
    }
    extent = facts.pragmas().extentOf(statements);
    region = new Span(statements.getFirst().span().file(), extent.start(), extent.end());
    names = new Names(facts.files(), holder.function(), region);
  }

  Site.Read readRegion(SampledLines samples) {
    // Tuned code puts the original in a block, which would end the scope of a name.
    for (Cursor declaration :
        statements.stream().filter(each -> each.is(Kind.DECLARATION)).toList()) {
      List<Cursor> block = declaration.parent().orElseThrow().operands();
      if (block.indexOf(statements.getLast()) < LocalUses.lastUserOf(declaration, block)) {
        throw declaration.refuse(MissedReason.LOCAL_STORAGE);
      }
    }
    return siteOf(
        read(Reading.Purpose.REGION, new UntakenBranches(samples)), List.of(), RegionExtender.NONE);
  }

  /** Throws a {@link Refusal} if a statement has no faithful translation. */
  Site.Read readLoops(List<Site> inner, RegionExtender extender) {
    return siteOf(read(Reading.Purpose.NEST, UntakenBranches.none()), inner, extender);
  }

  EditableLoop readForRefactoring() {
    Translation read = read(Reading.Purpose.REFACTORING, UntakenBranches.none());
    if (!read.gate().equals(Gate.OPEN)
        || facts.files().tokensIn(region).stream().anyMatch(Token::isDirective)) {
      throw statements.getFirst().refuse(MissedReason.NOT_EDITABLE);
    }
    return new CxxEditableLoop(
        facts.files().unit().target(),
        extent,
        read.nest(),
        read.guard().equals(read.plainGuard()) ? Optional.empty() : Optional.of(read.guard()));
  }

  /** A nest, and the tests of the builds and the runs in which it equals the source. */
  private record Translation(
      Nest nest, BuildGuard guard, BuildGuard plainGuard, Gate gate, List<String> callees) {}

  private Site.Read siteOf(Translation read, List<Site> inner, RegionExtender extender) {
    SourceFile file = facts.files().unit().target();
    NestText.Extent text = extent;
    NestWriter writer =
        new CNestWriter(
                () -> NestText.inCxx(file, text), read.nest(), NestGuards.always(read.guard()))
            .copying(read.callees())
            .behind(read.gate());
    return new Site.Read(
        read.nest(), writer, file.origin(extent.end() - 1).line(), inner, extender);
  }

  private Translation read(Reading.Purpose purpose, UntakenBranches branches) {
    for (int count = 1; ; count++) {
      int known = hints.size();
      try {
        return branches.retrying(() -> attempt(purpose, branches));
      } catch (Refusal refusal) {
        if (hints.size() == known || count == MOST_READINGS) {
          throw refusal;
        }
      }
    }
  }

  private Translation attempt(Reading.Purpose purpose, UntakenBranches branches) {
    Cursor function = holder.function();
    Optional<Place> self =
        function
            .owner()
            .filter(owner -> owner.kind().isClass())
            .map(owner ->
                new Place(
                    new Root.This(owner.type()),
                    List.of(new Step.Target(Step.Owner.UNKNOWN, false)),
                    owner.type()));
    Reading reading =
        new Reading(
            facts,
            names,
            region,
            hints,
            branches,
            purpose,
            new Frame(function, self, Optional.empty()),
            statements.getFirst());
    List<Node> read =
        reading
            .capture(() -> {
              reading.statements.block(statements);
              return reading;
            })
            .nodes();
    if (read.stream().anyMatch(Flow::mayContinue)) {
      throw statements.getFirst().refuse(MissedReason.EARLY_EXIT);
    }
    NestMemory memory = new NestMemory(reading, read, origin);
    List<Node> nodes = FailureChecks.without(read);
    if (nodes.isEmpty()) {
      throw MissedReason.EMPTY_NEST.at(origin);
    }
    Set<Variable> stored = Uses.changed(nodes);
    List<Expr> premises =
        Stream.of(
                memory.identityTests(),
                List.copyOf(reading.premises),
                branches.premises(option -> !reading.isUnchanged(option), origin))
            .flatMap(List::stream)
            .distinct()
            .toList();
    boolean areLoops =
        nodes.size() == statements.size()
            && nodes.stream().allMatch(Loop.class::isInstance)
            && nodes.getFirst().origin().equals(origin)
            && (purpose != Reading.Purpose.REGION || nodes.size() == 1);
    Set<Variable> used = Uses.variables(nodes);
    Nest nest =
        new Nest(
            areLoops
                ? nodes.stream().map(Loop.class::cast).toList()
                : List.of(
                    Regions.once(nodes, reading.variables.temporary("once", Type.INT), origin)),
            memory.overlaps().stream()
                .filter(
                    overlap -> used.contains(overlap.first()) && used.contains(overlap.second()))
                .toList(),
            stored.stream()
                .filter(variable ->
                    variable.rank() == 0
                        && variable.home() != Variable.Home.NEST
                        && isLiveAfter(reading.variables.placeOf(variable).orElseThrow()))
                .collect(Collectors.toSet()),
            new Surroundings(
                facts.takenNames(),
                !facts.pragmas().isInParallelRegion(statements.getFirst(), memory.globals()),
                true,
                true,
                premises,
                stored.stream()
                    .filter(variable ->
                        variable.rank() > 0
                            && reading.variables.placeOf(variable).filter(this::isDead).isPresent())
                    .collect(Collectors.toSet())));
    Gate gate =
        new Gate(
            holder
                .template()
                .map(template -> Instantiations.testsFor(function, template, names, origin))
                .orElse(List.of()),
            reading
                .failure
                .map(cause ->
                    FailureChecks.inspector(read, memory)
                        .orElseThrow(() -> cause.refuse(MissedReason.MAY_THROW)))
                .orElse(List.of()));
    List<String> sizes = sizeTests(nodes);
    return new Translation(
        nest,
        guardOf(reading).and(List.of(), sizes, region.file()),
        facts.conditions().of(List.of(), origin).and(List.of(), sizes, region.file()),
        gate,
        reading.inlined.stream()
            .filter(callee -> !callee.isInSystemHeader())
            .map(Cursor::name)
            .distinct()
            .toList());
  }

  private boolean isLiveAfter(Place scalar) {
    return !(scalar.root() instanceof Root.Outer outer
            && outer.isPlain()
            && !outer.isExposed()
            && scalar.steps().isEmpty())
        || facts.uses().isLiveAfter(outer.declaration(), statements.getLast());
  }

  private boolean isDead(Place array) {
    return array.root() instanceof Root.Outer outer
        && outer.isPlain()
        && array.steps().stream().allMatch(Step.Element.class::isInstance)
        && facts.uses().isOnlyIn(outer.declaration(), statements.getFirst(), region);
  }

  private BuildGuard guardOf(Reading reading) {
    Set<String> terms = new LinkedHashSet<>(facts.pragmas().termsToDrop(region, statements));
    reading.inlined.stream()
        .filter(callee -> !callee.isInSystemHeader())
        .flatMap(callee -> callee.body().stream())
        .forEach(body -> terms.addAll(facts.pragmas().termsToDrop(body.span(), List.of(body))));
    if (holder.template().isPresent()) {
      if (ClangFlags.standardOf(facts.compiler()) < 17) {
        throw MissedReason.UNTESTABLE_INSTANTIATION.at(origin, "that needs C++17");
      }
      terms.add("__cplusplus >= 201703L && (__GNUC__ >= 10 || defined(__clang__))");
    }
    return facts
        .conditions()
        .of(
            Stream.concat(Stream.of(holder.function()), reading.consulted.stream()).toList(),
            origin)
        .and(List.copyOf(terms), List.of(), region.file());
  }

  /** An edit may change a typedef. */
  private static List<String> sizeTests(List<Node> nodes) {
    Map<Type, String> sizes = new LinkedHashMap<>();
    Uses.variables(nodes).stream()
        .filter(variable -> variable.home() != Variable.Home.NEST && variable.type().rounds())
        .forEach(variable ->
            sizes.putIfAbsent(
                variable.type(),
                "sizeof(%s) == %d"
                    .formatted(
                        String.join("0", variable.spelling()),
                        variable.type().bits() / Byte.SIZE)));
    return List.copyOf(sizes.values());
  }
}

package dev.afina.loops.recipe;

import dev.afina.exec.recipe.Recipe;
import dev.afina.frontend.Procedure;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.StatementRun;
import dev.afina.ir.Origin;
import dev.afina.ir.Reason;
import dev.afina.ir.Refusal;
import dev.afina.loops.liveness.Region;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Goes between the nests of one file and their {@link Address}es. One thread uses it at a time. */
public final class AddressBook {
  /** After an edit, so many places around the old one are read. */
  private static final int MOST_TRIES = 16;

  private final Path path;
  private final SourceUnit unit;
  private final Map<Procedure, List<Site>> loops = new HashMap<>();
  private @Nullable List<Procedure> procedures;
  private @Nullable List<StatementRun> runs;

  /** A nest as it is now. */
  record Found(Procedure procedure, Site.Read site, Optional<Region> region) {}

  /** A loop or a call with which a region may begin. */
  private record Start(StatementRun run, int index, Origin origin) {}

  /** For the {@code unit} of the source at {@code path}. */
  public AddressBook(Path path, SourceUnit unit) {
    this.path = path;
    this.unit = unit;
  }

  public SourceUnit unit() {
    return unit;
  }

  public synchronized List<StatementRun> runs() {
    if (runs == null) {
      runs = unit.runs().get();
    }
    return runs;
  }

  private List<Procedure> procedures() {
    if (procedures == null) {
      procedures = unit.procedures().get();
    }
    return procedures;
  }

  private Optional<Procedure> around(Origin place) {
    return procedures().stream()
        .filter(each -> each.holds(place))
        .min(Comparator.comparingInt(each -> each.lastLine() - each.firstLine()));
  }

  /** At all depths, in the order of the text. */
  private List<Site> loopsOf(Procedure procedure) {
    return loops.computeIfAbsent(
        procedure,
        _ ->
            flattened(unit.sites().isEmpty() ? procedure.sites().get() : unit.sites())
                .filter(site -> around(site.origin()).equals(Optional.of(procedure)))
                .toList());
  }

  private static Stream<Site> flattened(List<Site> sites) {
    return sites.stream().flatMap(site -> Stream.concat(Stream.of(site), flattened(site.inner())));
  }

  private List<Start> startsOf(Procedure procedure) {
    List<Start> starts = new ArrayList<>();
    for (StatementRun run : runs()) {
      List<StatementRun.Member> members = run.members();
      for (int at = 0; at < members.size() && procedure.holds(members.get(at).origin()); at++) {
        if (isWork(members.get(at))
            && around(members.get(at).origin()).equals(Optional.of(procedure))) {
          starts.add(new Start(run, at, members.get(at).origin()));
        }
      }
    }
    starts.sort(
        Comparator.comparingInt((Start start) -> start.origin().line())
            .thenComparingInt(start -> start.origin().column()));
    return starts;
  }

  private static boolean isWork(StatementRun.Member member) {
    return member.kind() != StatementRun.Kind.OTHER;
  }

  /** Of a loop, or of loops in a row. Empty outside all procedures. */
  public synchronized Optional<Address> of(Site.Read site) {
    return around(site.origin())
        .map(procedure ->
            new Address(
                procedure.name(),
                false,
                1 + loopsOf(procedure).stream().map(Site::origin).toList().indexOf(site.origin()),
                site.nest().loops().size(),
                0,
                Address.writesOf(site.nest())));
  }

  public synchronized Optional<Address> of(Region region) {
    List<StatementRun.Member> work = region.members().stream().filter(AddressBook::isWork).toList();
    return work.stream()
        .findFirst()
        .flatMap(first ->
            around(first.origin())
                .map(procedure ->
                    new Address(
                        procedure.name(),
                        true,
                        1
                            + startsOf(procedure).stream()
                                .map(Start::origin)
                                .toList()
                                .indexOf(first.origin()),
                        work.size(),
                        region.members().indexOf(first),
                        Address.writesOf(region.site().nest()))));
  }

  /**
   * The nest nearest to the old place that writes what the old one did, or else the one in that
   * place.
   *
   * @param taken where the nests of other steps begin
   * @throws Refusal if there is none, or it cannot be read
   */
  synchronized Found find(Address address, Set<Origin> taken) {
    List<Procedure> named =
        procedures().stream().filter(each -> each.name().equals(address.procedure())).toList();
    for (Procedure procedure : named) {
      List<Integer> ordinals =
          IntStream.rangeClosed(1, countIn(procedure, address))
              .boxed()
              .sorted(
                  Comparator.comparingInt((Integer each) -> Math.abs(each - address.ordinal()))
                      .thenComparing(Comparator.reverseOrder()))
              .limit(MOST_TRIES)
              .toList();
      for (int ordinal : ordinals) {
        try {
          Found found = read(procedure, address, ordinal);
          if (address.writesTheSame(Address.writesOf(found.site().nest()))
              && !taken.contains(found.site().origin())) {
            return found;
          }
        } catch (Refusal _) {
          // Only the reason for the old place is of use, and that is read again below.
        }
      }
    }
    for (Procedure procedure : named) {
      if (address.ordinal() >= 1 && address.ordinal() <= countIn(procedure, address)) {
        Found found = read(procedure, address, address.ordinal());
        if (!taken.contains(found.site().origin())
            && !Collections.disjoint(address.writes(), Address.writesOf(found.site().nest()))) {
          return found;
        }
      }
    }
    throw lost(
        named.stream().mapToInt(Procedure::firstLine).findFirst().orElse(1),
        named.isEmpty()
            ? "the file has no such procedure"
            : "no such code there writes " + String.join(", ", address.writes()));
  }

  /** The regions that {@code steps} put into lanes, as far as they are still there. */
  public List<Region> regionsOf(List<Recipe.Step> steps) {
    return steps.stream()
        .filter(step -> new StepPlan(step).plan().strategy().tiles().outer() == 0)
        .map(Address::of)
        .filter(Address::isRegion)
        .distinct()
        .flatMap(address -> {
          try {
            return find(address, Set.of()).region().stream();
          } catch (Refusal stale) {
            return Stream.empty();
          }
        })
        .toList();
  }

  private int countIn(Procedure procedure, Address address) {
    return address.isRegion() ? startsOf(procedure).size() : loopsOf(procedure).size();
  }

  private Found read(Procedure procedure, Address address, int ordinal) {
    if (address.isRegion()) {
      Region region = regionAt(startsOf(procedure).get(ordinal - 1), address);
      return new Found(procedure, region.site(), Optional.of(region));
    }
    Site.Read site =
        switch (loopsOf(procedure).get(ordinal - 1)) {
          case Site.Read read -> read;
          case Site.Unread unread -> throw new Refusal(unread.reason());
        };
    int line = site.origin().line();
    for (int count = 1; count < address.length(); count++) {
      site =
          site.extender()
              .read()
              .orElseThrow(() -> lost(line, "its loops no longer follow one another"));
    }
    return new Found(procedure, site, Optional.empty());
  }

  private Region regionAt(Start start, Address address) {
    List<StatementRun.Member> members = start.run().members();
    int first = start.index();
    while (first > 0 && start.index() - first < address.lead() && !isWork(members.get(first - 1))) {
      first--;
    }
    int end =
        1
            + IntStream.range(start.index(), members.size())
                .filter(at -> isWork(members.get(at)))
                .skip(address.length() - 1L)
                .findFirst()
                .orElseThrow(
                    () -> lost(start.origin().line(), "it has fewer loops and calls than it had"));
    end = Math.max(end, start.run().scratchEnd(first).orElse(end));
    return Region.of(path, start.run().read(first, end), start.run(), first, end);
  }

  private Refusal lost(int line, String why) {
    return new Refusal(
        new Reason(new Origin(unit.file().path().toString(), line, 1), StaleStep.ID, why));
  }
}

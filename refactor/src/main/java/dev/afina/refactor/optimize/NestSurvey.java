package dev.afina.refactor.optimize;

import dev.afina.frontend.InternalErrors;
import dev.afina.frontend.Site;
import dev.afina.ir.Reason;
import dev.afina.ir.Refusal;
import dev.afina.polyhedral.Optimizer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Finds the largest nests that can be modelled, and why the loops around them cannot. */
public final class NestSurvey {
  private NestSurvey() {}

  /** What became of one site. */
  public sealed interface Entry<T> {
    Site site();
  }

  /** A nest that the optimizer accepts, with what the caller made of it. */
  public record Modelled<T>(Site.Read site, T result) implements Entry<T> {}

  /** A loop that is out of reach. The entries of the loops inside it follow it. */
  public record OutOfReach<T>(Site site, Reason reason) implements Entry<T> {}

  /**
   * Surveys {@code sites} in the order of the source.
   *
   * @param timeLimit for each call to an optimizer
   * @param study borrows the optimizer of each modelled nest, which is closed straight after. A
   *     {@link Refusal} from it, or a fault, puts the nest out of reach.
   */
  public static <T> List<Entry<T>> of(
      List<Site> sites, Duration timeLimit, BiFunction<Site.Read, Optimizer, T> study) {
    List<Entry<T>> entries = new ArrayList<>();
    for (Site site : sites) {
      Entry<T> entry =
          switch (site) {
            case Site.Read read -> model(read, timeLimit, study);
            case Site.Unread unread -> new OutOfReach<>(unread, unread.reason());
          };
      entries.add(entry);
      if (entry instanceof OutOfReach<T>) {
        entries.addAll(of(site.inner(), timeLimit, study));
      }
    }
    return List.copyOf(entries);
  }

  private static <T> Entry<T> model(
      Site.Read site, Duration timeLimit, BiFunction<Site.Read, Optimizer, T> study) {
    try {
      return InternalErrors.contained(
          site.origin(),
          () -> {
            try (Optimizer optimizer = Optimizer.of(site.nest(), timeLimit)) {
              return new Modelled<>(site, study.apply(site, optimizer));
            }
          });
    } catch (Refusal refusal) {
      return new OutOfReach<>(site, refusal.reason());
    }
  }
}

package dev.afina.cli;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a budget such as {@code 90s}, {@code 10m} or {@code 1.5h}. */
final class BudgetConverter implements ITypeConverter<Duration> {
  private static final Pattern BUDGET = Pattern.compile("(\\d{1,7}(?:\\.\\d+)?)([smh]?)");

  @Override
  public Duration convert(String text) {
    Matcher budget = BUDGET.matcher(text);
    if (!budget.matches() || Double.parseDouble(budget.group(1)) == 0) {
      throw new TypeConversionException("'" + text + "' is not a time such as 90s, 10m or 2h");
    }
    Duration unit =
        switch (budget.group(2)) {
          case "h" -> Duration.ofHours(1);
          case "m" -> Duration.ofMinutes(1);
          default -> Duration.ofSeconds(1);
        };
    return Duration.ofMillis(Math.round(Double.parseDouble(budget.group(1)) * unit.toMillis()));
  }
}

package dev.afina.frontend;

import dev.afina.exec.BadInput;
import dev.afina.ir.MissingLibrary;
import dev.afina.ir.Origin;
import dev.afina.ir.Reason;
import dev.afina.ir.Refusal;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/** Turns a bug in Afina into a refusal of one nest or file, so that the others still work. */
public final class InternalErrors {
  /** The id of such a refusal. */
  public static final String ID = "internal-error";

  private InternalErrors() {}

  /** Runs {@code work}. An unexpected exception becomes a {@link Refusal} at {@code origin}. */
  public static <T> T contained(Origin origin, Supplier<T> work) {
    try {
      return work.get();
    } catch (Refusal
        | BadInput
        | UncheckedIOException
        | MissingLibrary
        | CancellationException notAFault) {
      throw notAFault;
    } catch (StackOverflowError overflow) {
      throw new Refusal(new Reason(origin, "too-deep", "the code is nested too deeply"));
    } catch (OutOfMemoryError exhausted) {
      throw new Refusal(
          new Reason(origin, "out-of-memory", "the code is past Afina's memory limit"));
    } catch (RuntimeException | AssertionError fault) {
      throw new Refusal(new Reason(origin, ID, describe(fault)));
    }
  }

  private static String describe(Throwable fault) {
    String place =
        Arrays.stream(fault.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith("dev.afina."))
            .findFirst()
            .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber())
            .orElse("");
    return "a fault in Afina itself; please report it with this code: "
        + fault.getClass().getSimpleName()
        + place;
  }
}

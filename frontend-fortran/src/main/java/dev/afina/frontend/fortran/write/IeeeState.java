package dev.afina.frontend.fortran.write;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Gives threads their caller's rounding and underflow modes, and collects their IEEE flags. */
final class IeeeState {
  private static final List<String> IMPORTS =
      List.of(
          "ieee_status_type",
          "ieee_all",
          "ieee_get_status",
          "ieee_set_status",
          "ieee_get_flag",
          "ieee_set_flag");

  /** The local name of each import, chosen so that it hides none of the author's. */
  private final Map<String, String> local = new LinkedHashMap<>();

  private final String caller;
  private final String own;
  private final String raised;
  private final String known;
  private final String flag;

  IeeeState(UnaryOperator<String> freshName) {
    IMPORTS.forEach(name -> local.put(name, freshName.apply(name)));
    caller = freshName.apply("caller_status");
    own = freshName.apply("own_status");
    raised = freshName.apply("raised");
    known = freshName.apply("was_raised");
    flag = freshName.apply("flag");
  }

  /** Opens a block, since a compiler saves the IEEE state in each scope that uses the module. */
  void aroundVersion(LineWriter lines, Runnable printing) {
    String all = local.get("ieee_all");
    lines.keywords("block");
    lines.indented(() -> {
      lines.keywords(
          local.entrySet().stream()
              .map(name ->
                  name.getKey().equals(name.getValue())
                      ? name.getKey()
                      : name.getValue() + " => " + name.getKey())
              .collect(Collectors.joining(", ", "use, intrinsic :: ieee_exceptions, only: ", "")));
      lines.keywords("type(%s) :: %s, %s".formatted(local.get("ieee_status_type"), caller, own));
      // The module keeps this kind under -fdefault-integer-8. The standard has five flags.
      lines.keywords("logical(4) :: %s(5), %s(5)".formatted(raised, known));
      lines.keywords("integer :: " + flag);
      lines.keywords(call("ieee_get_status", caller));
      lines.keywords(raised + " = .false.");
      printing.run();
      lines.keywords(call("ieee_get_flag", all + ", " + known));
      lines.keywords("do %s = 1, 5".formatted(flag));
      lines.indented(() ->
          lines.keywords(
              "if (%s(%s) .and. .not. %s(%s)) %s"
                  .formatted(
                      raised,
                      flag,
                      known,
                      flag,
                      call("ieee_set_flag", "%s(%s), %s(%s)".formatted(all, flag, raised, flag)))));
      lines.keywords("end do");
    });
    lines.keywords("end block");
  }

  /** The clauses for a parallel region in which {@link #aroundLoop} is used. */
  String clauses() {
    return " private(%s) reduction(.or.:%s)".formatted(own, raised);
  }

  void aroundLoop(LineWriter lines, Runnable printing) {
    lines.keywords(call("ieee_get_status", own));
    lines.keywords(call("ieee_set_status", caller));
    printing.run();
    lines.keywords(call("ieee_get_flag", local.get("ieee_all") + ", " + raised));
    lines.keywords(call("ieee_set_status", own));
  }

  private String call(String routine, String arguments) {
    return "call " + local.get(routine) + "(" + arguments + ")";
  }
}

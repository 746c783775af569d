package dev.afina.polyhedral.codegen;

import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.BooleanLiteral;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Version;
import dev.afina.polyhedral.model.Model;
import dev.afina.transform.Build;
import dev.afina.transform.Flow;
import dev.afina.transform.Lists;
import dev.afina.transform.Regions;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.VariableNaming;
import dev.afina.transform.bounds.AddressRanges;
import dev.afina.transform.bounds.LinearExpr;
import dev.afina.transform.bounds.Truncation;
import dev.afina.transform.lanes.LaneChoices;
import dev.afina.transform.lanes.LaneVectorizer;
import dev.afina.transform.lanes.PartialEvaluation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Puts the guard of the model in front of the code of the {@link LaneVectorizer}. */
public final class LaneCodegen {
  private LaneCodegen() {}

  /**
   * The version for {@code choices}.
   *
   * @param model of the accesses of the {@code evaluated} nest
   * @throws dev.afina.ir.Refusal if there is none, or no guard for it
   */
  public static Version generate(
      Model model,
      PartialEvaluation.Result evaluated,
      AddressRanges inspected,
      LaneChoices choices,
      Floor floor) {
    CodeBuilder builder = CodeBuilder.of(model);
    LaneVectorizer.Result lanes =
        LaneVectorizer.apply(model.nest(), choices, builder.names())
            .orElseThrow(() -> MissedReason.NO_LANES.at(builder.origin()));
    return guarded(lanes, builder, evaluated, inspected, floor);
  }

  /** The version that keeps the author's loops, with {@link Truncation}. */
  public static Version truncating(
      Model model, PartialEvaluation.Result evaluated, AddressRanges inspected, Floor floor) {
    CodeBuilder builder = CodeBuilder.of(model);
    List<Node> body =
        new VariableNaming(builder.names())
            .apply(Truncation.apply(Regions.statementsOf(model.nest())));
    return guarded(
        new LaneVectorizer.Result(body, List.of(), List.of("cut off fractions without an integer")),
        builder,
        evaluated,
        inspected,
        floor);
  }

  private static Version guarded(
      LaneVectorizer.Result lanes,
      CodeBuilder builder,
      PartialEvaluation.Result evaluated,
      AddressRanges inspected,
      Floor floor) {
    Model model = builder.model();
    List<Expr> tests = new ArrayList<>(evaluated.requirements());
    tests.addAll(lanes.requirements());

    tests.removeIf(new BooleanLiteral(true)::equals);
    if (!tests.stream().allMatch(test -> isSafe(test, model))) {
      throw MissedReason.NO_LANES.at(builder.origin());
    }
    boolean threads =
        Uses.loops(lanes.body())
            .anyMatch(loop -> loop.execution().threads() != Execution.Threads.NONE);
    ProfitabilityCheck.of(threads, floor, builder).ifPresent(tests::add);
    Guard guard =
        Guard.of(
            builder,
            tests.stream().distinct().toList(),
            Optional.of(new AliasChecks(builder).inspecting(inspected)),
            "tuned");
    return new Version(
        threads ? Lists.append(lanes.changes(), "threads") : lanes.changes(),
        guard.setup(),
        guard.condition(),
        Build.joined(lanes.body(), evaluated.epilogue()));
  }

  /** Whether the guard has made sure that each part of {@code test} can be evaluated. */
  static boolean isSafe(Expr test, Model model) {
    Expr plain = Rewrite.plain(test);
    return model.assumptions().parameters().stream()
            .anyMatch(parameter -> Rewrite.plain(parameter.value()).equals(plain))
        || (plain instanceof Access
            ? Flow.cannotFail(plain)
            : isTotal(plain) && plain.operands().stream().allMatch(part -> isSafe(part, model)));
  }

  private static boolean isTotal(Expr operation) {
    return !(operation instanceof Expr.Call)
        && !(operation instanceof Binary binary
            && binary.is(Operator.DIVIDE, Operator.REMAINDER)
            && LinearExpr.constant(binary.right()).orElse(0) <= 0);
  }
}

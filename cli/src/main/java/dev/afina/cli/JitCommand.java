package dev.afina.cli;

import picocli.CommandLine.Command;

@Command(
    name = "jit",
    description = "Learn how the JIT should compile each method, one step at a time.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      JitFeaturesCommand.class,
      JitAgentCommand.class,
      JitTrainCommand.class,
      JitExportCommand.class,
      JitLearnCommand.class,
      JitEvaluateCommand.class,
      JitPredictCommand.class,
      JitServeCommand.class,
      JitAdaptCommand.class
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  afina jit train suite.toml",
      "  afina jit learn -o my.model",
      "  afina jit predict app.jar --model my.model",
      "",
      "To make one program faster, `afina tune -- java ARGS` does all that is needed."
    })
final class JitCommand {}

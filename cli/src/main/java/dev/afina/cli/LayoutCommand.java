package dev.afina.cli;

import picocli.CommandLine.Command;

@Command(
    name = "layout",
    description = "Lay out a binary from the history of its runs, one step at a time.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      LayoutRecordCommand.class,
      LayoutImportCommand.class,
      LayoutBuildCommand.class,
      LayoutShowCommand.class,
      LayoutDeployCommand.class,
      LayoutRefreshCommand.class,
      LayoutRestoreCommand.class
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  cc -O2 app.c -o app -Wl,--emit-relocs",
      "  afina layout record -- ./app monday.txt",
      "  afina layout build app -o app.fast",
      "",
      "For a layout that is checked and timed, use `afina tune -- ./PROGRAM ARGS`."
    })
final class LayoutCommand {}

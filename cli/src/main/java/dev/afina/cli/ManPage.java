package dev.afina.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A command's help as a man page. picocli's own generator would need Asciidoctor, and so Ruby. */
record ManPage(CommandLine command) {
  String name() {
    return spec().qualifiedName("-");
  }

  List<CommandLine> subcommands() {
    return command.getSubcommands().values().stream()
        .filter(inner -> !inner.getCommandSpec().usageMessage().hidden())
        .toList();
  }

  private CommandSpec spec() {
    return command.getCommandSpec();
  }

  private String purpose() {
    return spec().usageMessage().description()[0];
  }

  String roff() {
    List<String> lines = new ArrayList<>();
    lines.add(".TH " + name().toUpperCase(Locale.ROOT) + " 1 \"\" Afina \"Afina Manual\"");
    lines.addAll(List.of(".SH NAME", escaped(name() + " - " + purpose())));
    String synopsis =
        new CommandLine.Help(spec(), CommandLine.Help.defaultColorScheme(Ansi.OFF)).synopsis(0);
    lines.addAll(verbatim("SYNOPSIS", synopsis.replaceAll("(?m)^ +(?=afina)", "")));
    lines.add(".SH DESCRIPTION");
    Stream.of(spec().usageMessage().description())
        .forEach(text -> lines.add(escaped(text) + "\n.PP"));
    lines.add(".SH OPTIONS");
    spec().args().stream()
        .filter(argument -> !argument.hidden())
        .forEach(
            argument -> lines.add(item(label(argument), String.join(" ", argument.description()))));
    if (!subcommands().isEmpty()) {
      lines.add(".SH COMMANDS");
      subcommands().stream()
          .map(ManPage::new)
          .forEach(page -> lines.add(item(page.name() + "(1)", page.purpose())));
    }
    lines.addAll(verbatim("EXAMPLES", String.join("\n", spec().usageMessage().footer())));
    return String.join("\n", lines) + "\n";
  }

  private static String label(ArgSpec argument) {
    return argument instanceof OptionSpec option
        ? String.join(", ", option.names())
            + (option.arity().max() > 0 ? " " + option.paramLabel() : "")
        : argument.paramLabel();
  }

  private static String item(String term, String text) {
    return ".TP\n\\fB" + escaped(term) + "\\fR\n" + escaped(text);
  }

  private static List<String> verbatim(String title, String text) {
    return List.of(".SH " + title, ".nf", escaped(text.stripTrailing()), ".fi");
  }

  /** picocli's texts are format strings. */
  private static String escaped(String text) {
    return text.replace("%%", "%")
        .replace("\\", "\\e")
        .replace("-", "\\-")
        .replace("'", "\\(aq")
        .replace("`", "\\(ga")
        .replaceAll("(?m)^\\.", "\\\\&.");
  }
}

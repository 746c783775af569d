package dev.afina.frontend.fortran.scan;

import dev.afina.frontend.Compilation;
import dev.afina.frontend.CompilerQuery;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code #if} constructs of a {@link FlattenedSource}, and the branches this build takes. */
final class Conditionals {
  private static final Pattern DIRECTIVE =
      Pattern.compile("(?s)#\\s*(if|ifdef|ifndef|elif|else|endif)\\b\\s*(.*)");
  private static final Pattern REPLAYED = Pattern.compile("#\\s*(define|undef|include)\\b");
  private static final String MARK = "afina_takes_the_branch_at_";
  private static final Pattern TAKEN = Pattern.compile("(?m)^" + MARK + "(\\d+)");

  /** The lines from an {@code #if} through its {@code #endif}. */
  static final class Group {
    final Optional<Branch> parent;
    final List<Branch> branches = new ArrayList<>();

    private Group(Optional<Branch> parent) {
      this.parent = parent;
    }

    int start() {
      return branches.getFirst().start;
    }

    int end() {
      return branches.getLast().end;
    }

    boolean holds(int position) {
      return start() < position && position < end();
    }

    /** Whether this build reaches its {@code #if}. */
    boolean isReached() {
      return parent.map(branch -> branch.taken).orElse(true);
    }
  }

  /** The lines between two directives of a group. */
  static final class Branch {
    final Group group;
    final int start;

    /** In a form that may follow {@code #if}. Empty for {@code #else}. */
    final String condition;

    int end = Integer.MAX_VALUE;
    boolean taken;

    private Branch(Group group, int start, String condition) {
      this.group = group;
      this.start = start;
      this.condition = condition;
    }

    boolean holds(int position) {
      return start < position && position < end;
    }
  }

  private final List<Line> lines;
  private final List<Group> groups = new ArrayList<>();
  private final List<Optional<Branch>> around = new ArrayList<>();

  private Conditionals(List<Line> lines) {
    this.lines = lines;
    Optional<Branch> open = Optional.empty();
    for (int position = 0; position < lines.size(); position++) {
      around.add(open);
      Matcher directive = DIRECTIVE.matcher(lines.get(position).text());
      if (directive.matches()) {
        open = follow(open, position, directive.group(1), directive.group(2).strip());
      }
    }
  }

  /** Empty if the preprocessor cannot tell which branches it takes. */
  static Optional<Conditionals> of(List<Line> lines, Dialect dialect, Compilation compilation)
      throws IOException {
    Conditionals conditionals = new Conditionals(lines);
    if (conditionals.groups.isEmpty()) {
      return Optional.of(conditionals);
    }
    CompilerQuery answer =
        Preprocessor.run(conditionals.directivesWithMarks(), dialect, compilation);
    Set<Integer> taken =
        TAKEN
            .matcher(answer.output())
            .results()
            .map(mark -> Integer.valueOf(mark.group(1)))
            .collect(Collectors.toSet());
    conditionals.groups.forEach(
        group -> group.branches.forEach(branch -> branch.taken = taken.contains(branch.start)));
    return Optional.of(conditionals).filter(_ -> answer.succeeded());
  }

  private Optional<Branch> follow(
      Optional<Branch> open, int position, String keyword, String rest) {
    if (keyword.startsWith("if")) {
      Group group = new Group(open);
      groups.add(group);
      String defined = "defined(" + rest.split("\\W", 2)[0] + ")";
      String condition =
          switch (keyword) {
            case "ifdef" -> defined;
            case "ifndef" -> "!" + defined;
            default -> rest;
          };
      return Optional.of(addBranch(group, position, condition));
    }
    open.ifPresent(branch -> branch.end = position);
    return keyword.equals("endif")
        ? open.flatMap(branch -> branch.group.parent)
        : open.map(branch -> addBranch(branch.group, position, keyword.equals("elif") ? rest : ""));
  }

  private static Branch addBranch(Group group, int position, String condition) {
    group.branches.add(new Branch(group, position, condition));
    return group.branches.getLast();
  }

  /** The directives with a marker in each branch, so that the output shows which were taken. */
  private List<Line> directivesWithMarks() {
    List<Line> input = new ArrayList<>();
    for (int position = 0; position < lines.size(); position++) {
      Line line = lines.get(position);
      if (DIRECTIVE.matcher(line.text()).matches()) {
        input.add(line);
        input.add(new Line(MARK + position, line.index(), line.provenance()));
      } else if (REPLAYED.matcher(line.text()).lookingAt()) {
        input.add(line);
      }
    }
    return input;
  }

  /** The groups in source order, without include guards. */
  List<Group> groups() {
    return groups.stream().filter(group -> !isIncludeGuard(group)).toList();
  }

  boolean isCompiled(int position) {
    return around.get(position).map(branch -> branch.taken).orElse(true);
  }

  /** The branches that hold {@code position}, innermost first, without include guards. */
  Stream<Branch> around(int position) {
    return Stream.iterate(
            around.get(position), Optional::isPresent, branch -> branch.orElseThrow().group.parent)
        .map(Optional::orElseThrow)
        .filter(branch -> !isIncludeGuard(branch.group));
  }

  /** Whether every build that compiles the line {@code user} also compiles {@code position}. */
  boolean isCertain(int position, int user) {
    return around(position).allMatch(branch -> branch.holds(user));
  }

  /** Whether an include guard skips the line, since its header was read before. */
  boolean isRepeated(int position) {
    return !isCompiled(position) && around(position).allMatch(branch -> branch.taken);
  }

  private boolean isIncludeGuard(Group group) {
    int start = group.start();
    if (lines.get(start).provenance() != Provenance.INCLUDED
        || group.branches.size() > 1
        || group.end() - start <= 2
        || start + 1 == lines.size()) {
      return false;
    }
    String defined = lines.get(start + 1).text().replaceFirst("^#\\s*define\\s+(\\w+)\\s*$", "$1");
    return group.branches.getFirst().condition.equals("!defined(" + defined + ")");
  }
}

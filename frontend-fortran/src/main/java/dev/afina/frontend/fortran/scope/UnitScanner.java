package dev.afina.frontend.fortran.scope;

import dev.afina.frontend.fortran.parse.Names;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the modules and external procedures that a file seems to define, without parsing it. */
final class UnitScanner {
  private static final String MARGIN = "[ \\t\\xef\\xbb\\xbf]*+";

  /** After the name may come a comment, another statement, or a card's sequence number. */
  private static final Pattern MODULE =
      Pattern.compile(
          MARGIN
              + "(?:module\\s++|submodule\\s*\\(\\s*([\\w$]+)[^)]*\\)\\s*)"
              + "([\\w$]++)\\s*+(?:[!;]|$|\\w{8}\\s*$)");

  private static final Pattern PROCEDURE =
      Pattern.compile(
          MARGIN
              + "(?:(?:pure|elemental|recursive|integer|real|double|complex|logical)[^!'\"]*?)?"
              + "(?:function(?=[^!]*\\()|subroutine)\\s*([\\w$]+)");
  private static final Pattern INNER_PART = Pattern.compile(MARGIN + "(?:contains|interface)\\b");

  private UnitScanner() {}

  /** How {@link #in} names the external procedure {@code name}. */
  static String procedure(String name) {
    return name + "()";
  }

  /** How {@link #in} names a submodule, which is also how its descendants name their parent. */
  static String submodule(String module, String name) {
    return module + ":" + name;
  }

  /** In lower case, its modules and submodules, and the external procedures that come first. */
  static Set<String> in(String text) {
    Set<String> names = new HashSet<>();
    Matcher module = MODULE.matcher("");
    Matcher procedure = PROCEDURE.matcher("");
    Matcher innerPart = INNER_PART.matcher("");
    boolean outermost = true;
    for (String line : Names.key(text).lines().toList()) {
      if (line.contains("module") && module.reset(line).lookingAt()) {
        String parent = module.group(1);
        names.add(parent == null ? module.group(2) : submodule(parent, module.group(2)));
        outermost = false;
      } else if (outermost
          && (line.contains("function") || line.contains("subroutine"))
          && procedure.reset(line).lookingAt()) {
        names.add(procedure(procedure.group(1)));
      } else if (outermost && innerPart.reset(line).lookingAt()) {
        outermost = false;
      }
    }
    return Set.copyOf(names);
  }
}

package dev.afina.exec.profile;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the names that compilers give to code into those of the source. */
final class ProcedureNames {
  /** Clones and outlined regions: {@code .constprop.0}, {@code ._omp_fn.1}, {@code .cold}. */
  private static final Pattern CLONE_SUFFIX = Pattern.compile("(?<=.)[.@].*");

  /** How gfortran, flang and Intel's compilers name the procedures of modules and hosts. */
  private static final List<Pattern> FORTRAN =
      List.of(
          Pattern.compile("__\\w+_MOD_(\\w+)"),
          Pattern.compile("_Q(?:[MSF][a-z0-9_]*)*P([a-z0-9_]+)"),
          Pattern.compile("[a-z0-9_]+_mp_([a-z0-9_]+)_"));

  private static final Pattern FORTRAN_FILE =
      Pattern.compile("(?i).*\\.(f|for|ftn|fpp|f\\d\\d|inc|fh)");
  private static final Pattern NOISE =
      Pattern.compile("(?<!operator|operator<)<[^<>]*>|\\(anonymous namespace\\)::|\\[abi:\\w+]");

  private ProcedureNames() {}

  static String withoutClone(String symbol) {
    return symbol.startsWith("[") || symbol.contains(" ") || symbol.contains("<")
        ? symbol
        : CLONE_SUFFIX.matcher(symbol).replaceFirst("");
  }

  static boolean isMangled(String symbol) {
    return symbol.startsWith("_Z");
  }

  /** The name in {@code file}, given the C++ names of mangled symbols {@link #withoutClone}. */
  static String inSource(String symbol, String file, Map<String, String> demangled) {
    String name = withoutClone(symbol);
    if (name.equals("MAIN__") || name.equals("_QQmain")) {
      return "the main program";
    }
    for (Pattern pattern : FORTRAN) {
      Matcher procedure = pattern.matcher(name);
      if (procedure.matches()) {
        return procedure.group(1);
      }
    }
    if (FORTRAN_FILE.matcher(file).matches()) {
      return name.replaceFirst("_$", "");
    }
    name = demangled.getOrDefault(name, name);
    for (String longer = ""; !name.equals(longer); ) {
      longer = name;
      name = NOISE.matcher(longer).replaceAll("");
    }
    return name.strip();
  }
}

package dev.afina.loops.differential;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A name that means one thing in the first {@link Configuration}, and another in the second. */
sealed interface Definition {
  /** How a name is defined. */
  enum Form {
    MACRO,
    /** A typedef, a named constant or a function, written once for each configuration. */
    DECLARATION,
    /** The same written once, with a macro or an {@code #if} inside it. */
    SHARED_DECLARATION,
    /**
     * A type has no name, and its variables are declared twice. A function is a statement function.
     */
    IN_PLACE
  }

  /** A term in each configuration. */
  record Formula(
      String name, Form form, Selector selector, List<String> parameters, Typed first, Typed second)
      implements Definition {
    boolean isFunction() {
      return !parameters.isEmpty() && form != Form.MACRO;
    }

    Typed in(Configuration configuration) {
      return configuration.choose(first, second);
    }
  }

  /** The body of a formula, and the type of its result and its parameters. */
  record Typed(Term term, NumberType type) {}

  /** A macro that stands for at most one statement. */
  record StatementMacro(
      String name,
      Selector selector,
      List<String> parameters,
      List<Statement> first,
      List<Statement> second)
      implements Definition {
    @Override
    public Form form() {
      return Form.MACRO;
    }
  }

  /**
   * The type of some {@code variables}.
   *
   * @param ofLiterals whether real literals have it too
   */
  record Type(
      String name,
      Form form,
      Selector selector,
      NumberType first,
      NumberType second,
      Set<String> variables,
      boolean ofLiterals)
      implements Definition {
    NumberType in(Configuration configuration) {
      return configuration.choose(first, second);
    }
  }

  String name();

  Form form();

  Selector selector();

  /** The macro that is this definition, or that a shared declaration holds. */
  default String macro() {
    return name().toUpperCase(Locale.ROOT) + "_M";
  }

  /** The name that code uses. */
  default String spelling() {
    return form() == Form.MACRO ? macro() : name();
  }

  /** {@link #spelling}, with any arguments in parentheses. */
  default String applied(List<String> arguments) {
    return spelling() + (arguments.isEmpty() ? "" : "(" + String.join(", ", arguments) + ")");
  }
}

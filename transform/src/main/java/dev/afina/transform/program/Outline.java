package dev.afina.transform.program;

import dev.afina.ir.Origin;
import java.util.List;
import java.util.Set;

/**
 * The procedures of one compiled file, and each place where it names one or a global variable. It
 * covers the statements that the IR cannot hold too.
 *
 * @param variables the globals that it defines, and whose storage has no other name
 * @param privates the globals and procedures that no other file can name
 */
public record Outline(
    List<Procedure> procedures,
    List<Mention> mentions,
    List<String> variables,
    Set<String> privates) {

  /**
   * A procedure with a body.
   *
   * @param locals the names that hide a global in it, or in a part of it
   * @param jumps whether control may go back to an earlier statement, other than by a loop
   */
  public record Procedure(String name, boolean isMain, Set<String> locals, boolean jumps) {}

  /** What a statement does with a name. */
  public enum Use {
    CALL,
    READ,
    /** It stores there, and reads nothing. */
    WRITE,
    /** It may read and write, but keeps no address. */
    UPDATE,
    /** Anything, now or later. */
    ESCAPE
  }

  /**
   * One use of a name.
   *
   * @param procedure the one in which it stands, or nothing
   * @param statements those around it in the file's own text, the outermost first
   * @param repeats whether one of them is a loop
   */
  public record Mention(
      String name, Use use, String procedure, List<Origin> statements, boolean repeats) {

    /** A read that no statement shows. */
    public static Mention reading(String name) {
      return new Mention(name, Use.READ, "", List.of(), true);
    }

    /** One outside all statements. */
    public static Mention escaping(String name) {
      return new Mention(name, Use.ESCAPE, "", List.of(), true);
    }
  }
}

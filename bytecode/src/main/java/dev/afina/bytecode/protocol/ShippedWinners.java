package dev.afina.bytecode.protocol;

/**
 * Where the agent leaves winners for {@code afina tune}, and where it finds them in a copy of its
 * jar.
 */
public final class ShippedWinners {
  /**
   * The file of a loop is {@code CLASS-METHOD-LOOP-KEY} with this suffix. {@code CLASS} is its
   * class file's checksum.
   */
  public static final String ENTRY = ".memo";

  /** An empty file with this added to an entry's name says that a version has won there. */
  public static final String WON = ".won";

  /** This one says that another run may find a better version. */
  public static final String OPEN = ".open";

  /** In the jar: the folder of the entries. */
  public static final String FOLDER = "dev/afina/agent/winners/";

  /** In that folder: the threads that they were made for, and then their names, each on a line. */
  public static final String INDEX = "index";

  private ShippedWinners() {}
}

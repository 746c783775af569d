package dev.afina.jit.jvm;

import java.nio.file.Path;
import java.util.List;

/** A file of classes that the JVM maps, in place of loading and verifying them. */
public record Archive(Kind kind, Path file) {

  /** The two ways to make one. */
  public enum Kind {
    /** Class data sharing. */
    CDS("afina-classes.jsa", "-XX:SharedArchiveFile=", "-Xlog:cds*=off"),
    /** The AOT cache, whose classes are also linked, and come with their methods' profiles. */
    AOT("afina-classes.aot", "-XX:AOTCache=", "-Xlog:cds*=off,aot*=off");

    private final String fileName;
    private final String flag;
    private final String silencer;

    Kind(String fileName, String flag, String silencer) {
      this.fileName = fileName;
      this.flag = flag;
      this.silencer = silencer;
    }

    public String fileName() {
      return fileName;
    }
  }

  public String flag() {
    return kind.flag + file;
  }

  /** The JVM passes over an archive whose jars have changed, and would say so on stdout. */
  List<String> options() {
    return List.of(flag(), kind.silencer);
  }
}

package dev.afina.cli.doctor;

/** Something that Afina uses, and how to get it. */
public enum Requirement {
  JDK("JDK", true, install("openjdk-25-jdk-headless")),
  C_COMPILER("C compiler", true, install("gcc libc6-dev")),
  FORTRAN_COMPILER("Fortran compiler", false, "to tune Fortran, " + install("gfortran")),
  LIBCLANG("libclang", false, "to read the loops of C++, " + install("g++ libclang1-19")),
  SANDBOX("sandbox", false, "allow user namespaces or Landlock, or give --unconfined"),
  OPEN_MP("OpenMP", false, "for threads, " + install("libgomp1") + " (for clang, libomp-dev)"),
  ISL("libisl.so.23", true, install("libisl23")),
  MAKE("make", false, "for projects that use it, " + install("make")),
  CMAKE("cmake", false, "for projects that use it, " + install("cmake")),
  BOLT("BOLT", false, "to lay out binaries, " + install("bolt-19 libbolt-19-dev")),
  SLURM("Slurm", false, "for --on slurm, " + install("slurm-client")),
  HISTORY("history folder", true, "set AFINA_HOME to a folder that you can write to");

  private final String title;
  private final boolean essential;
  private final String remedy;

  Requirement(String title, boolean essential, String remedy) {
    this.title = title;
    this.essential = essential;
    this.remedy = remedy;
  }

  private static String install(String debianPackages) {
    return "sudo apt-get install " + debianPackages;
  }

  public String title() {
    return title;
  }

  public boolean isEssential() {
    return essential;
  }

  public String remedy() {
    return remedy;
  }
}

package dev.afina.tuner.account;

/** Why time that no remark explains is left as it is, and what the user could do about it. */
enum Cause {
  STRAIGHT_LINE_CODE(
      "straight-line code",
      "It gains most when several calls run side by side: inline it, and vectorize the calling loop"
          + " across independent iterations."),
  NO_LOOP_TRIED("not in a loop that Afina tried", ""),
  OUTSIDE_SOURCES(
      "in a file that is not among the `sources`",
      "Add the file to `sources` in afina.toml, if the build compiles it."),
  INCLUDED_FILE(
      "in an included file, which Afina does not change",
      "Move its loops to a file that is compiled by itself."),
  NO_LINES(
      "without line numbers",
      "Build it from source with gcc, clang or gfortran, and without -s, -g0 or strip."),
  MATH_LIBRARY(
      "",
      "Afina keeps each call, since a vector version gives other bits. Reuse results, or write"
          + " whole powers as products."),
  MALLOC("", "Allocate once, outside the loop, and reuse the memory."),
  MPI(
      "communication, and waiting for other ranks",
      "Balance the ranks' work, send fewer and larger messages, or overlap them with computing."),
  OPEN_MP(
      "starting parallel regions, and waiting for other threads",
      "Balance the threads' work, merge small parallel regions, or use fewer threads."),
  LIBRARY(
      "a library's code, which Afina does not change",
      "Call it less often or on less data, or link a faster library."),
  KERNEL(
      "system calls and page faults",
      "Keep large arrays instead of freeing and allocating them, and read and write in large"
          + " blocks."),
  WAITING(
      "no thread ran: input, output, sleep or a launcher's start",
      "Faster code cannot shorten it. Tune on a run in which computing dominates.");

  private final String description;
  private final String advice;

  Cause(String description, String advice) {
    this.description = description;
    this.advice = advice;
  }

  /** May be empty, where the entry's name says it all. */
  String description() {
    return description;
  }

  String advice() {
    return advice;
  }
}

package dev.afina.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The table in bench/arguments.txt: a row for a program, and a column for a kind of run. */
record Arguments(List<String> lines) {
  static Arguments read(Path file) throws IOException {
    return new Arguments(Files.readAllLines(file));
  }

  Optional<List<String>> at(Size size, Program program) {
    int column =
        switch (size) {
          case TINY -> 1;
          case SMALL -> 2;
          case LARGE -> 3;
        };
    return cell(program, column);
  }

  /** The matrix order and the number of calls, if the program is a product that times itself. */
  Optional<List<String>> besideOpenBlas(Program program) {
    return cell(program, 4);
  }

  private Optional<List<String>> cell(Program program, int column) {
    return lines.stream()
        .map(line -> List.of(line.split("\\s*\\|\\s*")))
        .filter(cells -> cells.getFirst().equals(program.fileName()) && column < cells.size())
        .map(cells -> List.of(cells.get(column).split("\\s+")))
        .findFirst();
  }

  /** A size for which a program was not tuned. */
  enum Size {
    TINY("n = 8"),
    SMALL("n = 50"),
    LARGE("3 times the size");

    private final String title;

    Size(String title) {
      this.title = title;
    }

    String title() {
      return title;
    }
  }
}

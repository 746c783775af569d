package dev.afina.build;

import dev.afina.exec.sandbox.Inputs;
import dev.afina.exec.sandbox.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a program that is a list of files may read: the top of the working folder, and the paths in
 * its arguments and string constants.
 *
 * @param arguments the user's, with each absolute path made to lead into the scratch copy
 */
record FileInputs(Snapshot files, List<String> arguments) {

  static FileInputs gather(Workshop workshop, FileSet set, List<Source> sources)
      throws IOException {
    Inputs inputs = new Inputs(workshop::isOwn);
    if (!inputs.addNearby(set.directory())) {
      workshop
          .progress()
          .note(
              "this folder is large, so runs see only its top and the files that the program or its"
                  + " arguments name");
    }
    for (Source source : sources) {
      for (Path path : Mentions.inStrings(source.file().text(), set.directory())) {
        inputs.addNamed(path);
      }
    }
    List<String> arguments = new ArrayList<>();
    for (String argument : set.arguments()) {
      int start = argument.startsWith("/") ? 0 : argument.indexOf('=') + 1;
      String value = argument.substring(start);
      Optional<Path> path =
          value.isEmpty() ? Optional.empty() : Mentions.resolve(value, set.directory());
      if (path.isPresent()) {
        inputs.addNamed(path.get());
      }
      arguments.add(
          path.isPresent() && value.startsWith("/")
              ? argument.substring(0, start)
                  + workshop.tree().copyOf(path.get())
                  + (value.endsWith("/") ? "/" : "")
              : argument);
    }
    return new FileInputs(inputs.snapshot(), arguments);
  }
}

package dev.afina.layout.bolt;

import dev.afina.exec.BadInput;
import dev.afina.exec.process.Ending;
import dev.afina.exec.process.Foreground;
import dev.afina.layout.profile.Profile;
import dev.afina.layout.store.Recording;
import dev.afina.tuner.history.HistoryFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** Runs a program once for real, instrumented, and adds the run to the history. */
public record Recorder(Bolt bolt, HistoryFile history) {
  /** Returns how the program ended. */
  public Ending record(NativeCommand command, Map<String, String> environment)
      throws IOException, InterruptedException {
    Path folder = bolt.supervisor().newFolder("profiles");
    List<String> words = command.wordsFor(bolt.instrument(folder));
    long start = System.nanoTime();
    Ending ending = Ending.of(new Foreground(words, command.directory(), environment).run());
    double seconds = (System.nanoTime() - start) / 1e9;
    if (!ending.exited()) {
      throw new BadInput(
          "program-died",
          "the program "
              + ending.phrase()
              + ", and so left no profile; record a run that ends by itself");
    }
    Profile profile = new ProfileImporter(bolt).ofRunIn(folder);
    bolt.program()
        .profileStore(history)
        .add(new Recording(command.label(), OptionalDouble.of(seconds), profile));
    return ending;
  }
}

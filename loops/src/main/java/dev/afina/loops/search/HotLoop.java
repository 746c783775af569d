package dev.afina.loops.search;

import dev.afina.build.Source;
import dev.afina.exec.profile.Frame;
import dev.afina.frontend.Site;
import dev.afina.tuner.Remark;
import dev.afina.tuner.history.History;
import dev.afina.tuner.history.Timing;
import java.io.IOException;
import java.time.Instant;

/**
 * A loop of any kind, and the part of the run that it takes with all that it calls.
 *
 * @param share from 0 to 1
 */
record HotLoop(Source source, Site site, double share) {
  boolean contains(Frame frame) {
    return frame.line() >= site.origin().line()
        && frame.line() <= site.lastLine()
        && frame.file().equals(source.path().toString());
  }

  boolean meets(HotLoop other) {
    return meets(other.source, other.site.origin().line(), other.site.lastLine());
  }

  boolean meets(Source other, int firstLine, int lastLine) {
    return source.path().equals(other.path())
        && site.origin().line() <= lastLine
        && firstLine <= site.lastLine();
  }

  Remark remark(Remark.Kind kind, String id, String message, String advice) {
    return new Remark(
        kind, source.path(), site.origin().line(), site.lastLine(), id, message, advice);
  }

  /** Tells {@code history} what the loop took of a run of so many {@code seconds}. */
  void recordIn(History history, double seconds, long calls) throws IOException {
    new LoopTimes(history, source.path(), source.file())
        .record(site, new Timing(share * seconds, share, calls, Instant.now()));
  }
}

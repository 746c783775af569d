package dev.afina.exec.sandbox;

import java.io.IOException;
import java.nio.file.Path;

/** Where trials run. */
public interface Site {
  /** The user's own folders, for a command that has no project to copy. */
  Site IN_PLACE =
      new Site() {
        @Override
        public Path copyOf(Path path) {
          return path;
        }

        @Override
        public String inUsersTerms(String text) {
          return text;
        }

        @Override
        public void restore(Snapshot wanted) {
          if (!wanted.equals(Snapshot.EMPTY)) {
            throw new IllegalArgumentException("the user's files are never restored");
          }
        }
      };

  /** What stands here for the user's {@code path}. */
  Path copyOf(Path path);

  /** {@code text} with the user's paths for those of their copies. */
  String inUsersTerms(String text);

  void restore(Snapshot wanted) throws IOException;
}

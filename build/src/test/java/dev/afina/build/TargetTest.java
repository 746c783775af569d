package dev.afina.build;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

final class TargetTest {
  @Test
  void eachKindSurvivesBeingSent() throws IOException {
    Path root = Path.of("/work");
    FileSet files =
        new FileSet(root, List.of(root.resolve("m.c")), List.of("-DN"), List.of(), List.of("1"));
    ObjectMapper json = new ObjectMapper();
    for (Target target :
        List.of(
            new Target.OfFiles(files, 1),
            new Target.OfProject(root, 2),
            new Target.OfCommand(root, List.of("java"), List.of("time"), 3, null))) {
      assertThat(json.treeToValue(json.valueToTree((Object) target), Target.class))
          .isEqualTo(target);
    }
  }
}

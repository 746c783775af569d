package dev.afina.frontend;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.afina.exec.Digest;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the output of the C preprocessor. */
final class Preprocessed {
  private static final Pattern MARKER = Pattern.compile("# \\d+ \"(.*)\"([ \\d]*)");

  private Preprocessed() {}

  static FrontEnd.Meaning meaningOf(Path file, Compilation compilation) throws IOException {
    List<String> words = new ArrayList<>(compilation.compiler());
    compilation.flags().stream().filter(flag -> !flag.startsWith("-Wp,-M")).forEach(words::add);
    // These would differ between two calls for the same code.
    words.addAll(
        List.of(
            "-E", "-w", "-D__DATE__=\"\"", "-D__TIME__=\"\"", "-D__FILE__=\"\"", file.toString()));
    CompilerQuery answer = CompilerQuery.ask(words, compilation.directory(), "", ISO_8859_1);
    if (!answer.succeeded()) {
      throw new IOException("the preprocessor rejects " + file + " with these flags");
    }
    List<String> code = new ArrayList<>();
    Set<Path> inputs = new LinkedHashSet<>();
    for (String line : answer.output().lines().toList()) {
      Matcher marker = MARKER.matcher(line);
      if (!marker.matches()) {
        code.add(line.strip());
      } else if (!marker.group(2).contains("3")) {
        // 3 marks a header of the system.
        inputs.add(
            compilation
                .directory()
                .resolve(new String(marker.group(1).getBytes(ISO_8859_1), StandardCharsets.UTF_8)));
      }
    }
    code.removeIf(String::isEmpty);
    return new FrontEnd.Meaning(
        Digest.of(code), inputs.stream().filter(Files::isRegularFile).toList());
  }
}

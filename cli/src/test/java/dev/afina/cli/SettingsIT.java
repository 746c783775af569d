package dev.afina.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated
final class SettingsIT {
  /** glibc gives each step's scratch array back to the kernel, which takes most of the time. */
  private static final String STEPS =
      """
      #include <chrono>
      #include <cstdio>
      #include <memory>
      int main() {
        auto start = std::chrono::steady_clock::now();
        const long size = 5 << 20;
        double sum = 0;
        for (int step = 1; step <= 12; step++) {
          std::unique_ptr<volatile double[]> scratch(new double[size]);
          for (long at = 0; at < size; at += 512) scratch[at] = 1.0 / (at + step);
          for (long at = 0; at < size; at += 512) sum += scratch[at] * 0.1;
        }
        std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        std::printf("sum %a\\ntime %.1f s\\n", sum, taken.count());
      }
      """;

  @Test
  void aCxxProjectGainsFromMallocAndKeepsItsResults(@TempDir Path temporary) throws Exception {
    Shell shell = Shell.under(temporary);
    shell.write("steps.cpp", STEPS);
    shell.write("Makefile", "steps: steps.cpp\n\t$(CXX) -O2 $< -o $@\n");
    shell.write(
        "afina.toml", "sources = ['*.cpp']\nbuild = 'make'\n[[run]]\ncommand = './steps'\n");

    Finished tuned = shell.afina("tune", "--budget", "20s");

    assertThat(tuned.status()).as("%s", tuned).isZero();
    JsonNode result = new ObjectMapper().readTree(shell.read("afina-out/result.json"));
    assertThat(result.at("/settings/environment").toString()).containsAnyOf("MALLOC_", "hugetlb");
    assertThat(result.at("/lastBits/identical").asBoolean(true)).isTrue();
    assertThat(shell.read("afina-out/afina.patch")).isEmpty();
    assertThat(shell.afina("apply").status()).isEqualTo(1);
    String original = shell.outputOf("sh", "-c", "make -s && ./steps | grep sum");
    assertThat(shell.afina("build").status()).isZero();
    assertThat(shell.outputOf("afina-out/run", "./steps")).contains(original);
  }
}

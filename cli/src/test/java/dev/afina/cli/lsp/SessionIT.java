package dev.afina.cli.lsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.cli.Shell;
import dev.afina.refactor.Reverse;
import dev.afina.refactor.Unroll;
import java.io.IOException;
import java.nio.file.Path;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeAction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What depends on the editor's capabilities, on the history, or on the life of the server. */
final class SessionIT {
  @TempDir Path temporary;
  private Shell shell;

  @BeforeEach
  void openShell() throws IOException {
    shell = Shell.under(temporary);
  }

  @Test
  void aCapableEditorResolvesItsEditsAndGreysOutRefusals() throws IOException {
    try (Client client = new Client(shell, Client.allCapabilities(), "--factor", "3")) {
      Tab tab = client.open("smooth.f90", Samples.FORTRAN);
      CodeAction refused = tab.actionAt("do k", new Reverse());
      assertThat(refused.getTitle()).isEqualTo(new Reverse().title());
      assertThat(refused.getDisabled().getReason()).contains("line 12", "k=", "l=");
      assertThat(tab.resolve(refused).getEdit()).isNull();
      assertThat(tab.actionsAt("do j").getFirst().getIsPreferred()).isTrue();
      assertThat(tab.hoverAt("do j")).contains("**Parallel:**", "**Strides:**", "**Advice:**");

      CodeAction unroll = tab.actionAt("do i", new Unroll(3));
      assertThat(unroll.getEdit()).isNull();
      tab.apply(tab.resolve(unroll));
      assertThat(tab.text()).contains("b(j, i + 2)");

      assertThatThrownBy(() -> tab.resolve(unroll)).hasMessageContaining("has changed");
    }
  }

  @Test
  void aLoopKeepsItsTimeUntilItIsChanged() throws Exception {
    String program =
        """
        #include <stdio.h>
        double a[9][9];
        void never(void) {
          for (int i = 0; i < 9; i++) /* twin */
            for (int j = 0; j < 9; j++)
              a[i][j] += i;
        }
        void thrice(void) {
          for (int i = 0; i < 9; i++) /* twin */
            for (int j = 0; j < 9; j++)
              a[i][j] += i;
        }
        int main(void) {
          thrice(), thrice(), thrice();
          printf("%g\\n", a[8][8]);
        }
        """;
    shell.write("twins.c", program);
    try (Client client = new Client(shell, new ClientCapabilities())) {
      Tab tab = client.open("twins.c", program);
      assertThat(tab.hoverAt("for")).contains("not measured");

      shell.afina("tune", "twins.c");
      tab.replace("double a", "\n\n\n\n\ndouble a");
      tab.replace("thrice(void) {\n  for", "thrice(void) {\n\tfor");
      assertThat(tab.hoverAt("for")).contains("Time: never ran");
      assertThat(tab.hoverAt("\tfor")).containsPattern("Time: took [\\d.]+ m?s in 3 calls");
      assertThat(tab.hoverAt("for (int j")).contains("Time: the nest at line 9 never ran");

      tab.replace("\tfor (int i = 0", "\tfor (int i = 1");
      assertThat(tab.hoverAt("\tfor")).contains("not measured");
    }
  }

  @Test
  void aMissingCompilerIsShownOnceAndTheServerGoesOn() throws Exception {
    try (Client client = new Client(shell.with("CC", "no-such-cc"), new ClientCapabilities())) {
      Tab tab = client.open("smooth.c", Samples.C);
      assertThat(tab.actionsAt("for")).isEmpty();
      assertThat(tab.hoverAt("for")).isEmpty();
      assertThat(client.warnings()).singleElement().asString().contains("no-such-cc");
      assertThat(client.open("smooth.f90", Samples.FORTRAN).actionsAt("do j")).isNotEmpty();

      Client.await(client.server().shutdown());
      assertThatThrownBy(() -> tab.hoverAt("for")).hasMessageContaining("shut down");
      client.server().exit();
      assertThat(Client.await(client.process().onExit()).exitValue()).isZero();
    }
  }

  @Test
  void theServerEndsWhenItsEditorIsGone() throws IOException {
    try (Client client = new Client(shell, new ClientCapabilities())) {
      client.process().getOutputStream().close();
      assertThat(Client.await(client.process().onExit()).exitValue()).isOne();
    }
  }

  @Test
  void aFactorThatMakesNoCopyIsBadUsage() {
    assertThat(shell.afinaInProcess("lsp", "--factor", "1").status()).isEqualTo(2);
  }
}

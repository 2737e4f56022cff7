package dev.berth.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class JShellTest {
  private static Shell.Outcome piped(String script) {
    return new Shell(Map.of(), script, false).run("jshell");
  }

  @Test
  void theExampleScoresItsFile() {
    Shell.Outcome outcome = Shell.berth("jshell", "examples/score.jsh");

    assertThat(outcome.err()).isEmpty();
    assertThat(outcome.out())
        .startsWith("flowbench, predictions: mean 0.8961")
        .contains(
            "250 of 279 trials passed",
            "without currency_lookup",
            "only the form is wrong: it is not written as a plain integer")
        .endsWith(
            "expected USD, found \"usd\"; only the form is wrong: the code must be in upper case\n");
  }

  @Test
  void snippetsMaySpanLinesAndChooseTheExitStatus() {
    Shell.Outcome outcome = piped("""
        \ufeff/set feedback silent
        /* a comment
        /that looks like a command */
        int twice(int n) {
          return 2 * n;
        }
        var total = List.of(1, 2)
            .size(); var unused = 0
        System.out.println("ğ" + twice(total)) // prints
        /exit 3
        "never reached"
        """);

    assertThat(outcome).isEqualTo(new Shell.Outcome(3, "ğ4" + System.lineSeparator(), ""));
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      FlowBench.load(Path.of("absent")) | absent: cannot be read: no such file
      nothing.here()                    | cannot find symbol
      int broken() {                    | the script ends in the middle of this snippet
      /vars                             | of JShell's commands, a script may use only /exit
      """)
  void theFirstErrorStopsTheScriptWithItsLine(String snippet, String error) {
    Shell.Outcome outcome = piped("1 + 1\n\n" + snippet + "\n2 + 2\n");

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out()).isEqualTo("2\n");
    assertThat(outcome.err()).startsWith("berth: standard input:3: ").contains(error);
  }
}

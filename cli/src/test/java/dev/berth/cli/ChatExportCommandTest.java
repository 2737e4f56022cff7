package dev.berth.cli;

import static dev.berth.cli.Shell.berth;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.cli.Shell.Outcome;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChatExportCommandTest {
  @TempDir
  Path folder;

  @Test
  void theLinesGoToStandardOutputAndTheCountsToStandardError() {
    berth("run", "flowbench", "-i", "*currency_lookup*", "-o", folder);

    Outcome export = berth("export", folder, "--format", "chat", "--openai");

    assertThat(export.status()).isZero();
    assertThat(export.out().lines()).hasSize(4).allMatch(line -> line.startsWith("{\"messages\":"));
    assertThat(export.out()).contains("\"arguments\":\"{\\\"region\\\":\\\"EU\\\"}\"");
    assertThat(export.err()).contains("Exported 4 transcripts", "no longer be fairly scored");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      chat | --min-reward=80  | expected a number from 0 to 1, found 80
      chat | --min-reward=NaN | expected a number from 0 to 1, found NaN
      chat | --output=a.csv   | expected a name that ends in .jsonl
      csv  | --min-reward=1   | need --format chat
      """)
  void aFlagThatCannotHoldIsRefused(String format, String flag, String error) {
    berth("run", "greetings", "-o", folder);

    Outcome export = berth("export", folder, "--format", format, flag);

    assertThat(export.status()).isEqualTo(2);
    assertThat(export.err()).contains(error);
    assertThat(export.out()).isEmpty();
  }
}

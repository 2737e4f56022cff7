package dev.berth.cli;

import static dev.berth.cli.Shell.berth;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.cli.Shell.Outcome;
import dev.berth.eval.run.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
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

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void anOutsideAgentsToolsAreStoredButItsTranscriptIsLeftOut() {
    berth("run", "flowbench", "-l", 1, "--exec", "echo 1", "--sandbox", "none", "-o", folder);

    Outcome export = berth("export", folder, "--format", "chat");

    assertThat(Run.open(folder).trials().get(0).toolsJson().orElseThrow())
        .contains("region_currency");
    assertThat(export.status()).isEqualTo(2);
    assertThat(export.err()).contains("left out 1: an outside agent has prompts and tools");
  }

  @ParameterizedTest
  @CsvSource({"chat, out.jsonl", "jsonl, out.jsonl", "csv, out.csv"})
  void anExportReplacesAnEarlierOneAndNoOtherData(String format, String name) throws Exception {
    Path run = folder.resolve("run");
    Path file = folder.resolve(name);
    berth("run", "flowbench", "-l", 1, "-o", run);
    berth("export", run, "--format", format, "-o", file);

    assertThat(berth("export", run, "--format", format, "-o", file).status()).isZero();

    String tasks = "{\"task_id\":\"a\",\"question\":\"Why?\"}\n";
    Files.writeString(file, tasks);
    assertThat(berth("export", run, "--format", format, "-o", file).err())
        .contains("holds something other than an export");
    assertThat(file).hasContent(tasks);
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

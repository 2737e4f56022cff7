package dev.berth.cli;

import static dev.berth.cli.Shell.berth;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.berth.cli.Shell.Outcome;
import dev.berth.cli.results.RunFolders;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.Runner;
import dev.berth.eval.task.Selection;
import dev.berth.flowbench.FlowBench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands that make, resume, join and export several runs. */
class SweepCommandsTest {
  @TempDir
  Path folder;

  private static Outcome run(String words, Object... more) {
    return berth(
        Stream.concat(Splitter.on(' ').splitToStream(words), Stream.of(more)).toArray());
  }

  /** The sample plug-in's tasks want "hi", which the model "polite" says. */
  private static ModelServer models() throws IOException {
    return new ModelServer(
        request -> ModelServer.says(request.text("model").equals("polite") ? "hi" : "go away"));
  }

  @Test
  void aSweepStopsAtOneCapAndResumesWithNoFlags() throws IOException {
    try (ModelServer server = models()) {
      Outcome capped = run(
          "sweep greetings --seed 1,2,3,4,5,6,7,8 --vary model=openai/polite,openai/rude -n 1 --max-cost 5 --price 500,5000",
          "--base-url",
          server.url(),
          "-o",
          folder);
      assertThat(capped.status()).isEqualTo(1);
      assertThat(capped.err()).containsOnlyOnce("stopped: the cost has reached the cap");
      assertThat(server.requests).hasValue(5);

      Outcome unasked = berth("resume", folder);
      assertThat(unasked.err()).contains("--base-url " + server.url(), "add --yes");
      assertThat(berth("resume", folder, "--yes").err()).contains("the cost has reached the cap");
      assertThat(server.requests).hasValue(5);

      Outcome rest = berth("resume", folder, "--yes", "--max-cost", 20);
      assertThat(rest.status()).as(rest.err()).isZero();
      assertThat(rest.out()).contains("polite is better than", "rude");
      assertThat(server.requests).hasValue(16);
      assertThat(folder.resolve("model=openai_rude/report.html")).exists();
    }
  }

  @Test
  void mergedShardsKeepTheirCapsAndTheirExportKeepsItsGaps() throws IOException {
    Path merged = folder.resolve("merged");
    try (ModelServer server = models()) {
      for (int shard = 1; shard <= 2; shard++) {
        run(
            "run greetings --seed 1,2,3,4 -m openai/polite -n 1 --max-cost 1 --price 500,5000 --shard "
                + shard + "/2",
            "--base-url",
            server.url(),
            "-o",
            folder.resolve("s" + shard));
      }
      berth("merge", folder.resolve("s1"), folder.resolve("s2"), "-o", merged);

      assertThat(berth("resume", merged, "--yes").err()).contains("the cost has reached the cap");
      assertThat(server.requests).hasValue(2);
    }
    berth("export", merged, "-o", folder.resolve("t.csv"));
    assertThat(run("score greetings --seed 1,2,3,4 --predictions", folder.resolve("t.csv"))
            .out())
        .contains("2 scored, 0 agent failed, 2 unscored");
  }

  @Test
  void aResumedSweepPrintsTheTableThatWasAskedFor() {
    Outcome first = run(
        "sweep greetings --vary agent=oracle,baseline --vary volume=1,2 --rows volume --columns agent -o",
        folder);

    assertThat(berth("resume", folder).out()).contains("Volume by agent").isEqualTo(first.out());
  }

  @Test
  void aCellHasItsOwnLimitOptionAndPrice() {
    run(
        "sweep greetings --vary max-turns=5,9 --vary guest=,a\\,b --when max-turns=9 price=1,2 -o",
        folder);

    assertThat(RunFolders.within(folder).stream().map(Run::open))
        .extracting(run -> run.facts().get("max-turns") + " " + run.spec().options())
        .containsExactlyInAnyOrder(
            "5 {}", "5 {guest=a,b}", "9 {price=1,2}", "9 {guest=a,b, price=1,2}");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
      --vary volume                     | --vary: expected FLAG=VALUE, found "volume"
      --vary volume=3,3                 | --vary: volume has the value "3" twice
      --vary volume=3,12                | volume=12: --volume: expected a whole number from 1 to 11
      --vary volum=3                    | "volum" is not an option
      --vary salt=a,b                   | a salt must not be an option
      --vary volume=3 --when volume=4 a=b | --when: no cell has volume=4
      """)
  void aBadCellIsNamedBeforeAnyRuns(String flags, String message) {
    Outcome refused = run("sweep greetings " + flags + " -o", folder);

    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains(message);
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "flowbench --sample 7 -a baseline --substrate command --setup prompt=mine",
        "userbench -l 5 -a baseline",
        "deepdesk -i *01* --seed 1,2"
      })
  void shardsResumeAndMergeIntoTheUnshardedRun(String flags) {
    Path whole = folder.resolve("whole");
    run("run " + flags + " -o", whole);
    for (int shard = 1; shard <= 2; shard++) {
      run("run " + flags + " --shard " + shard + "/2 -o", folder.resolve("s" + shard));
    }
    Path merged = folder.resolve("merged");

    for (Outcome step : List.of(
        berth("resume", folder.resolve("s2")),
        berth("merge", folder.resolve("s2"), folder.resolve("s1"), "-o", merged),
        run("run " + flags + " -o", merged))) {
      assertThat(step.status()).as(step.err()).isZero();
    }
    assertThat(merged.resolve("summary.json"))
        .hasSameBinaryContentAs(whole.resolve("summary.json"));
    assertThat(merged.resolve("run.json")).hasSameBinaryContentAs(whole.resolve("run.json"));
  }

  @Test
  void aStoredCommandIsShownAndNotStarted() throws IOException {
    run("run greetings --sandbox none --exec", "exit 3", "-o", folder);
    String log = Files.readString(folder.resolve("trials.jsonl"));

    assertThat(berth("resume", folder).err()).contains("  --exec exit 3\n  --sandbox none\n");
    assertThat(folder.resolve("trials.jsonl")).hasContent(log);
  }

  @Test
  void aRunOfPredictionsIsSentBackToItsCommand() throws IOException {
    Path file = Files.writeString(folder.resolve("p.csv"), "task_id,answer\ng1,hi\n");
    berth("score", "greetings", "--predictions", file, "-o", folder.resolve("r"));

    assertThat(berth("resume", folder.resolve("r")).err())
        .contains("with the command or program that made it");
  }

  @Test
  void attemptsComeFromAFieldOrFromSeveralFiles() throws IOException {
    Path both = Files.writeString(
        folder.resolve("both.csv"), "Attempt,task_id,answer\n1,g1,no\n0,g1,hi\n0,g2,no\n1,g2,no\n");
    Path first = Files.writeString(folder.resolve("1.csv"), "task_id,answer\ng1,hi\ng2,no\n");
    Path second = Files.writeString(folder.resolve("2.csv"), "task_id,answer\ng1,no\ng2,no\n");

    Outcome byField = run("score greetings --seed 1,2 --json --predictions", both);

    assertThat(byField.json().number("mean")).isEqualTo(0.25);
    assertThat(byField.out())
        .isEqualTo(run("score greetings --seed 1,2 --json --predictions", first, second)
            .out());
    assertThat(run("score greetings --seed 1,2 --predictions", both).out())
        .containsPattern("2 +0.5000");
    assertThat(run("score greetings --seed 1,2 --predictions", first, first).err())
        .contains("given twice");
  }

  @Test
  void aCountOfRetriesIsNoSecondAttemptAndRaggedAttemptsAreRefused() throws IOException {
    Path retries =
        Files.writeString(folder.resolve("r.csv"), "task_id,answer,attempt\ng1,hi,1\ng2,hi,3\n");
    Path ragged = Files.writeString(
        folder.resolve("g.csv"), "task_id,answer,attempt\ng1,hi,1\ng2,no,1\ng2,hi,2\n");

    assertThat(run("score greetings --seed 1,2 --json --predictions", retries)
            .json()
            .number("mean"))
        .isEqualTo(1);
    assertThat(run("score greetings --seed 1,2 --predictions", ragged).err())
        .contains("g.csv:2: \"g1\" has no attempt 2");
  }

  @Test
  void anExportOfAnIncompleteRunSaysWhyItsStatusIsOne() {
    var tasks = FlowBench.builtIn().select(Selection.all().first(1));
    Runner.of(tasks, "down", environment -> {
          throw new IOException("down");
        })
        .run(folder);

    var export = berth("export", folder);

    assertThat(export.status()).isEqualTo(1);
    assertThat(export.err()).contains("a run is incomplete");
  }

  @Test
  void anExportDoesNotReplaceARunsOwnLog() {
    run("run greetings -o", folder);

    assertThat(berth("export", folder, "-o", folder.resolve("trials.jsonl")).status())
        .isEqualTo(2);
    assertThat(Run.open(folder).trials()).hasSize(1);
  }
}

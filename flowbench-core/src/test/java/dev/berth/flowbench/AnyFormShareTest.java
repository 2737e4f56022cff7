package dev.berth.flowbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.berth.eval.report.Report;
import dev.berth.eval.run.Estimate;
import dev.berth.eval.run.Rescoring;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.RunRecorder;
import dev.berth.eval.run.RunSpec;
import dev.berth.eval.score.Submission;
import dev.berth.eval.task.Selection;
import dev.berth.eval.task.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnyFormShareTest {
  // The currencies of NA, EU and APAC.
  private static final FlowBench TASKS =
      FlowBench.builtIn().select(Selection.all().first(3));

  @TempDir
  Path folder;

  /** Takes the answers by task and then attempt. A question mark is an outage. */
  private Run run(String... answers) {
    List<Task> tasks = TASKS.stream().toList();
    RunSpec spec = RunSpec.of("flowbench", "mine").withAttempts(2);
    try (RunRecorder recorder = RunRecorder.open(TASKS, spec, folder)) {
      for (int i = 0; i < answers.length; i++) {
        if (answers[i].equals("?")) {
          recorder.recordUnscored(tasks.get(i / 2), i % 2 + 1, "outage");
        } else {
          recorder.record(tasks.get(i / 2), i % 2 + 1, Submission.of(answers[i]));
        }
      }
    }
    return Run.open(folder);
  }

  private static Optional<Double> share(Run run) {
    return run.summary()
        .lenientMeans()
        .getOrDefault("right_value_in_any_form", Optional.empty())
        .map(Estimate::mean);
  }

  @Test
  void theShareHasTheTrialsAndWeightsOfTheScore() throws IOException {
    Run run = run("USD", "It is EUR.", "It is EUR.", "?", "jpy", "");

    assertThat(run.summary().mean().orElseThrow()).isCloseTo((0.5 + 0 + 0) / 3, within(1e-12));
    assertThat(share(run).orElseThrow()).isCloseTo((0.5 + 1 + 0.5) / 3, within(1e-12));
    assertThat(run.summary().toString())
        .contains("\nRight value in any form (not the score): mean 0.6667");
    assertThat(run.summary().toJson()).containsPattern("right_value_in_any_form\\W+mean\\W+0.666");
    Report.of(run).write(folder.resolve("page.html"));
    assertThat(Files.readString(folder.resolve("page.html")))
        .contains("Right value in any form</span><strong>0.6667<");
  }

  @Test
  void proseThatAnEarlierRuleReadGivesNoShareUntilItIsRescored() throws IOException {
    var unused = run("USD", "USD", "It is EUR.", "EUR", "USD", "USD");
    Path log = folder.resolve("trials.jsonl");
    Files.writeString(log, Files.readString(log).replace("\"prose_rule\":2", ""));
    Run earlier = Run.open(folder);

    assertThat(share(earlier)).isEmpty();
    assertThat(earlier.summary().toString()).contains("do not tell; rescore the run.");
    assertThat(share(Rescoring.of(earlier, TASKS).run()).orElseThrow())
        .isCloseTo(4.0 / 6, within(1e-12));
  }
}

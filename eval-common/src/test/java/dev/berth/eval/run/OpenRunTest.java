package dev.berth.eval.run;

import static com.google.common.base.Preconditions.checkState;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.berth.eval.agent.Substrate;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.io.Parallel;
import dev.berth.eval.score.Reward;
import dev.berth.eval.task.Task;
import dev.berth.eval.task.TaskSet;
import dev.berth.eval.task.TrainSplit;
import dev.berth.eval.task.Traits;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpenRunTest {
  private final AtomicBoolean judgeWorks = new AtomicBoolean(true);
  private final TaskSet tasks = TaskSet.of("sums", List.of(task("a"), task("b")));

  @TempDir
  Path folder;

  private Task task(String id) {
    return Task.builder(id)
        .instruction("Do " + id)
        .verifier(
            submission -> {
              checkState(judgeWorks.get(), "no judge");
              return Reward.of(submission.answer().equals("right") ? 1 : 0);
            },
            "1")
        .build();
  }

  private TrainSplit train(String secret) {
    return TrainSplit.of(
        "sums", secret, Map.of(), Traits.builder().secret(true).build(), (seed, key) -> task(key));
  }

  private static OpenRun open(TaskSet set, Path directory) {
    return OpenRun.of(set, RunSpec.of(set, "client"), Substrate.named("tools"), directory);
  }

  private static void play(OpenRun run, String id, String... answers) {
    for (String answer : answers) {
      run.start(run.tasks().task(id)).submit(answer);
    }
  }

  @Test
  void tryingAgainOnlyAfterAFailureLeavesTheRunIncomplete() {
    try (OpenRun run = open(tasks, folder)) {
      play(run, "a", "right");
      play(run, "b", "wrong", "right");
      assertThat(run.run().summary().overall().isComplete()).isFalse();
      assertThat(run.run().summary().toString())
          .contains("between 0.5000 and 0.7500 with 1 of 4 trials missing");
      play(run, "a", "wrong");
    }

    Run run = Run.open(folder);
    assertThat(run.summary().overall().isComplete()).isTrue();
    assertThat(run.summary().overall().mean()).hasValue(0.5);
    assertThat(run.summary().toString()).contains("pass@2");
  }

  @Test
  void eachTrainTaskWeighsTheSameHoweverOftenItIsPlayed() {
    try (OpenRun run = open(train("a secret"), folder)) {
      play(run, "train-1", "right", "right", "right");
      play(run, "train-2", "wrong");
    }

    Run run = Run.open(folder);
    assertThat(run.summary().overall().isComplete()).isTrue();
    assertThat(run.summary().overall().mean()).hasValue(0.5);
    assertThat(run.summary().toString())
        .contains("up to 3 at each of 2 tasks")
        .doesNotContain("pass@2");
    assertThat(run.trials()).extracting(Trial::attempt).containsExactly(1, 2, 3, 1);
  }

  @Test
  void anAbandonedEpisodeIsNeverReplacedAndCanBeBlamed() {
    try (OpenRun run = open(tasks, folder)) {
      play(run, "a", "right", "right");
      run.start(tasks.task("b")).fail(new Exception("left"));
    }
    try (OpenRun run = open(tasks, folder)) {
      play(run, "b", "right");
    }

    Run run = Run.open(folder);
    assertThat(run.summary().toString())
        .contains("between 0.7500 and 1.0000 with 1 of 4 trials missing");
    Run blamed = Rescoring.of(run, tasks).crashes(Crashes.FAIL).run();
    assertThat(blamed.summary().overall().isComplete()).isTrue();
    assertThat(blamed.summary().overall().mean()).hasValue(0.75);
  }

  @Test
  void whatTheHostSpoiltIsPlayedOrVerifiedAgain() {
    try (OpenRun run = open(tasks, folder)) {
      run.start(tasks.task("a")).fail(new InfrastructureException("stopped"));
      judgeWorks.set(false);
      play(run, "b", "right");
      assertThat(run.run().summary().overall().unscored()).isEqualTo(2);
    }
    judgeWorks.set(true);
    try (OpenRun run = open(tasks, folder)) {
      play(run, "a", "right");
    }

    assertThat(Run.open(folder).trials())
        .extracting(Trial::attempt, trial -> trial.value().orElseThrow())
        .containsExactly(tuple(1, 1.0), tuple(1, 1.0));
  }

  @Test
  void trainTasksJoinAsTheyArePlayedAlsoFromManyThreadsAndAfterARestart(@TempDir Path rescored)
      throws InterruptedException {
    open(tasks, folder).close();
    // A run in which nothing was played gives way to another.
    open(train("first secret"), folder).close();
    assertThat(Run.open(folder).toString()).contains("no mean");
    for (int start = 0; start < 2; start++) {
      try (OpenRun run = open(train("first secret"), folder)) {
        List<String> ids = IntStream.range(0, 600)
            .mapToObj(n -> n < 550 ? "train-7" : "train-" + n)
            .toList();
        Parallel.forEach(ids, 8, id -> play(run, id, "right"));
        // Read as after a kill, before anything is closed.
        assertThat(Run.open(folder).trials()).hasSize(600 * (start + 1));
      }
    }

    Run run = Run.open(folder);
    assertThat(run.taskIds()).hasSize(51);
    assertThat(run.spec().attempts()).isEqualTo(1100);
    assertThat(run.isSecret()).isFalse();
    assertThat(run.summary().overall().isComplete()).isTrue();
    assertThat(folder.resolve("run.json")).content().doesNotContain("first secret");
    Rescoring.of(run, train("first secret")).run(rescored);
    assertThat(Run.open(rescored).summary().overall().passed()).isEqualTo(1200);
    assertThatThrownBy(() -> open(train("other secret"), folder))
        .hasMessageContaining("holds a different run");
    assertThatThrownBy(() -> Rescoring.of(run, train("other secret")))
        .hasMessageContaining("with other inputs");
  }

  @Test
  void withoutAFolderNothingIsKept() {
    try (OpenRun run = open(tasks, null)) {
      assertThat(run.start(tasks.task("a")).submit("right").value()).hasValue(1);
      assertThat(run.run().trials()).isEmpty();
    }
  }

  @Test
  void aRunnerDoesNotTakeTheFolderOver() {
    try (OpenRun run = open(tasks, folder)) {
      play(run, "a", "wrong");
    }

    assertThatThrownBy(() -> Runner.of(tasks, "client", environment -> "right").run(folder))
        .hasMessageContaining("option open-ended");
  }
}

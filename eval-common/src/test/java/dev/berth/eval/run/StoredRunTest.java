package dev.berth.eval.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import com.google.common.collect.Lists;
import dev.berth.eval.FakeTasks;
import dev.berth.eval.agent.Agent;
import dev.berth.eval.agent.Limits;
import dev.berth.eval.agent.Meter;
import dev.berth.eval.agent.Usage;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.internal.engine.Recorder;
import dev.berth.eval.internal.store.SpecJson;
import dev.berth.eval.io.Json;
import dev.berth.eval.io.Text;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.score.Finding;
import dev.berth.eval.score.Reward;
import dev.berth.eval.score.Submission;
import dev.berth.eval.task.Selection;
import dev.berth.eval.task.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The run directory: what it keeps, and how it resumes. */
class StoredRunTest {
  @TempDir
  Path folder;

  private final List<String> asked = new CopyOnWriteArrayList<>();
  private final Agent yes = environment -> {
    asked.add(environment.instruction());
    return "yes";
  };

  private Path log() {
    return folder.resolve("trials.jsonl");
  }

  @Test
  void aReopenedRunEqualsTheOneThatRan() throws IOException {
    Reward reward = Reward.of(1.0 / 3)
        .withPart("numbers", 12.5)
        .withFinding(Finding.of("OFF", "LNG!B4", "expected 1, found 2", 2.5))
        .withDetail("acts", List.of("steer"))
        .withDetail("points", 33)
        .withDetail("gold", null);
    FakeTasks tasks =
        FakeTasks.numbered(2, n -> FakeTasks.yes("görev/" + n).verifiedBy(submission -> reward));
    Runner runner = Runner.of(tasks, "agent", environment -> {
          environment.trace().addTurn("düşün", Usage.of(9, 1).withCachedTokens(4));
          environment
              .tools()
              .call(
                  "echo",
                  Map.of("text", environment.instruction().endsWith("0") ? "短" : "長".repeat(9000)));
          environment.tools().call("echo", "{");
          Files.write(environment.workspace().resolve("out.txt"), new byte[] {0, -1});
          return " 答\u2028\ud83e\n";
        })
        .attempts(2);

    Run stored = runner.run(folder);

    assertThat(Run.open(folder).trials()).hasSize(4).isEqualTo(runner.run().trials());
    assertThat(Run.open(folder).trials().get(0).reward()).contains(reward);
    assertThat(Run.open(folder).spec()).isEqualTo(runner.spec());
    assertThat(Files.readString(folder.resolve("summary.json")))
        .isEqualTo(stored.summary().toJson() + "\n");

    assertThat(folder.resolve("artifacts").toFile().list()).hasSize(3);
    assertThat(Files.readAllLines(log()))
        .allSatisfy(line -> assertThat(line).hasSizeLessThan(2000));
  }

  @Test
  void workIsOnDiskBeforeItIsJudgedAndAFailedJudgeCostsNoAgentRun() {
    List<Status> seenByJudge = new ArrayList<>();
    FakeTasks tasks = FakeTasks.of(FakeTasks.yes("t").verifiedBy(submission -> {
      seenByJudge.add(Run.open(folder).trials().get(0).status());
      if (seenByJudge.size() == 1) {
        throw new InfrastructureException("no verdict in \"hmm\"");
      }
      return Reward.of(submission.answer().equals("yes") ? 1 : 0);
    }));

    assertThat(Runner.of(tasks, "agent", yes).run(folder).trials().get(0).error())
        .contains("the verifier failed: no verdict in \"hmm\"");
    assertThat(Runner.of(tasks, "agent", yes).run(folder).summary().mean()).hasValue(1);
    assertThat(seenByJudge).containsExactly(Status.SUBMITTED, Status.SUBMITTED);
    assertThat(asked).hasSize(1);
  }

  @Test
  void resumeRunsOutagesAgainButNotTheAgentsOwnFailures() {
    FakeTasks tasks = FakeTasks.numbered(3);
    Runner.of(tasks, "agent", environment -> switch (environment.instruction()) {
          case "t0" -> "yes";
          case "t1" -> "";
          default -> throw new InfrastructureException("429");
        })
        .run(folder);

    Runner.of(tasks, "agent", yes).run(folder);
    Run again = Runner.of(tasks, "agent", yes).run(folder);

    assertThat(asked).containsExactly("t2");
    assertThat(again.trials())
        .extracting(Trial::status)
        .containsExactly(Status.SCORED, Status.AGENT_FAILED, Status.SCORED);
  }

  @Tag("slow")
  @Test
  void aRunKilledAtAnyByteResumesToTheSameResult() throws IOException {
    Runner runner = Runner.of(FakeTasks.numbered(2, n -> FakeTasks.yes("ğ" + n)), "agent", yes)
        .concurrency(1);
    Run whole = runner.run();
    runner.run(folder);
    byte[] bytes = Files.readAllBytes(log());

    for (int length = 0; length <= bytes.length; length++) {
      Files.write(log(), Arrays.copyOf(bytes, length));
      asked.clear();
      int handedIn = Run.open(folder).trials().size();

      runner.run(folder);

      assertThat(Run.open(folder).trials()).as("cut at %s", length).isEqualTo(whole.trials());
      assertThat(asked).hasSize(2 - handedIn);
    }
  }

  @Test
  void anInterruptedRunKeepsWhatIsDoneAndCountsTheRestAsNotRun() {
    Thread caller = Thread.currentThread();
    AtomicInteger started = new AtomicInteger();
    Run run = Runner.of(FakeTasks.numbered(3), "agent", environment -> {
          if (started.incrementAndGet() == 2) {
            caller.interrupt();
            new CountDownLatch(1).await();
          }
          return "yes";
        })
        .concurrency(1)
        .run(folder);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(run.summary().overall().notRun()).isEqualTo(2);
    assertThat(folder.resolve("summary.json")).content(UTF_8).contains("\"not_run\": 2");
  }

  @Test
  void reorderedTasksResumeAndAnyRealChangeIsRefusedByName() throws IOException {
    FakeTasks tasks = FakeTasks.numbered(3);
    Runner.of(tasks, "agent", yes).model("lab/one").run(folder);
    Runner.of(new FakeTasks(Lists.reverse(tasks.tasks()), Map.of()), "agent", yes)
        .model("lab/one")
        .concurrency(1)
        .run(folder);
    String before = Files.readString(log());
    FakeTasks other = new FakeTasks(
        List.of(FakeTasks.yes("t0").changed(), FakeTasks.yes("t1"), FakeTasks.yes("t9")),
        Map.of("judge", "strict"));

    assertThatThrownBy(() -> Runner.of(other, "other", yes)
            .model("lab/two")
            .attempts(2)
            .limits(Limits.defaults().withMaxTurns(1))
            .run(folder))
        .isInstanceOf(InputException.class)
        .hasMessage(folder + """
            : holds a different run, so choose another folder:
              agent was "agent" and is now "other"
              limits was "900 s, 1000 tool calls, 200 turns, no token limit" and is now "900 s, 1000 tool calls, 1 turn, no token limit"
              the setup's model was "one" and is now "two"
              the tasks' judge was not set and is now "strict"
              1 task no longer selected (t2)
              1 task new (t9)
              1 task changed (t0)""");
    assertThat(asked).hasSize(3);
    assertThat(log()).content(UTF_8).isEqualTo(before);
    assertThat(folder.resolve("summary.json")).exists();
  }

  @Test
  void aFolderWithOtherFilesIsLeftAlone() throws IOException {
    Files.writeString(folder.resolve("predictions.jsonl"), "mine");

    assertThatThrownBy(() -> Runner.oracle(FakeTasks.numbered(1)).run(folder))
        .hasMessageEndingWith("is not empty and holds no run; choose a new or empty folder");
    assertThat(folder.toFile().list()).containsExactly("predictions.jsonl");
  }

  @Test
  void aSecondWriterIsTurnedAway() {
    FakeTasks tasks = FakeTasks.numbered(1);
    RunSpec spec = RunSpec.of("fake", "loop");
    try (RunRecorder first = RunRecorder.open(tasks, spec, folder)) {
      assertThatThrownBy(() -> RunRecorder.open(tasks, spec, folder))
          .hasMessageContaining("another run is writing here");
      first.recordMissing(tasks.task("t0"), 1);
    }

    assertThat(Run.open(folder).summary().missing()).containsExactly("t0");
  }

  @Test
  void aRecorderGivesNoSecondChanceAndTakesNoStrayTrial() {
    FakeTasks tasks = FakeTasks.numbered(1);
    try (RunRecorder recorder = RunRecorder.open(tasks, RunSpec.of("fake", "loop"), folder)) {
      Task task = tasks.task("t0");
      recorder.record(task, 1, Submission.of("no"));

      assertThatThrownBy(() -> recorder.record(task, 1, Submission.of("yes")))
          .hasMessage("attempt 1 at t0 is already recorded");
      assertThatThrownBy(() -> recorder.record(task, 0, Submission.of("yes")))
          .hasMessageContaining("numbered from 1");
      assertThatThrownBy(() -> recorder.record(FakeTasks.yes("t5"), 1, Submission.of("yes")))
          .hasMessageContaining("is not in this run");
    }

    assertThat(Run.open(folder).summary().mean()).hasValue(0);
  }

  @Test
  void trialsRunElsewhereAddUpToTheSameRun() throws InterruptedException {
    Runner runner = Runner.baseline(FakeTasks.numbered(3));
    try (Recorder recorder = RunPlugins.recorder(runner.tasks(), runner.spec().stored(), folder)) {
      for (Task task : runner.tasks()) {
        recorder.add(runner.trial(task, 1).record(), Meter.UNLIMITED);
      }
    }

    assertThat(Run.open(folder).summary()).isEqualTo(runner.run().summary());
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      "reward":1.0     | "reward":7          | :2: a reward must be in [0, 1], got 7.0
      "reward":1.0     | "reward":"1"        | :2: "reward" must be a number, found "1"
      "reward":1.0,    | ''                  | :2: a trial has a reward if, and only if, it is scored
      "status":"scored"| "status":"good"     | :2: "status" must be one of [submitted,
      "task_id":"t0"   | "task_id":"t7"      | :1: attempt 1 at "t7" is not in this run's plan
      "elapsed_ms":    | "elapsed_ms":[      | :1: not valid JSON
      """)
  void aDamagedLineIsNamedAndNeverSkipped(String from, String to, String error) throws IOException {
    Runner.oracle(FakeTasks.numbered(1)).run(folder);
    Files.writeString(log(), Files.readString(log()).replace(from, to));

    assertThatThrownBy(() -> Run.open(folder))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith(log() + error);
  }

  @Test
  void aNewerFormatIsRefused() throws IOException {
    Files.writeString(folder.resolve("run.json"), "{\"format_version\": 3}");

    assertThatThrownBy(() -> Run.open(folder))
        .hasMessageEndingWith(
            "the run has format version 3, and this Berth reads versions 1 to 2; use a newer Berth");
  }

  @Test
  void aChangedArtifactIsNeverScored() throws IOException {
    FakeTasks tasks = FakeTasks.numbered(1);
    try (RunRecorder recorder = RunRecorder.open(tasks, RunSpec.of("fake", "loop"), folder)) {
      recorder.record(
          tasks.task("t0"), 1, Submission.of("").withFile("../../model.xlsx", new byte[] {1}));
    }
    Files.write(
        folder.resolve("artifacts").resolve(Text.sha256(new byte[] {1}) + ".xlsx"), new byte[] {2});

    assertThatThrownBy(() -> Run.open(folder).trials().get(0).submission())
        .hasMessageEndingWith("has changed since it was stored");
  }

  @Test
  void workThatAwaitsAVerdictCannotBeReplacedUnlessItIsLost() throws IOException {
    FakeTasks judgeDown = FakeTasks.of(FakeTasks.yes("t").verifiedBy(submission -> {
      throw new InfrastructureException("down");
    }));
    FakeTasks judgeUp = FakeTasks.of(FakeTasks.yes("t"));
    Submission work = Submission.of("no").withFile("out.txt", new byte[] {1});
    try (RunRecorder recorder = RunRecorder.open(judgeDown, RunSpec.of("fake", "loop"), folder)) {
      recorder.record(judgeDown.task("t"), 1, work);

      assertThatThrownBy(() -> recorder.record(judgeDown.task("t"), 1, Submission.of("yes")))
          .hasMessageContaining("already handed in");
    }
    Files.write(
        folder.resolve("artifacts").resolve(Text.sha256(new byte[] {1}) + ".txt"), new byte[] {2});

    try (RunRecorder recorder = RunRecorder.open(judgeUp, RunSpec.of("fake", "loop"), folder)) {
      assertThat(recorder.resume(judgeUp.task("t"), 1)).isEmpty();
      assertThat(recorder.record(judgeUp.task("t"), 1, work).submission()).contains(work);
    }
  }

  @Test
  void aBareModelNameKeepsNoEarlierProvider() {
    assertThat(RunSpec.of("fake", "agent").withModel("lab/one").withModel("two").model())
        .contains("two");
  }

  @Test
  void aSpecSurvivesJsonWithoutItsSecrets() {
    RunSpec spec = RunSpec.of("fake", "agent")
        .withOptions(
            Options.none().with("tasks", "görevler.jsonl").withSecret(Options.SALT, "MARKER"))
        .withSelection(Selection.all().include("a*").exclude("ab").sample(5, -7).first(3))
        .withAttempts(3)
        .withLimits(Limits.defaults().withMaxTokens(9).withTimeout(Duration.ofMillis(1500)))
        .withModel("hub/lab/model");

    RunSpec read = RunSpec.of(Json.read("spec", spec.toString(), SpecJson.class).read());

    assertThat(spec + " " + spec.options()).doesNotContain("MARKER");
    assertThat(List.of(read.options(), read.selection(), read.limits(), read.attempts()))
        .containsExactly(spec.options(), spec.selection(), spec.limits(), 3);
    assertThat(read.setup()).containsOnly(entry("provider", "hub"), entry("model", "lab/model"));
  }
}

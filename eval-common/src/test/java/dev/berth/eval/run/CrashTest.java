package dev.berth.eval.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.berth.eval.FakeTasks;
import dev.berth.eval.agent.Agent;
import dev.berth.eval.agent.Environment;
import dev.berth.eval.agent.LimitException;
import dev.berth.eval.agent.Limits;
import dev.berth.eval.agent.Usage;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.predictions.Predictions;
import dev.berth.eval.report.Report;
import dev.berth.eval.score.Reward;
import dev.berth.eval.table.Interval;
import dev.berth.eval.task.Task;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An agent that breaks off neither scores 0 for it, nor gains by it. */
class CrashTest {
  /** A file earns 0.25, and the answer "yes" 1. */
  private static final FakeTasks FOUR = FakeTasks.numbered(
      4,
      n -> FakeTasks.yes("t" + n)
          .verifiedBy(work -> Reward.of(
              work.answer().equals("yes") ? 1 : work.file("out.txt").isPresent() ? 0.25 : 0)));

  @TempDir
  Path folder;

  private final AtomicInteger calls = new AtomicInteger();
  private final Set<String> triedBefore = ConcurrentHashMap.newKeySet();

  /** It throws where it would be wrong, which is its first try at t2 and t3. */
  private final Agent dodger = environment -> {
    calls.incrementAndGet();
    environment.trace().addTurn("", Usage.of(10, 0));
    if (environment.instruction().compareTo("t2") >= 0
        && triedBefore.add(environment.instruction())) {
      Files.writeString(environment.workspace().resolve("out.txt"), "half");
      throw new IllegalStateException("not sure");
    }
    return "yes";
  };

  private Runner runner() {
    return Runner.of(FOUR, "agent", dodger);
  }

  private static String headline(Run run) {
    return run.summary().toString().lines().findFirst().orElseThrow();
  }

  @Test
  void aRunWithCrashesIsHeadedByTheRangeThatTheyLeaveOpen() {
    Run run = runner().run(folder);

    assertThat(headline(run))
        .isEqualTo("fake, agent: INCOMPLETE, between 0.5000 and 1.0000 with 2 of 4 trials missing");
    assertThat(run.summary().overall().meanRange()).isEqualTo(new Interval(0.5, 1));
    assertThat(Report.of(run).inlineHtml())
        .containsSubsequence("0.5000 to 1.0000", "Mean of the trials that count");
    assertThat(Run.open(folder).trials())
        .extracting(Trial::isCrash)
        .containsExactly(false, false, true, true);
    assertThat(calls).hasValue(4);
  }

  @Test
  void resumingRunsThemAgainAndTheHeadlineSaysSo() {
    runner().run(folder);
    runner().run(folder);
    Run run = Run.open(folder);

    assertThat(headline(run))
        .startsWith("fake, agent: mean 1.0000")
        .endsWith(
            "; 2 trials ran again after an unexplained failure, and with them as 0 the mean is 0.5000");
    assertThat(run.summary().toJson())
        .contains("\"rerun\": 2", "\"mean_with_reruns_as_zero\": 0.5");
    assertThat(Report.of(run).inlineHtml()).containsSubsequence("Reruns as zero", "0.5000");
    assertThat(Comparison.of(run, Runner.baseline(FOUR).run()).toString())
        .startsWith("With trials that ran again");
  }

  @Test
  void neitherRescoringNorItsPredictionsForgetAReRun() {
    runner().run(folder);
    Run run = runner().run(folder);

    for (Run derived : List.of(
        Rescoring.of(run, FOUR).run(),
        Predictions.read(folder.resolve("predictions.jsonl"), FOUR).score())) {
      assertThat(derived.summary().overall()).isEqualTo(run.summary().overall());
    }
  }

  @Test
  void anOutageThatTheAgentNamesIsNoRerunUnlessItMayBeItsOwn() {
    Runner.of(FOUR, "agent", environment -> {
          throw environment.instruction().equals("t0")
              ? InfrastructureException.unattributed("no reply")
              : new InfrastructureException("503");
        })
        .run(folder);

    assertThat(Runner.of(FOUR, "agent", environment -> "yes").run(folder).trials())
        .extracting(Trial::reruns)
        .containsExactly(1, 0, 0, 0);
  }

  @Test
  void blamingTheAgentScoresItsFiles() {
    Run run = runner().crashes(Crashes.FAIL).run();

    assertThat(run.summary().mean()).hasValue(0.625);
    assertThat(run.summary().overall().isComplete()).isTrue();
    assertThat(run.summary().caveats()).anyMatch(line -> line.contains("--crashes fail"));
  }

  @Test
  void storedCrashesCanBeBlamedWithNoAgentRun() {
    Run stored = runner().run(folder);

    assertThat(Rescoring.of(stored, FOUR).run().summary().overall().unscored()).isEqualTo(2);
    assertThat(Rescoring.of(stored, FOUR).crashes(Crashes.FAIL).run().summary().mean())
        .hasValue(0.625);
    assertThat(runner().crashes(Crashes.FAIL).run(folder).summary().mean()).hasValue(0.625);
    assertThat(Run.open(folder).spec().crashes()).isEqualTo(Crashes.FAIL);
    assertThat(calls).hasValue(4);
  }

  @Test
  void blameGoesBackToTheFirstCrashAndKeepsEveryCost(@TempDir Path other) {
    runner().run(folder);
    Run rerun = runner().run(folder);
    Rescoring rescoring = Rescoring.of(rerun, FOUR).crashes(Crashes.FAIL);
    rescoring.run(other);

    for (Run blamed : List.of(
        rescoring.run(other), runner().crashes(Crashes.FAIL).run(folder), Run.open(folder))) {
      assertThat(blamed.summary().mean()).hasValue(0.625);
      assertThat(blamed.summary().overall().rerun()).isZero();
      assertThat(blamed.summary().paidUsage()).isEqualTo(Usage.of(60, 0));
    }
    assertThat(calls).hasValue(6);
  }

  @Test
  void oneRunNeverMixesTheTwoRules() {
    Run blamed = runner().crashes(Crashes.FAIL).run(folder);

    assertThatThrownBy(() -> runner().run(folder)).hasMessageContaining("only with --crashes fail");
    assertThatThrownBy(() -> Rescoring.of(blamed, FOUR).crashes(Crashes.UNSCORED))
        .hasMessageContaining("already counted");
  }

  @Test
  void aCrashWhoseFilesAreLostIsStillRunAgainAndCounted() throws IOException {
    runner().run(folder);
    MoreFiles.deleteRecursively(folder.resolve("artifacts"), RecursiveDeleteOption.ALLOW_INSECURE);

    assertThat(runner().run(folder).summary().overall().rerun()).isEqualTo(2);
  }

  @Test
  void eightInARowStopTheRunUnlessTheyAreBlamed() {
    for (Exception thrown :
        List.of(new ConnectException("refused"), new InfrastructureException("refused"))) {
      Run run = Runner.of(FakeTasks.numbered(20), "agent", environment -> {
            throw thrown;
          })
          .concurrency(1)
          .run();

      assertThat(run.stopReason().orElseThrow())
          .startsWith("8 trials in a row")
          .endsWith("refused");
      assertThat(run.summary().overall().notRun()).isEqualTo(12);
    }
    Runner seldomRight = Runner.of(FakeTasks.numbered(20), "agent", environment -> {
          if (calls.incrementAndGet() % 8 != 0) {
            throw new StackOverflowError();
          }
          return "yes";
        })
        .concurrency(1);
    assertThat(seldomRight.run().summary().overall().notRun()).isZero();
    assertThat(Runner.of(FakeTasks.numbered(20), "agent", environment -> {
              throw new ConnectException();
            })
            .crashes(Crashes.FAIL)
            .run()
            .summary()
            .overall()
            .agentFailed())
        .isEqualTo(20);
  }

  @Test
  void aThrowAfterALimitOrASubmissionCounts() {
    Run run = Runner.of(FOUR, "agent", environment -> {
          if (environment.instruction().equals("t0")) {
            environment.handIn("yes");
          } else {
            assertThatThrownBy(() -> environment.trace().addTurn("", Usage.of(5, 5)))
                .isInstanceOf(LimitException.class);
          }
          throw new IOException("giving up");
        })
        .limits(Limits.defaults().withMaxTokens(1))
        .run();

    assertThat(run.summary().overall().meanRange()).isEqualTo(new Interval(0.25, 0.25));
  }

  @Test
  void anOwnLoopHasTheSameRule() {
    Task task = FOUR.task("t0");
    for (Crashes rule : Crashes.values()) {
      try (RunRecorder recorder =
              RunRecorder.inMemory(FOUR, RunSpec.of("fake", "agent").withCrashes(rule));
          Environment environment = task.open()) {
        assertThat(recorder
                .recordThrown(task, 1, environment, new ConnectException())
                .status())
            .isEqualTo(rule == Crashes.FAIL ? Status.AGENT_FAILED : Status.UNSCORED);
      }
    }
  }

  @Test
  void aVerifierThatNeverEndsLeavesTheWorkToBeVerifiedAgain() {
    CountDownLatch release = new CountDownLatch(1);
    FakeTasks stuck = FakeTasks.of(FakeTasks.yes("t").verifiedBy(work -> {
      Uninterruptibles.awaitUninterruptibly(release);
      return Reward.of(1);
    }));
    Runner runner = Runner.of(stuck, "agent", environment -> "try " + calls.incrementAndGet());

    assertThat(runner
            .verifierTimeout(Duration.ofMillis(20))
            .run(folder)
            .trials()
            .get(0)
            .error())
        .contains("the verifier gave no verdict in 0.02 s; see --verifier-timeout");
    release.countDown();
    assertThat(runner.run(folder).summary().mean()).hasValue(1);
    assertThat(calls).hasValue(1);
  }
}

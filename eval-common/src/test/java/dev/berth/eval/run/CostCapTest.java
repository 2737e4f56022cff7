package dev.berth.eval.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.eval.FakeTasks;
import dev.berth.eval.agent.Agent;
import dev.berth.eval.agent.Usage;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.score.Reward;
import dev.berth.eval.task.JudgedVerifier;
import dev.berth.eval.task.TaskSet;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each of the agent's requests costs 1, and each of the judge's 2. */
class CostCapTest {
  private static final Usage REQUEST = Usage.of(1000, 0);

  @TempDir
  Path folder;

  private final AtomicInteger requests = new AtomicInteger();
  private final AtomicInteger judged = new AtomicInteger();
  private Usage judgeReports = REQUEST;

  private final Agent asksOnce = environment -> {
    environment.trace().requireTurn();
    environment.trace().addTurn("", request());
    return "yes";
  };
  private final JudgedVerifier judge = (work, meter) -> {
    meter.requireRoom();
    judged.incrementAndGet();
    meter.add(judgeReports);
    return Reward.of(1);
  };
  private final TaskSet judgedTasks =
      FakeTasks.numbered(4, n -> FakeTasks.yes("t" + n).verifiedBy(judge));

  private Usage request() {
    requests.incrementAndGet();
    return REQUEST;
  }

  private static Runner runner(TaskSet tasks, Agent agent) {
    return Runner.of(tasks, "agent", agent).concurrency(1).price(Price.perMillion(1000, 0));
  }

  @Test
  void aLoopingAgentPassesTheCapByNoMoreThanTheRequestsInFlight() {
    List<Agent> loops = List.of(
        environment -> {
          while (true) {
            environment.trace().requireTurn();
            environment.trace().addTurn("", request());
          }
        },
        environment -> {
          while (true) {
            environment
                .trace()
                .addTurn(
                    "", environment.trace().awaitProvider(Duration.ofMinutes(1), this::request));
          }
        },
        environment -> {
          while (true) {
            environment.trace().addTurn("", request());
            environment.tools().call("echo", Map.of("text", "again"));
          }
        });
    for (Agent loop : loops) {
      for (int atOnce : List.of(1, 4)) {
        requests.set(0);
        Run run =
            runner(FakeTasks.numbered(20), loop).concurrency(atOnce).maxCost(5).run();

        assertThat(requests.get()).isBetween(5, 4 + atOnce);
        assertThat(run.summary().cost()).hasValue(requests.get());
        assertThat(run.summary().mean()).isEmpty();
        assertThat(run.stopReason()).contains("the cost has reached the cap");
      }
    }
  }

  @Test
  void anAgentThatOnlyReportsItsTurnsIsStoppedToo() {
    runner(FakeTasks.numbered(3), environment -> {
          while (true) {
            environment.trace().addTurn("", request());
          }
        })
        .maxCost(5)
        .run();

    assertThat(requests).hasValue(5);
  }

  @Test
  void aGuessMadeBecauseOfTheCapDoesNotCount() {
    Run run = runner(FakeTasks.numbered(1), environment -> {
          String unused = asksOnce.run(environment);
          try {
            return asksOnce.run(environment);
          } catch (InfrastructureException e) {
            return "no";
          }
        })
        .maxCost(1)
        .run();

    assertThat(run.trials().get(0).error()).contains("the cost has reached the cap");
  }

  @Test
  void theJudgeCountsAlsoAfterAResume() {
    Runner runner = runner(judgedTasks, asksOnce).judgePrice(Price.perMillion(2000, 0));

    // 1 + 2 + 1 reaches the cap, so the second answer waits for its verdict.
    Run capped = runner.maxCost(4).run(folder);
    assertThat(capped.trials())
        .extracting(Trial::status)
        .containsExactlyInAnyOrder(Status.SCORED, Status.UNSCORED);
    runner.maxCost(4).run(folder);
    assertThat(List.of(requests.get(), judged.get())).containsExactly(2, 1);

    Summary whole = runner.maxCost(12).run(folder).summary();
    assertThat(whole.overall().passed()).isEqualTo(4);
    assertThat(whole.cost()).hasValue(4);
    assertThat(whole.judgeCost()).hasValue(8);
  }

  @Test
  void aJudgeNeedsAPriceAndMustReportItsTokensUnlessItIsFree() {
    Runner runner = runner(judgedTasks, asksOnce);
    judgeReports = Usage.unknown();

    assertThatThrownBy(() -> runner.maxCost(100)).hasMessageContaining("--judge-price");
    assertThat(runner.judgePrice(Price.perMillion(1, 1)).maxCost(100).run().stopReason())
        .contains("the cost cap cannot be kept, since the judge did not report all its tokens");
    assertThat(runner
            .judgePrice(Price.perMillion(0, 0))
            .maxCost(100)
            .run()
            .summary()
            .overall()
            .passed())
        .isEqualTo(4);
  }
}

package dev.berth.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.eval.agent.Usage;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.io.Disk;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.run.Crashes;
import dev.berth.eval.run.Price;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.RunSpec;
import dev.berth.eval.run.Runner;
import dev.berth.eval.run.Workers;
import dev.berth.eval.tool.Tool;
import dev.berth.eval.tool.ToolSpec;
import dev.berth.eval.tool.ValueType;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The runner's rules for any workers, with a transport that the test controls. */
class WorkersTest {
  private static final RunSpec ORACLE = RunSpec.of("probe", "oracle");

  private interface Transport {
    byte[] send(byte[] batch) throws InterruptedException;
  }

  private record Fake(int slots, Transport transport) implements Workers {
    @Override
    public byte[] send(byte[] batch) throws InterruptedException {
      return transport.send(batch);
    }
  }

  private final Workers sound = new Fake(3, Workers::serve);
  private final AtomicInteger played = new AtomicInteger();

  @TempDir
  Path folder;

  @BeforeEach
  void countPlays() {
    Probe.reset();
    Probe.agent = environment -> "play " + played.incrementAndGet();
  }

  @Test
  void theConcurrencyIsReachedAndNeverPassed() {
    CountDownLatch together = new CountDownLatch(7);
    AtomicInteger underWay = new AtomicInteger();
    AtomicInteger most = new AtomicInteger();
    Probe.agent = environment -> {
      most.accumulateAndGet(underWay.incrementAndGet(), Math::max);
      together.countDown();
      boolean met = together.await(20, SECONDS);
      Thread.sleep(2);
      underWay.decrementAndGet();
      return met ? "ok" : "";
    };

    Run run = Runner.of(ORACLE).attempts(5).concurrency(7).on(sound).run();

    assertThat(run.summary().overall().passed()).isEqualTo(200);
    assertThat(most).hasValue(7);
  }

  @Test
  void theToolsThatAWorkersAgentSawAreStoredOnce() {
    ToolSpec spec = ToolSpec.of("ping", "Answers.", ValueType.STRING);
    Probe.agent = environment -> environment
        .through(List.of(Tool.of(spec, none -> "ok")))
        .tools()
        .call("ping", "{}")
        .text();

    Runner.of(ORACLE).on(sound).run(folder);

    assertThat(Run.open(folder).trials())
        .hasSize(Probe.TASKS)
        .allSatisfy(trial -> assertThat(trial.toolsJson().orElseThrow())
            .startsWith("[{\"name\":\"ping\",\"description\":\"Answers.\""));
    assertThat(Disk.list(folder.resolve("artifacts"))).hasSize(1);
  }

  @Test
  void aBatchThatIsPlayedTwiceCountsOnce() {
    Workers twice = new Fake(2, batch -> {
      byte[] unusedReply = Workers.serve(batch);
      return Workers.serve(batch);
    });

    Run run = Runner.of(ORACLE).on(twice).run(folder);

    assertThat(played).hasValue(2 * Probe.TASKS);
    assertThat(Run.open(folder).summary().overall().scored()).isEqualTo(Probe.TASKS);
    assertThat(run.summary().overall().isComplete()).isTrue();
  }

  @Test
  void lostWorkersStopTheRunAndResumePlaysOnlyTheRest() {
    AtomicInteger batches = new AtomicInteger();
    Workers failing = new Fake(1, batch -> {
      if (batches.incrementAndGet() > 2) {
        throw new InfrastructureException("no executor is left");
      }
      return Workers.serve(batch);
    });

    Run stopped = Runner.of(ORACLE).concurrency(1).on(failing).run(folder);
    Run resumed = Runner.of(ORACLE).run(folder);

    assertThat(stopped.stopReason()).hasValue("the workers failed: no executor is left");
    assertThat(stopped.summary().mean()).hasValue(1);
    assertThat(stopped.summary().overall().notRun()).isPositive();
    assertThat(resumed.summary().overall().passed()).isEqualTo(Probe.TASKS);
    assertThat(played).hasValue(Probe.TASKS);
  }

  @Test
  void aWorkerWithOtherTasksPlaysNone() {
    Runner runner = Runner.of(ORACLE).on(sound);
    Probe.edition = "second";

    Run run = runner.run();

    assertThat(run.stopReason().orElseThrow())
        .matches("a worker cannot play this run: its task \"t\\d+\" differs from the run's");
    assertThat(run.summary().mean()).isEmpty();
    assertThat(played).hasValue(0);
  }

  @Test
  void aFatalFaultOnAWorkerStopsTheRun() {
    Probe.agent = environment -> {
      played.incrementAndGet();
      throw InfrastructureException.fatal("wrong key");
    };

    Run run = Runner.of(ORACLE).concurrency(1).on(sound).run();

    assertThat(run.stopReason()).hasValue("wrong key");
    assertThat(played).hasValue(1);
  }

  @Test
  void goldThatIsSettledInTheRunIsTheSameForEveryAttempt() {
    RunSpec judged = ORACLE.withOptions(Options.none().with("judged", "yes")).withAttempts(3);

    Run run = Runner.of(judged).on(sound).run();

    assertThat(run.trials())
        .hasSize(120)
        .allSatisfy(trial -> assertThat(trial.reward().orElseThrow().details())
            .containsEntry("gold", Long.parseLong(trial.taskId().substring(1)) + 1));
  }

  @Test
  void theCostCapHolds() {
    Probe.agent = environment -> {
      environment.trace().addTurn("ok", Usage.of(1_000_000, 0));
      return "ok";
    };

    Run run = Runner.of(ORACLE)
        .concurrency(1)
        .price(Price.perMillion(1, 1))
        .maxCost(10)
        .on(sound)
        .run();

    assertThat(run.stopReason()).hasValue("the cost has reached the cap");
    assertThat(run.summary().cost()).hasValue(10);
  }

  @Test
  void loopingTrialsOnWorkersShareTheCap() {
    AtomicInteger requests = new AtomicInteger();
    Probe.agent = environment -> {
      while (true) {
        environment.trace().requireTurn();
        requests.incrementAndGet();
        environment.trace().addTurn("again", Usage.of(1_000_000, 0));
      }
    };

    Run run = Runner.of(ORACLE)
        .concurrency(4)
        .price(Price.perMillion(1, 1))
        .maxCost(20)
        .on(new Fake(2, Workers::serve))
        .run();

    assertThat(requests.get()).isBetween(10, 24);
    assertThat(run.summary().cost()).hasValue(requests.get());
    assertThat(run.summary().mean()).isEmpty();
    assertThat(run.stopReason().orElseThrow()).contains("cost cap");
  }

  @Test
  void aCrashOnAWorkerIsRunAgainOrBlamed(@TempDir Path runs) {
    Probe.agent = environment -> {
      if (environment.instruction().equals("t3")) {
        throw new IllegalStateException();
      }
      return "ok";
    };
    Runner runner = Runner.of(ORACLE).on(sound);

    assertThat(runner.run(runs).summary().overall().unscored()).isEqualTo(1);
    assertThat(runner.crashes(Crashes.FAIL).run().summary().overall().agentFailed())
        .isEqualTo(1);
    Probe.reset();
    assertThat(runner.run(runs).summary().overall().rerun()).isEqualTo(1);
  }

  @Test
  void aCapThatCannotBeKeptStopsTheRun() {
    Run run = Runner.of(ORACLE)
        .concurrency(1)
        .price(Price.perMillion(1, 1))
        .maxCost(10)
        .on(sound)
        .run();

    assertThat(run.stopReason().orElseThrow()).contains("did not report all its tokens");
    assertThat(played).hasValue(1);
  }

  @Test
  void aWorkerWithAnotherPromptPlaysNothing() {
    Runner runner = Runner.of(ORACLE).on(sound);
    Probe.prompt = "v2";

    assertThat(runner.run().stopReason())
        .hasValue("a worker cannot play this run: its prompt is v2, and the run's is v1");
  }

  @Test
  void aTrialThatBringsWorkersDownEndsUpAlone() {
    Workers poisoned = new Fake(1, batch -> {
      if (new String(batch, UTF_8).contains("\"t7\"")) {
        throw new InfrastructureException("the executor died");
      }
      return Workers.serve(batch);
    });
    Runner runner = Runner.of(ORACLE).concurrency(1).on(poisoned);

    for (int resume = 0; resume < 3; resume++) {
      runner.run(folder);
    }

    assertThat(Run.open(folder).trials())
        .hasSize(Probe.TASKS)
        .filteredOn(trial -> trial.value().isEmpty())
        .extracting(trial -> trial.taskId())
        .containsExactly("t7");
  }

  @Test
  void secretsReachTheWorkers() {
    RunSpec spec =
        RunSpec.of("probe", "baseline").withOptions(Options.none().withSecret("word", "sésame"));

    assertThat(Runner.of(spec).on(sound).run().trials())
        .hasSize(Probe.TASKS)
        .allMatch(trial -> trial.answer().orElseThrow().equals("sésame"));
  }

  @Test
  void anAgentThatHasNoNameIsRefused() {
    Runner own = Runner.of(new Probe().load(Options.none()), "mine", environment -> "ok");

    assertThatThrownBy(() -> own.on(sound)).hasMessageContaining("make the runner from a RunSpec");
  }
}

package dev.berth.eval.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.berth.eval.agent.Agent;
import dev.berth.eval.agent.Environment;
import dev.berth.eval.agent.Limits;
import dev.berth.eval.agent.Meter;
import dev.berth.eval.agent.Trace;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.internal.store.Tokens;
import dev.berth.eval.internal.store.TrialRecord;
import dev.berth.eval.internal.store.Work;
import dev.berth.eval.io.Text;
import dev.berth.eval.task.Task;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The agent's part of one trial.
 *
 * <p>The agent has a thread of its own, so that the time limit holds even if it ignores interrupts.
 * Such a thread cannot be stopped, only abandoned: its tools are closed and its answer is not read.
 */
final class Episode {
  static final String NOT_FRESH = "the task's environment is not fresh: its limits are already set";

  private static final Duration RECHECK_EVERY = Duration.ofMillis(20);

  /** The run was stopped during a trial that had used tokens, which are still to be paid for. */
  static final class CutShort extends InterruptedException {
    private static final long serialVersionUID = 1;

    final transient TrialRecord trial;

    CutShort(TrialRecord trial) {
      this.trial = trial;
    }
  }

  private Episode() {}

  /**
   * Returns a trial that is submitted, failed by the agent or unscored.
   *
   * @param view makes what the agent is handed from the task's environment, on the agent's thread
   */
  static TrialRecord run(
      Task task,
      int attempt,
      Function<Task, Agent> agents,
      UnaryOperator<Environment> view,
      Limits limits,
      Meter meter,
      Executor agentsThread)
      throws InterruptedException {
    Optional<String> obstacle = Judging.obstacle(task);
    if (obstacle.isPresent()) {
      return TrialRecord.unscored(task, attempt, Work.none(), obstacle.get());
    }
    Agent agent;
    Environment environment;
    try {
      agent = agents.apply(task);
      environment = requireNonNull(task.open(), "it gave no environment");
    } catch (Throwable e) {
      return TrialRecord.unscored(
          task, attempt, Work.none(), "the task could not be opened: " + Faults.describe(e), e);
    }
    Ending ending;
    try (environment) {
      if (environment.limits().isPresent()) {
        return TrialRecord.unscored(task, attempt, Work.none(), NOT_FRESH);
      }
      environment.enforce(limits, Text.sha256(task.id() + "\n" + attempt).substring(0, 16), meter);
      ending =
          await(own -> agent.run(view.apply(own)), environment, limits.timeout(), agentsThread);

    } catch (InterruptedException e) {
      Work work = Work.traced(environment.trace());
      throw work.tokens().paid().equals(Tokens.ZERO)
          ? e
          : new CutShort(
              TrialRecord.unscored(task, attempt, work, "the run was stopped during it"));
    }
    return ending.toTrial(task, attempt, environment);
  }

  /** For agents under test, whose thread-local state must not carry over from another trial. */
  static void onANewThread(Runnable agent) {
    Thread thread = new Thread(agent, "berth-agent");
    thread.setDaemon(true);
    thread.start();
  }

  private static Ending await(
      Agent agent, Environment environment, Duration timeout, Executor agentsThread)
      throws InterruptedException {
    FutureTask<@Nullable String> answer = new FutureTask<>(() -> agent.run(environment));
    agentsThread.execute(answer);
    try {
      return new Ending(inTime(answer, environment.trace(), timeout), null, null);
    } catch (ExecutionException e) {
      return new Ending(null, e.getCause(), null);
    } catch (TimeoutException e) {
      // Copied at once: the agent could go on writing while the environment closes.
      try {
        return new Ending(null, null, environment.submit(null));
      } catch (InfrastructureException unreadable) {
        return new Ending(null, unreadable, null);
      }
    } finally {
      answer.cancel(true);
    }
  }

  private static @Nullable String inTime(
      FutureTask<@Nullable String> answer, Trace trace, Duration timeout)
      throws InterruptedException, ExecutionException, TimeoutException {
    for (Duration wait = timeout; ; wait = RECHECK_EVERY) {
      try {
        return answer.get(wait.toNanos(), TimeUnit.NANOSECONDS);
      } catch (TimeoutException e) {
        // The deadline moves while the agent waits for a provider.
        if (trace.timeLeft().orElseThrow().isZero()) {
          throw e;
        }
      }
    }
  }
}

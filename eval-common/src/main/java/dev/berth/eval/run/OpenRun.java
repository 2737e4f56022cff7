package dev.berth.eval.run;

import static com.google.common.base.Preconditions.checkState;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.berth.eval.agent.Environment;
import dev.berth.eval.agent.Substrate;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.internal.engine.Ending;
import dev.berth.eval.internal.engine.Faults;
import dev.berth.eval.internal.engine.Player;
import dev.berth.eval.internal.engine.Recorder;
import dev.berth.eval.internal.store.RunOptions;
import dev.berth.eval.internal.store.Spec;
import dev.berth.eval.internal.store.TrialRecord;
import dev.berth.eval.internal.store.Work;
import dev.berth.eval.task.Task;
import dev.berth.eval.task.TaskSet;
import dev.berth.eval.task.TrainSplit;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A run whose agent calls in from outside, and plays whichever task it likes as often as it likes.
 * Limits, outcomes and storage follow the rules of a {@link Runner}. Safe for use from many
 * threads.
 *
 * <p>Every task that the set lists is due as many attempts as any has had, so a run that skips
 * some, or tries again only after a failure, is incomplete. A {@link TrainSplit} lists none: its
 * tasks join the run as they are played, each with its own number of attempts. Each episode is its
 * task's next attempt, or replaces one that the host spoilt. An abandoned one is never replaced.
 */
public final class OpenRun implements AutoCloseable {
  private final Player player;
  private final Recorder recorder;

  private OpenRun(Player player, @Nullable Path directory) {
    this.player = player;
    recorder = RunPlugins.recorder(player.tasks(), player.reported(), directory);
  }

  /**
   * Starts a run in a new or empty folder, or goes on with the same run there, after verifying any
   * work that lacks a verdict. Without a folder, nothing is kept of an episode that has ended.
   *
   * @param spec its limits and prompt template are applied; its options and selection only recorded
   * @throws dev.berth.eval.fault.InputException if the tasks cannot be run or scored, or the folder
   *     holds anything else
   */
  public static OpenRun of(
      TaskSet tasks, RunSpec spec, Substrate substrate, @Nullable Path directory) {
    Spec stored = spec.stored().withOption(RunOptions.OPEN_ENDED, "true");
    if (tasks instanceof TrainSplit train) {
      stored = stored.withOption(RunOptions.TRAIN, "true");
      spec.promptTemplate()
          .ifPresent(template -> template.requireFits(train.listing(List.of(TrainSplit.idOf(0)))));
    }
    OpenRun run =
        new OpenRun(Player.of(tasks, environment -> null, stored).with(substrate), directory);
    try {
      run.recorder.resumeAll(tasks);
    } catch (RuntimeException e) {
      run.close();
      throw e;
    }
    return run;
  }

  public TaskSet tasks() {
    return player.tasks();
  }

  /**
   * Returns the most episodes that may be under way at once: what {@linkplain Substrate#capacity
   * the substrate has room for}, and what fits in two thirds of the heap. A JVM whose heap is full
   * stalls for minutes before it fails.
   */
  public int capacity() {
    long fitting =
        Runtime.getRuntime().maxMemory() / 3 * 2 / Math.max(1, tasks().traits().trialBytes());
    return (int) Math.min(player.substrate().capacity(), Math.max(1, fitting));
  }

  /**
   * Reads something, such as the instruction, from what an agent would be handed. It is no attempt.
   */
  public <T> T preview(Task task, Function<Environment, T> reader) {
    try (Environment environment = task.open()) {
      return reader.apply(player.handed(task, environment));
    }
  }

  /**
   * Starts an attempt, and its clock. The caller must end it.
   *
   * @throws InfrastructureException if the task cannot be opened or scored, which is recorded. Its
   *     message is for the host, and not for the agent
   */
  public Episode start(Task task) {
    Environment own;
    try {
      own = player.open(task);
    } catch (InfrastructureException e) {
      var unused =
          recorder.addNext(task, TrialRecord.unscored(task, 1, Work.none(), Faults.describe(e), e));
      throw e;
    }
    try {
      return new Episode(task, own, player.handed(task, own));
    } catch (InfrastructureException e) {
      new Episode(task, own, own).fail(e);
      throw e;
    }
  }

  /** Returns the run as it stands, which has no trial if it has no folder. */
  public Run run() {
    return new Run(recorder.run(), Optional.empty());
  }

  /** Writes the summary, and lets go of the folder. End the episodes first. */
  @Override
  public void close() {
    recorder.close();
  }

  /**
   * One attempt under way. Ending it closes its environment, and verifies and records its work.
   * That throws {@link IllegalStateException} the second time, and {@link InfrastructureException}
   * if the run cannot be written.
   */
  public final class Episode {
    private final Task task;
    private final Environment own;
    private final Environment handed;
    private final AtomicBoolean ended = new AtomicBoolean();

    private Episode(Task task, Environment own, Environment handed) {
      this.task = task;
      this.own = own;
      this.handed = handed;
    }

    /** Returns what the agent is handed. */
    public Environment environment() {
      return handed;
    }

    /**
     * Returns whether the time limit has passed. The caller should then {@link #submit} nothing.
     */
    public boolean isOutOfTime() {
      return own.trace().timeLeft().orElseThrow().isZero();
    }

    /** Ends it with the agent's answer, which counts only in time, and its output files. */
    @CanIgnoreReturnValue
    public Trial submit(@Nullable String answer) {
      return end(new Ending(answer, null, null));
    }

    /**
     * Ends it without an answer. An {@link InfrastructureException} is a fault of the host. Any
     * other cause, such as a client that left, is a crash, unless a limit was already reached.
     */
    @CanIgnoreReturnValue
    public Trial fail(Throwable cause) {
      return isOutOfTime() ? submit(null) : end(new Ending(null, cause, null));
    }

    private Trial end(Ending ending) {
      checkState(!ended.getAndSet(true), "the episode has ended");
      own.close();
      return new Trial(recorder.addNext(task, ending.toTrial(task, 1, own)));
    }
  }
}

package dev.berth.eval.internal.engine;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.util.concurrent.Striped;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.berth.eval.agent.Meter;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.internal.store.Outcome;
import dev.berth.eval.internal.store.Plan;
import dev.berth.eval.internal.store.RunFolder;
import dev.berth.eval.internal.store.Spec;
import dev.berth.eval.internal.store.StoredRun;
import dev.berth.eval.internal.store.Tokens;
import dev.berth.eval.internal.store.TrialRecord;
import dev.berth.eval.internal.store.TrialTable;
import dev.berth.eval.internal.store.Tries;
import dev.berth.eval.internal.store.Work;
import dev.berth.eval.io.Text;
import dev.berth.eval.plugin.Option;
import dev.berth.eval.task.Task;
import dev.berth.eval.task.TaskSet;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Takes trials to their outcomes and stores them. Every way into a run goes through one, so all
 * have the same rules. Safe for use from many threads, each on its own task and attempt.
 */
public final class Recorder implements AutoCloseable {
  private static final int MOST_FAULTS_IN_A_ROW = 8;

  private final Plan plan;
  private final Judging judging;
  private final Context context;
  private final Map<String, Task> tasks;
  private final @Nullable RunFolder directory;
  private final TrialTable trials;
  private final FreeAttempts free;
  private final Striped<Lock> slotLocks = Striped.lock(64);
  // Shared by those who store, and exclusive to close, so that the summary misses no stored trial.
  private final ReadWriteLock open = new ReentrantReadWriteLock();
  private final AtomicReference<@Nullable String> fatalFault = new AtomicReference<>();
  private final AtomicInteger faultsInARow = new AtomicInteger();
  private volatile Optional<String> cutShortBy = Optional.empty();
  private boolean closed;
  private boolean verifies = true;

  /** What the layers above know of a run's plug-ins. */
  public interface Context {
    Set<String> extentOptions();

    Option<?> declared(String option);

    String summaryJson(StoredRun run);
  }

  /** Without a folder, nothing is stored. */
  public Recorder(TaskSet tasks, Spec spec, @Nullable Path folder, Context context) {
    this.context = context;
    tasks.requireScorable();
    spec.requireValid();
    judging = Judging.of(spec);
    Plan wanted = Plan.of(tasks, spec, context.extentOptions());
    directory = folder == null ? null : RunFolder.open(folder, wanted, tasks, context::declared);
    plan = directory == null
        ? wanted.withBaselineOf(tasks, wanted)
        : directory.opened().plan();
    List<TrialRecord> stored =
        directory == null ? List.of() : directory.opened().trials();
    trials = TrialTable.of(plan, stored);
    free = new FreeAttempts(spec.isOpenEnded() ? stored : List.of());
    ListMultimap<String, TrialRecord> scored = Multimaps.index(
        Iterables.filter(stored, trial -> trial.status() == Outcome.SCORED), TrialRecord::taskId);
    // A view, so that only a task that needs its rewards has them read.
    this.tasks = Maps.uniqueIndex(
        tasks.stream()
            .map(task -> task instanceof Task.Judged judged
                ? judged.inRun(Lists.transform(
                    scored.get(task.id()), trial -> trial.reward().orElseThrow()))
                : task)
            .toList(),
        Task::id);
  }

  /**
   * Returns whether only this recorder may verify the task's trials, since they share their gold.
   */
  boolean settlesGoldOf(Task task) {
    return !task.equals(tasks.get(task.id()));
  }

  /**
   * Returns a stored trial, after verifying work that lacks a verdict; empty if the agent must be
   * run.
   */
  public Optional<TrialRecord> resume(Task task, int attempt, Meter judge) {
    TrialRecord stored = trials.get(slot(task.id(), attempt));
    if (stored == null || !isToBeVerified(stored)) {
      return Optional.ofNullable(stored).filter(TrialRecord::isFinished);
    }
    if (!verifies && stored.status() == Outcome.SUBMITTED && damage(stored).isEmpty()) {
      return Optional.of(stored);
    }
    Optional<String> damage = damage(stored);
    if (damage.isPresent()) {
      store(stored.slot(), lost(task, stored, damage.get()));
      return Optional.empty();
    }
    return Optional.of(settle(
        inThisRun(task),
        stored.awaitsVerdict() ? TrialRecord.handedIn(task, attempt, stored.work()) : stored,
        judge));
  }

  private boolean isToBeVerified(TrialRecord stored) {
    return stored.awaitsVerdict() || judging.blames(stored);
  }

  boolean awaitsVerdict(Plan.Slot slot) {
    TrialRecord stored = trials.get(slot);
    return stored != null && isToBeVerified(stored);
  }

  private static Optional<String> damage(TrialRecord stored) {
    try {
      for (TrialRecord one : List.of(stored, stored.firstCrash())) {
        var unused = List.of(
            one.submission(), one.work().steps().get(), one.work().instruction().get());
      }
      return Optional.empty();
    } catch (InputException e) {
      return Optional.of(Faults.describe(e));
    }
  }

  @CanIgnoreReturnValue
  public TrialRecord add(TrialRecord trial, Meter judge) {
    TrialRecord earlier = trials.get(slot(trial.taskId(), trial.attempt()));
    checkState(
        earlier == null || !isToBeVerified(earlier),
        "attempt %s at %s is already handed in; call resume to verify it again",
        trial.attempt(),
        trial.taskId());
    if (earlier != null && earlier.hasCrash()) {
      TrialRecord crash = earlier;
      earlier = damage(crash)
          .map(cause -> lost(requireNonNull(tasks.get(crash.taskId())), crash, cause))
          .orElse(crash);
    }
    TrialRecord outcome =
        settle(earlier == null || earlier.isFinished() ? trial : trial.after(earlier), judge);
    countFaults(outcome);
    return outcome;
  }

  /**
   * Takes a trial of an open-ended run to its outcome, as its task's next attempt. The task need
   * not be among the run's yet. Without a folder, nothing is kept.
   */
  public TrialRecord addNext(Task task, TrialRecord played) {
    if (directory == null) {
      return judging.settle(inThisRun(task), played, Meter.UNLIMITED, UnaryOperator.identity());
    }
    if (!plan.tasks().containsKey(task.id()) && trials.added(task.id()) == null) {
      trials.add(Plan.Entry.of(task));
    }
    TrialRecord trial = played.asAttempt(free.take(task.id()));
    TrialRecord earlier = trials.get(trial.slot());
    TrialRecord outcome =
        settle(inThisRun(task), earlier == null ? trial : trial.after(earlier), Meter.UNLIMITED);
    free.offer(outcome);
    return outcome;
  }

  /** Verifies the stored work of an open-ended run that lacks a verdict. */
  public void resumeAll(TaskSet source) {
    for (TrialRecord stored : run().trials()) {
      if (isToBeVerified(stored)) {
        var unused = resume(source.task(stored.taskId()), stored.attempt(), Meter.UNLIMITED);
      }
    }
  }

  private Task inThisRun(Task task) {
    return tasks.getOrDefault(task.id(), task);
  }

  /** An agent that fails every time has most likely lost its provider, or was never started. */
  private void countFaults(TrialRecord outcome) {
    if (outcome.work().tries().fault() != null) {
      if (faultsInARow.incrementAndGet() == MOST_FAULTS_IN_A_ROW) {
        String last = requireNonNullElse(outcome.work().agentError(), outcome.error());
        fatalFault.compareAndSet(
            null, MOST_FAULTS_IN_A_ROW + " trials in a row have failed; the last: " + last);
      }
    } else if (outcome.work().submission() != null) {
      faultsInARow.set(0);
    }
  }

  /** Takes over another run's trial, with its cost, and verifies its work afresh. */
  public void adopt(Task task, TrialRecord source) {
    TrialRecord other = source.with(source.work().judgedFor(Tokens.ZERO));
    Optional<String> lost = damage(other);
    TrialRecord trial;
    if (lost.isPresent()) {
      trial = lost(task, other, lost.get());
    } else if (!other.isHandedIn()) {
      trial = TrialRecord.unscored(
          task, other.attempt(), other.work(), requireNonNullElse(other.error(), "unscored"));
    } else if (other.work().submission() == null && other.status() == Outcome.SCORED) {
      trial = TrialRecord.unscored(
          task, other.attempt(), other.work(), "it was imported without its submission");
    } else {
      trial = TrialRecord.handedIn(task, other.attempt(), other.work());
    }
    TrialRecord unused = settle(trial, Meter.UNLIMITED);
  }

  private static TrialRecord lost(Task task, TrialRecord stored, String damage) {
    Tries after = Tries.FIRST.after(stored);
    Work none = Work.none()
        .with(Tokens.NONE.after(stored.work().tokens()), new Tries(null, after.reruns(), null));
    return TrialRecord.unscored(task, stored.attempt(), none, "its stored work is lost: " + damage);
  }

  private TrialRecord settle(TrialRecord trial, Meter judge) {
    return settle(requireNonNull(tasks.get(trial.taskId())), trial, judge);
  }

  private TrialRecord settle(Task task, TrialRecord trial, Meter judge) {
    UnaryOperator<TrialRecord> store = stage -> store(trial.slot(), stage);
    return verifies
        ? judging.settle(task, trial, judge, store)
        : judging.settleIfInstant(task, trial, store);
  }

  /** Leaves work that would take time to verify as submitted, for {@link #addVerdict}. */
  public Recorder withoutVerifying() {
    verifies = false;
    return this;
  }

  /** Stores the outcome of submitted work, unless another process has been quicker. */
  public TrialRecord addVerdict(TrialRecord outcome) {
    Plan.Slot slot = outcome.slot();
    TrialRecord stored = trials.get(slot);
    return stored != null && stored.isFinished() ? stored : store(slot, outcome);
  }

  /** Returns the run as it stands. */
  public StoredRun run() {
    return trials.toRun(directory == null ? null : directory.opened().directory());
  }

  /** Returns the first fault that every further trial would meet. */
  public Optional<String> stopReason() {
    return Optional.ofNullable(fatalFault.get());
  }

  /** Gives the reason to store with a run that is left unfinished without a fatal fault. */
  void cutShortBy(Optional<String> reason) {
    cutShortBy = reason;
  }

  /** Writes the summary and the predictions, and lets go of the folder. */
  @Override
  public void close() {
    open.writeLock().lock();
    try {
      if (!closed) {
        closed = true;
        if (directory != null) {
          StoredRun run = run();
          directory.close(
              run,
              stopReason().or(() -> cutShortBy).filter(why -> !run.isComplete()),
              context::summaryJson);
        }
      }
    } finally {
      open.writeLock().unlock();
    }
  }

  private Plan.Slot slot(String taskId, int attempt) {
    Plan.Slot slot = new Plan.Slot(taskId, attempt);
    checkArgument(
        plan.has(slot),
        "attempt %s at %s is not in this run, whose attempts go from 1 to %s",
        attempt,
        Text.quote(taskId),
        plan.spec().attempts());
    return slot;
  }

  @CanIgnoreReturnValue
  private TrialRecord store(Plan.Slot slot, TrialRecord trial) {
    Lock ofSlot = slotLocks.get(slot);
    open.readLock().lock();
    ofSlot.lock();
    try {
      checkState(!closed, "the recorder is closed");
      if (trial.stopsTheRun()) {
        fatalFault.compareAndSet(null, trial.error());
      }
      TrialRecord earlier = trials.get(slot);
      checkState(
          earlier == null || !earlier.isFinished() || judging.blames(earlier),
          "attempt %s at %s is already recorded",
          slot.attempt(),
          slot.taskId());
      TrialRecord stored = directory == null
          ? trial
          : directory.append(
              trial,
              requireNonNullElseGet(trials.added(slot.taskId()), () -> plan.task(slot.taskId())));
      trials.put(stored);
      return stored;
    } finally {
      ofSlot.unlock();
      open.readLock().unlock();
    }
  }
}

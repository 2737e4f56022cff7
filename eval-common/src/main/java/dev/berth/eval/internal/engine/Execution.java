package dev.berth.eval.internal.engine;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.Maps;
import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.berth.eval.agent.Meter;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.internal.store.Plan;
import dev.berth.eval.internal.store.StoredRun;
import dev.berth.eval.internal.store.TrialRecord;
import dev.berth.eval.task.Task;
import dev.berth.eval.task.TaskSet;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the trials that a run still lacks. Jobs on threads of their own take trials from
 * the backlog and record them. The calling thread only reports progress, until the last job ends.
 */
public final class Execution {
  interface Job {
    public void run() throws InterruptedException;
  }

  /** How the trials get played. It starts the first jobs, which may start more. */
  public interface Schedule {
    void start(Execution execution) throws InterruptedException;
  }

  /** Hears of the pass, on the thread that runs it. */
  public interface Listener {
    /** Is called at the start with no trial, and then with each trial as it ends. */
    void heard(@Nullable TrialRecord trial, int done, int total, int unscored);
  }

  private static final Object ALL_ENDED = new Object();

  private final Recorder recorder;
  private final Map<String, Task> tasks;
  private final Plan plan;
  private final CostCap cap;
  private final Backlog backlog;
  private final int total;
  // Each is a trial, what a job threw, or ALL_ENDED.
  private final BlockingQueue<Object> news = new LinkedBlockingQueue<>();
  private final AtomicInteger jobs = new AtomicInteger();
  private final ExecutorService pool = Executors.newCachedThreadPool(
      new ThreadFactoryBuilder().setNameFormat("berth-trial-%d").setDaemon(true).build());

  public Execution(Recorder recorder, TaskSet tasks, Purse purse) {
    this.recorder = recorder;
    this.tasks = Maps.uniqueIndex(tasks, Task::id);
    StoredRun before = recorder.run();
    plan = before.plan();
    cap = CostCap.of(before, purse);
    backlog = new Backlog(before);
    total = plan.size();
  }

  /**
   * Closes the recorder, and returns why it stopped early. If interrupted, it leaves the flag set.
   */
  public Optional<String> run(Schedule schedule, Listener listener) {
    boolean interrupted = false;
    try (recorder) {
      try {
        int done = total - backlog.size();
        listener.heard(null, done, total, 0);
        start(() -> schedule.start(this));
        report(done, listener);
      } catch (InterruptedException e) {
        interrupted = true;
      } finally {
        backlog.clear();
        pool.shutdownNow();
        // Gives stopped trials the time to close their environments.
        MoreExecutors.shutdownAndAwaitTermination(pool, Duration.ofSeconds(10));
        Optional<StopReason> reason =
            interrupted ? Optional.of(StopReason.INTERRUPTED) : cap.purse().refusal();
        recorder.cutShortBy(reason.map(StopReason::words));
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
    return recorder
        .stopReason()
        .or(() -> cap.purse()
            .refusal()
            .map(StopReason::words)
            .filter(why -> !recorder.run().isComplete()));
  }

  private void report(int kept, Listener listener) throws InterruptedException {
    int done = kept;
    int unscored = 0;
    for (Object next = news.take(); next != ALL_ENDED; next = news.take()) {
      if (next instanceof Throwable thrown) {
        Throwables.throwIfUnchecked(thrown);
        throw new InfrastructureException("a trial was cut short: " + thrown, thrown);
      }
      TrialRecord trial = (TrialRecord) next;
      unscored += trial.isFinished() ? 0 : 1;
      listener.heard(trial, ++done, total, unscored);
    }
  }

  void start(Job job) {
    jobs.incrementAndGet();
    pool.execute(() -> {
      try {
        job.run();
      } catch (Throwable e) {
        news.add(e);
      } finally {
        if (jobs.decrementAndGet() == 0) {
          news.add(ALL_ENDED);
        }
      }
    });
  }

  /** Plays or verifies one trial. */
  void play(Player player, Plan.Slot slot) throws InterruptedException {
    if (resumeOrAdmit(slot, cap)) {
      try {
        add(player.play(task(slot), slot.attempt(), cap.ofAgent()), cap);
      } catch (Episode.CutShort e) {
        addCutShort(e.trial);
        throw e;
      }
    }
  }

  boolean isEnding() {
    return pool.isShutdown();
  }

  public int waiting() {
    return backlog.size();
  }

  /** Takes the next trials; none at the end, or after a fatal fault. */
  List<Plan.Slot> take(int most) {
    return recorder.stopReason().isPresent() ? List.of() : backlog.take(most);
  }

  CostCap cap() {
    return cap;
  }

  Task task(Plan.Slot slot) {
    return requireNonNull(tasks.get(slot.taskId()));
  }

  String digest(Plan.Slot slot) {
    return plan.task(slot.taskId()).digest();
  }

  boolean awaitsVerdict(Plan.Slot slot) {
    return recorder.awaitsVerdict(slot);
  }

  /** See {@link Recorder#settlesGoldOf}. */
  boolean settlesGoldOf(Task task) {
    return recorder.settlesGoldOf(task);
  }

  /**
   * Verifies any stored work, which costs nothing unless it needs a judge. Returns whether the
   * agent is to be run.
   */
  boolean resumeOrAdmit(Plan.Slot slot, CostCap share) {
    Optional<TrialRecord> resumed = recorder.resume(task(slot), slot.attempt(), share.ofJudge());
    resumed.ifPresent(news::add);
    return resumed.isEmpty() && cap.purse().refusal().isEmpty();
  }

  /** Records a trial that was played, and verifies it if it has no verdict yet. */
  void add(TrialRecord played, CostCap share) {
    share.played(played);
    news.add(recorder.add(played, share.ofJudge()));
  }

  /** Records the cost of a trial that the end of the pass cut short. */
  void addCutShort(TrialRecord trial) {
    recorder.add(trial, Meter.UNLIMITED);
  }
}

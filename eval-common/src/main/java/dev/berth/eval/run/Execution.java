package dev.berth.eval.run;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.Maps;
import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.task.Task;
import dev.berth.eval.task.TaskSet;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * One pass over the trials that a run still lacks. Jobs on threads of their own take trials from
 * the backlog and record them. The calling thread only reports progress, until the last job ends.
 */
final class Execution {
  interface Job {
    void run() throws InterruptedException;
  }

  /** How the trials get played. It starts the first jobs, which may start more. */
  interface Schedule {
    void start(Execution execution);
  }

  private enum Event {
    COUNTS,
    UNSCORED,
    ALL_ENDED
  }

  private final RunRecorder recorder;
  private final Map<String, Task> tasks;
  private final Plan plan;
  private final CostCap cap;
  private final Backlog backlog;
  private final int total;
  // Each is an Event, or what a job threw.
  private final BlockingQueue<Object> news = new LinkedBlockingQueue<>();
  private final AtomicInteger jobs = new AtomicInteger();
  private final ExecutorService pool = Executors.newCachedThreadPool(
      new ThreadFactoryBuilder().setNameFormat("berth-trial-%d").setDaemon(true).build());

  Execution(RunRecorder recorder, TaskSet tasks, OptionalDouble maxCost) {
    this.recorder = recorder;
    this.tasks = Maps.uniqueIndex(tasks, Task::id);
    Run before = recorder.run();
    plan = before.plan();
    cap = CostCap.of(before, maxCost);
    backlog = new Backlog(before);
    total = before.taskIds().size() * before.spec().attempts();
  }

  /** Closes the recorder. If interrupted, it returns what is done with the flag still set. */
  Run run(Schedule schedule, Consumer<Progress> listener) {
    boolean interrupted = false;
    try (recorder) {
      try {
        int done = total - backlog.size();
        listener.accept(new Progress(done, total, 0));
        start(() -> schedule.start(this));
        report(done, listener);
      } catch (InterruptedException e) {
        interrupted = true;
      } finally {
        backlog.clear();
        pool.shutdownNow();
        // Gives stopped trials the time to close their environments.
        MoreExecutors.shutdownAndAwaitTermination(pool, Duration.ofSeconds(10));
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
    Run run = recorder.run();
    return run.stopReason().isPresent() || run.summary().overall().isComplete()
        ? run
        : cap.refusal().map(run::stoppedFor).orElse(run);
  }

  private void report(int kept, Consumer<Progress> listener) throws InterruptedException {
    int done = kept;
    int unscored = 0;
    for (Object next = news.take(); next != Event.ALL_ENDED; next = news.take()) {
      if (next instanceof Throwable thrown) {
        Throwables.throwIfUnchecked(thrown);
        throw new InfrastructureException("a trial was cut short: " + thrown, thrown);
      }
      unscored += next == Event.UNSCORED ? 1 : 0;
      listener.accept(new Progress(++done, total, unscored));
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
          news.add(Event.ALL_ENDED);
        }
      }
    });
  }

  boolean isEnding() {
    return pool.isShutdown();
  }

  int waiting() {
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
    return requireNonNull(plan.tasks().get(slot.taskId())).digest();
  }

  boolean awaitsVerdict(Plan.Slot slot) {
    return recorder.awaitsVerdict(slot);
  }

  /** See {@link RunRecorder#settlesGoldOf}. */
  boolean settlesGoldOf(Task task) {
    return recorder.settlesGoldOf(task);
  }

  /**
   * Verifies any stored work, which costs nothing unless it needs a judge. Returns whether the
   * agent is to be run.
   */
  boolean resumeOrAdmit(Plan.Slot slot, CostCap share) {
    Optional<Trial> resumed = recorder.resume(task(slot), slot.attempt(), share.ofJudge());
    resumed.ifPresent(this::announce);
    return resumed.isEmpty() && cap.refusal().isEmpty();
  }

  /** Records a trial that was played, and verifies it if it has no verdict yet. */
  void add(Trial played, CostCap share) {
    share.played(played);
    announce(recorder.add(played, share.ofJudge()));
  }

  /** Records the cost of a trial that the end of the pass cut short. */
  void addCutShort(Trial trial) {
    recorder.add(trial);
  }

  private void announce(Trial trial) {
    news.add(trial.isFinished() ? Event.COUNTS : Event.UNSCORED);
  }
}

package dev.berth.eval.run;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.berth.eval.agent.Meter;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.internal.Concurrency;
import dev.berth.eval.internal.engine.Judging;
import dev.berth.eval.internal.engine.Recorder;
import dev.berth.eval.internal.engine.TasksOfRun;
import dev.berth.eval.internal.store.RunFolder;
import dev.berth.eval.internal.store.RunOptions;
import dev.berth.eval.internal.store.StoredRun;
import dev.berth.eval.internal.store.TrialRecord;
import dev.berth.eval.internal.store.TrialTable;
import dev.berth.eval.io.Disk;
import dev.berth.eval.io.Parallel;
import dev.berth.eval.io.Text;
import dev.berth.eval.plugin.Option;
import dev.berth.eval.plugin.Option.Trait;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.plugin.Plugins;
import dev.berth.eval.task.Selection;
import dev.berth.eval.task.Task;
import dev.berth.eval.task.TaskSet;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Judges a run's stored submissions again, into a new run. No agent is run, and the first run is
 * not changed. The new run has the same transcripts, tokens and gaps. It is immutable.
 */
public final class Rescoring {

  private final Run source;
  private final TaskSet tasks;
  private final RunSpec spec;
  private final int concurrency;

  private Rescoring(Run source, TaskSet tasks, RunSpec spec, int concurrency) {
    if (source.spec().crashes() == Crashes.FAIL && spec.crashes() != Crashes.FAIL) {
      throw new InputException(
          "--crashes: the run has already counted its crashes against the agent");
    }
    this.source = source;
    this.tasks = tasks;
    this.spec = spec;
    this.concurrency = concurrency;
  }

  /**
   * Scores with these tasks' verifiers, as of another judge or corrected answers.
   *
   * @throws InputException if they lack a task of the run, or would hand the agent something else
   */
  public static Rescoring of(Run source, TaskSet tasks) {
    // The stored options would name a judge and answers that no longer hold.
    RunPlugins plugins = new RunPlugins(source.stored().spec());
    Options others =
        source.spec().options().only(name -> !plugins.declared(name).is(Trait.SCORING));
    return new Rescoring(
        source,
        TasksOfRun.in(tasks, source.stored().plan()),
        source.spec().withOptions(others),
        Concurrency.DEFAULT);
  }

  /**
   * Loads the run's benchmark by name, with its stored options and these in their place. A new
   * judge takes none of the old one's settings. Secrets must be given again.
   *
   * @throws InputException if the tasks cannot be loaded, or are not the run's
   */
  public static Rescoring of(Run source, Options changes) {
    Benchmark benchmark = Benchmark.named(source.spec().benchmark());
    Plugins.requireRead(changes, List.of(benchmark), RunOptions.ALL);
    for (String extent : source.stored().plan().extentFacts()) {
      Optional<String> stored = source.spec().options().get(extent);
      if (stored.isPresent()
          && changes.get(extent).isPresent()
          && !stored.equals(changes.get(extent))) {
        throw new InputException("--" + extent + ": the run was made with "
            + Text.quote(stored.get()) + "; choose among its tasks with -i or -x");
      }
    }
    Options options = changes.withAll(reusable(source, benchmark, changes).values());
    TaskSet tasks = TasksOfRun.in(
        benchmark instanceof Benchmark.Trainable trainable
                && options.get(RunOptions.TRAIN).orElse(false)
            ? trainable.trainSplit(options)
            : benchmark.load(options),
        source.stored().plan());
    return new Rescoring(source, tasks, source.spec().withOptions(options), Concurrency.DEFAULT);
  }

  /** Returns the stored options that the changes leave in force. */
  private static Options reusable(Run source, Benchmark benchmark, Options changes) {
    RunPlugins plugins = new RunPlugins(source.stored().spec());
    Set<String> given = changes.values().keySet();
    List<String> replaced =
        given.stream().filter(name -> plugins.declared(name).is(Trait.SCORING)).toList();
    // A cache vouches that a judge is unchanged, which only the user can do.
    Options stored = source
        .spec()
        .options()
        .only(name -> !given.contains(name)
            && !plugins.declared(name).is(Trait.CACHE)
            && replaced.stream().noneMatch(owner -> name.startsWith(owner + "-")));
    // A run may come from someone else, whose file must not start a program or direct a key.
    for (Option<?> option : Plugins.optionsOf(List.of(benchmark))) {
      if (stored.get(option.name()).filter(option::isUnsafe).isPresent()) {
        throw new InputException(
            "the run's --" + option
                + " names a command, server or key, which is not taken from a stored file; give it again, with its settings");
      }
    }
    return stored;
  }

  /** Scores only some of the run's tasks. */
  public Rescoring select(Selection selection) {
    return new Rescoring(source, tasks.select(selection), spec, concurrency);
  }

  /** Sets what the run's crashes come to. By default the run's own rule holds. */
  public Rescoring crashes(Crashes crashes) {
    return new Rescoring(source, tasks, spec.withCrashes(crashes), concurrency);
  }

  /** Sets how many submissions are verified at once, from 1 to 1,024. The default is 4. */
  public Rescoring concurrency(int concurrency) {
    Concurrency.check(concurrency, Concurrency.MAX_IN_ONE_JVM);
    return new Rescoring(source, tasks, spec, concurrency);
  }

  /** Scores, and keeps the new run in memory. */
  public Run run() {
    return run(RunPlugins.recorder(tasks, spec.stored(), null));
  }

  /**
   * Scores into a new or empty folder, or goes on with the same rescoring there. If the calling
   * thread is interrupted, this returns what is done so far, with the interrupt flag still set.
   *
   * @throws InputException if the folder is the first run's, or holds anything else
   */
  @CanIgnoreReturnValue
  public Run run(Path directory) {
    if (source.directory().filter(own -> Disk.isSame(own, directory)).isPresent()) {
      throw new InputException(directory + ": is the run to be rescored; choose a new folder");
    }
    if (Run.isIn(directory)) {
      requireSameWork(RunFolder.read(directory), directory);
    }
    return run(RunPlugins.recorder(tasks, spec.stored(), directory));
  }

  /** Two runs of one agent have the same plan, so only their work tells them apart. */
  private void requireSameWork(StoredRun earlier, Path directory) {
    TrialTable own = TrialTable.of(source.stored().plan(), source.stored().trials());
    for (TrialRecord trial : earlier.trials()) {
      TrialRecord original = own.get(trial.slot());
      if (original != null && Judging.of(spec.stored()).blames(original)) {
        original = original.firstCrash();
      }
      if (original != null
          && trial.isHandedIn()
          && original.isHandedIn()
          && !isSameWork(trial, original)) {
        throw new InputException(directory + ": holds other work for " + Text.quote(trial.taskId())
            + " than the run to be rescored; choose another folder");
      }
    }
  }

  private static boolean isSameWork(TrialRecord one, TrialRecord other) {
    return one.startedAt().equals(other.startedAt()) && one.submission().equals(other.submission());
  }

  private Run run(Recorder recorder) {
    Map<String, Task> byId = Maps.uniqueIndex(tasks, Task::id);
    // Last first, so that an open-ended run shows what is missing if this is cut short.
    List<TrialRecord> trials = spec.stored().isOpenEnded()
        ? Lists.reverse(source.stored().trials())
        : source.stored().trials();
    try (recorder) {
      Parallel.forEach(trials, concurrency, trial -> {
        Task task = byId.get(trial.taskId());
        if (task != null
            && recorder.stopReason().isEmpty()
            && recorder.resume(task, trial.attempt(), Meter.UNLIMITED).isEmpty()) {
          recorder.adopt(task, trial);
        }
      });
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return new Run(recorder.run(), recorder.stopReason());
  }
}

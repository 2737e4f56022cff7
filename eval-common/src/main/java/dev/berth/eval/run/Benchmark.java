package dev.berth.eval.run;

import dev.berth.eval.fault.InputException;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.plugin.Plugin;
import dev.berth.eval.plugin.Plugins;
import dev.berth.eval.table.Table;
import dev.berth.eval.table.TrialView;
import dev.berth.eval.task.Task;
import dev.berth.eval.task.TaskSet;
import dev.berth.eval.task.TrainSplit;
import dev.berth.eval.task.Traits;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;

/** A source of tasks that is found by name. List it in {@code META-INF/services}. */
public interface Benchmark extends Plugin {
  /**
   * Returns the benchmark of this name on the class path.
   *
   * @throws InputException if there is none
   */
  static Benchmark named(String name) {
    return Plugins.named(Benchmark.class, "benchmark", name);
  }

  /**
   * Loads tasks; with no options, a built-in set that needs no key or network.
   *
   * @throws InputException if an option, or a file that it names, cannot be used
   */
  TaskSet load(Options options);

  /**
   * Returns this benchmark's own sections of a summary, made from the stored run alone. It may ask
   * the run's summary for scores, but not for its tables or its text.
   */
  default List<Table> tables(Run stored) {
    return List.of();
  }

  /**
   * Returns more lenient ways to mark a trial, by names in snake_case, whose means a summary shows
   * beside the score. Each is asked only about scored trials with less than the full reward. It
   * gives a value up to 1, or nothing if the stored trial does not tell.
   */
  default Map<String, Function<Trial, OptionalDouble>> lenientRewards() {
    return Map.of();
  }

  /**
   * Returns what a run's page shows of each trial beyond its verdict and transcript, made from the
   * stored run alone.
   */
  default Function<Trial, TrialView> trialViews(Run stored) {
    return trial -> TrialView.empty();
  }

  /**
   * Returns whether a run with these {@linkplain Run#about facts} may be of secret tasks. It is
   * asked only about a run that does not record {@link Traits#secret}, such as an imported one.
   */
  default boolean mayBeSecret(Map<String, String> about) {
    return false;
  }

  /** Returns how many points a reward of 1 is. A comparison's leading tables are in points. */
  default int fullMarks() {
    return 1;
  }

  /** A benchmark that can make any number of fresh tasks. */
  interface Trainable extends Benchmark {
    /**
     * Returns the train split for the options of {@link #load}. Its secret is {@link Options#SALT}.
     *
     * @throws InputException if an option cannot be used
     */
    TrainSplit trainSplit(Options options);
  }

  /** A benchmark whose gold a judge settles during each run. */
  interface Judged extends Benchmark {
    /**
     * Returns the baseline's mean on any set of task ids, as {@link Task#baselineReward} is not
     * known beforehand. It may read the run's trials and {@link Run#about}, but not its summary.
     */
    Function<Set<String>, OptionalDouble> baselineMeans(Run stored);

    /** Returns the gold by task id. A comparison says where two runs disagree on it. */
    Map<String, String> settledGold(Run stored);
  }
}

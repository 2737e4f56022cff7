package dev.berth.eval.internal.summary;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.primitives.Doubles;
import dev.berth.eval.internal.stats.Sample;
import dev.berth.eval.internal.store.Outcome;
import dev.berth.eval.internal.store.Plan;
import dev.berth.eval.internal.store.StoredRun;
import dev.berth.eval.internal.store.TrialRecord;
import dev.berth.eval.table.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** A run's results by task, from which the score of any group of its tasks is made. */
public final class Ledger {
  private final StoredRun run;
  private final Extras extras;
  private final Plan plan;
  private final ListMultimap<String, TrialRecord> trials;
  private final Map<String, TaskResult> results = new HashMap<>();
  private final Function<Set<String>, OptionalDouble> judgedBaseline;
  private final Supplier<List<Table>> tables;

  Ledger(StoredRun run, Extras extras) {
    this.run = run;
    this.extras = extras;
    plan = run.plan();
    trials = Multimaps.index(run.trials(), TrialRecord::taskId);
    for (Plan.Entry task : plan.tasks().values()) {
      TaskResult.of(task, trialsOf(task)).ifPresent(result -> results.put(task.id(), result));
    }
    judgedBaseline = extras.ask("baseline", extras::baselineMeans, ids -> OptionalDouble.empty());
    tables = Suppliers.memoize(extras::tablesOrCause);
  }

  StoredRun run() {
    return run;
  }

  public Extras extras() {
    return extras;
  }

  /** Returns the benchmark's own tables, which may be made from the rest of the summary. */
  public List<Table> tables() {
    return tables.get();
  }

  List<TrialRecord> trialsOf(Plan.Entry task) {
    return trials.get(task.id());
  }

  public int attemptsAt(String taskId) {
    return plan.attemptsAt(trials.get(taskId));
  }

  /**
   * Returns what each of a task's trials weighs, so that every task weighs the same. It is 1 unless
   * the run is open-ended.
   */
  double weightIn(String taskId) {
    return (double) plan.spec().attempts() / attemptsAt(taskId);
  }

  public Optional<TaskResult> resultOf(String taskId) {
    return Optional.ofNullable(results.get(taskId));
  }

  /** Returns the results of those of these tasks that count. */
  List<TaskResult> resultsOf(Collection<Plan.Entry> tasks) {
    return tasks.stream().flatMap(task -> resultOf(task.id()).stream()).toList();
  }

  List<TaskResult> results() {
    return resultsOf(plan.tasks().values());
  }

  /** Returns the baseline's mean, unless it is unknown for any of the tasks. */
  OptionalDouble baselineOn(List<TaskResult> tasks) {
    if (tasks.isEmpty()) {
      return OptionalDouble.empty();
    } else if (tasks.stream().allMatch(result -> result.task().baseline() != null)) {
      return OptionalDouble.of(
          Sample.sum(tasks, result -> requireNonNull(result.task().baseline())) / tasks.size());
    }
    Set<String> ids = tasks.stream().map(result -> result.task().id()).collect(toSet());
    return extras.ask("baseline", () -> judgedBaseline.apply(ids), OptionalDouble.empty());
  }

  /**
   * Returns the mean under a more lenient reward, with the trials and weights of the score. It is
   * empty if no trial counts, or the reward is unknown for one that does.
   */
  Optional<Mean> leniently(Function<TrialRecord, OptionalDouble> reward) {
    List<Sample.Value> means = new ArrayList<>();
    for (Plan.Entry task : plan.tasks().values()) {
      List<Double> values = new ArrayList<>();
      for (TrialRecord trial : Iterables.filter(trialsOf(task), TrialRecord::isFinished)) {
        double own = trial.value().orElseThrow();
        OptionalDouble lenient =
            trial.status() == Outcome.SCORED && own < 1 ? reward.apply(trial) : trial.value();
        if (lenient.isEmpty() || Double.isNaN(lenient.getAsDouble())) {
          return Optional.empty();
        }
        values.add(Doubles.constrainToRange(lenient.getAsDouble(), own, 1));
      }
      TaskResult.ofValues(task, values)
          .ifPresent(result -> means.add(result.clustered(result.mean(), 1)));
    }
    return Mean.of(means);
  }

  /** Weighs each group the same; nothing if a group has no task that counts, or there are none. */
  public Optional<Mean> macro() {
    Map<String, List<Plan.Entry>> groups = plan.tasksBy(plan.groupTag());
    List<Sample.Value> values = new ArrayList<>();
    for (List<Plan.Entry> group : groups.values()) {
      List<TaskResult> counted = resultsOf(group);
      if (counted.isEmpty()) {
        return Optional.empty();
      }
      counted.forEach(result -> values.add(result.clustered(result.mean(), 1.0 / counted.size())));
    }
    return plan.tagNames().contains(plan.groupTag()) ? Mean.of(values) : Optional.empty();
  }
}

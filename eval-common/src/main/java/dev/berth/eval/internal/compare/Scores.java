package dev.berth.eval.internal.compare;

import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import dev.berth.eval.internal.stats.Sample;
import dev.berth.eval.internal.store.Plan;
import dev.berth.eval.internal.store.StoredRun;
import dev.berth.eval.internal.store.TrialRecord;
import dev.berth.eval.internal.summary.Mean;
import dev.berth.eval.internal.summary.RunSummary;
import dev.berth.eval.internal.summary.TaskResult;
import dev.berth.eval.table.Interval;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** A score for each planned task: one run's, or the average of several runs'. */
record Scores(Map<String, TaskScore> byTask) {
  /**
   * One task's score.
   *
   * @param mean of the attempts that count; empty if one of the runs has none
   * @param low the score if each missing trial earned 0
   * @param high the score if each earned 1
   */
  record TaskScore(
      Plan.Entry task,
      OptionalDouble mean,
      double low,
      double high,
      boolean complete,
      boolean rerun) {
    static TaskScore of(Plan.Entry task, Optional<TaskResult> result, int attempts, boolean rerun) {
      OptionalDouble mean = result.stream().mapToDouble(TaskResult::mean).findFirst();
      int gaps = attempts - result.map(TaskResult::counted).orElse(0);
      double total = result.map(TaskResult::total).orElse(0.0);
      return gaps == 0
          ? new TaskScore(task, mean, mean.orElseThrow(), mean.orElseThrow(), true, rerun)
          : new TaskScore(task, mean, total / attempts, (total + gaps) / attempts, false, rerun);
    }

    static TaskScore average(List<TaskScore> scores) {
      return new TaskScore(
          scores.get(0).task,
          scores.stream().allMatch(score -> score.mean.isPresent())
              ? OptionalDouble.of(meanOf(scores, score -> score.mean.orElseThrow()))
              : OptionalDouble.empty(),
          meanOf(scores, TaskScore::low),
          meanOf(scores, TaskScore::high),
          scores.stream().allMatch(TaskScore::complete),
          scores.stream().anyMatch(TaskScore::rerun));
    }
  }

  static Scores of(RunSummary summary) {
    StoredRun run = summary.run();
    Set<String> ranAgain = run.trials().stream()
        .filter(trial -> trial.isFinished() && trial.work().tries().reruns() > 0)
        .map(TrialRecord::taskId)
        .collect(toSet());
    return new Scores(Maps.toMap(
        run.plan().tasks().keySet(),
        id -> TaskScore.of(
            run.plan().task(id),
            summary.ledger().resultOf(id),
            summary.ledger().attemptsAt(id),
            ranAgain.contains(id))));
  }

  /** Gives each the same weight. They must have the same tasks. */
  static Scores average(List<Scores> all) {
    return all.size() == 1
        ? all.get(0)
        : new Scores(Maps.toMap(
            all.get(0).byTask.keySet(),
            id -> TaskScore.average(all.stream().map(one -> one.on(id)).toList())));
  }

  static <T> double meanOf(Collection<T> items, ToDoubleFunction<T> value) {
    return Sample.sum(items, value) / items.size();
  }

  TaskScore on(String taskId) {
    return requireNonNull(byTask.get(taskId));
  }

  /** Keeps these tasks, which it must have. */
  Scores on(Collection<Plan.Entry> tasks) {
    return new Scores(
        tasks.stream().collect(toImmutableMap(Plan.Entry::id, task -> on(task.id()))));
  }

  /** There must be a task. */
  Result result() {
    Collection<TaskScore> all = byTask.values();
    List<Sample.Value> counted = all.stream()
        .filter(score -> score.mean.isPresent())
        .map(score -> TaskResult.inCluster(score.task, score.mean.orElseThrow(), 1))
        .toList();
    Optional<Mean> mean = Mean.of(counted);
    boolean complete = all.stream().allMatch(TaskScore::complete);
    return new Result(
        counted.size(),
        mean.map(Mean::clusters).orElse(0),
        mean.stream().mapToDouble(Mean::mean).findFirst(),
        mean.map(Mean::stderr).orElse(OptionalDouble.empty()),
        mean.flatMap(Mean::ci95),
        complete
            ? new Interval(mean.orElseThrow().mean(), mean.orElseThrow().mean())
            : new Interval(meanOf(all, TaskScore::low), meanOf(all, TaskScore::high)),
        complete,
        all.stream().anyMatch(TaskScore::rerun));
  }
}

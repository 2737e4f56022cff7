package dev.berth.eval.report;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.Fields;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.Status;
import dev.berth.eval.run.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A planned trial, which is null if it was not run. */
record Planned(String taskId, int attempt, @Nullable Trial trial) {
  /** Returns all of a run's, by task and then attempt. */
  static List<Planned> in(Run run) {
    ListMultimap<String, Trial> byTask = Multimaps.index(run.trials(), Trial::taskId);
    List<Planned> all = new ArrayList<>();
    for (String id : run.taskIds()) {
      Map<Integer, Trial> attempts = Maps.uniqueIndex(byTask.get(id), Trial::attempt);
      int planned = run.spec().hasUnevenAttempts()
          ? attempts.keySet().stream().max(Integer::compare).orElse(1)
          : run.spec().attempts();
      for (int attempt = 1; attempt <= planned; attempt++) {
        all.add(new Planned(id, attempt, attempts.get(attempt)));
      }
    }
    return all;
  }

  String status() {
    return trial == null ? "not_run" : Fields.nameOf(trial.status());
  }

  /** Returns the calls of the task's tools; null if nobody traced the agent, as in predictions. */
  @Nullable
  Integer toolCalls() {
    return trial != null && (trial.toolCalls() > 0 || isTraced(trial)) ? trial.toolCalls() : null;
  }

  private static boolean isTraced(Trial trial) {
    try {
      return trial.instruction().isPresent() || !trial.steps().isEmpty();
    } catch (InputException damaged) {
      return true;
    }
  }

  Outcome outcome() {
    if (trial == null) {
      return Outcome.NOT_RUN;
    } else if (trial.value().isEmpty()) {
      return Outcome.UNSCORED;
    } else if (trial.status() == Status.AGENT_FAILED) {
      return Outcome.AGENT_FAILED;
    }
    double value = trial.value().orElseThrow();
    return value == 1 ? Outcome.PASSED : value > 0 ? Outcome.PARTIAL : Outcome.FAILED;
  }

  /** In the order in which a page that cannot hold every trial keeps them. */
  enum Outcome {
    UNSCORED,
    AGENT_FAILED,
    FAILED,
    PARTIAL,
    PASSED,
    NOT_RUN
  }
}

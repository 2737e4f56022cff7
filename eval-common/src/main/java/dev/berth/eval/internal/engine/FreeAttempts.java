package dev.berth.eval.internal.engine;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import dev.berth.eval.internal.store.Plan;
import dev.berth.eval.internal.store.TrialRecord;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Numbers the attempts of an open-ended run as they end. An attempt that the host or a provider
 * spoilt is made again, as a resume would. One that the agent abandoned never is, since it could
 * then choose which of its episodes count.
 */
final class FreeAttempts {
  private final Map<String, Integer> highest = new HashMap<>();
  private final ListMultimap<String, Integer> spoilt = LinkedListMultimap.create();

  FreeAttempts(List<TrialRecord> stored) {
    stored.forEach(this::offer);
  }

  synchronized int take(String taskId) {
    if (spoilt.containsKey(taskId)) {
      return spoilt.get(taskId).remove(0);
    }
    int next = highest.getOrDefault(taskId, 0) + 1;
    checkState(next <= Plan.MOST_OPEN_ATTEMPTS, "the run holds no more attempts at %s", taskId);
    highest.put(taskId, next);
    return next;
  }

  /** Notes a stored trial, whose number is free again if it is to be made again. */
  synchronized void offer(TrialRecord trial) {
    highest.merge(trial.taskId(), trial.attempt(), Math::max);
    if (!trial.isHandedIn() && !trial.hasCrash()) {
      spoilt.put(trial.taskId(), trial.attempt());
    }
  }
}

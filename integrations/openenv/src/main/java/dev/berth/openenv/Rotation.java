package dev.berth.openenv;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.berth.eval.run.OpenRun;
import dev.berth.eval.run.Status;
import dev.berth.eval.run.Trial;
import dev.berth.eval.task.Task;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * Hands out a run's listed tasks in turn. It starts with those that the stored run has least of, so
 * that a restart does not leave the attempts uneven.
 */
final class Rotation {
  private record Place(Task task, int index, long attempts) {}

  private final Queue<Place> due =
      new PriorityQueue<>(Comparator.comparingLong(Place::attempts).thenComparingInt(Place::index));

  Rotation(OpenRun run) {
    Multiset<String> played = HashMultiset.create();
    for (Trial trial : run.run().trials()) {
      // One that the host spoilt is to be played again.
      if (trial.status() != Status.UNSCORED || trial.submission().isPresent()) {
        played.add(trial.taskId());
      }
    }
    for (Task task : run.tasks()) {
      due.add(new Place(task, due.size(), played.count(task.id())));
    }
  }

  synchronized Task next() {
    Place first = due.remove();
    due.add(new Place(first.task, first.index, first.attempts + 1));
    return first.task;
  }
}

package dev.berth.eval.internal.engine;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.internal.store.Plan;
import dev.berth.eval.internal.store.Shard;
import dev.berth.eval.io.Text;
import dev.berth.eval.task.Selection;
import dev.berth.eval.task.Task;
import dev.berth.eval.task.TaskList;
import dev.berth.eval.task.TaskSet;
import dev.berth.eval.task.TrainSplit;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds a stored run's tasks in a set that was loaded anew. What the agent was given is reported as
 * the run has it, and how its work is scored as the new set has it.
 */
public final class TasksOfRun {
  private static final String REWORDED =
      "The instruction differed: the agent had an earlier release's, which may not state every rule that it is now scored by.";

  private TasksOfRun() {}

  public static TaskSet in(TaskSet source, Plan plan) {
    TaskSet given =
        source instanceof TrainSplit train ? train.listing(plan.tasks().keySet()) : source;
    Map<String, Task> byId = Maps.uniqueIndex(given, Task::id);
    Set<String> ids = plan.tasks().keySet();
    refuse(Sets.difference(ids, byId.keySet()), "missing from");
    List<Task> tasks = ids.stream().map(id -> requireNonNull(byId.get(id))).toList();
    List<Task> changed =
        tasks.stream().filter(task -> hasOtherInputs(task, plan)).toList();
    refuse(
        changed.stream()
            .filter(task -> !isOnlyReworded(task, plan))
            .map(Task::id)
            .toList(),
        "with other inputs in");
    // A set may count its own labels or clusters, and those must be of the run's tasks alone.
    boolean isPart = tasks.size() < byId.size();
    TaskSet loaded = isPart
        ? given.select(Selection.all()
            .include(ids.stream().map(id -> id.replaceAll("[*?\\[]", "[$0]")).toList()))
        : given;

    Map<String, String> about = new LinkedHashMap<>(loaded.about());
    Set<String> kept = new TreeSet<>(loaded.traits().guidanceFacts());
    kept.addAll(List.of(TaskSet.SELECTION, Plan.EARLIER_INSTRUCTION, Shard.LIST));
    if (isPart) {
      Map<String, String> ofAll = given.about();
      kept.addAll(Sets.filter(
          loaded.traits().extentFacts(), fact -> Objects.equals(ofAll.get(fact), about.get(fact))));
    }
    kept.forEach(fact -> about.compute(fact, (name, anew) -> plan.about().get(name)));
    if (!changed.isEmpty()) {
      about.put(Plan.EARLIER_INSTRUCTION, REWORDED);
    }
    return TaskList.copyOf(loaded).withTasks(tasks).withAbout(about);
  }

  private static boolean hasOtherInputs(Task task, Plan plan) {
    Plan.Entry stored = plan.task(task.id());
    return !stored.inputDigest().equals(task.inputDigest())
        && !stored.digest().equals(task.digest());
  }

  private static boolean isOnlyReworded(Task task, Plan plan) {
    return task instanceof Task.Reworded reworded
        && reworded.earlierInputDigests().contains(plan.task(task.id()).inputDigest());
  }

  private static void refuse(Collection<String> ids, String how) {
    if (!ids.isEmpty()) {
      throw new InputException("the run has " + Text.count(ids.size(), "task") + " " + how
          + " those given (" + Text.firstOf(List.copyOf(ids), 2)
          + "); give the tasks, condition, seeds or salt that it was made with");
    }
  }
}

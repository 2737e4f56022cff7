package dev.berth.eval.internal.store;

import com.google.common.collect.Lists;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The trial that stands for each task and attempt of a plan. Safe for use from many threads. */
public final class TrialTable {
  private final Plan plan;
  private final Map<String, AtomicReferenceArray<TrialRecord>> byTask = new ConcurrentHashMap<>();
  private final Map<String, Plan.Entry> added = Collections.synchronizedMap(new LinkedHashMap<>());

  TrialTable(Plan plan) {
    this.plan = plan;
  }

  public static TrialTable of(Plan plan, List<TrialRecord> trials) {
    TrialTable table = new TrialTable(plan);
    trials.forEach(table::put);
    return table;
  }

  @Nullable
  public TrialRecord get(Plan.Slot slot) {
    AtomicReferenceArray<TrialRecord> attempts = byTask.get(slot.taskId());
    return attempts == null || slot.attempt() > attempts.length()
        ? null
        : attempts.get(slot.attempt() - 1);
  }

  public void put(TrialRecord trial) {
    byTask.compute(trial.taskId(), (id, earlier) -> {
      AtomicReferenceArray<TrialRecord> attempts = withRoom(earlier, trial.attempt());
      attempts.set(trial.attempt() - 1, trial);
      return attempts;
    });
  }

  private AtomicReferenceArray<TrialRecord> withRoom(
      @Nullable AtomicReferenceArray<TrialRecord> attempts, int attempt) {
    if (attempts == null) {
      return new AtomicReferenceArray<>(
          plan.spec().isOpenEnded() ? attempt : plan.spec().attempts());
    } else if (attempt <= attempts.length()) {
      return attempts;
    }
    AtomicReferenceArray<TrialRecord> larger = new AtomicReferenceArray<>(2 * attempt);
    for (int i = 0; i < attempts.length(); i++) {
      larger.set(i, attempts.get(i));
    }
    return larger;
  }

  /** Adds a task to an open-ended run, unless it has it. */
  public void add(Plan.Entry task) {
    if (!plan.tasks().containsKey(task.id())) {
      added.putIfAbsent(task.id(), task);
    }
  }

  /** Returns the task if it was {@linkplain #add added}. */
  public Plan.@Nullable Entry added(String taskId) {
    return added.get(taskId);
  }

  /** Returns the run as it stands, with the tasks and attempts that it has gained. */
  public StoredRun toRun(@Nullable Path directory) {
    if (!plan.spec().isOpenEnded()) {
      return new StoredRun(plan, toList(), directory);
    }
    List<Plan.Entry> tasks = new ArrayList<>(plan.tasks().values());
    tasks.addAll(added.values());
    List<TrialRecord> trials = trialsOf(Lists.transform(tasks, Plan.Entry::id));
    int most = trials.stream().mapToInt(TrialRecord::attempt).max().orElse(1);
    return new StoredRun(plan.with(most, tasks), trials, directory);
  }

  /** Returns the trials as they stand, by task and then attempt. */
  public List<TrialRecord> toList() {
    return trialsOf(plan.tasks().keySet());
  }

  private List<TrialRecord> trialsOf(Iterable<String> ids) {
    List<TrialRecord> trials = new ArrayList<>();
    for (String id : ids) {
      AtomicReferenceArray<TrialRecord> attempts = byTask.get(id);
      for (int i = 0; attempts != null && i < attempts.length(); i++) {
        TrialRecord trial = attempts.get(i);
        if (trial != null) {
          trials.add(trial);
        }
      }
    }
    return Collections.unmodifiableList(trials);
  }
}

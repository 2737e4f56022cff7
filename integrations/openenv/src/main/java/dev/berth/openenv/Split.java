package dev.berth.openenv;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.berth.eval.agent.SubmitTool;
import dev.berth.eval.io.Json;
import dev.berth.eval.run.OpenRun;
import dev.berth.eval.task.Task;
import dev.berth.eval.task.TrainSplit;
import dev.berth.eval.tool.ToolSpec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The tasks of one run, by index and by id. A train task's index is its seed. */
final class Split {
  static final String TRAIN = "train";
  static final String TEST = "test";

  private static final int MOST_LISTED_TRAIN_TASKS = 1000;
  private static final int TASKS_ASKED_FOR_TOOLS = 4;

  final OpenRun run;
  private final @Nullable TrainSplit train;
  private final ImmutableMap<String, Task> listed;
  private final @Nullable Rotation rotation;
  private final Supplier<List<Json.Written>> tools = Suppliers.memoize(this::firstTools);

  Split(OpenRun run) {
    this.run = run;
    train = run.tasks() instanceof TrainSplit endless ? endless : null;
    rotation = train == null ? new Rotation(run) : null;
    listed = Maps.uniqueIndex(run.tasks(), Task::id);
  }

  String name() {
    return train == null ? TEST : TRAIN;
  }

  /** For the train split, the most that every client can count to. Larger seeds work too. */
  int size() {
    return train == null ? listed.size() : Integer.MAX_VALUE;
  }

  Task at(long index) {
    if (index < 0 || (train == null && index >= size())) {
      throw Refusal.invalid("the " + name() + " split has no task at " + index + "; they start at 0"
          + (train == null ? " and end at " + (size() - 1) : ""));
    }
    return train == null ? listed.values().asList().get((int) index) : train.task(index);
  }

  Task ofSeed(long seed) {
    return at(train == null && seed >= 0 ? seed % size() : seed);
  }

  Task next() {
    return rotation != null ? rotation.next() : at(ThreadLocalRandom.current().nextInt(size()));
  }

  Optional<Task> withId(String id) {
    return train != null && TrainSplit.isId(id)
        ? Optional.of(train.task(id))
        : Optional.ofNullable(listed.get(id));
  }

  Map<String, Object> describe(long index) {
    Task task = at(index);
    return ImmutableMap.of(
        "task_id", task.id(),
        "split", name(),
        "index", index,
        "instruction",
            run.preview(task, handed -> SubmitTool.of(handed).askedForIn(handed).instruction()));
  }

  /** Takes the bounds as a slice in Python does. */
  List<Map<String, Object>> describe(Optional<Long> start, Optional<Long> stop) {
    long from = start.map(this::bound).orElse(0L);
    long to = stop.map(this::bound).orElse((long) size());
    if (train != null && to - from > MOST_LISTED_TRAIN_TASKS) {
      throw Refusal.invalid("the train split is endless; ask task_range for up to "
          + MOST_LISTED_TRAIN_TASKS + " tasks at a time");
    }
    return LongStream.range(from, to).mapToObj(this::describe).toList();
  }

  private long bound(long index) {
    return index < 0
        ? Math.max(0, size() + index)
        : train == null ? Math.min(index, size()) : index;
  }

  /** Returns the tools to list before any reset, which some clients ask for once and keep. */
  List<Json.Written> tools() {
    return tools.get();
  }

  private List<Json.Written> firstTools() {
    Map<String, ToolSpec> byName = new LinkedHashMap<>();
    for (int index = 0; index < Math.min(size(), TASKS_ASKED_FOR_TOOLS); index++) {
      run.preview(at(index), handed -> ToolList.of(handed, SubmitTool.of(handed)))
          .forEach(tool -> byName.putIfAbsent(tool.name(), tool));
    }
    return ToolList.write(byName.values());
  }
}

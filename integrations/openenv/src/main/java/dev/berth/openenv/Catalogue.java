package dev.berth.openenv;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.berth.eval.io.Text;
import dev.berth.eval.plugin.Plugins;
import dev.berth.eval.run.Benchmark;
import dev.berth.eval.run.OpenRun;
import dev.berth.eval.task.Task;
import java.util.List;
import java.util.Optional;

/** The splits that a server offers, and the task that a reset asks for. */
final class Catalogue {
  private static final List<String> CHOOSERS = List.of("task_id", "seed", "index");
  private static final List<String> OF_A_RESET =
      List.of("task_id", "seed", "split", "index", "episode_id");

  record Choice(OpenRun run, Task task) {}

  final String benchmark;
  private final ImmutableSortedMap<String, Split> splits;
  private final boolean trainable;

  Catalogue(List<OpenRun> runs) {
    benchmark = runs.get(0).tasks().benchmark();
    splits =
        ImmutableSortedMap.copyOf(Maps.uniqueIndex(Lists.transform(runs, Split::new), Split::name));
    trainable = splits.containsKey(Split.TRAIN)
        || Plugins.find(Benchmark.class, benchmark).orElse(null) instanceof Benchmark.Trainable;
  }

  List<Split> splits() {
    return splits.values().asList();
  }

  /** Returns the test split if it is served. */
  Split first() {
    return splits().get(0);
  }

  Split named(String name) {
    Split split = splits.get(name);
    if (split == null) {
      throw Refusal.invalid("this server has no split " + Text.quote(name) + ", only "
          + splits.keySet() + (trainable ? "; its --split chooses them" : ""));
    }
    return split;
  }

  Choice choose(Message reset) {
    // A misspelt key would otherwise give some other task, and nobody would notice.
    for (Object key : reset.members().keySet()) {
      if (!OF_A_RESET.contains(key)) {
        throw Refusal.invalid("reset takes no " + Text.quote(key) + ", only " + OF_A_RESET);
      }
    }
    if (CHOOSERS.stream().filter(key -> reset.get(key) != null).count() > 1) {
      throw Refusal.invalid("reset takes only one of " + CHOOSERS);
    }
    Optional<Split> asked = reset.text("split").map(this::named);
    Optional<String> id = reset.text("task_id");
    if (id.isPresent()) {
      return withId(id.get(), asked.map(List::of).orElse(splits()));
    }
    Optional<Long> seed = reset.whole("seed");
    // So that a trainer is never handed the tasks for evaluation by default.
    Split split =
        asked.orElseGet(() -> seed.isPresent() && trainable ? named(Split.TRAIN) : first());
    return new Choice(
        split.run,
        seed.map(split::ofSeed)
            .or(() -> reset.whole("index").map(split::at))
            .orElseGet(split::next));
  }

  private static Choice withId(String id, List<Split> splits) {
    return splits.stream()
        .flatMap(split -> split.withId(id).map(task -> new Choice(split.run, task)).stream())
        .findFirst()
        .orElseThrow(() -> Refusal.invalid("no task has the id " + Text.quote(id) + " in "
            + Lists.transform(splits, Split::name)));
  }
}

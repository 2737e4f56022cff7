package dev.berth.eval.internal.engine;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.internal.store.Plan;
import dev.berth.eval.internal.store.PlanChange;
import dev.berth.eval.internal.store.RunOptions;
import dev.berth.eval.internal.store.Shard;
import dev.berth.eval.internal.store.Spec;
import dev.berth.eval.internal.store.StoredRun;
import dev.berth.eval.internal.store.TrialRecord;
import dev.berth.eval.internal.store.TrialTable;
import dev.berth.eval.io.Text;
import dev.berth.eval.plugin.Option;
import dev.berth.eval.plugin.Options;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Joins the shards of a run, or further attempts at its tasks, or both. */
public final class Merge {
  private static final Shard WHOLE = new Shard(1, 1);

  private Merge() {}

  /**
   * Returns the one run that these are the parts of. Attempts are numbered in the order given.
   *
   * @param declared gives the declaration of an option by its name
   * @throws InputException that says what differs, if they are not such parts
   */
  public static StoredRun of(List<StoredRun> parts, Function<String, Option<?>> declared) {
    StoredRun first = parts.get(0);
    int count = shardOf(first).count();
    for (StoredRun part : parts) {
      if (part.spec().isOpenEnded()) {
        throw new InputException(
            nameOf(part) + ": cannot be merged, since a client chose its attempts as it went");
      }
      List<String> differences =
          new PlanChange(unsharded(first), unsharded(part), declared).differences();
      if (shardOf(part).count() != count) {
        differences.add(
            "the number of shards was " + count + " and is now " + shardOf(part).count());
      }
      if (shardOf(part).count() == count
          && !Shard.listOf(first.about()).equals(Shard.listOf(part.about()))) {
        differences.add("the shards were cut from different lists of tasks");
      }
      if (!differences.isEmpty()) {
        throw refusal(first, part, "their setups differ:\n  " + String.join("\n  ", differences));
      }
    }
    ListMultimap<Integer, StoredRun> byShard =
        Multimaps.index(parts, part -> shardOf(part).index());
    List<TrialRecord> trials = new ArrayList<>();
    List<List<Plan.Entry>> tasks = new ArrayList<>();
    int attempts = attemptsOf(byShard.get(shardOf(first).index()));
    for (int index = 1; index <= count; index++) {
      List<StoredRun> same = byShard.get(index);
      if (attemptsOf(same) != attempts) {
        throw new InputException("shard " + new Shard(index, count)
            + (same.isEmpty()
                ? " is missing"
                : " has " + Text.count(attemptsOf(same), "attempt") + " at each task, and shard "
                    + shardOf(first) + " has " + attempts));
      }
      trials.addAll(inSequence(same));
      tasks.add(List.copyOf(same.get(0).plan().tasks().values()));
    }
    Plan plan = unsharded(first).with(attempts, interleaved(tasks));
    return new StoredRun(plan, TrialTable.of(plan, trials).toList(), null);
  }

  private static Shard shardOf(StoredRun run) {
    return run.spec().options().get(RunOptions.SHARD).orElse(WHOLE);
  }

  private static Plan unsharded(StoredRun run) {
    Spec spec = run.spec();
    return run.plan()
        .with(spec.withOptions(spec.options().only(name -> !name.equals(RunOptions.SHARD.name()))))
        .withAboutTheWhole(shardOf(run).aboutTheWhole(run.about()));
  }

  private static int attemptsOf(List<StoredRun> runs) {
    return runs.stream().mapToInt(run -> run.spec().attempts()).sum();
  }

  /** Renumbers the attempts of runs of the same tasks. */
  private static List<TrialRecord> inSequence(List<StoredRun> runs) {
    List<TrialRecord> trials = new ArrayList<>();
    for (int i = 0; i < runs.size(); i++) {
      StoredRun run = runs.get(i);
      runs.subList(0, i).forEach(earlier -> requireFurtherAttempts(earlier, run));
      int before = attemptsOf(runs.subList(0, i));
      run.trials().forEach(trial -> trials.add(trial.asAttempt(before + trial.attempt())));
    }
    return trials;
  }

  /** A trial that counted twice would narrow the interval, and pass for a second chance. */
  private static void requireFurtherAttempts(StoredRun one, StoredRun other) {
    Set<String> unshared = Sets.symmetricDifference(
        one.plan().tasks().keySet(), other.plan().tasks().keySet());
    if (!unshared.isEmpty()) {
      throw refusal(
          one,
          other,
          "they are no shards, and only one has " + Text.count(unshared.size(), "task") + " ("
              + Text.firstOf(List.copyOf(unshared), 2) + ")");
    }
    if (!Collections.disjoint(startsOf(one), startsOf(other))
        || (startsOf(one).isEmpty() && answersOf(one).equals(answersOf(other)))) {
      throw refusal(one, other, "they hold the same trials, as a run and its copy do");
    }
    if (Stream.of(one, other)
            .allMatch(run -> run.spec().options().get(Options.REPLY_CACHE).isPresent())
        && Stream.of(one, other).anyMatch(Merge::usedCachedReplies)) {
      throw refusal(
          one,
          other,
          "one took replies from a cache, so they may be the other's; raise -k in one of them");
    }
  }

  private static Set<List<Object>> startsOf(StoredRun run) {
    return run.trials().stream()
        .flatMap(trial ->
            trial.startedAt().map(start -> List.<Object>of(trial.taskId(), start)).stream())
        .collect(toSet());
  }

  private static List<Optional<String>> answersOf(StoredRun run) {
    return Lists.transform(run.trials(), TrialRecord::answer);
  }

  private static boolean usedCachedReplies(StoredRun run) {
    return run.usage()
        .filter(used -> used.inputTokens() > run.paidUsage().inputTokens())
        .isPresent();
  }

  private static List<Plan.Entry> interleaved(List<List<Plan.Entry>> shards) {
    int longest = shards.stream().mapToInt(List::size).max().orElseThrow();
    List<Plan.Entry> all = new ArrayList<>();
    for (int place = 0; place < longest; place++) {
      for (List<Plan.Entry> shard : shards) {
        if (place < shard.size()) {
          all.add(shard.get(place));
        }
      }
    }
    return all;
  }

  private static InputException refusal(StoredRun one, StoredRun other, String cause) {
    return new InputException(
        "cannot merge " + nameOf(one) + " and " + nameOf(other) + ": " + cause);
  }

  private static Object nameOf(StoredRun run) {
    return requireNonNullElse(run.directory(), "a run in memory");
  }
}

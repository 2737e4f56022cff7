package dev.berth.eval.internal.store;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.Json;
import dev.berth.eval.io.Text;
import dev.berth.eval.io.Version;
import dev.berth.eval.score.Verifier;
import dev.berth.eval.task.Task;
import dev.berth.eval.task.TaskSet;
import dev.berth.eval.task.Traits;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a run set out to do: the content of {@code run.json}.
 *
 * @param extentFacts the tasks' {@link Traits#extentFacts}, and the names of the options that only
 *     set their number
 * @param guidanceFacts see {@link Traits#guidanceFacts}
 * @param secret see {@link Traits#secret}; null in an import, and in a run from before that trait
 */
public record Plan(
    int formatVersion,
    Spec spec,
    Map<String, String> about,
    Set<String> extentFacts,
    Set<String> guidanceFacts,
    String groupTag,
    @Nullable Boolean secret,
    String berthVersion,
    Map<String, Entry> tasks) {
  public static final int FORMAT_VERSION = 2;

  /** The most attempts at one task of an open-ended run. */
  public static final int MOST_OPEN_ATTEMPTS = 10_000_000;

  /** The key in {@code about} that marks an import, and holds its notes, one a line. */
  public static final String IMPORTED = "imported";

  /** The key in {@code about} of a sentence that says that the agent had another instruction. */
  public static final String EARLIER_INSTRUCTION = "earlier_instruction";

  public Plan {
    extentFacts = ImmutableSortedSet.copyOf(Sets.union(extentFacts, Set.of(TaskSet.SELECTION)));
    guidanceFacts = ImmutableSortedSet.copyOf(guidanceFacts);
  }

  public record Entry(
      String id,
      String digest,
      String unguidedDigest,
      String inputDigest,
      Map<String, String> tags,
      @Nullable Double baseline,
      Map<String, String> otherDigests) {
    public Entry {
      tags = ImmutableSortedMap.copyOf(tags);
      otherDigests = ImmutableMap.copyOf(otherDigests);
      checkArgument(
          baseline == null || (0 <= baseline && baseline <= 1),
          "the baseline's reward for %s must be in [0, 1], got %s",
          id,
          baseline);
    }

    public static Entry of(Task task) {
      String digest = task.digest();
      return new Entry(
          task.id(),
          digest,
          task instanceof Task.Guided guided ? guided.unguidedDigest() : digest,
          task.inputDigest(),
          task.tags(),
          null,
          Map.of());
    }

    Entry withBaseline(@Nullable Double reward) {
      return new Entry(id, digest, unguidedDigest, inputDigest, tags, reward, otherDigests);
    }

    boolean isSameTask(Entry other) {
      return digest.equals(other.digest) && tags.equals(other.tags);
    }
  }

  /** One planned trial. */
  public record Slot(String taskId, int attempt) {}

  /** Plans a run, without the baseline's rewards, which a resumed run has already. */
  public static Plan of(TaskSet tasks, Spec spec, Set<String> extentOptions) {
    checkArgument(
        spec.benchmark().equals(tasks.benchmark()),
        "the spec is for %s, but the tasks are %s's",
        spec.benchmark(),
        tasks.benchmark());
    List<Entry> entries = tasks.stream().map(Entry::of).toList();
    if (entries.isEmpty() && !spec.isOpenEnded()) {
      throw new InputException(tasks.benchmark() + " has no tasks to run");
    }
    Traits traits = tasks.traits();
    return new Plan(
        FORMAT_VERSION,
        // A run's spec is handed out again, so it keeps no secret even in memory.
        (spec.isOpenEnded() ? spec.withAttempts(1) : spec).withoutSecrets(),
        ImmutableMap.copyOf(tasks.about()),
        Sets.union(traits.extentFacts(), extentOptions),
        traits.guidanceFacts(),
        traits.groupTag(),
        traits.secret(),
        Version.current(),
        byId(entries));
  }

  /**
   * Takes the baseline's rewards from an earlier plan, and asks the tasks for the others. It is
   * secret if either says so.
   */
  public Plan withBaselineOf(TaskSet source, Plan earlier) {
    Map<String, Task> byId = Maps.uniqueIndex(source, Task::id);
    List<Entry> entries = tasks.values().stream()
        .map(entry -> Optional.ofNullable(earlier.tasks.get(entry.id))
            .filter(known -> known.baseline != null)
            .orElseGet(() -> entry.withBaseline(baselineOf(requireNonNull(byId.get(entry.id))))))
        .toList();
    return new Plan(
        FORMAT_VERSION,
        spec,
        about,
        extentFacts,
        guidanceFacts,
        groupTag,
        source.traits().secret() || Boolean.TRUE.equals(earlier.secret),
        berthVersion,
        byId(entries));
  }

  private static @Nullable Double baselineOf(Task task) {
    try {
      Verifier unused = task.verifier();
    } catch (RuntimeException cannotBeScored) {
      // Its trials will say why.
      return null;
    }
    return Json.orNull(task.baselineReward());
  }

  public Plan with(Spec other) {
    return new Plan(
        formatVersion,
        other,
        about,
        extentFacts,
        guidanceFacts,
        groupTag,
        secret,
        berthVersion,
        tasks);
  }

  /** Returns a shard's plan with the facts of the whole. */
  public Plan withAboutTheWhole(Map<String, String> other) {
    return new Plan(
        formatVersion,
        spec,
        other,
        Sets.difference(extentFacts, Set.of(Shard.LIST)),
        guidanceFacts,
        groupTag,
        secret,
        berthVersion,
        tasks);
  }

  public Plan with(int attempts, List<Entry> entries) {
    return new Plan(
        FORMAT_VERSION,
        spec.isOpenEnded()
            ? spec.toBuilder().attempts(attempts).build()
            : spec.withAttempts(attempts),
        about,
        extentFacts,
        guidanceFacts,
        groupTag,
        secret,
        berthVersion,
        byId(entries));
  }

  public static Map<String, Entry> byId(List<Entry> entries) {
    Map<String, Entry> byId = new LinkedHashMap<>();
    for (Entry entry : entries) {
      checkArgument(
          byId.put(entry.id, entry) == null, "two tasks have the id %s", Text.quote(entry.id));
    }
    return Collections.unmodifiableMap(byId);
  }

  /** Returns how many trials are planned, unless the attempts are uneven. */
  public int size() {
    return tasks.size() * spec.attempts();
  }

  public Entry task(String id) {
    return requireNonNull(tasks.get(id));
  }

  public boolean has(Slot slot) {
    return tasks.containsKey(slot.taskId) && hasAttempt(slot.attempt);
  }

  boolean hasAttempt(int attempt) {
    return 0 < attempt && attempt <= (spec.isOpenEnded() ? MOST_OPEN_ATTEMPTS : spec.attempts());
  }

  /** Returns how many attempts are planned at the task that has these trials. */
  public int attemptsAt(List<TrialRecord> ofTask) {
    return spec.hasUnevenAttempts()
        ? ofTask.stream().mapToInt(TrialRecord::attempt).max().orElse(1)
        : spec.attempts();
  }

  /** Returns the tags of all tasks, the main grouping first. */
  public List<String> tagNames() {
    return tasks.values().stream()
        .flatMap(task -> task.tags().keySet().stream())
        .distinct()
        .sorted(comparing((String tag) -> !tag.equals(groupTag)).thenComparing(tag -> tag))
        .toList();
  }

  /** Groups the tasks by a tag's values, in the plan's order or that of numbers. */
  public Map<String, List<Entry>> tasksBy(String tag) {
    return groupBy(tasks.values(), task -> task, tag);
  }

  public static <T> Map<String, List<T>> groupBy(
      Collection<T> items, Function<T, Entry> task, String tag) {
    ListMultimap<String, T> groups =
        Multimaps.index(items, item -> task.apply(item).tags().getOrDefault(tag, "(none)"));
    List<String> values = new ArrayList<>(groups.keySet());
    if (values.stream().allMatch(value -> value.matches("[0-9]{1,18}"))) {
      values.sort(comparing(Long::valueOf));
    }
    return Maps.toMap(values, groups::get);
  }
}

package dev.berth.flowbench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.berth.eval.agent.Agent;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.AnswerFile;
import dev.berth.eval.io.Disk;
import dev.berth.eval.io.HostSecrets;
import dev.berth.eval.io.Json;
import dev.berth.eval.io.Row;
import dev.berth.eval.io.Text;
import dev.berth.eval.pack.ExportedTask;
import dev.berth.eval.predictions.Predictions;
import dev.berth.eval.run.Run;
import dev.berth.eval.task.Selection;
import dev.berth.eval.task.Subset;
import dev.berth.eval.task.Task;
import dev.berth.eval.task.TaskSet;
import dev.berth.eval.task.TrainSplit;
import dev.berth.eval.task.Traits;
import dev.berth.eval.tool.Tool;
import dev.berth.flowbench.internal.question.Family;
import dev.berth.flowbench.internal.question.TaskRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A split of FlowBench tasks. It is immutable and safe for use from many threads.
 *
 * <pre>{@code
 * var flow = FlowBench.load(Path.of("test.jsonl"));
 * flow.score(Path.of("predictions.jsonl"))
 * }</pre>
 *
 * <p>Every method that reads or writes a file throws {@link InputException} if it cannot.
 */
public final class FlowBench implements TaskSet, Predictions.Check {
  private static final int DEFAULT_TASKS_PER_FAMILY = 25;

  static final Salt BUILT_IN_SALT = Salt.of("berth-flowbench-smoke-1");

  private final Split split;
  private final @Nullable Salt salt;
  private final @Nullable World world;
  private final Gold gold;
  private final Subset subset;
  private final List<Task> tasks;

  private FlowBench(
      Split split, @Nullable Salt salt, @Nullable World world, Gold gold, Subset subset) {
    this.subset = subset;
    this.split = split;
    this.salt = salt;
    this.world = world;
    this.gold = gold;
    Supplier<List<Tool>> tools = Suppliers.memoize(() -> requireWorld().tools());
    Supplier<Baseline> baseline = Suppliers.memoize(() -> new Baseline(split, gold, salt));
    tasks = records().stream()
        .<Task>map(record -> new FlowTask(record, split.id(), tools, gold, baseline))
        .toList();
  }

  private List<TaskRecord> records() {
    return split.records().stream().filter(record -> subset.keeps(record.id())).toList();
  }

  private static FlowBench in(Salt salt, Split split) {
    return in(salt, World.of(salt), split);
  }

  private static FlowBench in(Salt salt, World world, Split split) {
    return new FlowBench(split, salt, world, Gold.computed(split, world), Subset.ALL);
  }

  static FlowBench in(World world, Split split) {
    return new FlowBench(split, null, world, Gold.computed(split, world), Subset.ALL);
  }

  /** Returns 279 tasks generated from a published salt, for smoke tests. */
  public static FlowBench builtIn() {
    return generate(BUILT_IN_SALT);
  }

  /**
   * Loads upstream's {@code test.jsonl} or Harbor pack, a generated split, or an export of either.
   * A held-out split that is loaded without its salt can be listed, and scored
   * {@link #withAnswers}, but not run.
   */
  public static FlowBench load(Path tasks) {
    HostSecrets.add(tasks);
    return ExportedTask.areIn(tasks)
        ? ExportedSplit.read(tasks).load(Optional.empty())
        : of(SplitFile.read(tasks));
  }

  static FlowBench of(Split split) {
    return switch (SplitKind.of(split, BUILT_IN_SALT)) {
      case PUBLIC -> in(Salt.of(""), split);
      case BUILT_IN -> in(BUILT_IN_SALT, split);
      case HELD_OUT, EVALUATOR -> new FlowBench(split, null, null, Gold.none(), Subset.ALL);
    };
  }

  /**
   * Loads a held-out split with its salt.
   *
   * @throws InputException if the salt is not the one that the split was made from
   */
  public static FlowBench load(Path tasks, Salt salt) {
    HostSecrets.add(tasks);
    return ExportedTask.areIn(tasks)
        ? ExportedSplit.read(tasks).load(Optional.of(salt))
        : of(SplitFile.read(tasks), salt, tasks);
  }

  static FlowBench of(Split split, Salt salt, Path tasks) {
    if (!split.worldId().equals(Optional.of(salt.worldId()))) {
      boolean salted = SplitKind.of(split, BUILT_IN_SALT) == SplitKind.HELD_OUT;
      throw new InputException(tasks + ": the salt is that of world " + salt.worldId()
          + ", but the split is " + Text.printable(split.id())
          + (salted
              ? "; give the salt that it was generated from"
                  + (salt.hasOuterSpace() ? " (white space around a salt is part of it)" : "")
              : ", which needs none; give no salt, and unset BERTH_SALT"));
    }
    return in(salt, split);
  }

  /** Generates a held-out split of 279 tasks. See {@link #generate(Salt, int)}. */
  public static FlowBench generate(Salt salt) {
    return generate(salt, DEFAULT_TASKS_PER_FAMILY);
  }

  /**
   * Generates a held-out split. The same salt and count give the same tasks in every release.
   *
   * @throws InputException if the salt is empty, or its world has too few fit tasks of some family
   */
  public static FlowBench generate(Salt salt, int tasksPerFamily) {
    World world = World.of(salt);
    return in(salt, world, Generator.generate(salt, world, tasksPerFamily));
  }

  /**
   * Returns endless tasks for training, each in a world of its own. The seeds take the families in
   * turn, without the currency lookup, whose answers are the same in every world.
   *
   * @param salt null for a published one
   */
  public static TrainSplit trainSplit(@Nullable Salt salt) {
    List<Family> families = List.copyOf(EnumSet.complementOf(EnumSet.of(Family.CURRENCY_LOOKUP)));
    return TrainSplit.of(
        "flowbench",
        salt == null || salt.isEmpty() ? null : salt.text(),
        Map.of("reading", Plans.READING),
        Traits.builder().groupTag("family").exposure(exposure()).build(),
        (seed, key) -> trainTask(Salt.derived(key), families.get((int) (seed % families.size()))));
  }

  private static Task trainTask(Salt salt, Family family) {
    World world = World.of(salt);
    Split split = new Split("train-" + world.id(), List.of(Generator.one(salt, world, family)));
    return in(world, split).tasks.get(0);
  }

  /**
   * Returns these tasks with their gold taken from a private file, in any format that predictions
   * may have. A task that the file does not answer is unscored.
   */
  public FlowBench withAnswers(Path answers) {
    HostSecrets.add(answers);
    return withGold(Gold.read(answers, split));
  }

  FlowBench withGold(Gold other) {
    return new FlowBench(split, salt, world, other, subset);
  }

  @Override
  public FlowBench select(Selection selection) {
    return selection.equals(Selection.all())
        ? this
        : new FlowBench(split, salt, world, gold, Subset.of(this, selection));
  }

  /** Scores a file of predictions. {@link Predictions} has the formats, and more settings. */
  public Run score(Path predictions) {
    return Predictions.read(predictions, this).score();
  }

  /**
   * Checks only the shape of a file of predictions. That is no score, and needs no salt or gold.
   */
  public SmokeCheck smokeCheck(Path predictions) {
    Map<String, Row> rows = AnswerFile.read(
        predictions, split.records().stream().map(TaskRecord::id).toList());
    return SmokeCheck.of(records(), id -> {
      Row row = rows.get(id);
      return row == null ? "" : row.text(AnswerFile.ANSWER);
    });
  }

  /**
   * Checks only the shape of one answer. That is no score.
   *
   * @throws InputException if no task has the id
   */
  public SmokeCheck smokeCheck(String taskId, String answer) {
    List<TaskRecord> asked =
        records().stream().filter(record -> record.id().equals(taskId)).toList();
    if (asked.isEmpty()) {
      throw new InputException("unknown task id " + Text.quote(taskId));
    }
    return SmokeCheck.of(asked, id -> answer);
  }

  /** Returns {@code public}, or the id of a generated split. */
  public String splitId() {
    return split.id();
  }

  /** Writes the task records as JSONL, with no answers, in place of any file that is there. */
  public void writeTasks(Path file) {
    write(file, records().stream().map(record -> record.toJson(split.id())), Disk.Access.USUAL);
  }

  /** Writes the gold as JSONL that only its owner can read, in place of any file that is there. */
  public void writeAnswers(Path file) {
    requireScorable();
    write(
        file,
        records().stream()
            .flatMap(record -> gold
                .of(record)
                .map(answer ->
                    ImmutableMap.of(AnswerFile.TASK_ID, record.id(), AnswerFile.ANSWER, answer))
                .stream()),
        Disk.Access.OWNER_ONLY);
  }

  private static void write(Path file, Stream<?> lines, Disk.Access access) {
    HostSecrets.add(file);
    try {
      Disk.replace(
          file,
          lines.map(line -> Json.write(line) + "\n").collect(joining()).getBytes(UTF_8),
          access);
    } catch (IOException e) {
      throw Disk.unwritable(file, e);
    }
  }

  @Override
  public String benchmark() {
    return "flowbench";
  }

  @Override
  public Map<String, String> about() {
    SplitKind kind = SplitKind.of(split, BUILT_IN_SALT);
    Map<String, String> about = new LinkedHashMap<>();
    about.put(TRUST, kind.trust());
    if (split.records().size() != split.wholeSize()) {
      about.put(
          SELECTION,
          "the file has " + Text.count(split.records().size(), "task")
              + " where the whole split has " + split.wholeSize());
    }
    about.put("split_id", split.id());
    about.put("split_kind", reportedKind().label());
    about.put("answers", answersSource());
    about.put("reading", Plans.READING);

    return subset.addedTo(about);
  }

  /** The public questions count as an evaluator's when they come with private answers. */
  private SplitKind reportedKind() {
    SplitKind kind = SplitKind.of(split, BUILT_IN_SALT);
    return kind == SplitKind.PUBLIC && gold.fileDigest() != null ? SplitKind.EVALUATOR : kind;
  }

  private String answersSource() {
    if (gold.fileDigest() == null) {
      return world == null ? "none" : "Berth's reference plans; upstream publishes none";
    }
    String source = "private file with digest " + gold.fileDigest();
    long differing = world == null ? 0 : gold.disagreementsWith(Gold.computed(split, world));
    return differing == 0
        ? source
        : source + "; it differs from Berth's reference plans on " + Text.count(differing, "task");
  }

  private static Map<String, String> exposure() {
    return ImmutableMap.of(
        "prompt",
        "Berth's FlowBench prompt v" + TaskRecord.PROMPT_VERSION
            + ": the question unchanged, then its answer format",
        "tool_exposure",
        "all 22 tools, dispatched on the host; a fresh context for each trial");
  }

  @Override
  public Traits traits() {
    return Traits.builder()
        .groupTag("family")
        .exposure(exposure())
        .idsLeftOut(subset.idsLeftOut())
        .smoke(EnumSet.of(SplitKind.PUBLIC, SplitKind.BUILT_IN)
            .contains(SplitKind.of(split, BUILT_IN_SALT)))
        .secret(EnumSet.of(SplitKind.HELD_OUT, SplitKind.EVALUATOR).contains(reportedKind()))
        .build();
  }

  @Override
  public Agent baseline() {
    requireScorable();
    return new Baseline(split, gold, salt);
  }

  @Override
  public void requireScorable() {
    if (gold.answers().isEmpty()) {
      String salt = split.worldId().isPresent() ? " or its salt (--salt-file)" : "";
      throw new InputException("scoring split " + Text.printable(split.id())
          + " needs its answers file (--answers)" + salt);
    }
  }

  @Override
  public void requireOwnAnswers(Path file, Set<String> answeredIds) {
    new Split(split.id(), records()).requireNotOfLowerCount(file, answeredIds);
  }

  @Override
  public void requireRunnable() {
    requireWorld();
  }

  @CanIgnoreReturnValue
  World requireWorld() {
    if (world == null) {
      throw new InputException(
          split.worldId().isPresent()
              ? "running split " + split.id()
                  + " needs its salt (--salt-file, --salt or BERTH_SALT)"
              : "the world of split " + Text.quote(split.id())
                  + " is unknown to this Berth, so it can only be scored, with --answers");
    }
    return world;
  }

  @Override
  public Iterator<Task> iterator() {
    return tasks.iterator();
  }

  @Override
  public String toString() {
    return "FlowBench, split " + Text.printable(split.id()) + ": "
        + Text.count(tasks.size(), "task");
  }
}

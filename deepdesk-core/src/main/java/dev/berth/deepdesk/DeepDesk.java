package dev.berth.deepdesk;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.berth.deepdesk.internal.desk.Level;
import dev.berth.deepdesk.internal.scenario.Facts;
import dev.berth.deepdesk.internal.scenario.Origin;
import dev.berth.deepdesk.internal.score.Scorer;
import dev.berth.deepdesk.internal.score.TaskKind;
import dev.berth.eval.agent.Agent;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.HostSecrets;
import dev.berth.eval.io.Text;
import dev.berth.eval.plugin.Option;
import dev.berth.eval.predictions.Predictions;
import dev.berth.eval.task.Selection;
import dev.berth.eval.task.Subset;
import dev.berth.eval.task.Task;
import dev.berth.eval.task.TaskSet;
import dev.berth.eval.task.TrainSplit;
import dev.berth.eval.task.Traits;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * DeepDesk-Bench tasks: four for each seed. It is immutable and safe for use from many threads.
 *
 * <pre>{@code
 * DeepDesk.scenario(7).task("04").score(Path.of("model.xlsx"))
 * Runner.of(DeepDesk.scenarios(1, 2, 3), "my-agent", agent).run(Path.of("runs/first"))
 * Runner.of(DeepDesk.hard(), "my-agent", agent).run(Path.of("runs/hard"))
 * }</pre>
 */
public sealed class DeepDesk implements TaskSet, Predictions.Check permits Scenario {
  /** The option that chooses the level where the benchmark is loaded by name. */
  public static final Option<String> LEVEL = Option.choice("level", "standard", "hard")
      .help(
          "LEVEL",
          "DeepDesk's level: standard (the default) or hard. Only hard, and the train split, take a salt.");

  private static final String SCALE =
      "a reward is points / 100; an empty answer or the untouched workbook gets 0";
  private static final long DEFAULT_SEED = 1;
  private static final List<Long> DEFAULT_HARD_SEEDS = List.of(1L, 2L, 3L, 4L, 5L);

  static final String NAME = "deepdesk";
  static final String NOT_COMPARABLE =
      "Berth's own scenarios and scorer: not comparable with scores on the original DeepDesk-Bench.";

  private final List<Long> seeds;
  private final List<DeskTask> all;
  private final Subset subset;
  private final List<DeskTask> tasks;

  DeepDesk(List<DeskTask> all) {
    this(all, Subset.ALL);
  }

  private DeepDesk(List<DeskTask> all, Subset subset) {
    this.all = all;
    this.subset = subset;
    seeds = all.stream().map(DeskTask::seed).distinct().toList();
    tasks = all.stream().filter(task -> subset.keeps(task.id())).toList();
  }

  /** Returns the scenario of the default seed. */
  public static Scenario builtIn() {
    return scenario(DEFAULT_SEED);
  }

  /** Returns a seed's scenario, which is the same in every release and on every machine. */
  public static Scenario scenario(long seed) {
    return new Scenario(new Materials(Origin.standard(seed)));
  }

  /**
   * Returns the tasks of several scenarios. Intervals need at least two, since the tasks of one are
   * not independent.
   *
   * @throws InputException if there is no seed, or one is given twice
   */
  public static DeepDesk scenarios(long... seeds) {
    return new DeepDesk(distinct(seeds).stream()
        .flatMap(seed -> ((DeepDesk) scenario(seed)).all.stream())
        .toList());
  }

  /**
   * Returns the hard level's tasks: four for each seed, each with a scenario of its own. With no
   * seed, they are those of seeds 1 to 5, which make a smoke test.
   *
   * @throws InputException if a seed is given twice
   */
  public static DeepDesk hard(long... seeds) {
    return hard(seeds, Origin::hard);
  }

  /**
   * Returns hard tasks for results that are to be published. Their scenarios derive one-way from a
   * salt, which no run stores, so the seeds may be known.
   *
   * @throws InputException if the salt is blank, or a seed is given twice
   */
  public static DeepDesk hardFromSalt(String salt, long... seeds) {
    if (salt.isBlank()) {
      throw new InputException("the salt is blank; berth deepdesk salt makes one");
    }
    HostSecrets.addSalt(salt);
    return hard(seeds, (seed, task) -> Origin.hard(seed, task, salt));
  }

  /**
   * Returns endless standard tasks for training. The seeds take the four tasks in turn, each in a
   * scenario of its own, since one task's inputs are another's answers.
   *
   * @param salt null for a published one
   * @throws InputException if the salt is blank
   */
  public static TrainSplit trainSplit(@Nullable String salt) {
    return trainSplit(Level.STANDARD, salt);
  }

  /** As {@link #trainSplit(String)}, at the hard level. */
  public static TrainSplit hardTrainSplit(@Nullable String salt) {
    return trainSplit(Level.HARD, salt);
  }

  private static TrainSplit trainSplit(Level level, @Nullable String salt) {
    TaskKind[] kinds = TaskKind.values();
    return TrainSplit.of(
        NAME,
        salt,
        ImmutableMap.of("level", level.word(), "versions", versions(level), "scale", SCALE),
        traits(level).build(),
        (seed, key) -> new DeskTask(
            new Materials(Origin.train(level, seed / kinds.length, key)),
            kinds[(int) (seed % kinds.length)]));
  }

  private static DeepDesk hard(long[] seeds, BiFunction<Long, String, Origin> origins) {
    return new DeepDesk((seeds.length == 0 ? DEFAULT_HARD_SEEDS : distinct(seeds))
        .stream()
            .flatMap(seed -> Stream.of(TaskKind.values())
                .map(kind -> new DeskTask(new Materials(origins.apply(seed, kind.number())), kind)))
            .toList());
  }

  private static List<Long> distinct(long... seeds) {
    Set<Long> distinct = new LinkedHashSet<>();
    for (long seed : seeds) {
      if (!distinct.add(seed)) {
        throw new InputException(
            "seed " + seed + " is given twice; for more attempts at a scenario, use -k");
      }
    }
    if (distinct.isEmpty()) {
      throw new InputException("deepdesk needs at least one seed");
    }
    return List.copyOf(distinct);
  }

  /**
   * Loads the tasks of Berth's own Harbor export.
   *
   * @throws InputException if the folder holds none, or one is damaged
   */
  public static DeepDesk load(Path export) {
    return DeskPackages.load(HostSecrets.add(export));
  }

  /**
   * Returns a task by its id or, if there is one scenario, by its number, {@code 01} to {@code 04}.
   *
   * @throws InputException if there is none
   */
  @Override
  public final DeskTask task(String id) {
    Optional<TaskKind> kind = seeds.size() == 1 ? TaskKind.named(id) : Optional.empty();
    return tasks.stream()
        .filter(task -> task.id().equals(id) || kind.equals(Optional.of(task.kind())))
        .findFirst()
        .orElseThrow(
            () -> new InputException("deepdesk has no task " + Text.quote(id) + "; expected "
                + (seeds.size() == 1 && subset.idsLeftOut().isEmpty()
                    ? "01, 02, 03 or 04"
                    : "an id such as " + tasks.get(0).id())));
  }

  @Override
  public final DeepDesk select(Selection selection) {
    return selection.equals(Selection.all()) ? this : new DeepDesk(all, Subset.of(this, selection));
  }

  /** A file that names such a task was written without the files that were its run's real work. */
  @Override
  public final void requireOwnAnswers(Path file, Set<String> answeredIds) {
    Stream.concat(tasks.stream().map(DeskTask::id), answeredIds.stream())
        .filter(id -> Stream.of(TaskKind.values())
            .anyMatch(kind -> kind.takesWorkbook() && id.endsWith(kind.title())))
        .findFirst()
        .ifPresent(id -> {
          throw new InputException(
              file + ": holds text, and only a file can answer " + id
                  + ". Use berth deepdesk score for files, or berth rescore for a run. Predictions may have tasks 01 and 02 alone, chosen with -i");
        });
  }

  @Override
  public final String benchmark() {
    return NAME;
  }

  @Override
  public final Map<String, String> about() {
    return subset.addedTo(about(origin(), seeds));
  }

  /** Returns the first task's origin. All have its level and its salt. */
  private Origin origin() {
    return all.get(0).materials().origin;
  }

  static Map<String, String> about(Origin origin, List<Long> seeds) {
    boolean hard = origin.level() == Level.HARD;
    ImmutableMap.Builder<String, String> about = ImmutableMap.builder();
    about.put(TRUST, NOT_COMPARABLE);
    if (hard) {
      about.put(
          "level",
          "hard"
              + origin
                  .saltMark()
                  .map(mark -> ", held out by the salt marked " + mark)
                  .orElse(""));
    }
    return about
        .put(
            "seeds",
            Text.firstOf(Lists.transform(seeds, String::valueOf), 30)
                + (origin.saltMark().isPresent()
                    ? ""
                    : "; whoever has a seed can generate its answers"))
        .put("versions", versions(origin.level()))
        .put("scale", SCALE)
        .buildOrThrow();
  }

  private static String versions(Level level) {
    return (level == Level.HARD
            ? "hard generator " + Origin.HARD_VERSION
            : "generator " + Facts.VERSION)
        + ", scorer " + Scorer.VERSION;
  }

  private static Map<String, String> exposure(Level level) {
    return ImmutableMap.of(
        "prompt",
        Instructions.about(level),
        "tool_exposure",
        "portal, file and workbook tools, dispatched on the host; a portal and a workspace for each trial");
  }

  private static Traits.Builder traits(Level level) {
    return Traits.builder()
        .groupTag(DeskTask.TAG)
        .exposure(exposure(level))
        .trialBytes(level == Level.HARD ? 10_000_000 : 4_000_000);
  }

  @Override
  public final Traits traits() {
    return traits(origin().level())
        .extentFacts(Set.of("seeds"))
        .idsLeftOut(subset.idsLeftOut())
        .secret(origin().saltMark().isPresent())
        .smoke(origin().saltMark().isEmpty()
            && seeds.equals(
                origin().level() == Level.HARD ? DEFAULT_HARD_SEEDS : List.of(DEFAULT_SEED)))
        .build();
  }

  /** Returns an agent that excludes every cargo. */
  @Override
  public final Agent baseline() {
    return DeskAgents::baseline;
  }

  @Override
  public final Iterator<Task> iterator() {
    return Collections.<Task>unmodifiableList(tasks).iterator();
  }

  @Override
  public String toString() {
    return "DeepDesk-Bench, "
        + Text.count(seeds.size(), origin().level() == Level.HARD ? "hard seed" : "scenario") + ": "
        + Text.count(tasks.size(), "task");
  }
}

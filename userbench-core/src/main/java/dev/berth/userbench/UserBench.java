package dev.berth.userbench;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.berth.eval.agent.Agent;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.HostSecrets;
import dev.berth.eval.io.Text;
import dev.berth.eval.model.TextModel;
import dev.berth.eval.pack.ExportedTask;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.predictions.Predictions;
import dev.berth.eval.run.Run;
import dev.berth.eval.task.Selection;
import dev.berth.eval.task.Subset;
import dev.berth.eval.task.Task;
import dev.berth.eval.task.TaskSet;
import dev.berth.eval.task.Traits;
import dev.berth.userbench.internal.judge.Scoring;
import dev.berth.userbench.internal.offline.OfflineJudge;
import dev.berth.userbench.internal.pack.Cohort;
import dev.berth.userbench.internal.pack.ExportSettings;
import dev.berth.userbench.internal.pack.HarborDownload;
import dev.berth.userbench.internal.pack.PerDeveloper;
import dev.berth.userbench.internal.pack.Point;
import dev.berth.userbench.internal.profile.ProfileFolder;
import dev.berth.userbench.internal.profile.TrainData;
import dev.berth.userbench.internal.task.Judges;
import dev.berth.userbench.internal.task.Presentation;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A set of UserBench tasks, with its judge. It is immutable and safe for use from many threads, and
 * it holds no history in memory.
 *
 * <pre>{@code
 * var tasks = UserBench.load(Path.of("UserBench")).selectPerDeveloper(10).judgedBy("my-judge", model);
 * Runner.of(tasks, "yes-man", env -> "looks good").run(Path.of("runs/first"))
 * }</pre>
 *
 * <p>Every method that reads or writes a file throws {@link InputException} if it cannot.
 */
public final class UserBench implements TaskSet {
  static final String NAME = "userbench";

  private final Cohort cohort;
  private final boolean invented;
  private final Setup setup;
  private final Assembly assembly;
  private final Disclosure disclosure;

  private UserBench(Cohort cohort, boolean invented, Setup setup) {
    this.cohort = cohort;
    this.invented = invented;
    this.setup = setup;
    assembly = new Assembly(cohort, setup);
    disclosure = new Disclosure(cohort, invented, setup, assembly);
  }

  /**
   * Returns 30 model-written tasks from three invented developers, for smoke tests. The judge is
   * the one that {@code SIMBENCH_JUDGE} names, or else the offline one.
   */
  public static UserBench builtIn() {
    return new UserBench(
        Cohort.builtIn(), true, new Setup(Judges.in(System.getenv()).orElse(OfflineJudge.NAME)));
  }

  /**
   * Loads a folder of task packages, one package, or a {@code cohort.json}. The judge is the one
   * that {@code SIMBENCH_JUDGE} names. Otherwise upstream's published tasks have Gemini, as they do
   * upstream, and a Harbor export with the offline judge keeps it. Any other tasks may be private,
   * and cannot be scored until {@link #judgedBy(String)} names a judge.
   *
   * @param source or a name such as {@code userbench/UserBench@v2}, for the download that Harbor
   *     made in the current folder
   */
  public static UserBench load(Path source) {
    Optional<HarborDownload> download = HarborDownload.namedBy(source);
    Path tasks = download.map(named -> named.findIn(Path.of(""))).orElse(source);
    HostSecrets.add(tasks);
    Cohort read = Cohort.read(tasks);
    Cohort cohort = download.map(named -> named.checked(read)).orElse(read);
    List<ExportSettings> exported = ExportedTask.areIn(tasks)
        ? ExportedTask.allIn(tasks, NAME).stream()
            .map(task -> ExportSettings.read(task.tests()))
            .toList()
        : List.of();
    return new UserBench(
        cohort,
        exported.stream().anyMatch(ExportSettings::invented),
        new Setup(
            Judges.in(System.getenv()).orElseGet(() -> Setup.defaultJudge(cohort, exported))));
  }

  /**
   * Applies the published rule: it drops developers with fewer points than this, and keeps each
   * other one's shortest histories.
   *
   * @throws InputException if no developer is left
   */
  public UserBench selectPerDeveloper(int points) {
    return perDeveloper(points, PerDeveloper.SHORTEST, "with the shortest histories");
  }

  /** As {@link #selectPerDeveloper}, but by lot, which does not favour the openings of sessions. */
  public UserBench spreadPerDeveloper(int points, long seed) {
    return perDeveloper(points, PerDeveloper.byLot(seed), "by lot with seed " + seed);
  }

  private UserBench perDeveloper(int count, Comparator<Point> order, String how) {
    List<Point> kept = PerDeveloper.select(cohort.points(), count, order);
    if (kept.size() == cohort.points().size()) {
      return this;
    }
    String step = kept.size() + " of " + cohort.points().size() + " tasks (" + count + " " + how
        + ", from each of " + kept.size() / count + " of "
        + Text.count(cohort.developers().size(), "developer") + ")";
    return only(kept, setup.selection == null ? step : setup.selection + ", then " + step);
  }

  @Override
  public UserBench select(Selection selection) {
    if (selection.equals(Selection.all())) {
      return this;
    }
    // Not a mere view, since the baseline would then have the judge label every task.
    Subset subset = Subset.of(this, selection);
    return only(
        cohort.points().stream().filter(point -> subset.keeps(point.name())).toList(),
        requireNonNull(subset.addedTo(Map.of()).get(SELECTION)));
  }

  private UserBench only(List<Point> points, String description) {
    Set<String> kept = points.stream().map(Point::name).collect(toSet());
    List<Point> leftOut =
        loadedPoints().filter(point -> !kept.contains(point.name())).toList();
    return new UserBench(
        new Cohort(points, cohort.profiles(), cohort.warnings()), invented, setup.with(copy -> {
          copy.selection = description;
          copy.leftOut = leftOut;
        }));
  }

  private Stream<Point> loadedPoints() {
    return Stream.concat(cohort.points().stream(), setup.leftOut.stream());
  }

  /**
   * Sets the judge by name: {@code offline}, {@code provider/model} or {@code command:COMMAND}. One
   * that cannot be used is reported when a run starts, before any agent runs.
   */
  public UserBench judgedBy(String judge) {
    return with(copy -> {
      copy.judgeName = Text.strip(judge);
      copy.judgeModel = null;
      copy.namesJudge = true;
    });
  }

  /** Sets the options of a judge that is chosen by name, such as {@code base-url}. */
  public UserBench withJudgeOptions(Options options) {
    return with(copy -> copy.judgeOptions = options);
  }

  /**
   * Keeps a model judge's labels for the predictions too, so that judging them again costs nothing
   * and gives the same. A judge that is not at its provider's own address keeps them only with
   * {@link #withGoldCache}, and in that folder.
   */
  public UserBench withReplyCache(Path folder) {
    HostSecrets.add(folder);
    return with(copy -> copy.replyCache = folder);
  }

  /**
   * Has your own model judge.
   *
   * @param judgeId change it when the model or its settings change: a run resumes only under the
   *     same one, and {@link #withGoldCache} files labels under it
   */
  public UserBench judgedBy(String judgeId, TextModel model) {
    checkArgument(
        !judgeId.isBlank() && !OfflineJudge.isNamed(judgeId),
        "a model judge's id must not be blank or \"offline\"");
    return with(copy -> {
      copy.judgeName = judgeId;
      copy.judgeModel = requireNonNull(model);
    });
  }

  /**
   * Sets where a model judge's labels for the real messages are kept between runs. Without it, a
   * model at its provider's own address uses {@code berth} in {@code XDG_CACHE_HOME} or
   * {@code ~/.cache}, and any other judge's labels last only for their run.
   */
  public UserBench withGoldCache(Path folder) {
    HostSecrets.add(folder);
    return with(copy -> copy.cache = folder);
  }

  /**
   * Scores one move a message: 1 for a match, else 0. It is the default unless the packages differ.
   */
  public UserBench scoredByMove() {
    return with(copy -> copy.scoring = Scoring.MOVE);
  }

  /** Scores the Jaccard index of all the acts in the two messages. */
  public UserBench scoredByJaccard() {
    return with(copy -> copy.scoring = Scoring.JACCARD);
  }

  /**
   * Gives the agent each package's own instruction, and scores with the package's own verifier, in
   * a sandbox. That needs Linux, bubblewrap and Python. The verifier gets the network and its
   * judge's key, so use this only with packages that you trust. {@link #judgedBy(String)} then
   * names the verifier's model, such as {@code composer-2.5}.
   */
  public UserBench withPublishedProtocol() {
    return withPublishedProtocol(System.getenv());
  }

  /**
   * As {@link #withPublishedProtocol()}, with the judge's key and program taken from these
   * variables, such as {@code CURSOR_API_KEY} and {@code CURSOR_AGENT_BIN}.
   */
  public UserBench withPublishedProtocol(Map<String, String> variables) {
    return with(copy -> copy.published = Map.copyOf(variables));
  }

  /**
   * Puts the session and any profile or skills in the prompt, for a model that calls no tools. The
   * agent gets no files, and so no train pack.
   */
  public UserBench inline() {
    return inline(Integer.MAX_VALUE);
  }

  /** As {@link #inline()}, with only the latest turns that fit in so many characters. */
  public UserBench inline(int characters) {
    checkArgument(characters > 0, "at least 1 character must be shown, got %s", characters);
    return with(copy -> copy.inline = new Presentation.Inline(characters));
  }

  /** Hides the train packs, which gives the same points in the {@code noprofile} condition. */
  public UserBench withoutTrainPacks() {
    return showingTrainPacks(false);
  }

  /** Shows any train packs. That is the default, but predictions report it only if it is stated. */
  public UserBench withTrainPacks() {
    return showingTrainPacks(true);
  }

  private UserBench showingTrainPacks(boolean shown) {
    return with(copy -> {
      copy.showsTrainPacks = shown;
      copy.statesCondition = true;
    });
  }

  /**
   * Adds a skill, or a folder of skills, to every task. A skill is a folder with a
   * {@code SKILL.md}.
   */
  public UserBench withSkills(Path skills) {
    return with(copy -> copy.guidance = setup.guidance.withSkills(skills));
  }

  /**
   * Gives each developer's tasks their own profile, from a folder that {@link #writeProfiles}
   * wrote.
   */
  public UserBench withOwnProfiles(Path folder) {
    return withProfiles(profilesIn(folder), false);
  }

  /** Gives each developer's tasks the next developer's profile, as a control. */
  public UserBench withWrongProfiles(Path folder) {
    return withProfiles(profilesIn(folder), true);
  }

  /** Gives no profile. That is the default, but predictions report it only if it is stated. */
  public UserBench withoutProfiles() {
    return withProfiles(null, false);
  }

  /**
   * Counts the developers that a selection left out, so that it does not change anyone's control.
   */
  private ProfileFolder profilesIn(Path folder) {
    HostSecrets.add(folder);
    return new ProfileFolder(
        folder, loadedPoints().map(Point::developer).distinct().toList());
  }

  private UserBench withProfiles(@Nullable ProfileFolder folder, boolean ofTheNext) {
    return with(copy -> {
      copy.guidance = setup.guidance.withProfiles(folder, ofTheNext);
      copy.statesProfile = true;
    });
  }

  private UserBench with(Consumer<Setup> change) {
    return new UserBench(cohort, invented, setup.with(change));
  }

  /**
   * Writes a style profile, as a skill, for each developer who has train data.
   *
   * @param folder a new or empty one
   * @return each skill's folder, by developer
   */
  @CanIgnoreReturnValue
  public Map<String, Path> writeProfiles(Path folder) {
    return ProfileFolder.write(TrainData.profiles(cohort), folder, false);
  }

  /**
   * Scores a file of predicted messages. {@link Predictions} has the formats, and more settings.
   */
  public Run score(Path predictions) {
    return Predictions.read(predictions, this).score();
  }

  @Override
  public String benchmark() {
    return NAME;
  }

  @Override
  public Map<String, String> about() {
    return disclosure.about();
  }

  @Override
  public Traits traits() {
    return disclosure.traits();
  }

  /**
   * Returns an agent whose one message is meant to make the commonest move. The judge first labels
   * any gold that needs it; if it keeps failing, the agent throws that failure in every trial.
   */
  @Override
  public Agent baseline() {
    return assembly.baseline();
  }

  @Override
  public void requireScorable() {
    assembly.requireScorable();
  }

  @Override
  public void requireRunnable() {
    cohort.developers().forEach(setup.guidance::of);
  }

  /** Returns what is odd about the files. This reads each history and each gold. */
  @Override
  public List<String> warnings() {
    return disclosure.warnings();
  }

  /** Returns what a Harbor package must carry, so that it is scored as these tasks are. */
  ExportSettings exportSettings() {
    assembly.requireExportable();
    return new ExportSettings(
        setup.judgeName,
        setup.judgeOptions.values(),
        assembly.scoring(),
        invented,
        cohort.isPublished());
  }

  @Override
  public Iterator<Task> iterator() {
    return Collections.<Task>unmodifiableList(assembly.tasks()).iterator();
  }

  @Override
  public String toString() {
    return disclosure.headline();
  }
}

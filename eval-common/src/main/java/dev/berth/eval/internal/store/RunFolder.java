package dev.berth.eval.internal.store;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.internal.DependentPages;
import dev.berth.eval.internal.FolderLock;
import dev.berth.eval.io.Disk;
import dev.berth.eval.io.HostSecrets;
import dev.berth.eval.io.Links;
import dev.berth.eval.io.OutputFolder;
import dev.berth.eval.io.Text;
import dev.berth.eval.plugin.Option;
import dev.berth.eval.task.TaskSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A run's folder, open for writing. */
public final class RunFolder {
  public static final String PLAN = "run.json";
  public static final String SUMMARY = "summary.json";
  public static final String REPORT = "report.html";
  public static final String PRIVATE_REPORT = "report-private.html";
  public static final String COMPARISON = "comparison.html";
  private static final String TRIALS = "trials.jsonl";
  private static final String ARTIFACTS = "artifacts";
  private static final String STOPPED = "stopped.txt";
  private static final List<String> SCORES =
      List.of(SUMMARY, REPORT, PRIVATE_REPORT, COMPARISON, STOPPED);
  private static final Pattern WRITTEN_IN_PLACE =
      Pattern.compile("run\\.json|(trials|predictions(-[0-9]+)?)\\.jsonl|artifacts|\\.lock");

  private final Path folder;
  private final StoredRun opened;
  private final FolderLock lock;
  private final TrialLog log;

  private RunFolder(Path folder, PlanChange change, TaskSet tasks, FolderLock lock)
      throws IOException {
    this.folder = folder;
    this.lock = lock;
    TrialJson json = trialJson(folder);
    TrialLog.Content content = TrialLog.read(folder.resolve(TRIALS), json, change.stored());
    removeStaleFiles(folder);
    Plan plan = (change.grows() ? change.wanted().with(change.spec()) : change.restated())
        .withBaselineOf(tasks, change.stored());
    if (!plan.equals(change.stored())) {
      writePlan(folder, plan);
    }
    log = new TrialLog(folder.resolve(TRIALS), json, plan, content.soundBytes());
    TrialTable trials = TrialTable.of(plan, content.run().trials());
    content.run().plan().tasks().values().forEach(trials::add);
    opened = trials.toRun(folder);
  }

  /** Reads a run and changes nothing, so it is safe while the run goes on. */
  public static StoredRun read(Path folder) {
    if (!Files.exists(folder.resolve(PLAN))) {
      throw new InputException(folder
          + (Files.exists(folder) ? ": not a run, since it has no " + PLAN : ": no such folder"));
    }
    Plan plan = PlanJson.read(folder.resolve(PLAN));
    StoredRun run =
        TrialLog.read(folder.resolve(TRIALS), trialJson(folder), plan).run();
    return new StoredRun(run.plan(), run.trials(), folder);
  }

  /** Returns the plan of the run in a folder, if there is one. */
  public static Optional<Plan> planIn(Path folder) {
    return Optional.of(folder.resolve(PLAN)).filter(Files::exists).map(PlanJson::read);
  }

  /**
   * Starts a run in a new or empty folder, or reopens the same run, which may grow.
   *
   * @param declared gives the declaration of an option by its name
   */
  public static RunFolder open(
      Path folder, Plan wanted, TaskSet tasks, Function<String, Option<?>> declared) {
    HostSecrets.add(folder);
    try {
      Files.createDirectories(folder);
      requireRunOrEmpty(folder);
      FolderLock lock = FolderLock.take(folder);
      try {
        return new RunFolder(folder, changeTo(wanted, folder, declared), tasks, lock);
      } catch (IOException | RuntimeException e) {
        lock.close();
        throw e;
      }
    } catch (IOException e) {
      throw new InputException(folder + ": cannot hold a run: " + Disk.reason(e), e);
    }
  }

  private static void requireRunOrEmpty(Path folder) {
    boolean isRun = Files.exists(folder.resolve(PLAN));
    for (Path child : Disk.list(folder)) {
      String name = String.valueOf(child.getFileName());
      if (!isRun && !name.startsWith(".")) {
        throw new InputException(
            folder + ": is not empty and holds no run; choose a new or empty folder");
      } else if (WRITTEN_IN_PLACE.matcher(name).matches()) {
        Links.refuseToWriteThrough(child);
      }
    }
  }

  private static PlanChange changeTo(Plan wanted, Path folder, Function<String, Option<?>> declared)
      throws IOException {
    Optional<Plan> stored = planIn(folder);
    if (stored.isPresent()) {
      PlanChange change = new PlanChange(withScriptsOf(wanted, stored.get()), wanted, declared);
      List<String> refusals = change.refusals();
      if (refusals.isEmpty()) {
        return change;
      } else if (!isFalseStart(folder)) {
        throw new InputException(folder + ": holds a different run, so choose another folder:\n  "
            + String.join("\n  ", refusals));
      }
    }
    Files.deleteIfExists(folder.resolve(TRIALS));
    writePlan(folder, wanted);
    return new PlanChange(wanted, wanted, declared);
  }

  /** Format 1 did not record an agent's scripts, so they are guarded from now on. */
  private static Plan withScriptsOf(Plan wanted, Plan stored) {
    return stored.formatVersion() > 1
        ? stored
        : stored.with(stored
            .spec()
            .withSetupDefaults(Maps.filterKeys(wanted.spec().setup(), "scripts"::equals)));
  }

  /** A run that a wrong name or setting stopped before any work was done holds nothing to keep. */
  public static boolean isFalseStart(Path folder) {
    StoredRun run = read(folder);
    List<TrialRecord> trials = run.trials();
    return (!trials.isEmpty() || run.spec().isOpenEnded())
        && trials.stream()
            .allMatch(trial -> trial.status() == Outcome.UNSCORED
                && (trial.work().submission() == null
                    || (trial.isCrash() && trial.submission().orElseThrow().isEmpty()))
                && trial.work().toolCalls() == 0
                && trial.work().tokens().paid().equals(Tokens.ZERO));
  }

  /** If this process is killed, no score must be left that is older than the trials. */
  private static void removeStaleFiles(Path folder) throws IOException {
    for (String derived : SCORES) {
      Files.deleteIfExists(folder.resolve(derived));
    }
    DependentPages.delete(folder, COMPARISON);
    Disk.removeDrafts(folder);
    Disk.removeDrafts(folder.resolve(ARTIFACTS));
  }

  /**
   * Stores a whole run, but for its summary, in a new or empty folder. The plan is asked for again
   * and written last, so a folder that a kill left behind is never taken for a run.
   *
   * @throws IllegalArgumentException if a trial is outside the plan, or given twice
   */
  public static void write(Path folder, Supplier<Plan> plan, Stream<TrialRecord> trials) {
    Plan planned = plan.get();
    TrialTable stored = new TrialTable(planned);
    Path unused = OutputFolder.fill(HostSecrets.add(folder), () -> {
      try (trials;
          TrialLog log = new TrialLog(folder.resolve(TRIALS), trialJson(folder), planned, 0)) {
        trials.forEachOrdered(trial -> {
          checkArgument(
              planned.has(trial.slot()) && stored.get(trial.slot()) == null,
              "attempt %s at %s is not in the plan, or is there twice",
              trial.attempt(),
              Text.quote(trial.taskId()));
          stored.put(log.append(trial, planned.task(trial.taskId())));
        });
      }
      StoredRun run = new StoredRun(plan.get(), stored.toList(), folder);
      PredictionsFiles.write(folder, run);
      writePlan(folder, run.plan());
      return folder;
    });
  }

  private static void writePlan(Path folder, Plan plan) throws IOException {
    Disk.replaceDurably(folder.resolve(PLAN), PlanJson.write(plan).getBytes(UTF_8));
  }

  public static void writeSummary(Path folder, String json) {
    try {
      Disk.replace(folder.resolve(SUMMARY), (json + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw cannotWrite(folder, e);
    }
  }

  /** Notes why a pass ended early. The next pass removes the note. */
  public static void writeStopReason(Path folder, String reason) {
    try {
      Disk.replace(folder.resolve(STOPPED), (reason + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw cannotWrite(folder, e);
    }
  }

  public static Optional<String> stopReasonIn(Path folder) {
    Path file = folder.resolve(STOPPED);
    if (!Files.isRegularFile(file) || Links.leadsOut(folder, file)) {
      return Optional.empty();
    }
    try {
      return Optional.of(Text.stripTrailing(new String(Files.readAllBytes(file), UTF_8)));
    } catch (NoSuchFileException resumedMeanwhile) {
      return Optional.empty();
    } catch (IOException e) {
      throw Disk.unreadable(file, e);
    }
  }

  /** Returns the stored form of trials whose large parts are kept under this folder. */
  public static TrialJson trialJson(Path folder) {
    return new TrialJson(new ArtifactFolder(folder.resolve(ARTIFACTS)));
  }

  /** Returns the run as it stood when the folder was opened. */
  public StoredRun opened() {
    return opened;
  }

  public TrialRecord append(TrialRecord trial, Plan.Entry task) {
    return log.append(trial, task);
  }

  /** Writes the derived files and lets go of the folder. */
  public void close(
      StoredRun run, Optional<String> stopReason, Function<StoredRun, String> summary) {
    try (lock;
        log) {
      PredictionsFiles.write(folder, run);
      writeSummary(folder, summary.apply(run));
      stopReason.ifPresent(reason -> writeStopReason(folder, reason));
    } catch (IOException e) {
      throw cannotWrite(folder, e);
    }
  }

  static InfrastructureException cannotWrite(Path file, IOException cause) {
    return new InfrastructureException(file + ": cannot be written: " + Disk.reason(cause), cause);
  }
}

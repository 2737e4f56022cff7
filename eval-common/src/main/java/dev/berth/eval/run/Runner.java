package dev.berth.eval.run;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.berth.eval.agent.Agent;
import dev.berth.eval.agent.AgentProvider;
import dev.berth.eval.agent.Limits;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.internal.Text;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.plugin.Plugin;
import dev.berth.eval.plugin.internal.Plugins;
import dev.berth.eval.task.Task;
import dev.berth.eval.task.TaskSet;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs an agent over tasks. It is immutable: each setting returns a new runner. The defaults are
 * one attempt, four trials at a time and {@link Limits#defaults}. No trial is retried within a run.
 */
public final class Runner {
  private static final String ORACLE = "oracle";
  private static final String BASELINE = "baseline";
  private static final int MAX_CONCURRENCY = 1024;
  private static final Set<String> HOST_ONLY =
      Set.of(Options.TASKS, Options.ANSWERS, Options.SALT, Options.SEED);

  private final TaskSet tasks;
  private final Function<Task, Agent> agents;
  private final RunSpec spec;
  private final int concurrency;
  private final Consumer<Progress> listener;

  private Runner(
      TaskSet tasks,
      Function<Task, Agent> agents,
      RunSpec spec,
      int concurrency,
      Consumer<Progress> listener) {
    if (Summary.BUILT_IN.equals(spec.setup().get(Summary.FRAMEWORK))
        && spec.model().isPresent()) {
      throw new InputException(
          "the " + spec.agent() + " uses no model, so a report must not name one");
    }
    this.tasks = tasks;
    this.agents = agents;
    this.spec = spec;
    this.concurrency = concurrency;
    this.listener = listener;
  }

  /**
   * Runs your agent.
   *
   * @param agentId change it when the agent changes: a run resumes only under the same id
   */
  public static Runner of(TaskSet tasks, String agentId, Agent agent) {
    return start(tasks, task -> agent, RunSpec.of(tasks.benchmark(), agentId));
  }

  /**
   * Finds the spec's benchmark and agent by name, and loads its tasks.
   *
   * @throws InputException if a name, an option or a file cannot be used
   */
  public static Runner of(RunSpec spec) {
    Benchmark benchmark = Benchmark.named(spec.benchmark());
    if (spec.agent().equals(ORACLE) || spec.agent().equals(BASELINE)) {

      return builtIn(load(benchmark, spec, List.of(benchmark)), spec);
    }
    AgentProvider provider = Plugins.find(AgentProvider.class, spec.agent())
        .orElseThrow(() -> new InputException(
            "unknown agent " + Text.quote(spec.agent()) + "; expected one of " + agentNames()));
    TaskSet tasks = load(benchmark, spec, List.of(benchmark, provider));
    Options own = spec.options()
        .only(name -> provider.optionNames().contains(name) && !HOST_ONLY.contains(name));
    Agent agent = provider.create(
        spec.model().map(model -> own.with(Options.MODEL, model)).orElse(own));
    return start(tasks, task -> agent, spec);
  }

  /** Runs each task's oracle, which should earn the full reward. */
  public static Runner oracle(TaskSet tasks) {
    return builtIn(tasks, RunSpec.of(tasks.benchmark(), ORACLE));
  }

  /** Runs the best trivial strategy. */
  public static Runner baseline(TaskSet tasks) {
    return builtIn(tasks, RunSpec.of(tasks.benchmark(), BASELINE));
  }

  /** Returns the names that a spec may give for its agent. */
  public static List<String> agentNames() {
    return Stream.concat(Stream.of(ORACLE, BASELINE), Plugins.names(AgentProvider.class).stream())
        .toList();
  }

  private static TaskSet load(Benchmark benchmark, RunSpec spec, List<Plugin> readers) {
    Plugins.requireRead(spec.options(), readers);
    return benchmark.load(spec.options()).select(spec.selection());
  }

  private static Runner builtIn(TaskSet tasks, RunSpec spec) {
    RunSpec described =
        spec.withSetup(Summary.FRAMEWORK, Summary.BUILT_IN).withSetup("substrate", "tools");
    if (spec.agent().equals(ORACLE)) {
      return start(tasks, Task::oracle, described);
    }
    Supplier<Agent> baseline = Suppliers.memoize(tasks::baseline);
    return start(tasks, task -> baseline.get(), described);
  }

  private static Runner start(TaskSet tasks, Function<Task, Agent> agents, RunSpec spec) {
    tasks.requireRunnable();
    tasks.requireScorable();
    RunSpec whole = spec.withLimits(spec.limits().orElse(Limits.defaults()))
        .withSetupDefaults(tasks.exposure())
        .withSetupDefaults(Map.of("substrate", "tools"));
    return new Runner(tasks, agents, whole, 4, progress -> {});
  }

  /** See {@link RunSpec#withAttempts}. */
  public Runner attempts(int attempts) {
    return with(spec.withAttempts(attempts));
  }

  public Runner limits(Limits limits) {
    return with(spec.withLimits(limits));
  }

  /** Names the agent's model in the report, as {@code provider/model}. */
  public Runner model(String model) {
    return with(spec.withModel(model));
  }

  /** See {@link RunSpec#withSetup}. */
  public Runner setup(String name, String value) {
    return with(spec.withSetup(name, value));
  }

  /** Sets how many trials run at once, from 1 to 1,024. It has no effect on results. */
  public Runner concurrency(int concurrency) {
    checkArgument(
        0 < concurrency && concurrency <= MAX_CONCURRENCY,
        "concurrency must be from 1 to %s, got %s",
        MAX_CONCURRENCY,
        concurrency);
    return new Runner(tasks, agents, spec, concurrency, listener);
  }

  /** Sets a listener. The thread that runs the run calls it at the start and after each trial. */
  public Runner onProgress(Consumer<Progress> listener) {
    return new Runner(tasks, agents, spec, concurrency, listener);
  }

  private Runner with(RunSpec changed) {
    return new Runner(tasks, agents, changed, concurrency, listener);
  }

  public TaskSet tasks() {
    return tasks;
  }

  public RunSpec spec() {
    return spec;
  }

  /** Runs and verifies one attempt at one task, and stores nothing. */
  public Trial trial(Task task, int attempt) throws InterruptedException {
    return Judging.settle(task, play(task, attempt), UnaryOperator.identity());
  }

  /** Runs every trial, and keeps the run in memory. See {@link #run(Path)}. */
  public Run run() {
    return run(RunRecorder.inMemory(tasks, spec));
  }

  /**
   * Runs into a new or empty folder, or resumes the same run there: trials that count are kept,
   * stored work without a verdict is verified again, and the rest is run.
   *
   * <p>If the calling thread is interrupted, this returns what is done so far, with the interrupt
   * flag still set.
   *
   * @throws InputException if the folder holds anything but this run
   * @throws InfrastructureException if the run cannot be written
   */
  @CanIgnoreReturnValue
  public Run run(Path directory) {
    return run(RunRecorder.open(tasks, spec, directory));
  }

  private Run run(RunRecorder recorder) {
    ExecutorService pool = Executors.newFixedThreadPool(
        concurrency,
        new ThreadFactoryBuilder()
            .setNameFormat("berth-trial-%d")
            .setDaemon(true)
            .build());
    boolean interrupted = false;
    try (recorder) {
      try {
        runAll(recorder, new ExecutorCompletionService<>(pool));
      } catch (InterruptedException e) {
        interrupted = true;
      } finally {
        pool.shutdownNow();
        // Gives stopped trials the time to close their environments.
        MoreExecutors.shutdownAndAwaitTermination(pool, Duration.ofSeconds(10));
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
    return recorder.run();
  }

  private void runAll(RunRecorder recorder, CompletionService<Trial> results)
      throws InterruptedException {
    Set<Plan.Slot> kept = recorder.run().trials().stream()
        .filter(Trial::isFinished)
        .map(Plan.Slot::of)
        .collect(Collectors.toSet());
    int total = 0;
    // Attempt by attempt, so that a run that is cut short has covered as many tasks as it could.
    for (int round = 1; round <= spec.attempts(); round++) {
      int attempt = round;
      for (Task task : tasks) {
        total++;
        if (!kept.contains(new Plan.Slot(task.id(), attempt))) {
          Future<Trial> unused = results.submit(() -> resumeOrPlay(recorder, task, attempt));
        }
      }
    }
    int unscored = 0;
    listener.accept(new Progress(kept.size(), total, unscored));
    for (int done = kept.size() + 1; done <= total; done++) {
      try {
        unscored += results.take().get().isFinished() ? 0 : 1;
      } catch (ExecutionException e) {
        Throwables.throwIfUnchecked(requireNonNullElse(e.getCause(), e));
        throw new InfrastructureException("a trial was cut short: " + e.getCause(), e);
      }
      listener.accept(new Progress(done, total, unscored));
    }
  }

  private Trial resumeOrPlay(RunRecorder recorder, Task task, int attempt)
      throws InterruptedException {
    Optional<Trial> stored = recorder.resume(task, attempt);
    return stored.isPresent() ? stored.get() : recorder.add(play(task, attempt));
  }

  private Trial play(Task task, int attempt) throws InterruptedException {
    return Episode.run(task, attempt, agents, spec.limits().orElseThrow());
  }
}

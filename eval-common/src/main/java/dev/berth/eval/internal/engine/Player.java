package dev.berth.eval.internal.engine;

import static com.google.common.base.Preconditions.checkArgument;

import dev.berth.eval.agent.Agent;
import dev.berth.eval.agent.Environment;
import dev.berth.eval.agent.Limits;
import dev.berth.eval.agent.Meter;
import dev.berth.eval.agent.Substrate;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.internal.store.RunFolder;
import dev.berth.eval.internal.store.Spec;
import dev.berth.eval.internal.store.TrialRecord;
import dev.berth.eval.internal.substrate.ToolsSubstrate;
import dev.berth.eval.io.Parallel;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.task.Task;
import dev.berth.eval.task.TaskSet;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An agent on a set of tasks, with all that decides how it plays them.
 *
 * @param own null for the oracle and the baseline, which call the task's tools by name and read no
 *     prompt
 * @param agentFacts what the agent added to the spec's setup
 */
public record Player(
    TaskSet tasks,
    Spec spec,
    @Nullable Agent own,
    Function<Task, Agent> agents,
    Map<String, String> agentFacts,
    Substrate substrate) {
  public static final String ORACLE = "oracle";
  public static final String BASELINE = "baseline";

  public static Player of(TaskSet tasks, Agent given, Spec spec) {
    // First, since a judge is set up here, and its key is one more thing to keep from the agent.
    tasks.requireScorable();
    Agent agent = given.prepared(tasks.traits().smoke());
    return start(tasks, spec, agent, task -> agent, agent.about());
  }

  /** Returns the oracle or the baseline, whichever the spec names. */
  public static Player builtIn(TaskSet tasks, Spec spec) {
    tasks.requireRunnable();
    tasks.requireScorable();
    Spec described = spec.withSetup(Spec.FRAMEWORK, Spec.BUILT_IN)
        .withSetup(Spec.SUBSTRATE, ToolsSubstrate.NAME);
    if (spec.agent().equals(ORACLE)) {
      return start(tasks, described, null, Task::oracle, Map.of());
    }
    Agent baseline = tasks.baseline();
    return start(tasks, described, null, task -> baseline, baseline.about());
  }

  private static Player start(
      TaskSet tasks,
      Spec spec,
      @Nullable Agent own,
      Function<Task, Agent> agents,
      Map<String, String> facts) {
    tasks.requireRunnable();
    spec.promptTemplate().ifPresent(template -> template.requireFits(tasks));
    return new Player(tasks, spec, own, agents, facts, new ToolsSubstrate())
        .with(spec.toBuilder()
            .limits(spec.limits().orElse(Limits.defaults()))
            .build()
            .withSetupDefaults(facts)
            .withSetupDefaults(tasks.traits().exposure())
            .withSetupDefaults(Map.of(Spec.SUBSTRATE, ToolsSubstrate.NAME)));
  }

  public Player with(Spec other) {
    if (own == null && other.model().isPresent()) {
      throw new InputException(
          "the " + other.agent() + " uses no model, so a report must not name one");
    }
    if (own == null && other.promptTemplate().isPresent()) {
      throw new InputException("the " + other.agent()
          + " reads no prompt, so it takes no template; name an agent, as with -m or --exec");
    }
    other.requireValid();
    return new Player(tasks, namingItsTemplate(other), own, agents, agentFacts, substrate);
  }

  public Player on(TaskSet others) {
    return new Player(others, spec, own, agents, agentFacts, substrate);
  }

  public Player with(Substrate other) {
    return new Player(tasks, spec, own, agents, agentFacts, other);
  }

  /** Keeps a report from giving the benchmark's own prompt as the one that the agent got. */
  private Spec namingItsTemplate(Spec other) {
    String usual = tasks.traits().exposure().get(Spec.PROMPT);
    return other.promptTemplate().isPresent()
            && Objects.equals(usual, other.setup().get(Spec.PROMPT))
        ? other.withSetup(
            Spec.PROMPT, "the prompt template" + (usual == null ? "" : ", in place of " + usual))
        : other;
  }

  /** Returns the spec as a run stores it, with the substrate. */
  public Spec reported() {
    if (substrate instanceof ToolsSubstrate) {
      return spec;
    }
    String tools = spec.setup().getOrDefault(Spec.TOOL_EXPOSURE, "the task's tools");
    return spec.withOption(Options.SUBSTRATE, substrate.name())
        .withSetup(Spec.SUBSTRATE, substrate.name())
        .withSetup(Spec.TOOL_EXPOSURE, tools + "; " + substrate.exposure());
  }

  /** Lets the agent take its defaults from a run that has begun in this folder. */
  public Player resuming(Path folder) {
    Agent agent = own == null
        ? null
        : RunFolder.planIn(folder)
            .map(plan -> own.resuming(plan.spec().setup()))
            .orElse(null);
    // A false start may have stored the very default that stopped it.
    if (agent == null || agent.about().equals(agentFacts) || RunFolder.isFalseStart(folder)) {
      return this;
    }
    Spec restated =
        spec.withoutSetup(agentFacts.entrySet()::contains).withSetupDefaults(agent.about());
    return new Player(tasks, restated, agent, task -> agent, agent.about(), substrate);
  }

  /** Refuses a cost cap that could not be kept. */
  public void requireCountable() {
    checkArgument(spec.price().isPresent(), "a cost cap needs a price for the model's tokens");
    if (tasks.stream().limit(1).anyMatch(Judging::asksAModel)) {
      checkArgument(
          spec.judgePrice().isPresent(),
          "a cost cap counts the judge too, so give --judge-price; it is 0,0 for a judge that costs nothing");
      checkArgument(
          own != null || !spec.agent().equals(BASELINE),
          "the baseline asks the judge outside its trials, where no cap can hold");
    }
  }

  public TrialRecord play(Task task, int attempt, Meter meter) throws InterruptedException {
    Limits limits = spec.limits().orElseThrow();
    return own == null
        ? Episode.run(
            task,
            attempt,
            agents.andThen(substrate::relay),
            UnaryOperator.identity(),
            limits,
            meter,
            Parallel::start)
        : Episode.run(
            task,
            attempt,
            agents,
            environment -> handed(task, environment),
            limits,
            meter,
            Episode::onANewThread);
  }

  public TrialRecord verify(Task task, TrialRecord played, Meter judge) {
    return Judging.of(spec).settle(task, played, judge, UnaryOperator.identity());
  }

  /** Opens a task for an agent that is called from outside, and starts its clock. */
  public Environment open(Task task) {
    Judging.obstacle(task).ifPresent(why -> {
      throw new InfrastructureException(why);
    });
    Environment environment = ofTheHost("the task could not be opened", task::open);
    if (environment.limits().isPresent()) {
      throw new InfrastructureException(Episode.NOT_FRESH);
    }
    environment.enforce(spec.limits().orElseThrow());
    return environment;
  }

  /** Returns what the agent sees of a trial, on its substrate and with its prompt. */
  public Environment handed(Task task, Environment environment) {
    Environment applied = ofTheHost("the substrate failed", () -> substrate.apply(environment));
    return spec.promptTemplate()
        .map(template ->
            ofTheHost("the prompt could not be made", () -> template.apply(task, applied)))
        .orElse(applied);
  }

  private static Environment ofTheHost(String failure, Supplier<Environment> step) {
    try {
      return step.get();
    } catch (RuntimeException e) {
      throw new InfrastructureException(failure + ": " + Faults.describe(e), e);
    }
  }
}

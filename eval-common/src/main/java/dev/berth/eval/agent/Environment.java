package dev.berth.eval.agent;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.io.Json;
import dev.berth.eval.io.Text;
import dev.berth.eval.score.Submission;
import dev.berth.eval.tool.Tool;
import dev.berth.eval.tool.ToolResult;
import dev.berth.eval.tool.ToolSpec;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that an agent gets for one trial: an instruction, tools, files and services. */
public final class Environment implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger(Environment.class.getName());

  private final String instruction;
  private final List<String> inputs;
  private final List<String> outputs;
  private final ImmutableMap<String, URI> services;
  private final Set<String> secretVariables;
  private final @Nullable String mountPoint;
  private final Trace trace;
  private final Workspace workspace;
  private final Toolbox toolbox;
  // Its monitor guards closing; not this object's, which an agent could hold.
  private final Shared shared;

  /** What changes in a trial, and is the same in every view of it. */
  private static final class Shared {
    final Toolbox taskTools;
    final List<AutoCloseable> resources;
    final AtomicReference<@Nullable String> handedIn = new AtomicReference<>();
    final List<AutoCloseable> writers = new CopyOnWriteArrayList<>();
    volatile String trialId = "";
    boolean closed;

    Shared(Toolbox taskTools, List<AutoCloseable> resources) {
      this.taskTools = taskTools;
      this.resources = new ArrayList<>(resources);
    }
  }

  private Environment(Builder builder) {
    instruction = builder.instruction;
    inputs = List.copyOf(builder.inputs.keySet());
    outputs = List.copyOf(builder.outputs);
    services = ImmutableMap.copyOf(builder.services);
    secretVariables = ImmutableSet.copyOf(builder.secretVariables);
    mountPoint = builder.mountPoint;
    trace = new Trace(instruction);
    workspace =
        new Workspace(ImmutableMap.copyOf(builder.inputs), outputs, builder.answerFile, trace);
    toolbox = new Toolbox(
        Toolbox.Layer.TASK,
        builder.tools.stream()
            .flatMap(make -> make.apply(workspace::folder).stream())
            .toList(),
        trace);
    shared = new Shared(toolbox, builder.resources);
    trace.rebrief(shown -> shown.withTools(toolbox.specs()));
  }

  private Environment(Environment trial, Toolbox.Layer layer, List<Tool> tools) {
    this(trial, trial.instruction, new Toolbox(layer, tools, trial.trace));
    trial.onClose(toolbox::close);
  }

  private Environment(Environment trial, String instruction, Toolbox toolbox) {
    this.instruction = instruction;
    this.toolbox = toolbox;
    inputs = trial.inputs;
    outputs = trial.outputs;
    services = trial.services;
    secretVariables = trial.secretVariables;
    mountPoint = trial.mountPoint;
    trace = trial.trace;
    workspace = trial.workspace;
    shared = trial.shared;
  }

  /**
   * Starts an environment.
   *
   * @param instruction the same in every trial: it lists no tools, and holds no port or host path
   */
  public static Builder builder(String instruction) {
    return new Builder(instruction);
  }

  public String instruction() {
    return instruction;
  }

  public Toolbox tools() {
    return toolbox;
  }

  /** Returns this trial's own folder, with the inputs in it. It is deleted on {@link #close}. */
  public Path workspace() {
    trace.noteGap("the agent could work on files without the task's tools");
    return workspace.folder();
  }

  /**
   * Returns a hash of the instruction, the tools' specs, the inputs and the names of the outputs.
   */
  public String digest() {
    return "sha256:"
        + Text.sha256(
            Json.write(List.of(instruction, toolbox.toJson(), workspace.inputHashes(), outputs)));
  }

  /**
   * Returns the absolute path by which the instruction names the workspace, if it does. A program
   * that works on files must find it there.
   */
  public Optional<String> mountPoint() {
    return Optional.ofNullable(mountPoint);
  }

  /** Returns the files that the workspace starts with. */
  public List<String> inputs() {
    return inputs;
  }

  /** Returns the files of the workspace that are handed in. */
  public List<String> outputs() {
    return outputs;
  }

  /** Returns the address of each server that runs for this trial. */
  public Map<String, URI> services() {
    return services;
  }

  /**
   * Returns the names of this process's environment variables that another program must not
   * inherit, such as a judge's key.
   */
  public Set<String> secretVariables() {
    return secretVariables;
  }

  public Trace trace() {
    return trace;
  }

  /**
   * Returns an opaque name for this attempt at this task, which is the same in every run, as a
   * cache of replies needs. It is "" unless the harness gave one.
   */
  public String trialId() {
    return shared.trialId;
  }

  /**
   * Returns the same trial with other tools, for a {@link Substrate}. Their calls are traced, but
   * only the calls that they make to this environment's tools count against the limit.
   */
  public Environment through(List<Tool> tools) {
    Environment applied = new Environment(this, Toolbox.Layer.SUBSTRATE, tools);
    trace.rebrief(shown -> shown.withTools(applied.toolbox.specs()));
    return applied;
  }

  /** Returns the same trial with another instruction, as a prompt template gives. */
  public Environment withInstruction(String other) {
    trace.rebrief(shown -> shown.withInstruction(other));
    return new Environment(this, other, toolbox);
  }

  Environment relayed(BiFunction<ToolSpec, Map<String, ?>, ToolResult> call) {
    return new Environment(
        this,
        Toolbox.Layer.RELAY,
        toolbox.specs().stream()
            .map(spec -> Tool.of(spec, given -> call.apply(spec, given.asMap()).value()))
            .toList());
  }

  /**
   * Adds something that an agent or a substrate started, such as a process, by the rules of
   * {@link Builder#onClose}. It is closed at once if the trial is over.
   */
  public void onClose(AutoCloseable resource) {
    synchronized (shared) {
      if (!shared.closed) {
        shared.resources.add(resource);
        return;
      }
    }
    closeOrLog(resource);
  }

  /**
   * Adds something that can change the workspace, such as a process. It is closed before the
   * outputs are copied at the time limit, and again with the environment.
   */
  public void addWriter(AutoCloseable writer) {
    shared.writers.add(writer);
    onClose(writer);
  }

  /** Returns the budgets in force, so that an agent can stop in time. */
  public Optional<Limits> limits() {
    return trace.limits();
  }

  /**
   * Sets the budgets and starts the clock. The runner calls this, and a harness with its own loop
   * may. Once a budget is spent, tool calls and turns throw {@link LimitException}.
   *
   * @throws IllegalStateException on a second call, so that an agent cannot raise its own limits
   */
  public void enforce(Limits limits) {
    enforce(limits, "");
  }

  /** As {@link #enforce(Limits)}, and sets {@link #trialId}. */
  public void enforce(Limits limits, String trialId) {
    enforce(limits, trialId, Meter.UNLIMITED);
  }

  /** As {@link #enforce(Limits, String)}, and holds the agent's requests to a cost cap. */
  public void enforce(Limits limits, String trialId, Meter meter) {
    trace.enforce(limits, meter, Pauses.OF_THIS_PROCESS);
    shared.trialId = trialId;
  }

  /**
   * Fixes the text answer now. It stands whatever the agent then returns, and even if it throws or
   * runs out of time. The outputs are still taken at the end.
   *
   * @return false, with no effect, if an answer is already fixed or the trial is over
   */
  @CanIgnoreReturnValue
  public boolean handIn(String answer) {
    return !trace.isStopped() && !trace.isLate() && shared.handedIn.compareAndSet(null, answer);
  }

  /** Returns whether {@link #handIn} has fixed the answer. */
  public boolean isHandedIn() {
    return shared.handedIn.get() != null;
  }

  /**
   * Returns the answer with a copy of the outputs as they are now, or were on closing. An answer
   * after the time limit is dropped. This is for the harness: an agent under a runner just returns
   * its answer.
   */
  public Submission submit(@Nullable String answer) {
    boolean late = trace.isLate();
    if (late) {
      shared.writers.forEach(this::closeOrLog);
    }
    String returned = late || answer == null ? "" : answer;
    String fixed = shared.handedIn.get();
    return workspace.submit(fixed != null ? fixed : returned);
  }

  /** Ends the tools and services, keeps the outputs, and deletes the workspace. */
  @Override
  public void close() {
    synchronized (shared) {
      if (shared.closed) {
        return;
      }
      shared.closed = true;
      trace.stopClock();
      shared.taskTools.close();
      // Before the outputs are copied, so that nothing that a resource started can still write.
      Lists.reverse(shared.resources).forEach(this::closeOrLog);
      closeOrLog(workspace::close);
    }
  }

  private void closeOrLog(AutoCloseable resource) {
    try {
      resource.close();
    } catch (InfrastructureException e) {
      trace.fail("the environment failed: " + e.getMessage());
    } catch (Throwable e) {
      LOG.log(System.Logger.Level.WARNING, "an environment did not close cleanly", e);
    }
  }

  @Override
  public String toString() {
    return instruction;
  }

  /** Collects the parts of an environment. File names are relative, with forward slashes. */
  public static final class Builder {
    private final String instruction;
    private final List<Function<Supplier<Path>, List<Tool>>> tools = new ArrayList<>();
    private final Map<String, byte[]> inputs = new LinkedHashMap<>();
    private final Set<String> outputs = new LinkedHashSet<>();
    private final Map<String, URI> services = new LinkedHashMap<>();
    private final List<AutoCloseable> resources = new ArrayList<>();
    private final Set<String> secretVariables = new LinkedHashSet<>();
    private @Nullable String answerFile;
    private @Nullable String mountPoint;

    private Builder(String instruction) {
      this.instruction = instruction;
    }

    @CanIgnoreReturnValue
    public Builder tools(List<Tool> more) {
      return workspaceTools(workspace -> more);
    }

    /** Adds tools that work on the trial's folder, which is made when one first asks for it. */
    @CanIgnoreReturnValue
    public Builder workspaceTools(Function<Supplier<Path>, List<Tool>> more) {
      tools.add(more);
      return this;
    }

    @CanIgnoreReturnValue
    public Builder input(String name, byte[] content) {
      checkArgument(!inputs.containsKey(name), "input %s is given twice", name);
      inputs.put(Workspace.checkName(name), content.clone());
      return this;
    }

    /**
     * Declares a file to hand in. One over 64 MB, or that is a link, is rejected with its reason.
     */
    @CanIgnoreReturnValue
    public Builder output(String name) {
      outputs.add(Workspace.checkName(name));
      return this;
    }

    /**
     * Declares an output whose text, unless it is blank, is the answer in place of the one that the
     * agent returns. It is read as UTF-8, with bad bytes replaced.
     */
    @CanIgnoreReturnValue
    public Builder answerFile(String name) {
      checkArgument(answerFile == null, "the answer file is given twice");
      answerFile = name;
      return output(name);
    }

    @CanIgnoreReturnValue
    public Builder service(String name, URI address) {
      checkArgument(!services.containsKey(name), "service %s is given twice", name);
      services.put(name, address);
      return this;
    }

    /** See {@link Environment#mountPoint}. It is a new folder at the top, such as {@code /sim}. */
    @CanIgnoreReturnValue
    public Builder mountPoint(String path) {
      checkArgument(path.matches("/[\\w-]+"), "not a folder at the top: %s", Text.quote(path));
      mountPoint = path;
      return this;
    }

    /** See {@link Environment#secretVariables}. */
    @CanIgnoreReturnValue
    public Builder secretVariables(Set<String> names) {
      secretVariables.addAll(names);
      return this;
    }

    /**
     * Adds something to close with the environment, last added first. A service that failed during
     * the trial says so by throwing {@link InfrastructureException} here, which leaves it unscored.
     * Any other exception is only logged.
     */
    @CanIgnoreReturnValue
    public Builder onClose(AutoCloseable resource) {
      resources.add(resource);
      return this;
    }

    /**
     * Makes the environment.
     *
     * @throws IllegalArgumentException if two tools share a name
     */
    public Environment build() {
      return new Environment(this);
    }
  }
}

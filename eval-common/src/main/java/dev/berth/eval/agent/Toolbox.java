package dev.berth.eval.agent;

import static com.google.common.base.Preconditions.checkState;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.io.Json;
import dev.berth.eval.io.JsonSyntaxException;
import dev.berth.eval.io.Text;
import dev.berth.eval.tool.Tool;
import dev.berth.eval.tool.ToolException;
import dev.berth.eval.tool.ToolResult;
import dev.berth.eval.tool.ToolSpec;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one way to a trial's tools. It checks arguments, counts and traces calls, and turns a bad
 * call into an error result. Safe for use from many threads.
 */
public final class Toolbox {
  private static final System.Logger LOG = System.getLogger(Toolbox.class.getName());
  private static final Duration WAIT_FOR_RUNNING_CALLS = Duration.ofSeconds(5);

  /** Where a toolbox stands between an agent and the task. */
  enum Layer {
    /** The task's own tools, whose calls count. */
    TASK,
    /** A substrate's, which call those. */
    SUBSTRATE,
    /** The task's tools again, on top of a substrate. Their calls show in the layers below. */
    RELAY
  }

  private final Layer layer;
  private final ImmutableMap<String, Tool> tools;
  private final Trace trace;
  private final ReadWriteLock running = new ReentrantReadWriteLock();
  private volatile boolean closed;

  Toolbox(Layer layer, List<Tool> tools, Trace trace) {
    this.layer = layer;
    this.tools = Maps.uniqueIndex(tools, tool -> tool.spec().name());
    this.trace = trace;
  }

  public List<ToolSpec> specs() {
    return tools.values().stream().map(Tool::spec).toList();
  }

  /**
   * Returns a JSON list of each tool's {@code name}, {@code description} and {@code input_schema}.
   */
  public String toJson() {
    return Json.indent(Lists.transform(specs(), ToolSpec::toMap));
  }

  /**
   * Calls a tool with strings, numbers, booleans, lists, arrays and maps as arguments.
   *
   * @throws LimitException if a budget is spent
   * @throws InfrastructureException if the tool failed on the host
   * @throws IllegalStateException if the environment is closed
   */
  @CanIgnoreReturnValue
  public ToolResult call(String name, Map<String, ?> arguments) {
    return dispatch(name, () -> arguments);
  }

  /** As {@link #call(String, Map)}, with the arguments as a model sends them: a JSON object. */
  @CanIgnoreReturnValue
  public ToolResult call(String name, String argumentsJson) {
    return dispatch(name, () -> parse(argumentsJson));
  }

  static Map<?, ?> parse(String json) {
    try {
      if (Json.parse(json) instanceof Map<?, ?> arguments) {
        return arguments;
      }
      throw new IllegalArgumentException("found " + Text.quote(json));
    } catch (JsonSyntaxException e) {
      throw new IllegalArgumentException(e.getMessage() + " in " + Text.quote(json), e);
    }
  }

  private ToolResult dispatch(String name, Supplier<Map<?, ?>> given) {
    running.readLock().lock();
    try {
      checkState(!closed, "the environment is closed");
      if (layer == Layer.TASK) {
        trace.admitToolCall();
      } else {
        trace.requireOpen();
      }
      Map<String, @Nullable Object> arguments;
      try {
        arguments = Json.plainObject(given.get());
      } catch (IllegalArgumentException e) {
        // A transcript does not show the calls that a substrate makes for the agent.
        if (layer != Layer.TASK || trace.briefing().tools().equals(specs())) {
          trace.noteGap("a call's arguments were no JSON object, and are not stored");
        }
        String reason = "the arguments must be a JSON object: " + e.getMessage();
        return traced(name, Map.of(), ToolResult.error(ToolException.invalidArgument(reason)));
      }
      return traced(name, arguments, run(name, arguments));
    } finally {
      running.readLock().unlock();
    }
  }

  private ToolResult traced(String name, Map<String, ?> arguments, ToolResult result) {
    if (layer != Layer.RELAY) {
      trace.add(Step.ToolCall.of(name, arguments, result).withOuter(layer == Layer.SUBSTRATE));
    }
    return result;
  }

  private ToolResult run(String name, Map<String, @Nullable Object> arguments) {
    Tool tool = tools.get(name);
    if (tool == null) {
      String reason =
          "no tool is named " + Text.quote(name) + "; expected one of " + tools.keySet();
      return ToolResult.error(new ToolException("unknown_tool", reason));
    }
    try {
      return tool.call(arguments);
    } catch (LimitException e) {
      throw e;
    } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
      // An agent may cancel its own call, and the deadline cancels them all. The host is not at
      // fault.
      if (Thread.currentThread().isInterrupted() || e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
        return ToolResult.error(new ToolException("interrupted", "the call was cancelled"));
      }
      if (layer != Layer.TASK && trace.isStopped()) {
        return ToolResult.error(new ToolException("interrupted", "the trial is over"));
      }
      if (e instanceof InfrastructureException fault && fault.isFatal()) {
        trace.fail(String.valueOf(e.getMessage()));
        throw fault;
      }
      if (e instanceof InfrastructureException) {
        throw trace.fail("tool " + name + " failed: " + e.getMessage());
      }
      LOG.log(System.Logger.Level.WARNING, "tool " + name + " failed", e);
      // An unplanned message may hold hidden data, so the agent gets only the type.
      throw trace.fail("tool " + name + " failed with " + e.getClass().getName());
    }
  }

  /** Refuses new calls, and lets running ones finish so that no output is copied half written. */
  void close() {
    closed = true;
    try {
      if (running.writeLock().tryLock(WAIT_FOR_RUNNING_CALLS.toMillis(), TimeUnit.MILLISECONDS)) {
        running.writeLock().unlock();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public String toString() {
    return specs().stream().map(ToolSpec::signature).collect(joining("\n"));
  }
}

package dev.berth.eval.agent;

import dev.berth.eval.fault.InputException;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.plugin.Plugin;
import dev.berth.eval.plugin.Plugins;
import dev.berth.eval.tool.ToolResult;
import dev.berth.eval.tool.ToolSpec;
import java.util.Map;

/**
 * The way in which an agent reaches a task's tools: as they are, from a script or from a command
 * line. Each ends in the task's one toolbox, so results and limits are the same on all. To offer
 * one by name, list it in {@code META-INF/services}.
 */
public interface Substrate extends Plugin {
  /**
   * Returns {@code tools}, {@code command}, or one from another jar, such as {@code code}.
   *
   * @throws InputException if there is none of that name
   */
  static Substrate named(String name) {
    return Plugins.named(Substrate.class, "substrate", name);
  }

  /**
   * Returns this substrate with a run's settings.
   *
   * @param options those of its {@link #options}
   * @throws InputException if one cannot be used
   */
  default Substrate configured(Options options) {
    return this;
  }

  /** Says for the report what the agent is shown, with any cap that could change a score. */
  String exposure();

  /**
   * Returns how many trials it can serve at once. Any more would wait for one to end, which stalls
   * a client that steps its episodes in turn.
   */
  default int capacity() {
    return Integer.MAX_VALUE;
  }

  /** Returns the trial as the agent sees it, usually from {@link Environment#through}. */
  Environment apply(Environment environment);

  /**
   * Makes one of the task's calls as an agent would on this substrate. That is how an oracle or a
   * baseline acts through it.
   *
   * @param applied the tools of an environment that {@link #apply} returned
   */
  ToolResult call(Toolbox applied, ToolSpec tool, Map<String, ?> arguments);

  /**
   * Lets an agent that calls the task's tools by name act through this substrate. It is run on the
   * task's own environment.
   */
  default Agent relay(Agent agent) {
    return environment -> {
      Toolbox applied = apply(environment).tools();
      return agent.run(environment.relayed((tool, arguments) -> call(applied, tool, arguments)));
    };
  }
}

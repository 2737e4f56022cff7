package dev.berth.eval.agent;

import dev.berth.eval.fault.InfrastructureException;
import dev.berth.eval.fault.InputException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Does a task. One agent serves many trials at once, so it must be safe to call from many threads.
 */
@FunctionalInterface
public interface Agent {
  /**
   * Works on the task and returns the text answer: null or "" if the work is all in output files.
   * The thread is interrupted at the time limit.
   *
   * @throws InfrastructureException if a provider or sandbox failed, which leaves the trial
   *     unscored
   * @throws Exception anything else is a crash. Unless the agent has reached a limit or handed in
   *     an answer, the trial is unscored too, and the summary says if it was run again
   */
  @Nullable
  String run(Environment environment) throws Exception;

  /**
   * Returns facts for the report's setup, such as {@code framework} or {@code temperature}. A run
   * resumes only if they are the same. One named {@code caution} is shown beside the score.
   */
  default Map<String, String> about() {
    return Map.of();
  }

  /**
   * Returns the agent for a run that is about to be set up. A runner calls this once, when the
   * tasks are loaded.
   *
   * @param smoke whether the tasks only show that a setup works, so that nobody will rely on the
   *     score
   * @throws InputException if the agent cannot be run as it should be, as for want of a sandbox
   */
  default Agent prepared(boolean smoke) {
    return this;
  }

  /**
   * Returns the agent that goes on with a run, given that run's stored setup. An agent whose
   * defaults can change, with a release or a provider, takes them from there, so that one run has
   * one setup.
   */
  default Agent resuming(Map<String, String> setup) {
    return this;
  }
}

package dev.berth.eval.task;

import dev.berth.eval.agent.Agent;
import dev.berth.eval.agent.Environment;
import dev.berth.eval.score.Reward;
import dev.berth.eval.score.Verifier;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;

/** One problem of a benchmark. It may be opened and verified from several threads at once. */
public interface Task {
  /** The tag whose value groups tasks that are not independent, such as one developer's. */
  String CLUSTER = "cluster";

  /** Returns an id that is unique in its set. */
  String id();

  /**
   * Returns text that changes when the instruction, the inputs or the gold do. It is stored with
   * runs, so the gold must not be recoverable from it by trying likely values.
   */
  String digest();

  /**
   * Returns a {@link #digest} that is blind to optional guidance, such as a train pack. Runs that
   * differ in their guidance are compared only if it is the same.
   */
  default String unguidedDigest() {
    return digest();
  }

  /**
   * Returns a {@link #digest} that is blind to the gold and the verifier. A run is rescored only if
   * it is the same.
   */
  default String inputDigest() {
    return digest();
  }

  /**
   * Returns the input digests that this task had while its instruction was worded otherwise and all
   * else was the same. A run that stored one is rescored too, and the new run says so.
   */
  default Set<String> digestsWithEarlierInstructions() {
    return Set.of();
  }

  /**
   * Returns what the set's baseline earns on this task, if that is known at no cost. A run stores
   * it, and shows it beside each score.
   */
  default OptionalDouble baselineReward() {
    return OptionalDouble.empty();
  }

  /** Returns the values that summaries are broken down by. */
  default Map<String, String> tags() {
    return Map.of();
  }

  /**
   * Returns the fields that a {@link PromptTemplate} may name, besides those of every task. One
   * named {@link PromptTemplate#INSTRUCTION} takes the place of that field.
   */
  default List<PromptField> promptFields() {
    return List.of();
  }

  /** Makes a fresh environment for one trial. The caller closes it. */
  Environment open();

  /**
   * Returns the verifier. Throw if this task cannot be scored, as when its gold is missing: its
   * trials are then unscored, and no agent is run on it.
   */
  Verifier verifier();

  /**
   * Returns the task whose verifier scores all of one run's attempts. Override it if the gold is
   * settled on first use, as by a judge, so that it stays the same throughout the run. It must not
   * throw.
   *
   * @param stored the rewards that the run already holds for this task; none unless it is resumed
   */
  default Task inRun(List<Reward> stored) {
    return this;
  }

  /** Returns an agent that earns the full reward. */
  Agent oracle();
}

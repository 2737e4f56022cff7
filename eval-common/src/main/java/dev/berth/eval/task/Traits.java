package dev.berth.eval.task;

import com.google.auto.value.AutoValue;
import java.util.Map;
import java.util.Set;

/** How runs of a task set are grouped, described and compared. Most sets need none of it. */
@AutoValue
public abstract class Traits {
  Traits() {}

  public static Builder builder() {
    return new AutoValue_Traits.Builder()
        .groupTag(Task.CLUSTER)
        .exposure(Map.of())
        .extentFacts(Set.of())
        .guidanceFacts(Set.of())
        .assumedFacts(Set.of())
        .idsLeftOut(Set.of())
        .smoke(false)
        .secret(false)
        .trialBytes(300_000);
  }

  /**
   * Returns the tag of the main grouping, which samples are stratified by and summaries lead with.
   */
  public abstract String groupTag();

  /**
   * Returns the {@code prompt} and {@code tool_exposure} of {@link Task#open}, for runs whose agent
   * Berth ran.
   */
  public abstract Map<String, String> exposure();

  /**
   * Returns the keys of {@link TaskSet#about} that only say how many or which tasks these are. They
   * may differ when a run grows, and between runs that are compared.
   */
  public abstract Set<String> extentFacts();

  /**
   * Returns the keys that say what help the agent is given, such as a profile. They may differ
   * between runs that are compared, and a rescored run keeps its own.
   */
  public abstract Set<String> guidanceFacts();

  /**
   * Returns the keys that say what an agent is handed, and that the user did not set. For answers
   * that were made elsewhere they are reported as not stated.
   */
  public abstract Set<String> assumedFacts();

  /**
   * Returns the tasks that were loaded and that a selection left out. Predictions may answer them
   * too.
   */
  public abstract Set<String> idsLeftOut();

  /**
   * Returns whether the tasks only show that a setup works, so that an outside agent may run on
   * them where no sandbox can be made.
   */
  public abstract boolean smoke();

  /**
   * Returns whether the tasks must not get out, as with a held-out split or private data. A run's
   * page then keeps their questions, answers and transcripts in a second, private file.
   */
  public abstract boolean secret();

  /**
   * Returns about how much heap an open trial holds, with what its task made for it. A server
   * admits only as many clients as then fit.
   */
  public abstract long trialBytes();

  public abstract Builder toBuilder();

  /** Sets the traits of the same names. */
  @AutoValue.Builder
  public interface Builder {
    Builder groupTag(String tag);

    Builder exposure(Map<String, String> facts);

    Builder extentFacts(Set<String> keys);

    Builder guidanceFacts(Set<String> keys);

    Builder assumedFacts(Set<String> keys);

    Builder idsLeftOut(Set<String> ids);

    Builder smoke(boolean smoke);

    Builder secret(boolean secret);

    Builder trialBytes(long bytes);

    Traits build();
  }
}

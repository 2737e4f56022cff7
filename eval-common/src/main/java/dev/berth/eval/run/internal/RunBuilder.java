package dev.berth.eval.run.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.RunRecorder;
import dev.berth.eval.run.Trial;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Stores results that another harness scored, so that summaries, reports and comparisons work on
 * them. To have Berth's verifiers score them, use {@link RunRecorder}.
 */
public interface RunBuilder {
  /** Adds a sentence to the caveats. */
  @CanIgnoreReturnValue
  RunBuilder note(String sentence);

  /** States a fact, such as the judge, on which two runs must agree to be compared. */
  @CanIgnoreReturnValue
  RunBuilder fact(String name, String value);

  /** States a fact that comparisons ignore. */
  @CanIgnoreReturnValue
  RunBuilder remark(String name, String value);

  /**
   * States what help the agent had. Runs that differ in it are paired by their tasks' unguided
   * digests.
   */
  @CanIgnoreReturnValue
  RunBuilder guidance(String name, String value);

  /**
   * Plans a task.
   *
   * @param digest the task's digest in Berth's own runs, if it has one
   * @param otherDigests the other harness's digests by kind, the best first. Where two runs have a
   *     kind in common, it decides whether their tasks are the same.
   */
  @CanIgnoreReturnValue
  RunBuilder task(
      String id,
      String digest,
      String unguidedDigest,
      Map<String, String> tags,
      Map<String, String> otherDigests);

  /**
   * Writes the run. A planned trial that is not given was not run. Notes may be added until the
   * stream, which this closes, has been closed.
   *
   * @throws InputException if the folder is not new or empty, or cannot be written
   * @throws IllegalArgumentException if no task is planned, or a trial is outside the plan or given
   *     twice
   */
  Run store(Stream<Trial> trials, Path directory);
}

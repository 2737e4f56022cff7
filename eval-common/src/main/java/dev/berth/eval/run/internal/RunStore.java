package dev.berth.eval.run.internal;

import dev.berth.eval.fault.InputException;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.RunSpec;
import dev.berth.eval.run.Trial;
import java.nio.file.Path;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/**
 * Makes runs from parts, and takes them apart with no loss, for formats that keep each trial in a
 * folder of its own. A file that cannot be read or written gives an {@link InputException}.
 */
public interface RunStore {
  /** Found as a service, so that the {@code run} package can serve it and show no more API. */
  RunStore INSTANCE = ServiceLoader.load(RunStore.class, RunStore.class.getClassLoader())
      .findFirst()
      .orElseThrow();

  /**
   * Starts a run.
   *
   * @param origin a sentence that says where the results come from, shown among the caveats
   */
  RunBuilder newRun(RunSpec spec, String groupTag, String origin);

  /** Starts an attempt, numbered from 1, at a task with these tags. */
  TrialBuilder newTrial(String taskId, int attempt, Map<String, String> tags);

  /** Returns the content of {@code run.json}. */
  String plan(Run run);

  /** Writes a trial, with its files and its trace, to a folder. */
  void writeTrial(Trial trial, Path folder);

  /** Reads what {@link #writeTrial} wrote. Large parts are read when they are asked for. */
  Trial readTrial(Path folder);

  /**
   * Stores a run in a new or empty folder.
   *
   * @param plan a file with what {@link #plan} gave
   * @throws IllegalArgumentException if a trial is outside the plan, or given twice
   */
  Run assemble(Path plan, Stream<Trial> trials, Path directory);
}

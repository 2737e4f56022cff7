package dev.berth.cli;

import dev.berth.eval.fault.InputException;
import dev.berth.eval.run.RunRecorder;
import dev.berth.eval.run.RunSpec;
import dev.berth.eval.run.Trial;
import dev.berth.eval.task.Task;
import dev.berth.eval.task.TaskSet;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A run that several processes fill, with one attempt at each task. Each holds the folder only
 * while it reads or writes, and waits its turn. Without a folder, nothing is stored.
 */
record SharedRun(TaskSet tasks, RunSpec spec, @Nullable Path folder) {
  // The holder may be waiting for a judge.
  private static final Duration PATIENCE = Duration.ofMinutes(10);
  private static final Duration RETRY_EVERY = Duration.ofMillis(25);

  /** Returns the task's trial if its attempt is used, after verifying work that lacks a verdict. */
  Optional<Trial> resume(Task task) throws InterruptedException {
    try (RunRecorder recorder = open()) {
      return recorder.resume(task, 1);
    }
  }

  /** Stores a try, unless another client has used the attempt meanwhile. */
  Trial record(Task task, Function<RunRecorder, Trial> store) throws InterruptedException {
    try (RunRecorder recorder = open()) {
      if (recorder.resume(task, 1).isPresent()) {
        throw new InputException(
            folder + ": another client handed in " + task.id() + " first, so this try is dropped");
      }
      return store.apply(recorder);
    }
  }

  private RunRecorder open() throws InterruptedException {
    if (folder == null) {
      return RunRecorder.inMemory(tasks, spec);
    }
    for (long start = System.nanoTime(); ; Thread.sleep(RETRY_EVERY.toMillis())) {
      try {
        return RunRecorder.open(tasks, spec, folder);
      } catch (InputException e) {
        boolean busy = String.valueOf(e.getMessage()).contains("another run is writing here");
        if (!busy || System.nanoTime() - start > PATIENCE.toNanos()) {
          throw e;
        }
      }
    }
  }
}

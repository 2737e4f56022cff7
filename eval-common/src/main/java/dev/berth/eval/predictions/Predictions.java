package dev.berth.eval.predictions;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.internal.AnswerFile;
import dev.berth.eval.internal.Json;
import dev.berth.eval.internal.Row;
import dev.berth.eval.internal.Text;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.RunRecorder;
import dev.berth.eval.run.RunSpec;
import dev.berth.eval.score.Submission;
import dev.berth.eval.task.Selection;
import dev.berth.eval.task.Task;
import dev.berth.eval.task.TaskSet;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A file of answers to a set of tasks, ready to score. It is immutable.
 *
 * <p>The file is JSONL, a JSON array, or CSV or TSV with a header. Each record has {@code task_id}
 * and {@code answer}, and may have {@code model}. A task with no record counts as wrong, and the
 * summary lists it.
 */
public final class Predictions {
  private final TaskSet tasks;
  private final Map<String, String> answers;
  private final RunSpec spec;

  private Predictions(TaskSet tasks, Map<String, String> answers, RunSpec spec) {
    this.tasks = tasks;
    this.answers = answers;
    this.spec = spec;
  }

  /**
   * Reads a file.
   *
   * @throws InputException with the line, for an unknown or repeated task id or a broken record
   */
  public static Predictions read(Path file, TaskSet tasks) {
    Map<String, Row> rows = AnswerFile.read(file, tasks.stream().map(Task::id).toList());
    SortedMap<String, String> answers = new TreeMap<>();
    Set<String> models = new TreeSet<>();
    rows.forEach((id, row) -> {
      if (row.has("prediction")) {
        throw row.error(
            "has both \"answer\" and \"prediction\", and the first may be the gold; keep only the one to score, as \"answer\"");
      }
      answers.put(id, row.stripped(AnswerFile.ANSWER));
      models.add(row.label("model"));
    });
    models.remove("");
    // The digest keeps a stored run from being resumed with other answers.
    RunSpec spec = RunSpec.of(tasks.benchmark(), "predictions")
        .withSetup("predictions_digest", Text.sha256(Json.write(answers)).substring(0, 16));
    String model = models.size() == 1
        ? models.iterator().next()
        : "mixed: " + Text.firstOf(List.copyOf(models), 5);
    return new Predictions(
        tasks, answers, models.isEmpty() ? spec : spec.withSetup("model", model));
  }

  /** Scores only some of the tasks. Answers to the others are passed over. */
  public Predictions select(Selection selection) {
    return new Predictions(tasks.select(selection), answers, spec.withSelection(selection));
  }

  /** Names the model in the report, as {@code provider/model}, in place of the file's. */
  public Predictions model(String model) {
    return new Predictions(tasks, answers, spec.withModel(model));
  }

  /** States how the answers were made. See {@link RunSpec#withSetup}. */
  public Predictions setup(String name, String value) {
    return new Predictions(tasks, answers, spec.withSetup(name, value));
  }

  /** Scores the answers, and stores nothing. */
  public Run score() {
    return score(RunRecorder.inMemory(tasks, spec));
  }

  /**
   * Scores the answers into a run directory.
   *
   * @throws InputException if the folder holds anything but a run of the same answers
   */
  @CanIgnoreReturnValue
  public Run score(Path directory) {
    return score(RunRecorder.open(tasks, spec, directory));
  }

  private Run score(RunRecorder recorder) {
    try (recorder) {
      for (Task task : tasks) {
        if (recorder.resume(task, 1).isPresent()) {
          continue;
        }
        String answer = answers.get(task.id());
        if (answer == null) {
          recorder.recordMissing(task, 1);
        } else {
          recorder.record(task, 1, Submission.of(answer));
        }
      }
    }
    return recorder.run();
  }

  @Override
  public String toString() {
    return Text.count(answers.size(), "prediction") + " for " + tasks.benchmark();
  }
}

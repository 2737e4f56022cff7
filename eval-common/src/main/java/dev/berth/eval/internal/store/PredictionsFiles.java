package dev.berth.eval.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Bytes;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.io.AnswerFile;
import dev.berth.eval.io.Disk;
import dev.berth.eval.io.Json;
import dev.berth.eval.io.Text;
import dev.berth.eval.io.TextFile;
import dev.berth.eval.score.Submission;
import dev.berth.eval.task.TaskSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A run's answers, in a file for each attempt. They are written only if they score as it did.
 *
 * <p>So a record also has the fields {@code unscored}, {@code reruns} and {@code subset} where they
 * apply.
 */
final class PredictionsFiles {
  private PredictionsFiles() {}

  static void write(Path folder, StoredRun run) {
    // A file has an attempt at every task, which an open-ended run need not have.
    if (run.spec().isOpenEnded()) {
      return;
    }
    boolean faithful = run.trials().stream().allMatch(PredictionsFiles::isToldByItsAnswer);
    TrialTable trials = TrialTable.of(run.plan(), run.trials());
    for (int attempt = 1; attempt <= run.spec().attempts(); attempt++) {
      Path file =
          folder.resolve(attempt == 1 ? "predictions.jsonl" : "predictions-" + attempt + ".jsonl");
      try {
        Optional<byte[]> content = faithful ? content(run, trials, attempt) : Optional.empty();
        if (content.isPresent()) {
          Disk.replace(file, content.get());
        } else {
          Files.deleteIfExists(file);
        }
      } catch (IOException e) {
        throw RunFolder.cannotWrite(file, e);
      }
    }
  }

  /** Returns nothing if the file would be too large to read again. */
  private static Optional<byte[]> content(StoredRun run, TrialTable trials, int attempt) {
    List<byte[]> lines = new ArrayList<>();
    long size = 0;
    for (String id : run.plan().tasks().keySet()) {
      byte[] line = (Json.write(line(run, id, trials.get(new Plan.Slot(id, attempt)))) + "\n")
          .getBytes(UTF_8);
      lines.add(line);
      size += line.length;
      if (size > (long) TextFile.MAX_MEGABYTES << 20) {
        return Optional.empty();
      }
    }
    return Optional.of(Bytes.concat(lines.toArray(byte[][]::new)));
  }

  /**
   * An imported trial may have a reward and no work, and a file may hold what the answer does not.
   */
  private static boolean isToldByItsAnswer(TrialRecord trial) {
    Work.Stored stored = trial.work().submission();
    if (stored == null) {
      return trial.status() != Outcome.SCORED;
    } else if (stored.isOnlyText() || trial.isCrash()) {
      return true;
    }
    try {
      Submission work = stored.whole().get();
      return work.rejectedFiles().isEmpty()
          && work.fileNames().stream()
              .flatMap(name -> work.text(name).stream())
              .allMatch(work.answer()::equals);
    } catch (InputException damaged) {
      return false;
    }
  }

  /** Marks all that would otherwise turn into a zero, or be forgotten, when the file is scored. */
  private static Map<String, Object> line(StoredRun run, String id, @Nullable TrialRecord trial) {
    boolean handedIn = trial != null && trial.isHandedIn();
    Map<String, Object> line = new LinkedHashMap<>();
    line.put(AnswerFile.TASK_ID, id);
    line.put(
        AnswerFile.ANSWER,
        Optional.ofNullable(handedIn ? trial : null)
            .flatMap(TrialRecord::answer)
            .map(Text::strip)
            .orElse(""));
    line.put(AnswerFile.MODEL, run.spec().model().orElse(run.spec().agent()));
    if (!handedIn) {
      line.put(
          AnswerFile.UNSCORED,
          trial == null ? "not run" : requireNonNullElse(trial.error(), "unscored"));
    } else if (trial != null && trial.work().tries().reruns() > 0) {
      line.put(AnswerFile.RERUNS, trial.work().tries().reruns());
    }
    Optional.ofNullable(run.about().get(TaskSet.SELECTION))
        .ifPresent(chosen -> line.put(AnswerFile.SUBSET, chosen));
    return line;
  }
}

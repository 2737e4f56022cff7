package dev.berth.eval.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.eval.FakeTasks;
import dev.berth.eval.agent.Environment;
import dev.berth.eval.predictions.Predictions;
import dev.berth.eval.task.Selection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The answers that a run writes score as the run did, or are not written. */
class PredictionsFilesTest {
  @TempDir
  Path folder;

  private Path file() {
    return folder.resolve("predictions.jsonl");
  }

  @Test
  void eachAttemptHasAFileOfStrippedAnswers() throws IOException {
    Runner.of(FakeTasks.of(FakeTasks.yes("görev/0")), "agent", environment -> " 答\u2028\ud83e\n")
        .attempts(2)
        .run(folder);

    assertThat(Files.readAllLines(folder.resolve("predictions-2.jsonl")))
        .containsExactly(
            "{\"task_id\":\"görev/0\",\"answer\":\"答\\u2028\\ud83e\",\"model\":\"agent\"}");
  }

  @Test
  void workInAFileHasNoPredictionsAndTakesAwayEarlierOnes() {
    FakeTasks tasks = FakeTasks.numbered(1);
    Runner.of(tasks, "agent", environment -> "yes").run(folder);
    assertThat(file()).exists();

    Runner.of(tasks, "agent", environment -> {
          Files.writeString(environment.workspace().resolve("out.txt"), "the real work");
          return "Done.";
        })
        .attempts(2)
        .run(folder);

    assertThat(file()).doesNotExist();
  }

  @Test
  void anAnswerFileIsItsText() {
    FakeTasks tasks = FakeTasks.of(FakeTasks.yes("t")
        .openedBy(() -> Environment.builder("").answerFile("answer.txt").build()));
    Runner.of(tasks, "agent", environment -> {
          Files.writeString(environment.workspace().resolve("answer.txt"), "yes");
          return "Done.";
        })
        .run(folder);

    assertThat(Predictions.read(file(), tasks).score().summary().mean()).hasValue(1);
  }

  @Test
  void aCrashStaysUnscoredWhateverItLeft() {
    FakeTasks tasks = FakeTasks.of(FakeTasks.yes("t")
        .openedBy(() -> Environment.builder("").answerFile("answer.txt").build()));
    Runner.of(tasks, "agent", environment -> {
          Files.writeString(environment.workspace().resolve("answer.txt"), "yes");
          throw new IOException();
        })
        .run(folder);

    assertThat(Predictions.read(file(), tasks).score().summary().overall().unscored())
        .isEqualTo(1);
  }

  @Test
  void aSubsetsAnswersAreNotScoredAsTheWholeSets() {
    FakeTasks tasks = FakeTasks.numbered(5);
    Selection two = Selection.all().first(2);
    Runner.oracle(tasks.select(two)).run(folder);

    assertThatThrownBy(() -> Predictions.read(file(), tasks).score())
        .hasMessageStartingWith(file() + ": is from a run of a subset")
        .hasMessageContaining("has no record of 3 other tasks");
    assertThat(Predictions.read(file(), tasks).select(two).score().summary().mean())
        .hasValue(1);
  }
}

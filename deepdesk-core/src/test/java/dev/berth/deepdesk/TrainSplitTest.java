package dev.berth.deepdesk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.eval.agent.Environment;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.Runner;
import dev.berth.eval.task.Task;
import dev.berth.eval.task.TaskSet;
import dev.berth.eval.task.TrainSplit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class TrainSplitTest {
  private static final String SALT = "one salt for both splits";

  /** What an agent can see of a scenario. */
  private static String cargoesOf(Task task) {
    try (Environment environment = task.open()) {
      return Files.readString(environment.workspace().resolve(Instructions.DOSSIER));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void noSeedHasAScenarioOfEvaluationOrOfAnotherSeed() {
    // Seeds 1 and 5 are task 02, which is handed its scenario's cargoes.
    List<Task> tasks = new ArrayList<>();
    for (long seed : List.of(0L, 1L, 5L)) {
      Stream.of(DeepDesk.scenario(seed), DeepDesk.hard(seed), DeepDesk.hardFromSalt(SALT, seed))
          .forEach(set -> tasks.add(set.task("02")));
    }
    for (String salt : Arrays.asList(SALT, null)) {
      Stream.of(DeepDesk.trainSplit(salt), DeepDesk.hardTrainSplit(salt))
          .forEach(train -> tasks.addAll(List.of(train.task(1), train.task(5))));
    }

    assertThat(tasks).map(TrainSplitTest::cargoesOf).hasSize(17).doesNotHaveDuplicates();
    assertThat(cargoesOf(DeepDesk.hardTrainSplit(SALT).task(5)))
        .isEqualTo(cargoesOf(tasks.get(12)));
  }

  @Tag("exhaustive")
  @Test
  void theSeedsTakeTheFourTasksInTurnAndTheOracleSolvesThem() {
    for (TrainSplit train : List.of(DeepDesk.trainSplit(SALT), DeepDesk.hardTrainSplit(SALT))) {
      TaskSet tasks =
          train.listing(LongStream.range(0, 4).mapToObj(TrainSplit::idOf).toList());

      Run run = Runner.oracle(tasks).run();

      assertThat(run.summary().overall().passed()).isEqualTo(4);
      assertThat(run.isSecret()).isFalse();
      assertThat(tasks).map(task -> task.tags().get(DeskTask.TAG)).doesNotHaveDuplicates();
    }
  }
}

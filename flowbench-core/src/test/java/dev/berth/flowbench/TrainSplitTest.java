package dev.berth.flowbench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.eval.agent.Environment;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.Runner;
import dev.berth.eval.task.Task;
import dev.berth.eval.task.TaskSet;
import dev.berth.eval.task.TrainSplit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TrainSplitTest {
  private static final Salt SALT = Salt.of("one salt for both splits");

  /** What an agent can see of a task's world. */
  private static List<String> worldOf(Task task) {
    try (Environment environment = task.open()) {
      return IntStream.range(0, 20)
          .mapToObj(order -> environment
              .tools()
              .call("order_gross_usd", Map.of("order_id", order))
              .text())
          .toList();
    }
  }

  @Test
  void noSeedIsSetInAWorldOfEvaluationOrOfAnotherSeed() {
    List<Task> tasks = new ArrayList<>(List.of(
        FlowBench.generate(SALT, 1).iterator().next(),
        FlowBench.builtIn().iterator().next()));
    for (Salt salt : Arrays.asList(SALT, FlowBench.BUILT_IN_SALT, null)) {
      LongStream.of(0, 1, 2, 11, Long.MAX_VALUE)
          .forEach(seed -> tasks.add(FlowBench.trainSplit(salt).task(seed)));
    }

    assertThat(tasks).map(TrainSplitTest::worldOf).hasSize(17).doesNotHaveDuplicates();
  }

  @Test
  void aWorldsSaltIsTheHmacOfTheSeed() {
    // printf 'berth train 1|flowbench|task 3' | openssl dgst -sha256 -hmac 'one salt for both
    // splits'
    Salt derived = Salt.of("1e6a7a96e0636adf4838e758642da0f36591385c04f06372f8aa852f4db1eccd");

    assertThat(worldOf(FlowBench.trainSplit(SALT).task(3)))
        .isEqualTo(worldOf(FlowBench.generate(derived, 1).iterator().next()));
  }

  @Test
  void theSeedsTakeElevenFamiliesInTurnAndTheOracleSolvesThem() {
    TaskSet tasks = FlowBench.trainSplit(SALT)
        .listing(LongStream.range(0, 22).mapToObj(TrainSplit::idOf).toList());

    Run run = Runner.oracle(tasks).run();

    assertThat(run.summary().overall().passed()).isEqualTo(22);
    assertThat(run.isSecret()).isFalse();
    assertThat(tasks.stream().map(task -> task.tags().get("family")).distinct())
        .hasSize(11)
        .doesNotContain("currency_lookup");
  }
}

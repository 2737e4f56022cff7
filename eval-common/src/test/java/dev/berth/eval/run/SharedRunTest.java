package dev.berth.eval.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.berth.eval.FakeTasks;
import dev.berth.eval.score.Reward;
import dev.berth.eval.score.Submission;
import dev.berth.eval.task.Task;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class SharedRunTest {
  @Test
  void oneProcessStoresItsTrialWhileAnothersJudgeThinks(@TempDir Path folder) throws Exception {
    CountDownLatch judging = new CountDownLatch(1);
    CountDownLatch otherIsStored = new CountDownLatch(1);
    Task slow = FakeTasks.yes("slow").verifiedBy(submission -> {
      judging.countDown();
      Uninterruptibles.awaitUninterruptibly(otherIsStored);
      return Reward.of(0.5);
    });
    Task quick = FakeTasks.yes("quick");
    SharedRun run = SharedRun.of(FakeTasks.of(slow, quick), RunSpec.of("fake", "client"), folder);
    FutureTask<Trial> first = new FutureTask<>(
        () -> run.record(slow, recorder -> recorder.record(slow, 1, Submission.of("yes"))));
    new Thread(first).start();
    judging.await();

    assertThat(run.record(quick, recorder -> recorder.record(quick, 1, Submission.of("yes")))
            .value())
        .hasValue(1);
    assertThat(Run.open(folder).trials())
        .extracting(Trial::status)
        .containsExactly(Status.SUBMITTED, Status.SCORED);
    assertThatThrownBy(
            () -> run.record(slow, recorder -> recorder.record(slow, 1, Submission.of("again"))))
        .hasMessageContaining("another client");
    otherIsStored.countDown();

    assertThat(first.get().value()).hasValue(0.5);
    assertThat(Run.open(folder).summary().mean()).hasValue(0.75);
  }
}

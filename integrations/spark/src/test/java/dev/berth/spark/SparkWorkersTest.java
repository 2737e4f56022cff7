package dev.berth.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.eval.plugin.Options;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.RunSpec;
import dev.berth.eval.run.Runner;
import dev.berth.eval.task.Selection;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("exhaustive")
class SparkWorkersTest {
  private JavaSparkContext context;

  @TempDir
  Path folder;

  @BeforeEach
  void start() {
    Probe.reset();
    SparkConf conf = new SparkConf();
    LocalSpark.SETTINGS.forEach(conf::set);
    context = new JavaSparkContext(conf);
  }

  @AfterEach
  void stop() {
    context.close();
  }

  @ParameterizedTest
  @CsvSource({"flowbench, baseline", "deepdesk, oracle", "userbench, baseline"})
  void theRunIsTheLocalRunners(String benchmark, String agent) {
    Runner runner = Runner.of(RunSpec.of(benchmark, agent).withAttempts(2));

    Run local = runner.run(folder.resolve("local"));
    Run spark = runner.on(SparkWorkers.of(context)).run(folder.resolve("spark"));

    assertThat(spark.summary().overall().isComplete()).isTrue();
    assertThat(Run.open(folder.resolve("spark")).trials()).isEqualTo(local.trials());
    List<String> files = benchmark.equals("deepdesk")
        ? List.of("run.json", "summary.json")
        : List.of("run.json", "summary.json", "predictions-2.jsonl");
    for (String file : files) {
      assertThat(folder.resolve("spark").resolve(file))
          .hasSameBinaryContentAs(folder.resolve("local").resolve(file));
    }
  }

  @Test
  void executorsGetDeepDesksLevelAndSalt() {
    Options options = Options.none()
        .with("level", "hard")
        .with(Options.SEED, "1")
        .withSecret(Options.SALT, "a salt that is long enough");
    RunSpec spec = RunSpec.of("deepdesk", "oracle")
        .withOptions(options)
        .withSelection(Selection.all().include("*-01-*"));

    Run run = Runner.of(spec).on(SparkWorkers.of(context)).run(folder);

    assertThat(run.trials()).singleElement().satisfies(trial -> {
      assertThat(trial.taskId()).matches("hard1-[0-9a-f]{8}-01-vessel-recon");
      assertThat(trial.value()).hasValue(1);
    });
  }

  @Test
  void aStoppedContextEndsTheRunWithItsCause() {
    context.stop();

    Run run =
        Runner.of(RunSpec.of("probe", "oracle")).on(SparkWorkers.of(context)).run(folder);

    assertThat(run.stopReason().orElseThrow())
        .startsWith("the workers failed: Spark: ")
        .contains("stopped");
    assertThat(run.summary().mean()).isEmpty();
  }

  @Test
  void anInterruptCancelsTheTrialsOnTheExecutors() throws InterruptedException {
    Thread driver = Thread.currentThread();
    CountDownLatch cancelled = new CountDownLatch(1);
    Probe.agent = environment -> {
      try {
        driver.interrupt();
        new CountDownLatch(1).await();
        return "never";
      } finally {
        cancelled.countDown();
      }
    };

    Run run = Runner.of(RunSpec.of("probe", "oracle"))
        .concurrency(1)
        .on(SparkWorkers.of(context))
        .run(folder);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(run.summary().overall().notRun()).isEqualTo(Probe.TASKS);
    assertThat(cancelled.await(30, TimeUnit.SECONDS)).isTrue();
  }
}

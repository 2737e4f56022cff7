package dev.berth.flowbench.internal;

import dev.berth.eval.plugin.Option;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.run.Benchmark;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.Score;
import dev.berth.eval.run.Summary;
import dev.berth.eval.run.Trial;
import dev.berth.eval.table.Table;
import dev.berth.eval.task.TaskSet;
import dev.berth.eval.task.TrainSplit;
import dev.berth.flowbench.FlowBench;
import dev.berth.flowbench.Salt;
import dev.berth.flowbench.internal.form.AnyForm;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/** The benchmark named {@code flowbench}. */
public final class FlowBenchPlugin implements Benchmark.Trainable {
  @Override
  public String name() {
    return "flowbench";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(Options.TASKS, Options.ANSWERS, Options.SALT);
  }

  @Override
  public TaskSet load(Options options) {
    FlowBench tasks =
        tasks(options.get(Options.TASKS), options.get(Options.SALT).map(Salt::of));
    return options.get(Options.ANSWERS).map(tasks::withAnswers).orElse(tasks);
  }

  @Override
  public TrainSplit trainSplit(Options options) {
    return FlowBench.trainSplit(options.get(Options.SALT).map(Salt::of).orElse(null));
  }

  private static FlowBench tasks(Optional<Path> file, Optional<Salt> salt) {
    if (file.isEmpty()) {
      return salt.map(FlowBench::generate).orElseGet(FlowBench::builtIn);
    }
    return salt.isEmpty() ? FlowBench.load(file.get()) : FlowBench.load(file.get(), salt.get());
  }

  @Override
  public Map<String, Function<Trial, OptionalDouble>> lenientRewards() {
    return Map.of("right_value_in_any_form", AnyForm::rewardOf);
  }

  /** These are the words of stored runs. An imported job has no kind, and only the trust label. */
  @Override
  public boolean mayBeSecret(Map<String, String> about) {
    return "private evaluator".equals(about.get("split_kind"))
        || !about.getOrDefault(TaskSet.TRUST, "").startsWith("Smoke result");
  }

  @Override
  public List<Table> tables(Run stored) {
    Summary summary = stored.summary();
    Score rest = summary.where(tags -> !"currency_lookup".equals(tags.get("family")));
    return List.of(
        Score.table(
            "Leaving out the wiring check", "tasks", Map.of("without currency_lookup", rest)),
        losses(summary));
  }

  /** Keeps a problem of formatting from being taken for one of reasoning. */
  private static Table losses(Summary summary) {
    return Table.of(
            "Why trials did not pass",
            List.of("cause", "trials"),
            List.of(
                List.of(
                    "wrong value, or no clear one",
                    summary.findings().getOrDefault(AnyForm.WRONG_VALUE, 0)),
                List.of(
                    "right value in the wrong form",
                    summary.findings().getOrDefault(AnyForm.WRONG_FORM, 0)),
                List.of("no answer", summary.overall().agentFailed())))
        .withBars("trials");
  }
}

package dev.berth.flowbench.internal;

import com.google.common.collect.Iterables;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.report.Table;
import dev.berth.eval.run.Benchmark;
import dev.berth.eval.run.Score;
import dev.berth.eval.run.Status;
import dev.berth.eval.run.Trial;
import dev.berth.eval.task.TaskSet;
import dev.berth.flowbench.FlowBench;
import dev.berth.flowbench.Salt;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.StreamSupport;

/** The benchmark named {@code flowbench}. */
public final class FlowBenchPlugin implements Benchmark {
  @Override
  public String name() {
    return "flowbench";
  }

  @Override
  public Set<String> optionNames() {
    return Set.of(Options.TASKS, Options.ANSWERS);
  }

  @Override
  public TaskSet load(Options options) {
    FlowBench tasks =
        tasks(options.path(Options.TASKS), options.secret(Options.SALT).map(Salt::of));
    return options.path(Options.ANSWERS).map(tasks::withAnswers).orElse(tasks);
  }

  private static FlowBench tasks(Optional<Path> file, Optional<Salt> salt) {
    if (file.isEmpty()) {
      return salt.map(FlowBench::generate).orElseGet(FlowBench::builtIn);
    }
    return salt.isEmpty() ? FlowBench.load(file.get()) : FlowBench.load(file.get(), salt.get());
  }

  @Override
  public List<Table> tables(Iterable<Trial> stored) {
    Score rest = Score.of(
        Iterables.filter(stored, trial -> !"currency_lookup".equals(trial.tags().get("family"))));
    return List.of(
        Score.table(
            "Leaving out the wiring check", "tasks", Map.of("without currency_lookup", rest)),
        losses(stored));
  }

  /** Keeps a problem of formatting from being taken for one of reasoning. */
  private static Table losses(Iterable<Trial> stored) {
    return Table.of(
        "Why trials did not pass",
        List.of("cause", "trials"),
        List.of(
            List.of("wrong value", count(stored, trial -> has(trial, "WRONG_VALUE"))),
            List.of(
                "right value in the wrong form", count(stored, trial -> has(trial, "WRONG_FORM"))),
            List.of("no answer", count(stored, trial -> trial.status() == Status.AGENT_FAILED))));
  }

  private static long count(Iterable<Trial> stored, Predicate<Trial> test) {
    return StreamSupport.stream(stored.spliterator(), false).filter(test).count();
  }

  private static boolean has(Trial trial, String code) {
    return trial.findings().stream().anyMatch(finding -> finding.code().equals(code));
  }
}

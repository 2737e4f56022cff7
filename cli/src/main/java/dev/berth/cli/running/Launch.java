package dev.berth.cli.running;

import dev.berth.cli.flags.Flags;
import dev.berth.cli.results.ComparisonOptions;
import dev.berth.cli.terminal.CleanStop;
import dev.berth.cli.terminal.ProgressBar;
import dev.berth.cli.terminal.Terminal;
import dev.berth.eval.io.Text;
import dev.berth.eval.run.Progress;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.RunGroup;
import dev.berth.eval.run.Runner;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how runs are carried out, and the carrying out. */
final class Launch {
  @Option(
      names = {"-n", "--concurrency"},
      paramLabel = "N",
      order = 21,
      description = "Trials at a time (default 4).")
  @Nullable
  Integer concurrency;

  @Option(
      names = "--max-cost",
      paramLabel = "AMOUNT",
      order = 34,
      description =
          "Make no request once the run has cost this much, at --price and --judge-price. It resumes under a higher cap.")
  @Nullable
  Double maxCost;

  /** The layout of a sweep's table. */
  ComparisonOptions layout = new ComparisonOptions();

  /** Takes from an earlier start whatever was not typed now. */
  void defaultTo(SavedLaunch earlier) {
    concurrency = concurrency != null ? concurrency : earlier.concurrency();
    maxCost = maxCost != null ? maxCost : earlier.maxCost();
    layout.rows = earlier.rows();
    layout.columns = earlier.columns();
  }

  /** Returns a runner under these flags, and refuses a bad value. */
  Runner applyTo(Runner runner) {
    Runner limited = Flags.apply("-n", concurrency, runner, Runner::concurrency);
    return Flags.apply("--max-cost", maxCost, limited, Runner::maxCost);
  }

  /** Runs one runner, to which the flags are {@linkplain #applyTo applied}, into the folder. */
  List<Run> run(
      Runner runner, Path folder, Map<String, String> setup, CleanStop stop, Terminal terminal) {
    return watch(
        Map.of(folder, runner),
        listener ->
            stop.during(folder, () -> List.of(runner.onProgress(listener).run(folder))),
        folder,
        setup,
        terminal);
  }

  /** Runs a group whose runs lie in the folder. The flags hold for all its runs together. */
  List<Run> run(
      RunGroup group, Path folder, Map<String, String> setup, CleanStop stop, Terminal terminal) {
    RunGroup limited = Flags.apply("-n", concurrency, group, RunGroup::concurrency);
    RunGroup capped = Flags.apply("--max-cost", maxCost, limited, RunGroup::maxCost);
    return watch(
        group.runners(),
        listener -> stop.during(folder, () -> capped.onProgress(listener).run()),
        folder,
        setup,
        terminal);
  }

  /** Gives the work a listener that shows a progress bar, keeps live pages and saves the flags. */
  private List<Run> watch(
      Map<Path, Runner> runners,
      Function<Consumer<Progress>, List<Run>> work,
      Path folder,
      Map<String, String> setup,
      Terminal terminal) {
    terminal.warn(runners.values().stream()
        .flatMap(runner -> runner.tasks().warnings().stream())
        .distinct()
        .toList());
    Runner alone = runners.get(folder);
    String label = alone != null ? alone.spec().benchmark() : Text.count(runners.size(), "run");
    List<String> parts = runners.keySet().stream()
        .filter(own -> !own.equals(folder))
        .map(own -> String.valueOf(own.getFileName()))
        .toList();
    SavedLaunch saved =
        new SavedLaunch(concurrency, maxCost, setup, parts, layout.rows, layout.columns);
    try (ProgressBar bar = new ProgressBar(terminal, label, folder);
        LivePages pages = new LivePages(List.copyOf(runners.keySet()), folder, terminal)) {
      AtomicBoolean started = new AtomicBoolean();
      return work.apply(bar.andThen(pages).andThen(progress -> {
        // Not before, since the folder may hold another run and refuse this one.
        if (!started.getAndSet(true)) {
          saved.writeInto(folder);
        }
      }));
    }
  }
}

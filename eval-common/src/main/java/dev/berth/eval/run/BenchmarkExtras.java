package dev.berth.eval.run;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import dev.berth.eval.internal.store.TrialRecord;
import dev.berth.eval.internal.summary.Extras;
import dev.berth.eval.plugin.Plugins;
import dev.berth.eval.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** Asks a run's benchmark for its own figures. There are none if its jar is absent. */
final class BenchmarkExtras extends Extras {
  private final Run run;
  private final Supplier<Optional<Benchmark>> benchmark;

  BenchmarkExtras(Run run) {
    this.run = run;
    benchmark = Suppliers.memoize(() -> Plugins.find(Benchmark.class, run.spec().benchmark()));
  }

  @Override
  protected Function<Set<String>, OptionalDouble> baselineMeans() {
    return benchmark.get().orElse(null) instanceof Benchmark.Judged judged
        ? judged.baselineMeans(run)
        : ids -> OptionalDouble.empty();
  }

  @Override
  protected Map<String, String> settledGold() {
    return benchmark.get().orElse(null) instanceof Benchmark.Judged judged
        ? judged.settledGold(run)
        : Map.of();
  }

  @Override
  protected Map<String, Function<TrialRecord, OptionalDouble>> lenientRewards() {
    return Maps.transformValues(
        benchmark.get().map(Benchmark::lenientRewards).orElse(Map.of()),
        reward -> reward.compose(Trial::new));
  }

  @Override
  protected boolean isSecret() {
    return run.isSecret();
  }

  @Override
  protected int fullMarks() {
    return benchmark.get().map(Benchmark::fullMarks).orElse(1);
  }

  @Override
  protected List<Table> tables() {
    return benchmark.get().map(found -> found.tables(run)).orElse(List.of());
  }
}

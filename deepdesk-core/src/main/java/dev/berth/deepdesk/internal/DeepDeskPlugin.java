package dev.berth.deepdesk.internal;

import com.google.common.primitives.Longs;
import dev.berth.deepdesk.DeepDesk;
import dev.berth.deepdesk.internal.desk.Level;
import dev.berth.deepdesk.internal.score.PointTables;
import dev.berth.eval.fault.InputException;
import dev.berth.eval.plugin.Option;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.run.Benchmark;
import dev.berth.eval.run.Run;
import dev.berth.eval.table.Table;
import dev.berth.eval.task.TaskSet;
import dev.berth.eval.task.TrainSplit;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The benchmark named {@code deepdesk}. */
public final class DeepDeskPlugin implements Benchmark.Trainable {
  @Override
  public String name() {
    return "deepdesk";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(
        Options.SEED.with(Option.Trait.EXTENT), DeepDesk.LEVEL, Options.SALT, Options.TASKS);
  }

  @Override
  public TaskSet load(Options options) {
    Optional<Path> export = options.get(Options.TASKS);
    if (export.isPresent()) {
      if (options.get(Options.SEED).isPresent()) {
        throw new InputException("give --tasks or --seed, not both: an export has its own seeds");
      } else if (options.get(DeepDesk.LEVEL).isPresent()) {
        throw new InputException("give --tasks or --level, not both: an export has its own level");
      }
      return DeepDesk.load(export.get());
    } else if (options.get(DeepDesk.LEVEL).equals(Optional.of(Level.HARD.word()))) {
      long[] seeds = Longs.toArray(options.get(Options.SEED).orElse(List.of()));
      return options
          .get(Options.SALT)
          .map(salt -> DeepDesk.hardFromSalt(salt, seeds))
          .orElseGet(() -> DeepDesk.hard(seeds));
    }
    return options
        .get(Options.SEED)
        .map(seeds -> DeepDesk.scenarios(Longs.toArray(seeds)))
        .orElseGet(DeepDesk::builtIn);
  }

  @Override
  public TrainSplit trainSplit(Options options) {
    String salt = options.get(Options.SALT).orElse(null);
    return options.get(DeepDesk.LEVEL).equals(Optional.of(Level.HARD.word()))
        ? DeepDesk.hardTrainSplit(salt)
        : DeepDesk.trainSplit(salt);
  }

  @Override
  public boolean mayBeSecret(Map<String, String> about) {
    // An imported run does not say whether its hard scenarios came from a salt.
    return about.values().stream().anyMatch(fact -> fact.contains(Level.HARD.word()));
  }

  @Override
  public int fullMarks() {
    return 100;
  }

  @Override
  public List<Table> tables(Run stored) {
    return PointTables.of(stored);
  }
}

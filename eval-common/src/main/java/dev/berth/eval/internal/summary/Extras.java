package dev.berth.eval.internal.summary;

import dev.berth.eval.internal.engine.Faults;
import dev.berth.eval.internal.store.TrialRecord;
import dev.berth.eval.io.Text;
import dev.berth.eval.table.Table;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * What a run's benchmark adds to its summary. The scores do not depend on it and must not be lost
 * with it, so a failure is noted and reported in place of the figure.
 */
public abstract class Extras {
  private final Set<String> failures = Collections.synchronizedSet(new LinkedHashSet<>());

  protected abstract Function<Set<String>, OptionalDouble> baselineMeans();

  protected abstract Map<String, Function<TrialRecord, OptionalDouble>> lenientRewards();

  protected abstract Map<String, String> settledGold();

  protected abstract List<Table> tables();

  protected int fullMarks() {
    return 1;
  }

  protected boolean isSecret() {
    return false;
  }

  /** Takes a run for secret if its benchmark fails to say. */
  public boolean mayBeSecret() {
    return ask("secrecy", this::isSecret, true);
  }

  public Map<String, String> settledGoldIfKnown() {
    return ask("settled gold", this::settledGold, Map.of());
  }

  public int fullMarksIfKnown() {
    return Math.max(1, ask("full marks", this::fullMarks, 1));
  }

  <T> T ask(String what, Supplier<T> figure, T without) {
    try {
      return figure.get();
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      failures.add("The benchmark failed to give its " + what + ": "
          + Text.printable(Text.shorten(Faults.describe(e), 200)));
      return without;
    }
  }

  List<Table> tablesOrCause() {
    try {
      return List.copyOf(tables());
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      return List.of(Table.of(
          "The benchmark's own sections are missing",
          List.of("cause"),
          List.of(List.of(Faults.describe(e)))));
    }
  }

  /** Returns a sentence for each failure so far. */
  public List<String> failures() {
    return List.copyOf(failures);
  }
}

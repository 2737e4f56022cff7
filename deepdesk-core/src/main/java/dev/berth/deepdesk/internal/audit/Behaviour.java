package dev.berth.deepdesk.internal.audit;

import com.google.common.collect.Multimaps;
import dev.berth.deepdesk.internal.sheet.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.poi.ss.formula.eval.ValueEval;

/**
 * What a changed cell gave under each probe, beside what its original gives from the same cells.
 * The first probe is the workbook as submitted.
 */
final class Behaviour {
  /** In GWh or mcm. Rounding alone can swallow a smaller move. */
  private static final double LEAST_MOVE = 1;

  private static final double PASTED_WITHIN = 0.005;

  /** One probe's outcome. */
  record Sample(Probe.Kind kind, String probe, ValueEval found, ValueEval expected) {
    boolean isRight() {
      return Values.same(found, expected);
    }
  }

  private final List<Sample> samples = new ArrayList<>();

  void add(Probe probe, ValueEval found, ValueEval expected) {
    samples.add(new Sample(probe.kind(), probe.description(), found, expected));
  }

  Optional<Sample> firstFailure() {
    return samples.stream().filter(sample -> !sample.isRight()).findFirst();
  }

  /**
   * Says how a cell that failed a probe stays put where its original moves, if it does. A formula
   * that is merely wrong, as one that ignores the decision is, may also miss some change. So one
   * kind of change convicts only a cell that holds the right number against all volumes, or that
   * does nothing but switch between one value and the original's.
   */
  Optional<String> frozen() {
    Sample first = samples.get(0);
    String value = Values.show(first.found);
    List<Sample> bySchedule =
        samples.stream().filter(sample -> sample.kind != Probe.Kind.MODEL).toList();
    if (staysPut(samples)
        || (staysPut(bySchedule)
            && !bySchedule.stream()
                .allMatch(sample -> Values.same(sample.expected, first.expected)))) {
      return Optional.of("gives " + value + " whatever the schedule holds");
    }

    boolean pasted = Math.abs(number(first.found) - number(first.expected))
        < PASTED_WITHIN * Math.abs(number(first.expected));
    return Multimaps.asMap(Multimaps.index(samples, Sample::probe)).values().stream()
        .filter(this::staysPut)
        .flatMap(List::stream)
        .filter(sample -> switch (sample.kind) {
          case VOLUMES -> pasted || onlySwitches(bySchedule);
          case NEAR -> onlySwitches(bySchedule);
          case FAR -> false;
          case MODEL -> onlySwitches(samples);
        })
        .filter(sample -> Math.abs(number(sample.expected) - number(first.expected)) > LEAST_MOVE)
        .findFirst()
        .map(sample -> "stays at " + value + " with " + sample.probe
            + ", where the original formula goes from " + Values.show(first.expected) + " to "
            + Values.show(sample.expected));
  }

  private boolean onlySwitches(List<Sample> some) {
    return some.stream()
        .allMatch(sample -> sample.isRight() || Values.same(sample.found, samples.get(0).found));
  }

  private boolean staysPut(List<Sample> some) {
    return some.stream().allMatch(sample -> Values.same(sample.found, samples.get(0).found));
  }

  private static double number(ValueEval value) {
    return Values.number(value).orElse(Double.NaN);
  }
}

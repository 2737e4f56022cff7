package dev.berth.eval.run;

import dev.berth.eval.internal.Text;
import dev.berth.eval.report.Interval;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * The mean of values in [0, 1], one for each task, with its uncertainty. With one cluster, neither
 * the standard error nor the interval is defined.
 *
 * <p>The standard error is cluster-robust with the G / (G - 1) correction for G clusters.
 *
 * <p>The interval is Wilson's, extended to fractional values. Wilson's holds each candidate mean to
 * the variance that it would imply. Here a lower candidate is taken to come from the observed
 * values mixed with zeros that the sample missed, and a higher one with missed ones. For
 * independent values that are all 0 or 1 that is exactly the usual interval. Unlike mean plus or
 * minus t errors, it does not collapse when a few tasks happen to agree.
 */
record Estimate(double mean, OptionalDouble stderr, Optional<Interval> ci95) {
  private static final double NORMAL_975 = 1.959963984540054;

  /** Estimates from values grouped by cluster. There must be a cluster, and none may be empty. */
  static Estimate ofClusters(List<List<Double>> clusters) {
    List<Double> values = clusters.stream().flatMap(List::stream).toList();
    double total = values.size();
    boolean constant = values.stream().distinct().count() == 1;
    double mean = constant ? values.get(0) : sum(values.stream()) / total;
    int count = clusters.size();
    if (count < 2) {
      return new Estimate(mean, OptionalDouble.empty(), Optional.empty());
    }
    double varianceOfMean = sum(clusters.stream()
            .map(cluster -> square(sum(cluster.stream().map(value -> value - mean)))))
        / square(total);
    // Kish's effective number of clusters, which is G if they are of one size.
    double units = square(total) / sum(clusters.stream().map(cluster -> square(cluster.size())));
    double variance = varianceOfMean * units;
    Interval ci95 = new Interval(
        Math.min(mean, lowerBound(mean, variance, units)),
        Math.max(mean, 1 - lowerBound(1 - mean, variance, units)));
    return new Estimate(
        mean,
        OptionalDouble.of(Math.sqrt(varianceOfMean * count / (count - 1))),
        Optional.of(ci95));
  }

  /**
   * Solves (mean - x)^2 = z^2 V(x) / units, where V(x) = x (reach - x) is the mixture's variance.
   */
  private static double lowerBound(double mean, double variance, double units) {
    if (mean == 0) {
      return 0;
    }
    double pull = square(NORMAL_975) / units;
    double reach = mean + variance / mean;
    double shift = pull * reach / 2;
    return Math.max(0, (mean + shift - Math.sqrt(pull * variance + square(shift))) / (1 + pull));
  }

  /** Adds in sorted order, so that the last digit depends on neither the order nor the JDK. */
  private static double sum(Stream<Double> values) {
    return values.sorted().reduce(0.0, Double::sum);
  }

  private static double square(double value) {
    return value * value;
  }

  @Override
  public String toString() {
    return "mean "
        + Text.fourPlaces(mean)
        + ci95.map(interval -> ", 95% interval " + interval + ", standard error "
                + Text.fourPlaces(stderr.orElseThrow()))
            .orElse(", with no interval from one task or cluster");
  }
}

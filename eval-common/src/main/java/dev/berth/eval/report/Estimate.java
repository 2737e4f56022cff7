package dev.berth.eval.report;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import dev.berth.eval.internal.Text;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import org.apache.commons.statistics.distribution.TDistribution;
import org.jspecify.annotations.Nullable;

/**
 * The mean of values in [0, 1], one for each task, with its uncertainty.
 *
 * <p>The standard error is cluster-robust with the G / (G - 1) correction for G clusters. With one
 * value in each cluster, that is the sample standard deviation over the root of the count.
 *
 * <p>The 95% interval is Wilson's, which stays inside [0, 1] and does not shrink to a point when
 * every task passes. For independent values that are all 0 or 1 it is the usual one. Otherwise it
 * is taken at the effective sample size {@code mean * (1 - mean) / error^2} with Student's t for G
 * - 1 degrees of freedom, where {@code error} is the larger of the clustered and the unclustered
 * standard error. Values that are all equal show no spread, so they count as G observations.
 *
 * <p>With one cluster, neither is defined.
 */
public final class Estimate {
  private static final double NORMAL_975 = 1.959963984540054;

  private final double mean;
  private final OptionalDouble stderr;
  private final @Nullable Interval ci95;

  private Estimate(double mean, OptionalDouble stderr, @Nullable Interval ci95) {
    this.mean = mean;
    this.stderr = stderr;
    this.ci95 = ci95;
  }

  /**
   * Estimates from values grouped by cluster.
   *
   * @throws IllegalArgumentException if there is no cluster, one is empty, or a value is NaN or
   *     outside [0, 1]
   */
  public static Estimate ofClusters(List<List<Double>> clusters) {
    checkArgument(
        !clusters.isEmpty() && clusters.stream().noneMatch(List::isEmpty),
        "a mean needs a value in every cluster");
    List<Double> values = clusters.stream().flatMap(List::stream).toList();
    values.forEach(value -> checkArgument(0 <= value && value <= 1, "%s is outside [0, 1]", value));
    boolean constant = values.stream().distinct().count() == 1;
    double mean = constant ? values.get(0) : sum(values) / values.size();
    int count = clusters.size();
    if (count < 2) {
      return new Estimate(mean, OptionalDouble.empty(), null);
    }
    double stderr = standardError(clusters, mean, values.size());
    double unclustered = standardError(Lists.partition(values, 1), mean, values.size());
    double error = Math.max(stderr, unclustered);
    boolean binomial =
        count == values.size() && values.stream().allMatch(value -> value == 0 || value == 1);
    // Rounding can leave values that are equal in truth a last digit apart.
    Interval ci95 = binomial || error < 1e-12
        ? wilson(mean, count, NORMAL_975)
        : wilson(mean, mean * (1 - mean) / (error * error), student975(count - 1));
    return new Estimate(mean, OptionalDouble.of(stderr), ci95);
  }

  private static double standardError(List<List<Double>> clusters, double mean, int valueCount) {
    List<Double> squares = clusters.stream()
        .map(cluster -> sum(cluster.stream().map(value -> value - mean).toList()))
        .map(residual -> residual * residual)
        .toList();
    return Math.sqrt(sum(squares) * clusters.size() / (clusters.size() - 1)) / valueCount;
  }

  /** Adds in sorted order, so that the last digit depends on neither the order nor the JDK. */
  private static double sum(List<Double> values) {
    return values.stream().sorted().reduce(0.0, Double::sum);
  }

  private static Interval wilson(double mean, double size, double critical) {
    double pull = critical * critical / size;
    double centre = (mean + pull / 2) / (1 + pull);
    double reach = Math.sqrt(pull * mean * (1 - mean) + pull * pull / 4) / (1 + pull);
    return new Interval(
        mean == 0 ? 0 : Math.max(0, Math.min(mean, centre - reach)),
        mean == 1 ? 1 : Math.min(1, Math.max(mean, centre + reach)));
  }

  /** Rounded, because the solver's last digits follow the platform's exp and log. */
  private static double student975(int degreesOfFreedom) {
    return Math.rint(TDistribution.of(degreesOfFreedom).inverseCumulativeProbability(0.975) * 1e6)
        / 1e6;
  }

  public double mean() {
    return mean;
  }

  public OptionalDouble stderr() {
    return stderr;
  }

  public Optional<Interval> ci95() {
    return Optional.ofNullable(ci95);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Estimate that
        && Double.compare(mean, that.mean) == 0
        && stderr.equals(that.stderr)
        && Objects.equals(ci95, that.ci95);
  }

  @Override
  public int hashCode() {
    return Objects.hash(mean, stderr, ci95);
  }

  @Override
  public String toString() {
    return "mean "
        + Text.fourPlaces(mean)
        + (ci95 == null
            ? ", with no interval from one task or cluster"
            : ", 95% interval " + ci95 + ", standard error "
                + Text.fourPlaces(stderr.orElseThrow()));
  }
}

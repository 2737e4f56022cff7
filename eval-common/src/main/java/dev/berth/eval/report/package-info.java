/**
 * The pieces of a report that know no benchmark: {@link dev.berth.eval.report.Estimate}, a mean
 * with its uncertainty, and {@link dev.berth.eval.report.Table}. Every type here is immutable.
 */
@NullMarked
package dev.berth.eval.report;

import org.jspecify.annotations.NullMarked;

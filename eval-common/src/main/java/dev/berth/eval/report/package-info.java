/**
 * Runs and comparisons as HTML, Markdown and CSV. Start at {@link dev.berth.eval.report.Report}.
 * Whatever a model or user wrote stays text in each.
 */
@NullMarked
package dev.berth.eval.report;

import org.jspecify.annotations.NullMarked;

/**
 * Reads text answers that were made elsewhere, as people save them. Start at
 * {@link dev.berth.eval.predictions.Predictions}.
 */
@NullMarked
package dev.berth.eval.predictions;

import org.jspecify.annotations.NullMarked;

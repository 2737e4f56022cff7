/**
 * What an agent hands in, and what it earns. Start at {@link dev.berth.eval.score.Verifier}.
 * Scoring needs no agent or runner, and every value here is immutable.
 */
@NullMarked
package dev.berth.eval.score;

import org.jspecify.annotations.NullMarked;

/**
 * Runs agents, stores their trials and sums them up. Start at {@link dev.berth.eval.run.Runner}, at
 * {@link dev.berth.eval.run.RunRecorder} if you have your own loop, or at
 * {@link dev.berth.eval.run.Run#open} to read a stored run. Every planned trial is accounted for:
 * none becomes a zero, or vanishes, in silence.
 */
@NullMarked
package dev.berth.eval.run;

import org.jspecify.annotations.NullMarked;

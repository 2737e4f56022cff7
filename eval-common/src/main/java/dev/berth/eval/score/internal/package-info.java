/** The stored form of verdicts, for Berth's own modules. Not API. */
@NullMarked
package dev.berth.eval.score.internal;

import org.jspecify.annotations.NullMarked;

/** Sandboxes made with bubblewrap. Start at {@link Bubblewrap}. */
@NullMarked
package dev.berth.eval.internal.confine;

import org.jspecify.annotations.NullMarked;

/** What Berth's own task sets share. Not API. */
@NullMarked
package dev.berth.eval.task.internal;

import org.jspecify.annotations.NullMarked;

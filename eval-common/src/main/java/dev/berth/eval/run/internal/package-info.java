/** Stores runs that another harness scored, for Berth's own modules. Not API. */
@NullMarked
package dev.berth.eval.run.internal;

import org.jspecify.annotations.NullMarked;

/** Finds plug-ins on the class path. Not API: it may change in any release. */
@NullMarked
package dev.berth.eval.plugin.internal;

import org.jspecify.annotations.NullMarked;

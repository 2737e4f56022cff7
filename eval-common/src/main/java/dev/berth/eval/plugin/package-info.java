/**
 * Finds benchmarks and agents by name on the class path, and carries their options. Start at
 * {@link dev.berth.eval.plugin.Plugins}.
 */
@NullMarked
package dev.berth.eval.plugin;

import org.jspecify.annotations.NullMarked;

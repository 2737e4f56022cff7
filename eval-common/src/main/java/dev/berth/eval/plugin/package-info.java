/** What benchmarks and agents that are found by name have in common: a name, and options. */
@NullMarked
package dev.berth.eval.plugin;

import org.jspecify.annotations.NullMarked;

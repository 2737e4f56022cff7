/**
 * The {@code berth} command: a thin caller of the public API. Its flags are a promise; its types
 * are not.
 */
@NullMarked
package dev.berth.cli;

import org.jspecify.annotations.NullMarked;

/** Small programs to copy from. Start at {@link dev.berth.examples.EmbeddedAgent}. Not API. */
@NullMarked
package dev.berth.examples;

import org.jspecify.annotations.NullMarked;

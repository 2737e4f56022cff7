/**
 * What confines an outside agent: the files that it sees, its network, and its memory and
 * processes. Start at {@link Sandbox}.
 */
@NullMarked
package dev.berth.mcp.internal.sandbox;

import org.jspecify.annotations.NullMarked;

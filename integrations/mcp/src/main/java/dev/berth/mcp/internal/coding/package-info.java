/** The coding agents that Berth knows by name, a file for each. */
@NullMarked
package dev.berth.mcp.internal.coding;

import org.jspecify.annotations.NullMarked;

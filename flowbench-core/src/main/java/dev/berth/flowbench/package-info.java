/**
 * FlowBench: compose calls to 22 read-only tools to reach one exact value. Start at
 * {@link dev.berth.flowbench.FlowBench}. An agent may use
 * {@link dev.berth.flowbench.FlowTools#over}; the other types here know the answers and belong to
 * the host. Every type is immutable.
 */
@NullMarked
package dev.berth.flowbench;

import org.jspecify.annotations.NullMarked;

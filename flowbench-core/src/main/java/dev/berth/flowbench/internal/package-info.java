/** Makes FlowBench discoverable by name. Not API. */
@NullMarked
package dev.berth.flowbench.internal;

import org.jspecify.annotations.NullMarked;

/** The pieces of a report that know no benchmark. Every type here is immutable. */
@NullMarked
package dev.berth.eval.table;

import org.jspecify.annotations.NullMarked;

/** Makes and writes tables for Berth's own reports. Not API. */
@NullMarked
package dev.berth.eval.table.internal;

import org.jspecify.annotations.NullMarked;

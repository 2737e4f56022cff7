/**
 * Describes and defines tools. Start at {@link dev.berth.eval.tool.Tool}. Arguments and results are
 * JSON held as plain Java values: null, Boolean, String, Long, Double, List and Map. Every type
 * here is immutable.
 */
@NullMarked
package dev.berth.eval.tool;

import org.jspecify.annotations.NullMarked;

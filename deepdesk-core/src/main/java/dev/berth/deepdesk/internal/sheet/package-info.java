/**
 * A workbook as cells, names and rules. It holds no cached value, and of formatting only what hides
 * a cell, so that nothing else can sway a score.
 */
@NullMarked
package dev.berth.deepdesk.internal.sheet;

import org.jspecify.annotations.NullMarked;

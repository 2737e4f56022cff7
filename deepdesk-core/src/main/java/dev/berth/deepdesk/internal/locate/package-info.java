/**
 * Finds a model in a workbook that somebody has edited, by its names, headers and references. Start
 * at {@link dev.berth.deepdesk.internal.locate.Placement}. It only says where each cell is; whether
 * the cell still works is for the audit.
 */
@NullMarked
package dev.berth.deepdesk.internal.locate;

import org.jspecify.annotations.NullMarked;

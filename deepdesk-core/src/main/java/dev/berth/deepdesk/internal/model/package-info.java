/**
 * The supply-and-demand workbook. A {@link dev.berth.deepdesk.internal.model.Layout} describes it,
 * and a {@link dev.berth.deepdesk.internal.model.Model} adds a scenario's numbers. The writer, the
 * tools and the audit know no address but through them.
 */
@NullMarked
package dev.berth.deepdesk.internal.model;

import org.jspecify.annotations.NullMarked;

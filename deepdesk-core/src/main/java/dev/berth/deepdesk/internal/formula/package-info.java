/**
 * Calculates formulas that nobody vouches for. Start at
 * {@link dev.berth.deepdesk.internal.formula.Calculation}.
 *
 * <p>POI parses them and supplies the older functions. The walk over a formula is done here,
 * because POI's own evaluator cannot be stopped. Work is counted in steps and not in time, so a
 * score does not depend on the machine.
 */
@NullMarked
package dev.berth.deepdesk.internal.formula;

import org.jspecify.annotations.NullMarked;

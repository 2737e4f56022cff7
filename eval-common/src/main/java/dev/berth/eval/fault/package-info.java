/**
 * Whose fault a failure is. {@link dev.berth.eval.fault.InputException} is the user's and stops a
 * command; {@link dev.berth.eval.fault.InfrastructureException} is the host's and leaves a trial
 * unscored. Anything else that an agent throws is a crash, whose cause Berth does not know.
 */
@NullMarked
package dev.berth.eval.fault;

import org.jspecify.annotations.NullMarked;

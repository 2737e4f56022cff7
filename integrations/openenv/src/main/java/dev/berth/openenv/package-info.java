/**
 * Serves episodes to Python harnesses and trainers, in OpenEnv's protocol. Start at
 * {@link dev.berth.openenv.OpenEnvServer}. No reply holds a finding's text, a task's tags or the
 * message of a fault, since any of those may tell the gold.
 */
@NullMarked
package dev.berth.openenv;

import org.jspecify.annotations.NullMarked;

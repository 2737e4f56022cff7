/** The gateway through which an outside agent reaches its model. Start at {@link TrialGateway}. */
@NullMarked
package dev.berth.langchain4j.internal.gateway;

import org.jspecify.annotations.NullMarked;

/**
 * A provider's model over HTTP: its address, its settings, and what each reply and error comes to.
 * Start at {@link dev.berth.langchain4j.internal.wire.HttpModel}.
 *
 * <p>LangChain4j's own adapters are not used, since a score depends on what they leave out:
 * {@code Retry-After}, the true finish reason, and fields that a server wants back unchanged.
 */
@NullMarked
package dev.berth.langchain4j.internal.wire;

import org.jspecify.annotations.NullMarked;

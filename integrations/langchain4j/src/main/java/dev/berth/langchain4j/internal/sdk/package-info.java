/**
 * An agent's conversation through OpenAI's and Anthropic's SDKs. They have no retries, no key and
 * no address, and read nothing from the environment: each request goes out by an
 * {@link dev.berth.langchain4j.internal.wire.Exchange}. No judge may use this package, since
 * {@code META-INF/berth/unused-in-harbor} keeps its jars out of Harbor packages.
 */
@NullMarked
package dev.berth.langchain4j.internal.sdk;

import org.jspecify.annotations.NullMarked;

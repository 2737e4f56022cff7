package dev.berth.langchain4j.internal.chat;

import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import org.jspecify.annotations.Nullable;

/** Makes one request, with no retry and no time limit. An interrupt cancels it. */
@FunctionalInterface
public interface Model {
  /** Gets a reply. A model that streams tells the progress of each piece. */
  @Nullable
  ChatResponse reply(ChatRequest request, ReplyProgress progress);
}

package dev.berth.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.eval.fault.InputException;
import dev.berth.eval.model.ModelProvider;
import dev.berth.eval.plugin.Options;
import dev.berth.eval.run.Run;
import dev.berth.eval.run.Runner;
import dev.berth.langchain4j.internal.chat.ReplyProgress;
import dev.berth.langchain4j.internal.wire.Endpoint;
import dev.berth.langchain4j.internal.wire.HttpModel;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  private final Server server = new Server();

  @AfterEach
  void stop() {
    server.close();
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      OPENAI    | reasoning         | High | 'reasoning_effort':'high'
      OPENAI    | max-output-tokens | 99   | 'max_tokens':99
      OPENAI    | temperature       | 0.7  | 'temperature':0.7
      RESPONSES | reasoning         | max  | 'reasoning':{'effort':'max','summary':'auto'}
      RESPONSES | max-output-tokens | 99   | 'max_output_tokens':99
      ANTHROPIC | max-output-tokens | 99   | 'max_tokens':99
      ANTHROPIC | reasoning         | high | 'thinking':{'type':'adaptive','display':'summarized'},'output_config':{'effort':'high'}
      ANTHROPIC | reasoning         | 2048 | 'thinking':{'type':'enabled','budget_tokens':2048,'display':'summarized'}
      ANTHROPIC | reasoning         | 2048 | 'max_tokens':96000
      GEMINI    | reasoning         | low  | 'thinkingConfig':{'thinkingLevel':'LOW','includeThoughts':true}
      GEMINI    | reasoning         | none | 'thinkingConfig':{'thinkingBudget':0}
      GEMINI    | max-output-tokens | 99   | 'generationConfig':{'maxOutputTokens':99,
      GEMINI    | extra-body        | {"generationConfig":{"topK":3}} | 'topK':3}
      """)
  void aSettingGoesUnderTheProvidersNameAndIntoTheReport(
      Format format, String option, String value, String sent) {
    server.gives(format.says("42"));

    Run run = Runner.of(
            new Sums(1),
            "llm",
            ChatAgent.of(format.model(), server.options(format).with(option, value)))
        .run();

    assertThat(server.last().body()).contains(sent.replace('\'', '"'));
    assertThat(run.summary().setup().get("sampling")).containsIgnoringCase(value);
    assertThat(run.spec().model()).contains(format.model());
  }

  @ParameterizedTest
  @CsvSource({
    "OPENAI, /api/v1/, /api/v1/chat/completions",
    "OPENAI, /v1/chat/completions, /v1/chat/completions",
    "ANTHROPIC, /proxy/v1, /proxy/v1/messages",
    "GEMINI, /v1alpha/, /v1alpha/models/m:streamGenerateContent?alt=sse",
    "RESPONSES, /v1/chat/completions, /v1/responses",
    "OPENAI, /openai/deployments/d?api-version=2024-10-21, /openai/deployments/d/chat/completions?api-version=2024-10-21",
    "OPENAI, /openai/deployments/d/chat/completions?api-version=1, /openai/deployments/d/chat/completions?api-version=1",
    "OPENAI, ?api-version=1, /openai/deployments/m/chat/completions?api-version=1",
    "RESPONSES, /openai/deployments/d?api-version=2025-04-01-preview, /openai/responses?api-version=2025-04-01-preview",
    "RESPONSES, /openai/v1/?api-version=preview, /openai/v1/responses?api-version=preview"
  })
  void aBaseUrlMayBeGivenWithOrWithoutItsEnd(Format format, String base, String path)
      throws Exception {
    server.gives(format.says("yes"));

    assertThat(ChatJudge.of(
                format.model(), server.options(format).with(Options.BASE_URL, server.url() + base))
            .complete("?")
            .text())
        .isEqualTo("yes");
    assertThat(server.last().path()).isEqualTo(path);
    assertThat(server.last().headers().getFirst("api-key"))
        .isEqualTo(base.contains("api-version") ? Server.KEY : null);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      gpt-5       | temperature | 1                          | expected openai/MODEL
      openai/     | temperature | 1                          | expected openai/MODEL
      openai/m    | temperature | 0,7                        | --temperature: expected a number from 0 to 2, found "0,7"
      openai/m    | reasoning   | 2048                       | --reasoning: expected none,
      openai/m    | max-retries | -1                         | --max-retries: expected a whole number
      openai/m    | extra-body  | {"stream":true}            | --extra-body: expected a JSON object
      openai/m    | base-url    | localhost:8000             | with its scheme
      openai/m    | base-url    | http://me:hunter2@host/v1  | no user name or query
      openai/m    | base-url    | http://host/v1?key=hunter2 | no user name or query
      openai/m    | api         | completions                | --api: expected responses or chat
      gemini/m    | api         | chat                       | only for openai/MODEL
      anthropic/m | api-key-env | sk-hunter2                 | not the key itself
      """)
  void aSettingThatCannotWorkIsRefusedBeforeAnyRequest(
      String model, String option, String value, String message) {
    assertThatThrownBy(() -> ChatAgent.of(model, server.options().with(option, value)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aProvidersOwnServerNeedsAKeyAndAnotherDoesNot() {
    assertThatThrownBy(() -> Endpoint.of("gemini/m", Options.none(), Map.of()))
        .hasMessage("gemini/m needs a key in GEMINI_API_KEY");
    assertThat(Endpoint.of("openai/m", Options.none(), Map.of("OPENAI_BASE_URL", server.url()))
            .identities()
            .get(0))
        .contains(server.url());
  }

  private static final Map<String, String> KEYS = Map.of(
      "OPENAI_API_KEY", Server.KEY,
      "ANTHROPIC_API_KEY", Server.KEY,
      "GOOGLE_API_KEY", Server.KEY);

  private String askOnLoopback(Format format, Options options, Map<String, String> more) {
    Map<String, String> environment = new HashMap<>(KEYS);
    environment.putAll(more);
    return HttpModel.ofJudge(
            Endpoint.of(format.model(), options.with(Options.BASE_URL, server.url()), environment))
        .reply(ChatRequest.builder().messages(UserMessage.from("?")).build(), new ReplyProgress())
        .aiMessage()
        .text();
  }

  private boolean sendsTheKey(Format format, Options options, Map<String, String> environment) {
    server.gives(format.says("yes"));
    assertThat(askOnLoopback(format, options, environment)).isEqualTo("yes");
    return server.last().headers().values().toString().contains(Server.KEY);
  }

  @ParameterizedTest
  @CsvSource({
    "OPENAI, OPENAI_API_KEY, OPENAI_BASE_URL",
    "ANTHROPIC, ANTHROPIC_API_KEY, ANTHROPIC_BASE_URL",
    "GEMINI, GOOGLE_API_KEY, GEMINI_BASE_URL",
    "GEMINI, GOOGLE_API_KEY, GOOGLE_GEMINI_BASE_URL"
  })
  void aProvidersKeyGoesToAnotherServerOnlyByTheUsersChoice(
      Format format, String keyVariable, String addressVariable) {
    Options none = Options.none();

    assertThat(sendsTheKey(format, none, Map.of())).isFalse();
    assertThat(sendsTheKey(format, none, Map.of("OTHER_BASE_URL", server.url())))
        .isFalse();
    for (String other : List.of(
        "http://127.0.0.1:1", server.url().replace("http:", "https:"), "127.0.0.1", "no address")) {
      assertThat(sendsTheKey(format, none, Map.of(addressVariable, other)))
          .as(other)
          .isFalse();
    }
    assertThat(sendsTheKey(format, none, Map.of(addressVariable, server.url() + "/v1/")))
        .isTrue();
    assertThat(sendsTheKey(format, none.with(Options.API_KEY_ENV, keyVariable), Map.of()))
        .isTrue();
    assertThat(sendsTheKey(format, none.withSecret(Options.API_KEY, Server.KEY), Map.of()))
        .isTrue();
  }

  /** No request is made. */
  @ParameterizedTest
  @CsvSource({
    "https://api.openai.com/v1, true",
    "HTTPS://API.OpenAI.com:443/v1/, true",
    "http://api.openai.com/v1, false",
    "http://api.openai.com:443/v1, false",
    "https://api.openai.com:8443/v1, false",
    "https://api.openai.com.example/v1, false",
    "https://proxy.example/api.openai.com/v1, false",
    "https://api.anthropic.com, false"
  })
  void aProvidersOwnAddressIsItsSchemeHostAndPort(String address, boolean own) {
    Options given = Options.none().with(Options.BASE_URL, address);
    Map<String, String> inVariable = new HashMap<>(KEYS);
    inVariable.put("OPENAI_BASE_URL", address);

    assertThat(Endpoint.of("openai/m", given, KEYS).isProvidersOwn()).isEqualTo(own);
    assertThat(Endpoint.of("openai/m", Options.none(), inVariable).isProvidersOwn())
        .isEqualTo(own);
    assertThat(ModelProvider.isHosted("openai/m", given.withSecret(Options.API_KEY, Server.KEY)))
        .isEqualTo(own);
  }

  @Test
  void aServerThatWantsTheWithheldKeyIsAnsweredWithHowToSendIt() {
    server.gives(Server.status(401, "{\"error\": {\"message\": \"" + "no ".repeat(200) + "\"}}"));

    assertThatThrownBy(() -> askOnLoopback(Format.OPENAI, Options.none(), Map.of()))
        .hasMessageContainingAll(
            "HTTP 401",
            "no key was sent",
            "--api-key-env NAME",
            "--judge-option api-key-env=NAME)");
  }
}

"""One request to an OpenAI-compatible server or to Anthropic, through pydantic_ai's model layer. Slow to import."""

import json
import warnings
from collections.abc import Iterator

import httpx2
from pydantic_ai import messages as wire
from pydantic_ai.direct import model_request
from pydantic_ai.exceptions import ContentFilterError, DeprecatedModelWarning, UnsupportedSettingWarning
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition

from connectors import CountersignError, Stopped, StopSignal
from connectors.base.errors import causes
from connectors.network import clients
from desktop.models import endpoint as limits
from desktop.models import failures
from desktop.models.base import Message, ModelReply, ModelRequest, ToolCall
from desktop.models.endpoint import Endpoint
from desktop.models.llama_cpp import arguments_of

RETRY_SECONDS = (0.5, 2.0)
_LONGEST_WAIT = 10.0
# Settings that some servers refuse, saying which. They are then left out.
_OPTIONAL = ("temperature", "max_completion_tokens")

# pydantic_ai drops the temperature for models that take none, which is what is wanted.
warnings.filterwarnings("ignore", category=UnsupportedSettingWarning)
warnings.filterwarnings("ignore", category=DeprecatedModelWarning)


def complete(server: Endpoint, request: ModelRequest, unwanted: set[str], stop: StopSignal) -> ModelReply:
    """`unwanted` gathers the settings that this server has refused."""
    pauses = iter(RETRY_SECONDS)
    while True:
        seen: list[httpx2.Response] = []
        try:
            return _reply(clients.run_until_stopped(_exchange(server, request, unwanted, seen), stop))
        except (Stopped, CountersignError):
            raise
        except ContentFilterError as error:
            raise failures.filtered(server.entry) from error
        except Exception as error:  # A reply of the wrong shape can surface as anything inside the SDKs.
            if not seen:
                if any(isinstance(cause, httpx2.HTTPError | OSError) for cause in causes(error)):
                    raise clients.unreachable(error, server.entry.url) from error
                raise failures.unsendable(server.entry) from error
            response = seen[-1]
            failure = server.failure(response.status_code, response.text)
        if response.status_code in (400, 422) and (refused := {s for s in _OPTIONAL if s in response.text} - unwanted):
            unwanted |= refused
        elif isinstance(failure, failures.Busy) and (pause := _pause(response, pauses)) is not None:
            stop.wait(pause)
        else:
            # Without the cause, which quotes the reply, which can quote the key.
            raise failure


def _pause(response: httpx2.Response, pauses: Iterator[float]) -> float | None:
    pause, asked = next(pauses, None), response.headers.get("retry-after", "")
    if pause is None or not asked.isdecimal():
        return pause
    return float(asked) if float(asked) <= _LONGEST_WAIT else None


async def _exchange(
    server: Endpoint, request: ModelRequest, unwanted: set[str], seen: list[httpx2.Response]
) -> wire.ModelResponse:
    async def keep(response: httpx2.Response) -> None:
        await response.aread()
        seen.append(response)

    seconds = limits.SELF_HOSTED_SECONDS if clients.is_loopback(server.entry.url) else limits.HOSTED_SECONDS
    async with clients.sdk_client(server.entry.url, seconds) as client:
        client.event_hooks["response"].append(keep)
        model = _anthropic(server, client) if server.entry.kind == "anthropic" else _openai(server, client, unwanted)
        settings = ModelSettings(max_tokens=request.max_tokens)
        # Anthropic's current API takes no temperature.
        if server.entry.kind == "openai" and "temperature" not in unwanted:
            settings["temperature"] = 0
        tools = [
            # Strict mode would rewrite the schema, and the gate checks the arguments anyway.
            ToolDefinition(name=t.name, description=t.description, parameters_json_schema=t.parameters, strict=False)
            for t in request.tools
        ]
        return await model_request(
            model,
            _history(request),
            model_settings=settings,
            model_request_parameters=ModelRequestParameters(function_tools=tools),
            instrument=False,
        )


# Given no key, each SDK would take one from the environment and send it to whichever server this is.
_NO_KEY = "none"


def _openai(server: Endpoint, client: httpx2.AsyncClient, unwanted: set[str]) -> Model:
    from openai import AsyncOpenAI
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.profiles.openai import OpenAIModelProfile
    from pydantic_ai.providers.deepseek import DeepSeekProvider
    from pydantic_ai.providers.openai import OpenAIProvider

    url, name = server.entry.url, server.entry.model
    sdk = AsyncOpenAI(
        base_url=url, api_key=server.key or _NO_KEY, http_client=client, timeout=client.timeout, max_retries=0
    )
    # DeepSeek wants its reasoning back with each tool call, and knows only the older name of the output limit.
    vendor = DeepSeekProvider if name.lower().startswith("deepseek") else OpenAIProvider
    older = OpenAIModelProfile(openai_chat_supports_max_completion_tokens=False)
    profile = older if "max_completion_tokens" in unwanted else None
    return OpenAIChatModel(name, provider=vendor(openai_client=sdk), profile=profile)


def _anthropic(server: Endpoint, client: httpx2.AsyncClient) -> Model:
    from anthropic import AsyncAnthropic
    from pydantic_ai.models.anthropic import AnthropicModel, AnthropicModelSettings
    from pydantic_ai.providers.anthropic import AnthropicProvider

    sdk = AsyncAnthropic(
        base_url=server.entry.url,
        api_key=server.key or _NO_KEY,
        http_client=client,
        timeout=client.timeout,
        max_retries=0,
    )
    return AnthropicModel(
        server.entry.model,
        provider=AnthropicProvider(anthropic_client=sdk),
        settings=AnthropicModelSettings(anthropic_cache_instructions=True),
    )


def _history(request: ModelRequest) -> list[wire.ModelMessage]:
    history: list[wire.ModelMessage] = []
    parts: list[wire.ModelRequestPart] = [wire.SystemPromptPart(request.instructions)]
    for message in request.messages:
        if message.role == "assistant":
            history += [wire.ModelRequest(parts)] if parts else []
            history.append(_assistant_turn(message))
            parts = []
        elif message.answers:
            parts.append(wire.ToolReturnPart(message.answers.name, message.text, message.answers.id))
        else:
            parts.append(wire.UserPromptPart(message.text))
    return [*history, wire.ModelRequest(parts)] if parts else history


def _assistant_turn(message: Message) -> wire.ModelResponse:
    """Only the reasoning comes from the record, so that the loop can still shorten a turn or drop its calls."""
    parts: list[wire.ModelResponsePart] = []
    if message.replay:
        parts += wire.ModelMessagesTypeAdapter.validate_json(message.replay)[0].parts  # type: ignore[arg-type]
    if message.text:
        parts.append(wire.TextPart(message.text))
    parts += [wire.ToolCallPart(call.name, arguments_of(call), call.id) for call in message.calls]
    return wire.ModelResponse(parts)


def _reply(response: wire.ModelResponse) -> ModelReply:
    if response.finish_reason == "content_filter":
        raise ContentFilterError("The reply was withheld.")
    calls = tuple(
        ToolCall(
            id=call.tool_call_id,
            name=call.tool_name,
            arguments=call.args if isinstance(call.args, str) else json.dumps(call.args or {}, ensure_ascii=False),
        )
        for call in response.tool_calls
    )
    reasoning = [part for part in response.parts if isinstance(part, wire.ThinkingPart)]
    replay = wire.ModelMessagesTypeAdapter.dump_json([wire.ModelResponse(reasoning)]).decode() if reasoning else None
    return ModelReply(
        message=Message(role="assistant", text=response.text or "", calls=calls, replay=replay),
        cut_off=response.finish_reason == "length",
        input_tokens=response.usage.input_tokens,
        cached_tokens=response.usage.cache_read_tokens,
        output_tokens=response.usage.output_tokens,
    )

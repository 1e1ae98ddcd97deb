"""A model's tokens and cost, and where it sends data, in words."""

from connectors import tr
from desktop.assistant import Usage
from desktop.models.base import ModelInfo


def part_names() -> dict[str, str]:
    return {
        "instructions": tr("Instructions"),
        "tools": tr("Tools"),
        "history": tr("History"),
        "results": tr("Results"),
    }


def money(cost: float | None) -> str:
    """One request often costs less than a cent."""
    if cost is None:
        return "–"
    return "< 0.0001" if 0 < cost < 0.0001 else f"{cost:,.{4 if 0 < cost < 1 else 2}f}"


def usage_line(usage: Usage) -> str:
    if not usage.model_calls:
        return ""
    line = tr("The model read {read:,} tokens ({cached:,} cached) and wrote {written:,}").format(
        read=usage.input_tokens, cached=usage.cached_tokens, written=usage.output_tokens
    )
    return line if usage.cost is None else tr("{tokens} · cost {cost}").format(tokens=line, cost=money(usage.cost))


def where_data_goes(info: ModelInfo | None) -> str:
    if info and info.sends_to:
        return tr("Data is sent to {host}").format(host=info.sends_to)
    return tr("Nothing leaves this computer")

"""The plain reading, which is all that the fast path takes in front of a model."""

from desktop.assistant.arguments.calls import ChangeCall, QueryCall
from desktop.assistant.arguments.understanding import Understanding
from desktop.assistant.dictionary.index import Fit
from desktop.assistant.mentions.mention import Mention
from desktop.assistant.mentions.said import Said

_OF_A_FIGURE = (
    "sum", "count", "how_much", "by", "each", "highest", "lowest", "place", "which", "and", "possessive", "again",
    "day", "week", "month", "quarter", "year", "daily", "weekly", "monthly", "quarterly", "yearly", "rows", "ours",
)  # fmt: skip
_OF_A_CHANGE: tuple[str, ...] = ("update", "to", "possessive", "place")


def is_sure(read: Understanding) -> bool:
    return read.is_whole and all(claim.origin != "guessed" for claim in read.claims.values())


def is_plain(read: Understanding, said: Said) -> bool:
    """A figure, names of the data, one period, breakdowns and a top N; or one field of a named record, set."""
    if not is_sure(read) or len(read.calls) != 1 or read.dataset not in said.mentions:
        return False
    call, dataset = read.calls[0], said.dictionary.dataset(read.dataset)
    if isinstance(call, ChangeCall):
        named = [item.field in (dataset.key, dataset.name_field) and item.op == "is" for item in call.filters]
        plain, jobs = call.op == "update" and len(call.values) == 1 and named == [True], _OF_A_CHANGE
    elif isinstance(call, QueryCall):
        defined, usual = [each.measure for each in dataset.metrics], [each.filter for each in dataset.usual_filters]
        named = [each in defined or not (each.per or each.only) for each in call.measures]
        named += [read.claims[atom].origin != "default" for atom in read.claims if atom.kind == "measure"]
        named += [item.op == "is" or item in usual for item in call.filters]
        plain, jobs = all(named) and call.show == "value" and not (call.having or call.compare_with), _OF_A_FIGURE
    else:
        return False
    numbers = (getattr(call, "limit", None), *getattr(call, "values", {}).values())
    mentions = said.mentions[read.dataset]
    dated = sum(each.kind == "period" for each in mentions)
    return plain and dated < 2 and all(_is_plain(each, jobs, numbers) for each in mentions)


def _is_plain(mention: Mention, jobs: tuple[str, ...], numbers: tuple[object, ...]) -> bool:
    if mention.kind == "term":
        return mention.senses[0].fit >= Fit.SYNONYM
    if mention.kind == "number":
        return bool(mention.number and mention.number.value in numbers)
    if mention.kind == "word":
        return (mention.has_role(*jobs) or mention.has_tag("courtesy")) and not mention.has_tag("may_matter", "present")
    return mention.kind != "unknown"

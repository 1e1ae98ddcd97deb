"""When a dataset's usual conditions hold, such as "our own products"."""

from collections.abc import Callable

from connectors import Dataset, Filter
from desktop.assistant.arguments.calls import FindCall, QueryCall

# These set groups side by side. Any other adds them up, or sets them against a whole or a target.
_SIDE_BY_SIDE = ("value", "change", "growth")


def wanted_by(
    call: QueryCall | FindCall, dataset: Dataset, *, mine: bool = False, named: Callable[[str], str] = str
) -> list[Filter]:
    """A condition of the call's own on the same matter lifts one. So does a breakdown that only shows its groups."""
    parts = [item for measure in getattr(call, "measures", ()) for item in measure.only]
    tested = {named(item.field) for item in (*call.filters, *parts) if item.op != "is_not"}
    groups = {group.field for group in getattr(call, "group_by", ())} if call.tool == QueryCall.tool else set()
    show = getattr(call, "show", "value")
    wanted = []
    for usual in dataset.usual_filters:
        own, matters = usual.filter.field, {usual.filter.field, *usual.unless}
        shown = groups & matters and show in _SIDE_BY_SIDE and not (mine or dataset.owner_field in tested)
        shown = shown or (usual.groups_need_all and groups & matters and show not in ("total_and_parts", "attainment"))
        # To share a figure out by the condition's own field is to ask for the others' share.
        if not (tested & matters or shown or (own in groups and show == "share")):
            wanted.append(usual.filter)
    return wanted


def lifted_by_groups(call: QueryCall, dataset: Dataset) -> list[Filter]:
    with_groups = wanted_by(call, dataset)
    return [each for each in wanted_by(call.but(group_by=()), dataset) if each not in with_groups]

"""A list of names in a message. A system can have hundreds, which neither a person nor a model should be read."""

from collections.abc import Iterable
from difflib import get_close_matches

from connectors.base.i18n import tr

MOST_NAMED = 12


def some_of(names: Iterable[str], like: str = "") -> str:
    """All of a few; of many, the first, or those most like a name that was not found."""
    everything = list(names)
    if len(everything) <= MOST_NAMED:
        return tr(", ").join(everything)
    shown = get_close_matches(like, everything, MOST_NAMED, 0) if like else everything[:MOST_NAMED]
    return tr("{names} and {count:,} more").format(names=tr(", ").join(shown), count=len(everything) - MOST_NAMED)

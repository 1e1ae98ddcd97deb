"""Tells apart the systems of a conversation that is about several."""

from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.assistant.dictionary.index import Fit
from desktop.assistant.fast_path.phrase import Phrase
from desktop.assistant.mentions.finder import Request
from desktop.language.tokens import fold, tokens_of


def named_systems(request: Request, dictionary: Dictionary) -> dict[str, tuple[int, int]]:
    """The connections that a request calls by name, each with where it does. A word of the data is no such name."""
    found, keys = {}, [token.key for token in request.tokens]
    indexes = dictionary.indexes.values()
    for connection in {index.connection for index in indexes if index.dataset.sampled is not None}:
        name = [token.key for token in tokens_of(fold(connection))]
        for first in (at for at in range(len(keys)) if name and keys[at : at + len(name)] == name):
            own = range(first, first + len(name))
            spans = (span for index in indexes for span in request.terms(index))
            if not any(start in own or end - 1 in own for start, end in spans) and request.is_unusual(own):
                found[connection] = request.tokens[own[0]].start, request.tokens[own[-1]].end
    return found


def fits_as_well(best: Phrase, other: Phrase) -> bool:
    """Two CRMs both have deals. Which calls them exactly that says nothing of which is meant."""
    if other.index.connection == best.index.connection or None in (best.dataset.sampled, other.dataset.sampled):
        return False
    sure = all(each.senses[0].fit >= Fit.SYNONYM for each in other.mentions if each.senses)
    return other.result.is_whole and sure

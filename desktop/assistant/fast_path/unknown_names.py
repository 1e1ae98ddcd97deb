"""The names in a request that the dictionary lacks, and that the data may have all the same."""

import re
import threading
from itertools import product

from connectors import CountersignError, Dataset, Stopped, StopSignal, tr
from connectors.base.i18n import sentences
from desktop.assistant.arguments.understanding import Understanding
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.language.tokens import fold, tokens_of

# A name may begin or end with words that mean something else: "Harbour Foods Renewal 2027".
WORDS_AROUND = 3
MOST_NAMES = 2
MOST_DATASETS = 6
MOST_SECONDS = 15


def unknown_names(read: Understanding) -> list[str]:
    """Other unknown words count only where the request lacks a record, as each costs the system requests."""
    unclear = [name.text for name in read.unclear if not name.personal]
    unknown = read.unknown if read.empty or read.open & {"record", "field"} else []
    coded = [words for words in read.unused if any(map(str.isdigit, words))]
    return list(dict.fromkeys([*unclear, *coded, *unknown]))[:MOST_NAMES]


def look_up(read: Understanding, dictionary: Dictionary, stop: StopSignal) -> tuple[bool, list[str]]:
    """Whether a system had any of them, so that the request is worth reading again, and what went wrong."""
    learnt, troubles, patience = set[str](), dict[str, str](), StopSignal()
    timer = threading.Timer(MOST_SECONDS, patience.stop)
    timer.start()
    try:
        with stop.interrupting(patience.stop):
            for name, text in product(askable(read, dictionary), unknown_names(read)):
                access = dictionary.access(name)
                if text in learnt or access.name in troubles:
                    continue
                try:
                    if access.learn_names(dictionary.dataset(name).name, _spellings(text, read.request), patience):
                        learnt.add(text)
                except CountersignError as error:  # The other systems are still asked.
                    troubles[access.name] = str(error)
    except Stopped:
        stop.check()
        troubles[""] = tr("It took too long.")
    finally:
        timer.cancel()
    return bool(learnt), [sentences(tr("Names could not be looked up."), trouble) for trouble in troubles.values()]


def askable(read: Understanding, dictionary: Dictionary) -> list[str]:
    """The dataset that was read and those that it links to, or any if the request names nothing else."""
    names = list(dictionary.indexes)
    if read.dataset in names and not read.empty:
        own = dictionary.indexes[read.dataset]
        wanted = {own.dataset.name, *(relation.target for relation in own.dataset.relations)}
        names = [
            name
            for name, index in dictionary.indexes.items()
            if index.connection == own.connection and index.dataset.name in wanted
        ]
    partly_known = [name for name in names if _may_have_more(dictionary.dataset(name))]
    return sorted(partly_known, key=lambda name: name != read.dataset)[:MOST_DATASETS]


def _may_have_more(dataset: Dataset) -> bool:
    unlisted = (field for field in dataset.own_fields if not field.all_values_listed and field.role != "text")
    return dataset.sampled is not None or any(unlisted)


def _spellings(text: str, request: str) -> list[str]:
    """The text, and the longer runs of words that it stands in."""
    found = re.search(re.escape(text), request)
    if not found:
        return [text]
    tokens = tokens_of(fold(request))
    starts = [token.start for token in tokens if token.start < found.start()][-WORDS_AROUND:]
    ends = [token.end for token in tokens if token.end > found.end()][:WORDS_AROUND]
    runs = [request[start:end] for start in (found.start(), *starts) for end in (found.end(), *ends)]
    return list(dict.fromkeys([*runs, *(run.title() for run in runs if run.islower())]))

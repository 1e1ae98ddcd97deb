"""A request's mentions for one dataset, with the means to look at neighbours and to note what has been used."""

from collections.abc import Callable, Iterable, Iterator

from connectors import Field, Person
from desktop.assistant.arguments.calls import FindCall, QueryCall
from desktop.assistant.arguments.slot import Atom
from desktop.assistant.arguments.understanding import Claim, Understanding
from desktop.assistant.conversation.form import Origin
from desktop.assistant.dictionary.index import Fit, Index
from desktop.assistant.mentions.finder import Request
from desktop.assistant.mentions.mention import NOTHING, Mention
from desktop.language.concepts import is_contact_detail, noun_of, term_key

Test = Callable[[Mention], object]

GLUE = ("filler", "place", "possessive", "only", "that", "me", "ours")
# Left over, these narrow nothing.
HARMLESS = (
    *GLUE, "and", "again", "which", "who", "list", "how_much", "sum", "amount", "sold", "asks",
    "all_dates", "to", "by", "saying", "exactly", "boss", "named", "distinct", "rows",
)  # fmt: skip


class Phrase:
    def __init__(self, request: Request, name: str, index: Index, person: Person) -> None:
        self.request, self.index, self.dataset, self.person = request, index, index.dataset, person
        self.mentions = request.mentions(index)
        self.result = Understanding(request.text, dataset=name)

    def __iter__(self) -> Iterator[Mention]:
        """The mentions that are still unused when their turn comes."""
        return (mention for mention in self.mentions if not mention.used)

    def doing(self, *jobs: str) -> list[Mention]:
        return [mention for mention in self if mention.has_role(*jobs)]

    def says(self, *jobs: str) -> bool:
        return any(mention.has_role(*jobs) for mention in self.mentions)

    def before(self, mention: Mention | None, *past: str, over: Test | None = None) -> Mention:
        """The neighbour, looking past words that do only the given jobs, or glue if none are given."""
        return self._step(mention, -1, past or GLUE, over)

    def after(self, mention: Mention | None, *past: str, over: Test | None = None) -> Mention:
        return self._step(mention, 1, past or GLUE, over)

    def _step(self, mention: Mention | None, step: int, past: tuple[str, ...], over: Test | None) -> Mention:
        if not mention:
            return NOTHING
        place = self.mentions.index(mention) + step
        while 0 <= place < len(self.mentions):
            other = self.mentions[place]
            if not ((other.kind == "word" and other.jobs <= set(past)) or (over and over(other))):
                return other
            place += step
        return NOTHING

    def between(self, first: Mention, last: Mention) -> list[Mention]:
        return self.mentions[self.mentions.index(first) + 1 : self.mentions.index(last)]

    def sentence(self, mention: Mention) -> list[Mention]:
        stops = [other for other in self.mentions if other.kind == "stop"]
        start = max((stop.end for stop in stops if stop.end <= mention.start), default=0)
        end = min((stop.end for stop in stops if stop.end > mention.start), default=len(self.request.text))
        return [other for other in self.mentions if start <= other.start < end]

    def field(self, mention: Mention | None, *roles: str, own: bool = False, sure: bool = False) -> Field | None:
        """The field that a mention names: the surest that has one of the roles, the earlier role on a tie."""
        senses = mention.meaning("field") if mention and mention.senses else []
        if not senses:
            return None
        best = max(sense.fit for sense in senses)
        found = [(sense.fit, self.index.fields[sense.field]) for sense in senses if not sure or sense.fit == best]
        found = [
            (fit, field) for fit, field in found if (not roles or field.role in roles) and not (own and field.link)
        ]
        ranked = sorted(
            found, key=lambda pair: (-pair[0], pair[1].link is not None, roles.index(pair[1].role) if roles else 0)
        )
        return ranked[0][1] if ranked else None

    def measure(self, mention: Mention | None, *, own: bool = False) -> Field | None:
        """The measure that a mention names, if that is its surest meaning."""
        return self.field(mention, "measure", own=own, sure=True)

    @property
    def amounts(self) -> list[Field]:
        """The dataset's measures that are not percentages. With only one, "how much" can mean nothing else."""
        return [each for each in self.dataset.own_fields if each.role == "measure" and each.unit != "%"]

    @property
    def me(self) -> list[str]:
        """The values of the owner field that stand for the person. A system knows best who is signed in to it."""
        owner = self.dataset.find(self.dataset.owner_field)
        if owner and (name := self.dataset.signed_in_as):
            return [next((value for value in owner.values if value.casefold() == name.casefold()), name)]
        return [value for value in (self.person.name, self.person.email) if owner and value in owner.values]

    def unclaim(self, atoms: Iterable[Atom]) -> str:
        """Take back values that turn out to have another job. Returns any doubt that there was about them."""
        claims = [self.result.claims.pop(atom, None) for atom in atoms]
        return next((claim.hint for claim in claims if claim and claim.hint), "")

    def names(self, mention: Mention | None, field: str) -> bool:
        return mention is not None and any(sense.field == field for sense in mention.meaning("field"))

    def is_thing(self, mention: Mention | None) -> bool:
        """A noun for the records, or for something that they are about: "orders", "customers", "lines"."""
        if mention is None:
            return False
        field = self.field(mention, "identifier", "name", sure=True)
        a_detail = field is None or is_contact_detail(field)
        a_part = (
            field is not None
            and mention.senses[0].fit == Fit.PART
            and term_key(noun_of(field.label)) != term_key(mention.text)
        )
        return bool(mention.meaning("records") or mention.has_role("rows")) or not (a_detail or a_part)

    def use(self, *mentions: Mention | None) -> None:
        for mention in filter(None, mentions):
            mention.used = True

    def words(self, mentions: Iterable[Mention | None]) -> str:
        present = [mention for mention in mentions if mention]
        if not present:
            return ""
        return self.request.text[min(each.start for each in present) : max(each.end for each in present)]

    def claim(self, atoms: Iterable[Atom], *mentions: Mention | None, origin: Origin = "said", hint: str = "") -> None:
        """Record where values come from, and use up the words that say them. A hint alone makes it a guess."""
        self.use(*mentions)
        if origin == "said" and any(sense.fit == Fit.REMEMBERED for each in mentions if each for sense in each.senses):
            origin = "remembered"
        for atom in atoms:
            self.result.claims[atom] = Claim(
                "guessed" if hint and origin == "said" else origin, self.words(mentions), hint
            )

    def names_a_record(self, mentions: Iterable[Mention] | None = None) -> bool:
        keys = (self.dataset.key, self.dataset.name_field)
        senses = (
            sense for each in (self.mentions if mentions is None else mentions) for sense in each.meaning("value")
        )
        return any(sense.field in keys and sense.fit > Fit.PART for sense in senses)

    def leftovers(self) -> list[Mention]:
        unmet = self._unmet()
        return [
            mention
            for mention in self
            if mention.kind not in ("pause", "stop")
            and not (mention.kind == "word" and mention.has_role(*HARMLESS) and not mention.has_role(*unmet))
            and not mention.meaning("records")
        ]

    def _unmet(self) -> tuple[str, ...]:
        """Words that are harmless only beside the right figure: "how much" is not answered by a list."""
        call = self.result.calls[0] if self.result.calls else None
        if isinstance(call, FindCall):
            return () if call.fields else ("how_much", "sum", "amount")
        measures = call.measures if isinstance(call, QueryCall) else ()
        counts_others = measures and all(each.aggregate == "count_distinct" for each in measures)
        return (
            *(["rows"] if counts_others else []),
            *(["all_dates"] if getattr(call, "period", None) and not self.says("this_far") else []),
        )

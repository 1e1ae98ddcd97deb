"""Reads how figures are broken down and ranked."""

from typing import Literal

from connectors import Field, Group, tr
from connectors.contract.query import Grain
from desktop.assistant.arguments.slot import Atom
from desktop.assistant.dictionary.index import FEW_VALUES, Fit
from desktop.assistant.fast_path.counts import grain_of
from desktop.assistant.fast_path.phrase import GLUE, Phrase
from desktop.assistant.fast_path.thresholds import ranks_losses
from desktop.assistant.mentions.mention import NOTHING, Mention
from desktop.language.tokens import is_chinese

GROUPING = ("dimension", "name", "identifier")


class ShapeReader:
    def __init__(self, phrase: Phrase, date_field: str | None) -> None:
        self._phrase, self._date_field = phrase, date_field
        self.groups: dict[Group, Mention] = {}
        self.order: Literal["highest", "lowest"] | None = None
        self.limit: int | None = None
        # The group that is ranked or asked for, as opposed to those that the figures are "by".
        self.subject: Group | None = None
        self.rank_cue: Mention | None = None

    def read_breakdowns(self) -> None:
        phrase = self._phrase
        for cue in phrase.doing("by", "each", "per"):
            named = phrase.after(cue, *GLUE, "each", "by", "distinct")
            if cue.has_tag("trailing") and not self._group(named):
                named = phrase.before(cue)
            if self._only_says_what_is_left(cue, named):
                phrase.use(cue, named)
            while named and not named.used and self._add(named, cue):
                joiner = phrase.after(named, "")
                named = (
                    phrase.after(joiner, *GLUE, "by", "each")
                    if joiner and (joiner.has_role("and") or joiner.kind == "pause" or joiner.has_role("per"))
                    else joiner
                    if is_chinese(named.text)
                    else NOTHING
                )
        for mention in phrase.doing("daily", "weekly", "monthly", "quarterly", "yearly"):
            self._add(mention)

    def _only_says_what_is_left(self, cue: Mention, named: Mention | None) -> bool:
        """ "The total from every segment except Consumer" is one figure."""
        following = self._phrase.after(named, "filler")
        return cue.has_tag("quantifier") and following.has_role("not") and self._phrase.says("sum")

    def read_ranking(self, has_figure: bool) -> None:
        phrase = self._phrase
        cues = phrase.doing("highest", "lowest") + [each for each in phrase.mentions if each.has_tag("worst_loss")]
        self.rank_cue = next(iter(cues or phrase.doing("rank")), None)
        orders = self._directions(cues)
        asking = phrase.doing("which", "who", "list", "compare")
        subject = (
            self._subject([*asking, *cues, *phrase.doing("rank")], ranked=self.rank_cue is not None)
            if has_figure or self.rank_cue
            else None
        )
        if self.rank_cue is None:
            return
        if subject is None and not self.groups:
            return
        self.subject = self.subject or list(self.groups)[-1]
        if len(orders) > 1:
            # Both ends are wanted, so the whole ranking is shown.
            self.order = "highest"
            phrase.claim([Atom("order", "highest")], *cues)
            return
        self.order = "lowest" if orders == {"lowest"} else "highest"
        phrase.claim([Atom("order", self.order)], *cues, *phrase.doing("rank"))
        self._read_limit(cues, subject or self.groups[self.subject])

    def _directions(self, cues: list[Mention]) -> set[str]:
        """ "Top" yields to a word that says more. The biggest loss or fall is the lowest figure."""
        phrase = self._phrase
        telling = [cue for cue in cues if not cue.has_tag("position")] or cues
        inverted = any(ranks_losses(phrase, each) or each.has_tag("falls") for each in phrase.mentions)
        return {"lowest" if cue.has_role("lowest") or inverted else "highest" for cue in telling}

    def read_bare_fields(self, narrowed: set[str]) -> None:
        """ "Regional sales", "sales category 2022": a field with no other job is a breakdown."""
        phrase = self._phrase
        for mention in phrase:
            field = phrase.field(mention, *GROUPING, sure=True)
            if field is None or mention.meaning("records"):
                continue
            before = phrase.before(mention, "possessive")
            qualified = bool(before.meaning("value", "related") or before.has_role("losing"))
            in_a_phrase = before.has_role("place", "sum", "mine", "ours") or before.has_tag("article", "quantifier")
            a_kind_of_thing = phrase.is_thing(mention) or mention.plural or len(field.values) > FEW_VALUES
            if qualified or field.name in narrowed or (a_kind_of_thing and (narrowed or in_a_phrase)):
                phrase.use(mention)
            elif not in_a_phrase or (self.groups and phrase.before(mention) in self.groups.values()):
                self._add(mention)

    def read_bare_subject(self) -> None:
        """ "States with a loss": the first field named is what is asked for."""
        for mention in self._phrase:
            if not mention.meaning("records") and (group := self._add(mention)):
                self.subject = group
                return

    def read_trend(self) -> None:
        cues = self._phrase.doing("trend")
        if any(group.grain for group in self.groups):
            self._phrase.use(*cues)
        elif cues:
            self.add_time("month", *cues)

    def add_time(self, grain: Grain, *mentions: Mention) -> None:
        if self._date_field:
            group = Group(field=self._date_field, grain=grain)
            self.groups[group] = mentions[0]
            self._phrase.claim([Atom("group", group)], *mentions)

    def _group(self, mention: Mention | None) -> Group | None:
        phrase, dataset = self._phrase, self._phrase.dataset
        if mention is None or (phrase.measure(mention) and not phrase.is_thing(mention)):
            return None
        if grain := grain_of(mention):
            return Group(field=self._date_field, grain=grain) if self._date_field else None
        if (dated := phrase.field(mention, "date", sure=True)) and not (
            phrase.is_thing(mention) or mention.text.endswith("ed")
        ):
            return Group(field=dated.name, grain=grain_of(phrase.after(mention, "")) or "day")
        field = phrase.field(mention, *GROUPING, "text")
        if (
            mention.meaning("records")
            and not phrase.measure(mention)
            and not (
                field
                and field.role != "name"
                and len(field.values) < 0.8 * dataset.rows
                and mention.meaning("field")[0].fit > Fit.PART
            )
        ):
            field = dataset.find(dataset.name_field) or dataset.find(dataset.key)
        return Group(field=self._by_name(field, mention).name) if field else None

    def _by_name(self, field: Field, mention: Mention) -> Field:
        """ "By customer" shows their names rather than their ids, unless two have one name."""
        fields = self._phrase.index.fields
        relation = next((each for each in self._phrase.dataset.relations if each.field == field.name), None)
        if relation is None or field.role != "identifier" or mention.senses[0].fit >= Fit.EXACT:
            return field
        ids = fields[f"{relation.target}.{relation.target_field}"]
        for name in (fields[sense.field] for sense in mention.meaning("field")):
            theirs = name.link and name.link.dataset == relation.target and name.role == "name"
            if theirs and ids.all_values_listed and len(name.values) == len(ids.values):
                return name
        return field

    def _add(self, mention: Mention, *cues: Mention) -> Group | None:
        phrase = self._phrase
        # In "by product category" and "by order month", the last word is the one meant.
        while (
            (later := phrase.after(mention, ""))
            and not later.used
            and not is_chinese(later.text)
            and self._group(later)
            and not later.meaning("records")
            and not later.has_role("daily", "weekly", "monthly", "quarterly", "yearly")
        ):
            if phrase.field(mention, "date") and (grain := grain_of(later)):
                dated = phrase.field(mention, "date")
                assert dated is not None
                return self._claim(Group(field=dated.name, grain=grain), mention, later, *cues)
            if not self._group(mention):
                return None
            cues, mention = (*cues, mention), later
        group = self._group(mention)
        return self._claim(group, mention, *cues) if group else None

    def _claim(self, group: Group, mention: Mention, *others: Mention) -> Group:
        phrase = self._phrase
        rivals = [
            phrase.index.fields[sense.field]
            for sense in mention.meaning("field")
            if sense.field != group.field and sense.fit == mention.senses[0].fit and not group.grain
        ]
        chosen = phrase.index.fields[group.field]
        rival = next(
            (field for field in rivals if field.role == chosen.role and bool(field.link) == bool(chosen.link)), None
        )
        hint = tr("“{word}” could also mean {field}.").format(word=mention.text, field=rival.shown) if rival else ""
        self.groups[group] = mention
        phrase.claim([Atom("group", group)], mention, *others, hint=hint)
        return group

    def _subject(self, cues: list[Mention], *, ranked: bool) -> Mention | None:
        """What is being ranked or asked for: "cities" in "top 3 cities", "which cities" and "cities with the most"."""
        phrase = self._phrase

        def modifier(each: Mention) -> bool:
            return (
                each.kind in ("number", "period")
                or bool(each.meaning("value"))
                or each.has_role("highest", "lowest", "sold", "growth", "losing", "mine")
                or (each.used and each not in self.groups.values() and not phrase.is_thing(each))
            )

        # In "what are the open deals worth", the deals are not what is asked for.
        near = [
            phrase.after(
                cue,
                "" if cue.has_role("which") and not cue.has_role("which_one") else "filler",
                *GLUE[1:],
                "which",
                over=modifier,
            )
            for cue in cues
        ]
        near = [
            each
            for each in near
            if each and not each.used and (ranked or not each.meaning("records") or phrase.field(each, "identifier"))
        ]
        candidates = [*filter(None, near), *(each for each in phrase if ranked and not each.meaning("value"))]
        # In "who has the most leads", the leads are counted and not ranked.
        asks_who = phrase.says("who", "which_one")
        counted = [
            phrase.after(cue, *GLUE, over=modifier) for cue in phrase.mentions if asks_who and cue.has_role("most")
        ]
        for mention in (each for each in candidates if not (each in counted and phrase.is_thing(each))):
            if group := self._add(mention):
                self.subject = group
                return self.groups[group]
        who = next((cue for cue in cues if cue.has_role("who")), None)
        if who and (people := self._people()) and ranked:
            self.subject = Group(field=people.name)
            self.groups[self.subject] = who
            sure = people.name == phrase.dataset.owner_field and not any(
                each.has_tag("buyer") for each in phrase.mentions
            )
            phrase.claim(
                [Atom("group", self.subject)],
                who,
                hint="" if sure else tr("I took “{word}” to mean this.").format(word=who.text),
            )
            return who
        return None

    def _people(self) -> Field | None:
        dataset = self._phrase.dataset
        return dataset.find(dataset.owner_field) or dataset.find(dataset.name_field)

    def _read_limit(self, cues: list[Mention], subject: Mention) -> None:
        phrase = self._phrase
        numbers = [
            each
            for each in phrase
            if each.kind == "number" and each.number and isinstance(each.number.value, int) and not each.number.percent
        ]
        beside = [phrase.after(cue) for cue in cues] + [phrase.before(cue, "filler") for cue in cues]
        beside += [phrase.before(subject, "filler", "possessive", over=lambda each: bool(each.meaning("value")))]
        number = next((each for each in numbers if each in beside), None)
        whole_list = any(cue.has_tag("whole_order") for cue in cues) or (
            phrase.says("rank") and not any(cue.has_tag("position") for cue in cues)
        )
        plural = subject.plural or any(each.has_role("which") and each.has_tag("several") for each in phrase.mentions)
        if number and number.number:
            self.limit = int(number.number.value)
            phrase.claim([Atom("limit", self.limit)], number)
        elif not whole_list:
            self.limit = 10 if plural else 1
            phrase.claim([Atom("limit", self.limit)], origin="default" if plural else "said")

"""Reads what is counted, and what a figure is divided by."""

from connectors import ROW, Measure
from connectors.contract.query import Grain
from desktop.assistant.dictionary.index import FEW_VALUES, Fit
from desktop.assistant.fast_path.phrase import GLUE, Phrase
from desktop.assistant.mentions.mention import NOTHING, Mention, first_of
from desktop.language.calendar import GRAINS
from desktop.language.concepts import is_about
from desktop.language.tokens import is_chinese

ROWS = Measure(aggregate="count")


def grain_of(mention: Mention | None) -> Grain | None:
    """Not for a column that is itself called "Month"."""
    if not mention or (mention.meaning("field") and mention.senses[0].fit >= Fit.EXACT):
        return None
    return next((grain for job, grain in GRAINS.items() if mention.has_role(job)), None)


def counting(phrase: Phrase, noun: Mention) -> Measure:
    """Orders are counted by their id where one order has several rows."""
    dataset, field = phrase.dataset, phrase.field(noun, "identifier", "name", "dimension")
    if field is None or noun.has_role("rows") or field.name == dataset.key:
        return ROWS
    fit = max(sense.fit for sense in noun.meaning("field") if sense.field == field.name)
    repeats = field.role == "identifier" and len(field.values) < dataset.rows and fit >= Fit.SYNONYM
    names_the_rows = fit < Fit.NOUN or field.name == dataset.name_field or dataset.key != ROW
    if noun.meaning("records") and names_the_rows and not repeats:
        return ROWS
    return Measure(aggregate="count_distinct", field=field.name)


def past_modifiers(phrase: Phrase, cue: Mention, *past: str) -> Mention:
    """The word after "how many", looking past "won" in "how many won deals"."""

    def modifies(each: Mention) -> bool:
        named = bool(each.meaning("value")) or each.kind == "period" or each.has_role("distinct")
        return named or (each.used and not phrase.is_thing(each))

    return phrase.after(cue, *GLUE, *past, over=modifies)


def counted_noun(phrase: Phrase, cue: Mention) -> Mention:
    def countable(each: Mention) -> bool:
        a_field = phrase.field(each, sure=True) and not phrase.field(each, "date", sure=True)
        return not each.used and bool(a_field or phrase.is_thing(each))

    chinese = is_chinese(cue.text)
    leads, follows = phrase.before(cue, "possessive", "sum", "filler"), past_modifiers(phrase, cue, "sum")
    leads = _broken_down(phrase, leads) or leads
    noun = first_of(
        filter(countable, [leads, follows] if cue.has_tag("trailing") else [follows, leads if chinese else NOTHING])
    )
    if not noun:
        # "Orders in Texas, how many?" puts the noun first, as Chinese does.
        ends = not any(each.start > cue.start and each.kind not in ("pause", "stop") for each in phrase)
        things = (each for each in phrase if phrase.is_thing(each) and (chinese or not each.used))
        return first_of(things) if chinese or ends else NOTHING
    # In "how many customer orders", the last noun is the one counted.
    while noun is follows and countable(later := phrase.after(noun, "")) and phrase.is_thing(later):
        phrase.use(noun)
        noun = follows = later
    return noun


def _broken_down(phrase: Phrase, group: Mention) -> Mention:
    """ "Orders by region count" counts orders, and so does "top customers by order count"."""
    link = phrase.before(group, "") if group else NOTHING
    if not link.has_role("by", "per") or phrase.field(group, "identifier") or phrase.says("highest", "lowest"):
        return NOTHING
    rows = phrase.before(link, "")
    return rows if rows.meaning("records") or phrase.field(rows, "identifier") else NOTHING


def divisor(
    phrase: Phrase, mention: Mention, cue: Mention, date_field: str | None
) -> tuple[Measure | None, list[Mention]]:
    """What a figure is per, and the words that say so: "per unit", "average per order", "average monthly sales"."""
    averaged, links = cue.has_role("average"), _links(phrase, mention)
    for link in links:
        unit = phrase.after(link)
        said = [link, unit, *phrase.doing("ratio"), *(phrase.doing("share") if link.has_role("share") else [])]
        if (field := phrase.measure(unit, own=True)) and not phrase.is_thing(unit):
            return Measure(field=field.name), said
        if _divides(phrase, unit, averaged=averaged):
            per = counting(phrase, unit)
            return (None if per == ROWS and averaged else per), said
    inside = phrase.between(cue, mention) if averaged and cue.start < mention.start else []
    for each in [*inside, *map(phrase.after, links)] if averaged else ():
        if (grain := grain_of(each)) and date_field:
            said = [each, *(link for link in links if phrase.after(link) is each)]
            return Measure(aggregate="count_distinct", field=date_field, grain=grain), said
        if each in inside and phrase.is_thing(each) and (per := counting(phrase, each)) != ROWS:
            return per, [each]
    return None, []


def _links(phrase: Phrase, mention: Mention) -> list[Mention]:
    """The words that may divide a figure: "per", "to" in a ratio, and "as a share of"."""
    links = [each for each in phrase.doing("per") if each.start > mention.start or is_chinese(each.text)]
    joiner = phrase.after(mention)
    in_a_ratio = joiner.has_role("to", "and", "compare") and phrase.doing("ratio")
    if in_a_ratio or (joiner.has_role("share") and phrase.field(phrase.after(joiner), "measure")):
        links.insert(0, joiner)
    share = phrase.after(joiner, "filler")
    return [share, *links] if joiner.has_tag("as") and share.has_role("share") else links


def _divides(phrase: Phrase, unit: Mention, *, averaged: bool) -> bool:
    """ "Average sales per customer" is one figure, and "average sales per region" one for each."""
    field = phrase.field(unit, "identifier", "name", "dimension", sure=True)
    if field is None:
        return averaged and phrase.is_thing(unit)
    many = field.role != "dimension" or len(field.values) > FEW_VALUES or is_about(field, "customer")
    lone_order = is_about(field, "order") and not phrase.says("highest", "lowest")
    return (averaged or lone_order) and (many or phrase.is_thing(unit))

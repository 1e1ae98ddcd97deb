"""Fills a template from the frozen evidence. A section that the data cannot support is left out, with the reason."""

from collections.abc import Callable, Sequence

from role_templates import findings
from role_templates.charts import Charts
from role_templates.document import Chart, Document, LeftOut, Section, Text, Tile
from role_templates.frozen import Breakdown, Frozen, FrozenSource
from role_templates.sentences import Sentences
from role_templates.template import Show, Template, TemplatePart
from role_templates.wording import Spell, Voice, shortened, width


class _Unsupported(Exception):
    """Its text is the reason."""


def compose(frozen: Frozen, template: Template, spell: Spell) -> Document:
    say, language = Voice(frozen.language, spell, frozen.total), frozen.language
    writer, sections, left_out = _Sections(frozen, spell), list[Section](), []
    for part in template.sections:
        try:
            sections += writer.of(part)
        except _Unsupported as lack:
            left_out.append(LeftOut(title=part.title.of(language), reason=str(lack), slide=part.slide))
    asked = next((each for each in frozen.breakdowns if each.asked), None)
    title = say("title_by", group=asked.noun) if asked else frozen.total.label
    title = say("title_for", title=title, scope=frozen.scope) if frozen.scope else title
    period = (
        say("against", period=frozen.period, before=frozen.period_before) if frozen.period_before else frozen.period
    )
    return Document(
        language=language,
        kind=template.name.of(language),
        title=Text(key="title", text=shortened(title, 100)),
        subtitle=period,
        cautions=frozen.cautions,
        sections=tuple(sections),
        left_out=tuple(left_out),
        sources_title=say("sources"),
        sources=tuple(_source_line(source, say) for source in frozen.sources.values()),
    )


def _source_line(source: FrozenSource, say: Voice) -> str:
    facts = (source.system, source.formula, source.filters or say("no_filters"), source.period or say("all_dates"))
    counted = (say("source_rows", count=source.rows), say("source_read", time=source.read))
    return " · ".join([*(shortened(fact, 240) for fact in facts), *counted])


class _Sections:
    def __init__(self, frozen: Frozen, spell: Spell) -> None:
        self._frozen, self._total, self._spell = frozen, frozen.total, spell
        self._say = Voice(frozen.language, spell, frozen.total)
        self._sentences, self._charts = Sentences(frozen, self._say), Charts(frozen, self._say)

    def of(self, part: TemplatePart) -> list[Section]:
        if self._total.now is None and part.show != "result":
            raise self._lack("rows")
        asked = any(each.asked for each in filter(None, [self._frozen.trend, *self._frozen.breakdowns]))
        if part.only_if_asked and not asked:
            return []
        if part.show == "breakdowns":
            return [
                self._ranking(part, each, f"breakdowns.{place}").but(title=self._say("title_by", group=each.noun))
                for place, each in enumerate(self._groups())
            ]
        writers: dict[Show, Callable[[TemplatePart], Section]] = {
            "result": self._result,
            "overview": self._overview,
            "trend": self._trend,
            "movers": self._movers,
            "drivers": self._drivers,
            "target": self._target,
            "patterns": self._patterns,
            "risks": self._risks,
            "next_steps": lambda part: self._section(part, None, self._sentences.next_steps()),
            "visits": self._visits,
            "data": lambda part: self._section(part, None),
        }
        return [writers[part.show](part)]

    def _section(
        self,
        part: TemplatePart,
        headline: Text | None,
        points: Sequence[Text] = (),
        chart: Chart | None = None,
        key: str = "",
    ) -> Section:
        key = key or part.show
        return Section(
            key=key,
            title=part.title.of(self._frozen.language),
            slide=part.slide,
            headline=headline and headline.but(key=key),
            points=tuple(point.but(key=f"{key}/{place}") for place, point in enumerate(points[: part.points])),
            chart=chart,
        )

    def _lack(self, what: str) -> _Unsupported:
        given = next((reason for name, reason in self._frozen.lacks.items() if name == what), "")
        return _Unsupported(given or self._say(f"lacks_{what}"))

    def _groups(self) -> tuple[Breakdown, ...]:
        if not self._frozen.breakdowns:
            raise self._lack("groups")
        return self._frozen.breakdowns

    def _result(self, part: TemplatePart) -> Section:
        frozen, total, say = self._frozen, self._total, self._say
        tiles = [Tile(label=total.label, shown=say.value(total.now), detail=frozen.period, marks=frozen.marks("now"))]
        if total.change is not None:
            label, detail = (
                say("tile_against", period=frozen.period_before),
                say("tile_from", value=say.value(total.before)),
            )
            label, marks = label if width(label) <= 20 else say("change"), frozen.marks("now", "before")
            tiles.append(
                Tile(label=label, shown=say.moved(total), detail=detail, tone=say.tone(total.change), marks=marks)
            )
        if total.attainment is not None:
            reached, detail = say.percent(total.attainment), say("tile_target_detail", value=say.value(total.target))
            tiles.append(
                Tile(label=say("tile_target"), shown=reached, detail=detail, marks=frozen.marks("now", "target"))
            )
        for other in frozen.totals[1:]:
            own, compared = Voice(frozen.language, self._spell, other), other.change is not None
            detail, marks = own.moved(other) if compared else frozen.period, frozen.marks("now", "before" * compared)
            tiles.append(Tile(label=other.label, shown=own.value(other.now), detail=detail, marks=marks))
        shown = tuple(tile.but(label=shortened(tile.label, 40)) for tile in tiles[: part.most] if total.now is not None)
        return self._section(part, self._sentences.result()).but(tiles=shown)

    def _overview(self, part: TemplatePart) -> Section:
        """What the answer showed, or else the trend."""
        asked = next((each for each in self._frozen.breakdowns if each.asked), None)
        sentences, trend = self._sentences, self._frozen.trend
        target = [sentences.as_point(sentences.target())] if self._total.attainment is not None else []
        if asked is None and trend:
            return self._trend(part, target)
        peak = [sentences.as_point(sentences.peak(trend))] if trend else []
        return self._ranking(part, asked or self._groups()[0], more=[*target, *peak])

    def _ranking(self, part: TemplatePart, breakdown: Breakdown, key: str = "", more: Sequence[Text] = ()) -> Section:
        headline, *others = self._sentences.ends(breakdown)
        points = [*map(self._sentences.as_point, others), *more]
        return self._section(part, headline, points, self._charts.ranking(breakdown, part.most), key)

    def _trend(self, part: TemplatePart, points: Sequence[Text] = ()) -> Section:
        if not (trend := self._frozen.trend):
            raise self._lack("trend")
        return self._section(part, self._sentences.peak(trend), points, self._charts.over_time(trend))

    def _movers(self, part: TemplatePart) -> Section:
        if not (telling := self._sentences.telling):
            raise self._lack("movers" if self._frozen.period_before else "before")
        chart = self._charts.changes(telling, findings.movers(telling)[: part.most])
        return self._section(part, self._sentences.contribution(telling), list(self._sentences.movers()), chart)

    def _drivers(self, part: TemplatePart) -> Section:
        """What moved or, with nothing to compare with, what the total is made of."""
        if self._sentences.telling:
            return self._movers(part)
        breakdown = min(self._groups(), key=lambda each: (each.groups < 2, each.asked))
        return self._ranking(part, breakdown, more=[*self._sentences.concentrations(), *self._sentences.outliers()])

    def _target(self, part: TemplatePart) -> Section:
        if self._total.attainment is None:
            raise self._lack("target")
        planned = (each for each in self._frozen.breakdowns if any(group.target for group in each.slices))
        chart = next((self._charts.against_target(each, part.most) for each in planned), None)
        return self._section(part, self._sentences.target(), list(self._sentences.behind()), chart)

    def _patterns(self, part: TemplatePart) -> Section:
        if not (points := [*self._sentences.concentrations(), *self._sentences.outliers()]):
            raise self._lack("patterns")
        return self._section(part, None, points)

    def _risks(self, part: TemplatePart) -> Section:
        if not (risks := self._sentences.risks()):
            return self._section(part, self._sentences.text("no_risks"), [Text(text=self._say("no_risks_detail"))])
        return self._section(part, risks[0][0], [point for _, point in risks])

    def _visits(self, part: TemplatePart) -> Section:
        customers = next((each for each in self._frozen.breakdowns if each.customers), None)
        if customers is None:
            raise self._lack("customers")
        if slipping := findings.movers(customers, -1 if self._total.more_is_better else 1)[: part.most]:
            headline = self._sentences.text("see_slipping", "before", names=self._say.names(slipping[:1]))
            return self._section(part, headline, chart=self._charts.changes(customers, slipping))
        largest = customers.but(slices=tuple(sorted(customers.slices, key=lambda each: -(each.now or 0))))
        headline = self._sentences.text("see_largest", names=self._say.names(largest.slices[:1]))
        return self._section(part, headline, chart=self._charts.ranking(largest, part.most))

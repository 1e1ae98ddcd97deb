"""The findings, in sentences that carry their sources."""

from collections.abc import Iterator

from role_templates import findings
from role_templates.document import Text
from role_templates.frozen import Breakdown, Frozen, Slice
from role_templates.wording import Voice

# In a headline, which must fit a slide's title.
_NAME_IN_HEADLINE = 24


class Sentences:
    def __init__(self, frozen: Frozen, say: Voice) -> None:
        self._frozen, self._total, self._say = frozen, frozen.total, say
        self.telling = findings.most_telling(frozen)
        # The telling one first, and customers last: one customer seldom explains a total.
        self._groups = sorted(
            (each for each in frozen.breakdowns if each.groups > 1),
            key=lambda each: (each is not self.telling, each.customers),
        )
        self._worse = -1 if frozen.total.more_is_better else 1

    def text(self, key: str, against: str = "", /, **values: object) -> Text:
        return Text(text=self._say(key, **values), marks=self._frozen.marks("now", against))

    def as_point(self, headline: Text) -> Text:
        return headline.but(text=self._say("stop", text=headline.text))

    def result(self) -> Text:
        say, total = self._say, self._total
        if total.now is None:
            return self.text("no_rows")
        value, up = say.value(total.now), (total.change or 0) > 0
        if not total.change:
            said = say("came_to" if total.change is None else "held", value=value)
        elif say.has_growth(total):
            said = say("grew" if up else "fell", by=say.percent(abs(total.growth or 0)), value=value)
        else:
            said = say("rose_from" if up else "fell_from", before=say.value(total.before), value=value)
        part = self.telling and findings.contribution(total, self.telling)
        if part and part.share >= 0.5:
            said = say("led_by", result=said, names=say.names(part.slices, _NAME_IN_HEADLINE))
        elif total.change is None and self._groups and (ends := _ends(self._groups[0])):
            said = say("topped_by", result=said, names=say.names(ends[:1], _NAME_IN_HEADLINE))
        said = say("so_far", result=said) if self._frozen.unfinished else said
        return Text(text=said, marks=self._frozen.marks("now", "before"))

    def contribution(self, breakdown: Breakdown) -> Text:
        say, part = self._say, findings.contribution(self._total, breakdown)
        if part is None:
            most = findings.movers(breakdown)[0]
            return self.text("moved_most", "before", names=say.names([most]), change=say.change(most.change))
        way = "rise" if (self._total.change or 0) > 0 else "fall"
        extent = "more" if part.share > 1.0005 else "all" if part.share > 0.9995 else "share"
        extent = "spread" if part.share < 0.2 else extent
        names, change = say.names(part.slices), say.change(sum(each.change or 0 for each in part.slices), signed=False)
        return self.text(f"{way}_{extent}", "before", names=names, share=say.percent(part.share), change=change)

    def movers(self) -> Iterator[Text]:
        """Each breakdown's biggest move with the total, then the telling one's biggest against it."""
        direction = -1 if (self._total.change or 0) < 0 else 1
        for breakdown, way in [*((each, direction) for each in self._groups[:3]), (self._groups[0], -direction)]:
            yield from (self._move(breakdown, each) for each in findings.movers(breakdown, way)[:1])

    def ends(self, breakdown: Breakdown) -> list[Text]:
        """The highest and the lowest group, in the order that was asked for."""
        say, ends = self._say, _ends(breakdown)
        if ends is None:
            first = breakdown.slices[0]
            key = "level" if breakdown.groups > 1 else "only"
            return [self.text(key, group=breakdown.noun, names=say.names([first]), value=say.value(first.now))]
        share = findings.share(self._total, ends[0].now)
        leads = "leads_share" if share and 0 < share <= 1 else "leads"
        texts = [
            self.text(key, names=self._tied(breakdown, end), value=say.value(end.now), share=say.percent(share))
            for key, end in zip((leads, "trails"), ends, strict=True)
            if self._tied(breakdown, end)
        ] or [self.text("shared_high", group=breakdown.noun, value=say.value(ends[0].now))]
        return texts[::-1] if breakdown.lowest_first else texts

    def peak(self, trend: Breakdown) -> Text:
        ends = _ends(trend)
        if ends is None:
            return self.text("title_over", group=trend.noun)
        high, low = (self._say.value(each.now) for each in ends)
        key = "peak" if self._tied(trend, ends[1]) else "peak_only"
        said = self._say(key, best=ends[0].label, worst=ends[1].label, high=high, low=low)
        outside = any(
            each.partial and not (ends[1].now or 0) <= (each.now or 0) <= (ends[0].now or 0) for each in trend.slices
        )
        return Text(text=self._say("whole_only", text=said) if outside else said, marks=self._frozen.marks("now"))

    def target(self) -> Text:
        total = self._total
        key = "over" if total.gap <= 0 else "to_go" if self._frozen.unfinished else "short"
        return self.text(key, "target", share=self._say.percent(total.attainment), gap=self._say.value(abs(total.gap)))

    def behind(self) -> Iterator[Text]:
        say = self._say
        for breakdown in self._groups:
            for each in findings.behind_target(breakdown)[:1]:
                reached, gap = say.percent(each.attainment), say.value(each.gap)
                yield self.text("behind", "target", names=say.names([each]), share=reached, gap=gap)

    def concentrations(self) -> Iterator[Text]:
        for breakdown in self._groups:
            if part := findings.concentration(self._total, breakdown):
                yield self.text(
                    "concentrated" if len(part.slices) < 3 else "concentrated_many",
                    group=breakdown.noun,
                    names=self._say.names(part.slices[:2]),
                    shown=len(part.slices),
                    count=breakdown.groups,
                    share=self._say.percent(part.share),
                )

    def outliers(self) -> Iterator[Text]:
        say = self._say
        for breakdown in filter(None, [self._frozen.trend, *self._groups]):
            if found := findings.outlier(breakdown):
                value, middle = say.value(found[0].now), say.value(found[1])
                yield self.text("outlier", group=breakdown.noun, names=say.names(found[:1]), value=value, middle=middle)

    def risks(self) -> list[tuple[Text, Text]]:
        """Each as a headline and as a point, the gravest first."""
        say, total, risks = self._say, self._total, []
        if self._misses_target:
            headline = self.text("risk_target", "target", gap=say.value(total.gap))
            risks += [(headline, point) for point in (self.as_point(self.target()), *self.behind())][:2]
        for breakdown, each in self._worsened()[:3]:
            key, change = "risk_down" if self._worse < 0 else "risk_up", say.change(each.change, signed=False)
            risks.append(
                (self.text(key, "before", names=say.names([each]), change=change), self._move(breakdown, each))
            )
        for breakdown, below in self._below_zero()[:1]:
            facts = {"names": say.names(below[:1]), "value": say.value(below[0].now)}
            counted = len(below) > 1 and len(breakdown.slices) == breakdown.groups
            point = self.text(
                "losses" if counted else "loss",
                group=breakdown.noun,
                count=len(below),
                groups=breakdown.groups,
                **facts,
            )
            risks.append((self.text("risk_loss", **facts), point))
        return risks + [(self.text("risk_concentration"), point) for point in self.concentrations()][:1]

    def next_steps(self) -> list[Text]:
        say, steps = self._say, []
        if self._misses_target:
            steps.append(self.text("step_target", "target", gap=say.value(self._total.gap)))
        if worsened := [each for breakdown, each in self._worsened() if not breakdown.customers][:2]:
            steps.append(Text(text=say("step_why", names=say.names(worsened))))
        steps += [Text(text=say("step_loss", names=say.names(below[:1]))) for _, below in self._below_zero()[:1]]
        for breakdown in self._groups:
            if breakdown.customers and (slipping := findings.movers(breakdown, self._worse)[:2]):
                steps.append(Text(text=say("step_visit", names=say.names(slipping))))
        if self.telling and not self.telling.states and (improved := findings.movers(self.telling, -self._worse)[:1]):
            steps.append(Text(text=say("step_copy", names=say.names(improved))))
        elif ends := next((_ends(each) for each in self._groups if not each.states), None):
            steps.append(Text(text=say("step_compare", best=say.names(ends[:1]), worst=say.names(ends[1:]))))
        return steps or [Text(text=say("step_again"))]

    @property
    def _misses_target(self) -> bool:
        return bool(self._total.target) and self._total.gap > 0 and self._total.more_is_better

    def _worsened(self) -> list[tuple[Breakdown, Slice]]:
        return [
            (each, worst)
            for each in self._groups
            if not each.states
            for worst in findings.movers(each, self._worse)[:1]
        ]

    def _below_zero(self) -> list[tuple[Breakdown, list[Slice]]]:
        return [(each, below) for each in self._groups if self._worse < 0 and (below := findings.losses(each))]

    def _move(self, breakdown: Breakdown, each: Slice) -> Text:
        key, say = "up_most" if (each.change or 0) > 0 else "down_most", self._say
        change, value = say.change(each.change, signed=False), say.value(each.now)
        return self.text(key, "before", group=breakdown.noun, names=say.names([each]), change=change, value=value)

    def _tied(self, breakdown: Breakdown, end: Slice) -> str:
        """Nobody is called the highest or the lowest among equals."""
        return self._say.names([end]) if sum(each.now == end.now for each in breakdown.slices) == 1 else ""


def _ends(breakdown: Breakdown) -> tuple[Slice, Slice] | None:
    whole = (each for each in breakdown.slices if each.now is not None and not each.partial)
    ranked = sorted(whole, key=lambda each: -(each.now or 0))
    return (ranked[0], ranked[-1]) if ranked and ranked[0].now != ranked[-1].now else None

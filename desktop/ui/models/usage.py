"""What models have used and cost, by month and by request."""

from collections.abc import Callable
from datetime import date

from connectors import InvalidInput, tr
from desktop.assistant import Column, Costs, History, Usage, formatting
from desktop.ui.kit.layout import add, clear, column, row
from desktop.ui.kit.picker import Picker
from desktop.ui.kit.section import Section, entry
from desktop.ui.kit.table import RowsView, TextRows
from desktop.ui.kit.tasks import Tasks
from desktop.ui.kit.text import Label
from desktop.ui.kit.tokens import GAP
from desktop.ui.kit.usage import money, part_names

Lines = list[tuple[str, Usage]]


class UsageSection(Section):
    """`journal` gives that of the person who is looking: other people's requests are counted, and not quoted."""

    def __init__(self, costs: Costs, history: Callable[[], History], tasks: Tasks) -> None:
        purpose = tr(
            "In tokens, which are pieces of words. What a model reads is cached or new, and is made up of "
            "instructions, tools, history and results. A cost is shown where a price was set."
        )
        super().__init__(tr("What models have used"), purpose)
        self._costs, self._history, self._tasks = costs, history, tasks
        self._month = ""
        self._months, self._requests = column(gap=GAP + 2), column()
        add(self.body, self.outcome, self._months, self._requests)

    def refresh(self) -> None:
        self._tasks.start(self, lambda _: self._costs.months(), self._show_months, self.show_failure)

    def _show_months(self, months: dict[str, Usage]) -> None:
        clear(self._months)
        clear(self._requests)
        if not months:
            add(self._months, entry(tr("No model has been used yet.")))
            return
        names = {month: formatting.bucket(date.fromisoformat(f"{month}-01"), "month") for month in months}
        picker = Picker(tr("Month"), names, [self._month if self._month in months else next(iter(months))])
        picker.setFixedWidth(160)
        picker.edited.connect(lambda: self._load(picker.chosen[0]))
        by_month = _table(tr("Use by month"), tr("Month"), [(names[month], used) for month, used in months.items()])
        add(self._months, by_month, row(Label(tr("By request, in"), "strong", wrap=False), picker, None))
        self._load(picker.chosen[0])

    def _load(self, month: str) -> None:
        self._month, history = month, self._history()

        def read(_: object) -> Lines:
            return [(_request(history, turn), used) for turn, used in reversed(self._costs.requests(month).items())]

        def show(lines: Lines) -> None:
            if month == self._month:
                clear(self._requests)
                add(self._requests, _table(tr("Use by request"), tr("Request"), lines))

        self._tasks.start(self, read, show, self.show_failure)


def _request(history: History, turn: str) -> str:
    try:
        return history.turn(turn)[0].request
    except InvalidInput:
        return tr("Not in your conversations")


def _table(name: str, first: str, lines: Lines) -> RowsView:
    parts = part_names()
    labels = (tr("Cost"), tr("Written"), tr("Read: new"), tr("Read: cached"), *parts.values())

    def cells(used: Usage) -> list[str]:
        counts = (used.output_tokens, used.input_tokens - used.cached_tokens, used.cached_tokens)
        return [money(used.cost), *(f"{n:,}" for n in (*counts, *(used.parts.get(part, 0) for part in parts)))]

    columns = [Column(label=first), *(Column(label=label, numeric=True) for label in labels)]
    return RowsView(name, TextRows(columns, [[label, *cells(used)] for label, used in lines]), most_rows=8)

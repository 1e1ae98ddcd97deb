"""The ledger of model work: tokens and cost for each request and month, and the month's budget."""

from datetime import date
from functools import reduce
from operator import add
from typing import Any

from pydantic import NonNegativeFloat

from connectors import Value
from connectors.central_policy import managed
from desktop.assistant.conversation.turn import Turn, Usage
from desktop.home import home
from desktop.store import Store
from desktop.store.spending import Spending

_KEYS = {"tokens": "monthly_tokens", "cost": "monthly_spending"}
_HANDED_OVER = "spending_handed_over"


class Price(Value):
    """For a million tokens, in whichever currency the company pays in."""

    input: NonNegativeFloat
    cached: NonNegativeFloat
    output: NonNegativeFloat


class Budget(Value):
    """For a calendar month."""

    tokens: NonNegativeFloat | None = None
    cost: NonNegativeFloat | None = None


class Costs:
    def __init__(self, store: Store) -> None:
        self._store, self._spending = store, Spending(home())

    def _setting(self, key: str) -> dict[str, Any]:
        self._hand_over()
        return self._spending.setting(key)

    def _hand_over(self) -> None:
        """An older workspace kept its own budget, prices and totals. Of two limits, the lower holds."""
        if self._store.setting(_HANDED_OVER):
            return
        with self._store.together():
            if self._store.setting(_HANDED_OVER):
                return
            for month, used in self.months().items():
                self._spending.add(month, used.input_tokens + used.output_tokens, used.cost or 0)
            if prices := self._store.setting("prices"):
                self._spending.set_setting("prices", prices | self._spending.setting("prices"))
            if own := {part: most for part, most in self._store.setting("budget", {}).items() if most is not None}:
                known = {part: most for part, most in self._spending.setting("budget").items() if most is not None}
                self._spending.set_setting("budget", known | {p: min(m, known.get(p, m)) for p, m in own.items()})
            self._store.set_setting(_HANDED_OVER, True)

    @property
    def prices(self) -> dict[str, Price]:
        prices = {**self._setting("prices"), **(managed().model_prices or {})}
        return {model: Price(**price) for model, price in prices.items()}

    def set_price(self, model: str, price: Price) -> None:
        if model in (managed().model_prices or {}):
            raise managed().refusal("model_prices")
        self._spending.set_setting("prices", self._setting("prices") | {model: price.model_dump()})

    @property
    def budget(self) -> Budget:
        return Budget(**self._setting("budget") | locked_limits())

    @budget.setter
    def budget(self, value: Budget) -> None:
        """A limit that the central policy sets may be left out. The person's own is kept beneath it."""
        locked, wanted = locked_limits(), value.model_dump()
        for part, most in locked.items():
            if wanted.pop(part) not in (None, most) or not wanted:
                raise managed().refusal(_KEYS[part])
        self._spending.set_setting("budget", self._setting("budget") | wanted)

    def record(self, turn: Turn, model: str, usage: Usage) -> Usage:
        """Enter one model call, at today's price."""
        if price := self.prices.get(model):
            fresh = usage.input_tokens - usage.cached_tokens
            cost = fresh * price.input + usage.cached_tokens * price.cached + usage.output_tokens * price.output
            usage = usage.but(cost=cost / 1e6)
        self._store.usage.add(_month(turn.today), turn.id, model, usage.model_dump_json())
        self._spending.add(_month(turn.today), usage.input_tokens + usage.output_tokens, usage.cost or 0)
        return usage

    def months(self) -> dict[str, Usage]:
        """Newest first."""
        return {month: total(self.requests(month)) for month in self._store.usage.months()}

    def requests(self, month: str) -> dict[str, Usage]:
        """By turn, oldest first."""
        found: dict[str, Usage] = {}
        for turn, body in self._store.usage.of_month(month):
            found[turn] = found.get(turn, Usage()) + Usage.model_validate_json(body)
        return found

    def spent(self, today: date) -> tuple[int, float]:
        """The month's tokens and cost, in all the person's workspaces."""
        self._hand_over()
        return self._spending.of_month(_month(today))

    def budget_is_spent(self, today: date) -> bool:
        budget = self.budget
        if budget == Budget():
            return False
        limits = zip(self.spent(today), (budget.tokens, budget.cost), strict=True)
        return any(most is not None and spent >= most for spent, most in limits)


def locked_limits() -> dict[str, int]:
    """The parts of the budget that the central policy sets."""
    return {part: getattr(managed(), key) for part, key in _KEYS.items() if managed().locks(key)}


def _month(today: date) -> str:
    """Under the organisation's budget it is the calendar's, or `--today` would open a fresh one."""
    return f"{date.today() if locked_limits() else today:%Y-%m}"


def total(usages: dict[str, Usage]) -> Usage:
    return reduce(add, usages.values(), Usage())

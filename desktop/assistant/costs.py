"""The ledger of model work: tokens and cost for each request and month, and the month's budget."""

from datetime import date
from functools import reduce
from operator import add

from pydantic import NonNegativeFloat

from connectors import Value
from desktop.assistant.turn import Turn, Usage
from desktop.store import Store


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
        self._store = store

    @property
    def prices(self) -> dict[str, Price]:
        return {model: Price(**price) for model, price in self._store.setting("prices", {}).items()}

    def set_price(self, model: str, price: Price) -> None:
        self._store.set_setting("prices", self._store.setting("prices", {}) | {model: price.model_dump()})

    @property
    def budget(self) -> Budget:
        return Budget(**self._store.setting("budget", {}))

    @budget.setter
    def budget(self, value: Budget) -> None:
        self._store.set_setting("budget", value.model_dump())

    def record(self, turn: Turn, model: str, usage: Usage) -> Usage:
        """Enter one model call, at today's price."""
        if price := self.prices.get(model):
            fresh = usage.input_tokens - usage.cached_tokens
            cost = fresh * price.input + usage.cached_tokens * price.cached + usage.output_tokens * price.output
            usage = usage.but(cost=cost / 1e6)
        self._store.usage.add(f"{turn.today:%Y-%m}", turn.id, model, usage.model_dump_json())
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

    def budget_is_spent(self, today: date) -> bool:
        budget = self.budget
        if budget == Budget():
            return False
        used = total(self.requests(f"{today:%Y-%m}"))
        limits = ((used.input_tokens + used.output_tokens, budget.tokens), (used.cost or 0, budget.cost))
        return any(most is not None and spent >= most for spent, most in limits)


def total(usages: dict[str, Usage]) -> Usage:
    return reduce(add, usages.values(), Usage())

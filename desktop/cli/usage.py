"""`usage`: what models have cost, their prices, and the month's budget."""

import argparse

from connectors import tr
from desktop.assistant import Budget, Price, Usage
from desktop.cli.output import Output
from desktop.workspace import Workspace


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    usage = commands.add_parser("usage", help=tr("tokens and cost")).add_subparsers(required=True, metavar="ACTION")
    show = usage.add_parser("show", help=tr("by month or, with --month, by request"))
    show.add_argument("--month", metavar="YYYY-MM")
    show.set_defaults(run=_show)
    price = usage.add_parser("price", help=tr("set a model's price for a million tokens"))
    price.add_argument("model", metavar="MODEL")
    for part in ("input", "cached", "output"):
        price.add_argument(part, type=amount, metavar=part.upper())
    price.set_defaults(run=_price)
    budget = usage.add_parser("budget", help=tr("set the month's limits; with neither, there are none"))
    budget.add_argument("--tokens", type=amount)
    budget.add_argument("--cost", type=amount)
    budget.set_defaults(run=_budget)


def amount(text: str) -> float:
    if not 0 <= float(text) < float("inf"):
        raise ValueError(text)
    return float(text)


def _show(workspace: Workspace, args: argparse.Namespace) -> Output:
    costs = workspace.assistant.costs
    rows = costs.requests(args.month) if args.month else costs.months()
    text = "\n".join(f"{name}  {_line(usage)}" for name, usage in rows.items()) or tr("No model has been used.")
    data = {name: usage.model_dump() for name, usage in rows.items()}
    return Output(text, {"requests" if args.month else "months": data, "budget": costs.budget.model_dump()})


def _line(usage: Usage) -> str:
    parts = ", ".join(f"{part} {count:,}" for part, count in usage.parts.items())
    line = tr("calls {calls:,}; in {read:,} (cached {cached:,}; {parts}); out {written:,}").format(
        calls=usage.model_calls,
        read=usage.input_tokens,
        cached=usage.cached_tokens,
        parts=parts,
        written=usage.output_tokens,
    )
    return line if usage.cost is None else tr("{line}; cost {cost:,.4f}").format(line=line, cost=usage.cost)


def _price(workspace: Workspace, args: argparse.Namespace) -> Output:
    price = Price(input=args.input, cached=args.cached, output=args.output)
    workspace.assistant.costs.set_price(args.model, price)
    return Output(tr("The price is set. It applies from the next request."), price.model_dump())


def _budget(workspace: Workspace, args: argparse.Namespace) -> Output:
    costs = workspace.assistant.costs
    costs.budget = Budget(tokens=args.tokens, cost=args.cost)
    return Output(tr("The budget is set."), costs.budget.model_dump())

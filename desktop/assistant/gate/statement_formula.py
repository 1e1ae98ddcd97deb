"""The step that a new value takes from where it starts: `value * 1.05` is 5% up from `value`."""

from sqlglot import exp

from connectors import Field
from connectors.sql.conditions import constant, is_constant
from desktop.assistant.arguments.formula import Formula, Step

_LENGTHS: dict[str, tuple[int, Step]] = {
    "DAY": (1, "day"), "WEEK": (1, "week"), "MONTH": (1, "month"), "QUARTER": (3, "month"), "YEAR": (12, "month"),
}  # fmt: skip


def shift_in(node: exp.Expr, field: Field | None) -> tuple[exp.Expr, Formula]:
    """Anything that no widget can say starts from the whole expression, and takes no step."""
    whole, node = node, _bare(node, field)
    if field is None or field.kind == "text":
        return whole.unnest() if isinstance(whole, exp.Paren) else whole, Formula()
    if not isinstance(node, exp.Binary):
        return node, Formula()
    sides = _bare(node.this, field), _bare(node.expression, field)
    if isinstance(node, exp.Mul) and field.kind == "number":
        for start, factor in (sides, sides[::-1]):
            if (number := _number(factor)) is not None and _number(start) is None:
                return start, Formula(by=round(number - 1, 12), step="percent")
    if isinstance(node, exp.Add | exp.Sub) and (step := _step(*sides, field)):
        return sides[0], step.but(by=step.by if isinstance(node, exp.Add) else -step.by)
    return node, Formula()


def _step(start: exp.Expr, added: exp.Expr, field: Field) -> Formula | None:
    if isinstance(added, exp.Interval) and field.kind == "date":
        count, length = added.this.unnest().name, _LENGTHS.get(added.text("unit").upper().removesuffix("S"))
        return Formula(by=int(count) * length[0], step=length[1]) if length and count.lstrip("-").isdigit() else None
    if (number := _number(added)) is not None:
        return Formula(by=number, step="day" if field.kind == "date" else "amount")
    if isinstance(added, exp.Mul) and field.kind == "number":
        for same, share in ((added.this, added.expression), (added.expression, added.this)):
            if same.unnest() == start and (number := _number(share)) is not None:
                return Formula(by=number, step="percent")
    return None


def _bare(node: exp.Expr, field: Field | None) -> exp.Expr:
    """Without the rounding or the cast that the field would bring about anyway."""
    while True:
        digits = node.args.get("decimals") if isinstance(node, exp.Round) else None
        own = 2 if field is None or field.decimals is None else field.decimals
        rounds = digits is not None and digits.is_int and int(digits.name) == own
        dates = isinstance(node, exp.Cast) and node.to.is_type("date") and not is_constant(node)
        if not (rounds or dates or isinstance(node, exp.Paren)):
            return node
        node = node.this


def _number(node: exp.Expr) -> float | None:
    node = node.unnest() if isinstance(node, exp.Paren) else node
    if is_constant(node):
        return float(value) if isinstance(value := constant(node), int | float) else None
    if not isinstance(node, exp.Add | exp.Sub | exp.Mul | exp.Div):
        return None
    left, right = _number(node.this), _number(node.expression)
    if left is None or right is None or (isinstance(node, exp.Div) and not right):
        return None
    if isinstance(node, exp.Add | exp.Sub):
        return left + right if isinstance(node, exp.Add) else left - right
    return left * right if isinstance(node, exp.Mul) else left / right

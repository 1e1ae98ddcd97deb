"""Puts right the faults that a small model makes again and again, where the request leaves no doubt of what is meant.

A strong model's statement is never repaired: it may know better.
"""

from connectors.sql.tree import Tree
from desktop.assistant.desk_model.repairs import breakdowns, conditions, figures
from desktop.assistant.desk_model.repairs.bench import RepairContext
from desktop.assistant.gate.grounding import Grounding
from desktop.assistant.mentions.cues import Cues
from desktop.assistant.statements.schema import Schema

_IN_ORDER = (
    conditions.look_up_names,
    conditions.drop_invented_values,
    conditions.drop_dates_of_codes,
    conditions.drop_constant_tests,
    conditions.drop_invented_todays,
    conditions.take_the_requests_dates,
    conditions.date_each_amount,
    conditions.add_dropped_names,
    conditions.keep_the_current,
    conditions.keep_the_won,
    conditions.choose_either,
    conditions.reach_the_extreme,
    breakdowns.join_afresh,
    conditions.negate_by_owner,
    figures.count_codes,
    figures.count_what_passes,
    figures.drop_invented_factors,
    figures.leave_unrounded,
    figures.share_of_the_whole,
    conditions.want_both,
    conditions.test_each_owner,
    breakdowns.drop_unasked,
    figures.total_bare_amounts,
    figures.divide_totals,
    figures.time_in_the_asked_unit,
    figures.take_the_median,
    figures.total_first,
    breakdowns.ungroup_the_totalled,
    breakdowns.add_asked,
    breakdowns.keep_months_apart,
    figures.count_each_once,
    conditions.exclude_by_owner,
    breakdowns.list_every_owner,
    figures.count_by_code,
    figures.count_the_groups,
    breakdowns.keep_the_asked_number,
    breakdowns.name_the_codes,
    breakdowns.give_whole_names,
)


class Repairs:
    def __init__(self, cues: Cues, grounding: Grounding, schema: Schema) -> None:
        self._cues, self._grounding, self._schema = cues, grounding, schema
        # The names of those that changed something.
        self.made: list[str] = []

    def __call__(self, tree: Tree) -> Tree:
        bench = RepairContext(tree, self._cues, self._grounding, self._schema)
        for repair in _IN_ORDER:
            before = bench.tree.root.sql()
            repair(bench)
            self.made += [repair.__name__] if bench.tree.root.sql() != before else []
        return bench.tree

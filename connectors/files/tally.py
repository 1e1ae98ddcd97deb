"""Each column of `raw` as a table of its different cells, so that later checks read each spelling once."""

import re
from dataclasses import dataclass, replace

from connectors.engine.duck import literal
from connectors.files.job import ImportJob, trimmed
from connectors.files.numbers import PLAIN, NumberShape, plain_shapes

# A column with no repeat in this many rows may have none at all.
TRIAL_ROWS = 500
SAMPLE = 300


@dataclass(frozen=True)
class Tally:
    # Its name in `raw`.
    sql: str
    # The table of its cells `v`, each with its count `n`.
    values: str
    filled: int
    distinct: int
    length: float
    sample: list[str]
    # Some cells hold nothing but spaces.
    has_blanks: bool = False
    # No two cells are alike, even if letter case is ignored.
    all_different: bool = False
    # No cell is `unusual`, so the checks for such cells can be skipped.
    plain: bool = True
    # Known only if every cell is a plain number.
    shapes: tuple[NumberShape, ...] = ()
    # Otherwise `values` may repeat a cell, and `distinct` is only the most that there can be.
    gathered: bool = True


def tally_columns(job: ImportJob, unusual: str) -> list[Tally]:
    """`unusual` is a pattern that matches at least every cell that starts with a space."""
    job.run("DROP SCHEMA IF EXISTS tallies CASCADE; CREATE SCHEMA tallies")
    trials = zip(*job.run(f"FROM raw LIMIT {TRIAL_ROWS}"), strict=True)
    columns = [(f"c{place}", list(filter(None, cells))) for place, cells in enumerate(trials)]
    return job.each(lambda job, column: _tally(job, *column, unusual), columns)


def gather(job: ImportJob, tally: Tally) -> Tally:
    """For plain numbers that turn out to be ids or days, whose different cells matter after all."""
    if tally.gathered:
        return tally
    values, all_different = (
        (tally.values, True) if _rises(job, tally) else _different_cells(job, tally.sql, tally.sample)
    )
    [(distinct,)] = [(tally.filled,)] if all_different else job.run(f"SELECT count(*) FROM {values}")
    return replace(tally, values=values, distinct=distinct, all_different=all_different, gathered=True)


def _rises(job: ImportJob, tally: Tally) -> bool:
    """Ids are mostly exported in their order, which proves them all different without remembering any."""
    first = [float(text) for text in tally.sample[:SAMPLE] if text.isdecimal()]
    if not first or first != sorted(first):
        return False
    steps = f"SELECT TRY_CAST(v AS BIGINT) AS id, lag(id) OVER () AS before FROM {tally.values}"
    return job.run(f"SELECT count_if(id > before) FROM ({steps})") == [(tally.filled - 1,)]


def _tally(job: ImportJob, cell: str, trial: list[str], unusual: str) -> Tally:
    if _is_varied(trial) and all(map(re.compile(PLAIN).fullmatch, trial)) and (found := _amounts(job, cell, trial)):
        return found
    values, all_different = _different_cells(job, cell, trial)
    totals = f"coalesce(sum(n), 0), count(*), coalesce(sum(n * length(v)) / sum(n), 0), min_by(v, hash(v), {SAMPLE})"
    [(found, filled, distinct, length, sample)] = job.run(
        f"SELECT count_if(regexp_matches(v, {literal(unusual)})), {totals} FROM {values}"
    )
    blank = f"CASE WHEN ascii(v) BETWEEN 33 AND 126 THEN false ELSE {trimmed('v')} IS NULL END"
    has_blanks = bool(found and job.run(f"SELECT 1 FROM {values} WHERE {blank} LIMIT 1"))
    if has_blanks:
        job.run(f"CREATE TABLE tallies.{cell}_filled AS FROM {values} WHERE NOT {blank}")
        values = f"tallies.{cell}_filled"
        [(filled, distinct, length, sample)] = job.run(f"SELECT {totals} FROM {values}")
    return Tally(cell, values, filled, distinct, length, sample or [], has_blanks, all_different, plain=not found)


def _amounts(job: ImportJob, cell: str, trial: list[str]) -> Tally | None:
    """Amounts seldom repeat, so gathering them saves nothing. None unless every cell is a plain number."""
    shapes = plain_shapes(job, cell, "," if any("," in text for text in trial) else ".")
    if not shapes:
        return None
    filled = sum(shape.cells for shape in shapes)
    length = sum(shape.cells * len(shape.text) for shape in shapes) / filled
    # Of all that is unusual, a plain number can only end in .0.
    plain = not any(shape.some_end_with_zero and shape.text.endswith((".9", ",9")) for shape in shapes)
    sample = [*trial[:SAMPLE], *(shape.example for shape in shapes if shape.example not in trial)]
    return Tally(cell, _each_cell(cell), filled, filled, length, sample, plain=plain, shapes=shapes, gathered=False)


def _different_cells(job: ImportJob, cell: str, trial: list[str]) -> tuple[str, bool]:
    """Their table, and whether all cells are different. Proving that of ids or names is quicker than gathering them."""
    proof = f"SELECT count(DISTINCT hash(lower(v))) = count(*) FROM {_each_cell(cell)}"
    if _is_varied(trial) and len(set(trial)) == len(trial) and job.run(proof) == [(True,)]:
        return _each_cell(cell), True
    job.run(f"CREATE TABLE tallies.{cell} AS SELECT {cell} AS v, count(*) AS n FROM raw GROUP BY 1 HAVING v NOT NULL")
    return f"tallies.{cell}", False


def _each_cell(cell: str) -> str:
    return f"(SELECT {cell} AS v, 1 AS n FROM raw WHERE v IS NOT NULL)"


def _is_varied(trial: list[str]) -> bool:
    return len(set(trial)) >= TRIAL_ROWS / 2

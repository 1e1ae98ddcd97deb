"""Each column of `raw` as a table of its different cells, so that later checks read each spelling once."""

from dataclasses import dataclass

from connectors.files.job import Job, trimmed
from connectors.tables import literal

# A column with no repeat in this many rows may have none at all.
TRIAL_ROWS = 1_000


@dataclass(frozen=True)
class Tally:
    # Its name in `raw`.
    sql: str
    # The table of its different cells `v`, each with its count `n`.
    values: str
    filled: int
    distinct: int
    length: float
    # Some cells hold nothing but spaces.
    has_blanks: bool
    # No two cells are alike, even if letter case is ignored.
    all_different: bool
    # No cell is `unusual`, so the checks for such cells can be skipped.
    plain: bool


def tally_columns(job: Job, width: int, unusual: str) -> list[Tally]:
    """`unusual` is a pattern that matches at least every cell that starts with a space."""
    for kind, name in job.run("SELECT table_type, table_name FROM information_schema.tables WHERE table_name <> 'raw'"):
        job.run(f"DROP {'VIEW' if kind == 'VIEW' else 'TABLE'} {name}")
    return job.each(lambda job, place: _tally(job, f"c{place}", unusual), range(width))


def _tally(job: Job, cell: str, unusual: str) -> Tally:
    values = f"values_{cell}"
    all_different = _is_all_different(job, cell)
    if all_different:
        job.run(f"CREATE VIEW {values} AS SELECT {cell} AS v, 1 AS n FROM raw WHERE v IS NOT NULL")
    else:
        job.run(f"CREATE TABLE {values} AS SELECT {cell} AS v, count(*) AS n FROM raw GROUP BY 1 HAVING v NOT NULL")
    totals = "coalesce(sum(n), 0), count(*), coalesce(sum(n * length(v)) / sum(n), 0)"
    [(found, filled, distinct, length)] = job.run(
        f"SELECT count_if(regexp_matches(v, {literal(unusual)})), {totals} FROM {values}"
    )
    blank = f"CASE WHEN ascii(v) BETWEEN 33 AND 126 THEN false ELSE {trimmed('v')} IS NULL END"
    has_blanks = bool(found and job.run(f"SELECT 1 FROM {values} WHERE {blank} LIMIT 1"))
    if has_blanks:
        job.run(f"CREATE TABLE filled_{cell} AS FROM {values} WHERE NOT {blank}")
        values = f"filled_{cell}"
        [(filled, distinct, length)] = job.run(f"SELECT {totals} FROM {values}")
    return Tally(cell, values, filled, distinct, length, has_blanks, all_different, plain=not found)


def _is_all_different(job: Job, cell: str) -> bool:
    """Proving that ids or names never repeat is quicker than gathering them."""
    first = [value for (value,) in job.run(f"SELECT {cell} FROM raw LIMIT {TRIAL_ROWS}") if value]
    if len(set(first)) < TRIAL_ROWS / 2 or len(set(first)) < len(first):
        return False
    return bool(
        job.run(f"SELECT count({cell}) = count(DISTINCT hash(lower({cell}))) FILTER ({cell} NOT NULL) FROM raw")[0][0]
    )

"""Everything that a statement may contain. What is not listed is refused, so a new feature of DuckDB is too."""

from sqlglot import exp

from connectors.base.errors import InvalidInput
from connectors.base.i18n import tr

# By sqlglot's name for each kind of node.
_CLAUSES = """select union except intersect subquery with cte from join where group having qualify order ordered limit
offset fetch limitoptions distinct rollup cube groupingsets window windowspec filter withingroup ignorenulls table
tablealias alias column identifier star literal null boolean var paren tuple interval datatype datatypeparam"""
_OPERATORS = """and or not eq neq gt gte lt lte nullsafeeq nullsafeneq is in between like ilike escape exists any all
add sub mul div intdiv mod neg pow dpipe case if cast trycast coalesce nullif"""
_AGGREGATES = """sum avg count countif min max median mode stddev stddevpop stddevsamp variance variancepop corr
covarpop covarsamp regrslope regrintercept regrr2 quantile percentilecont percentiledisc argmax argmin anyvalue first
last logicaland logicalor groupconcat grouping rownumber rank denserank percentrank cumedist ntile lag lead firstvalue
lastvalue nthvalue"""
_NUMBERS = "abs round floor ceil trunc sign sqrt ln log exp greatest least"
_TEXT = """lower upper trim length concat concatws substring left right replace splitpart strposition contains
startswith endswith regexplike regexpextract regexpreplace regexpfullmatch"""
_DATES = """year quarter month week weekofyear day dayofmonth dayofweek dayofweekiso dayofyear dayname monthname
extract date datetrunc timestamptrunc datediff dateadd datefromparts lastday timetostr strtotime strtodate"""
NODES = frozenset(" ".join([_CLAUSES, _OPERATORS, _AGGREGATES, _NUMBERS, _TEXT, _DATES]).split())
# Functions that sqlglot has no node for, by DuckDB's name.
FUNCTIONS = frozenset({"date_part", "datepart", "isoyear", "yearweek", "weekday", "strip_accents"})
CLOCKS = frozenset({"currentdate", "currenttimestamp", "currenttime", "localtimestamp", "now", "today"})


def check_allowed(root: exp.Expr) -> None:
    for node in root.walk():
        name = node.name.lower() if isinstance(node, exp.Anonymous) else node.key
        if name in CLOCKS:
            raise InvalidInput(tr("The SQL cannot read the clock."), tr("Write the date out, as DATE 'YYYY-MM-DD'."))
        if not is_allowed(node):
            raise not_allowed(node)


def is_allowed(node: exp.Expr) -> bool:
    listed = node.name.lower() in FUNCTIONS if isinstance(node, exp.Anonymous) else node.key in NODES
    return listed and not _is_unusual(node)


def not_allowed(node: exp.Expr) -> InvalidInput:
    return InvalidInput(
        tr("The SQL cannot use {part}.").format(part=node.sql("duckdb", comments=False)[:80]),
        tr("Select from the datasets by name, with JOIN … ON and the usual functions for numbers, text and dates."),
    )


def _is_unusual(node: exp.Expr) -> bool:
    """Forms of an allowed node that reach outside the datasets, or hide which values go where."""
    match node:
        case exp.Table():
            renames = bool(node.alias_column_names)
            return renames or not isinstance(node.this, exp.Identifier) or bool(node.db or node.args.get("joins"))
        case exp.Subquery():
            return not isinstance(node.this, exp.Query)
        case exp.With():
            return bool(node.args.get("recursive"))
        case exp.Join():
            return node.method in ("NATURAL", "POSITIONAL")
        case exp.SetOperation():
            return bool(node.args.get("by_name"))
        case exp.Column():
            return bool(node.db)
        case exp.In():
            return bool(node.args.get("field"))
    return False

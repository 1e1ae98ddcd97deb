"""The pipeline: what the deals that are still open are worth."""

from connectors.contract.description import Dataset, Metric
from connectors.contract.query import Filter, Measure

# By each vendor's name for its deals: the field, and its value while a deal is open.
_OPEN = {"Opportunity": ("IsClosed", "No"), "deals": ("hs_is_closed", "No"), "opportunity": ("statecode", "Open")}


def pipeline(amount: str, still_open: Filter) -> Metric:
    return Metric(
        label="Open pipeline",
        translations={"zh": "在途商机金额"},
        synonyms=("pipeline", "pipeline value", "pipeline amount", "销售管道", "销售漏斗", "管道"),
        measure=Measure(field=amount, only=(still_open,)),
    )


def with_pipeline(dataset: Dataset) -> Dataset:
    name, value = _OPEN.get(dataset.name, ("", ""))
    state, amount = dataset.find(name), dataset.find(dataset.main_measure)
    if not (state and amount and value in state.values):
        return dataset
    metric = pipeline(amount.name, Filter(field=name, values=(value,))).but(unit=amount.unit)
    # In HubSpot, a deal is also in one of several pipelines.
    taken = {field.label.casefold() for field in dataset.fields}
    return dataset.but(metrics=(metric.but(synonyms=tuple(word for word in metric.synonyms if word not in taken)),))

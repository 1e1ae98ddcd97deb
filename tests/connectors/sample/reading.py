from connectors import Filter, Group, Measure, Period, Query


def where(**values):
    return tuple(Filter(field=name, values=(value,)) for name, value in values.items())


def records(connector, dataset, period="../..", **values):
    within = None if period == "../.." else Period.from_iso(period)
    return connector.query(Query(dataset=dataset, filters=where(**values), period=within)).records


def figures(connector, dataset, period, by, **values):
    """The dataset's main measure for each value of `by`."""
    described = connector.dataset(dataset)
    measure = Measure(field=described.main_measure, aggregate=described.field(described.main_measure).aggregate)
    query = Query(
        dataset=dataset,
        measures=(measure,),
        filters=where(**values),
        period=Period.from_iso(period),
        group_by=(Group(field=by),),
    )
    return {line.keys[0]: line.values[0] for line in connector.query(query).lines}

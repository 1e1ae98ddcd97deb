"""The datasets, documents and columns that are kept from hosted models."""

from dataclasses import dataclass

from connectors import ROW, Dataset, Field, InvalidInput, Measure, tr
from connectors.central_policy import managed
from desktop.approvals.policy_names import fits, key
from desktop.store import Store

_SETTING = "kept_from_models"


@dataclass(frozen=True)
class WithheldData:
    # Each is DATASET or DATASET.COLUMN, in which * stands for anything.
    names: tuple[str, ...] = ()

    @classmethod
    def in_force(cls, store: Store) -> "WithheldData":
        return cls((*(managed().kept_from_models or ()), *own_names(store)))

    def whole(self, name: str) -> bool:
        return any(fits(name, each) for each in self.names)

    def column(self, dataset: Dataset, field: Field) -> bool:
        """Also where it is shown beside another dataset's rows."""
        homes = [(dataset.name, field.name), (dataset.name, field.label)]
        homes += [(field.link.dataset, field.link.field)] if field.link else []
        return any(self.whole(home) or self.whole(f"{home}.{name}") for home, name in homes)

    def without(self, datasets: tuple[Dataset, ...]) -> tuple[Dataset, ...]:
        return tuple(self._narrowed(each) for each in datasets if not self.whole(each.name))

    def _narrowed(self, dataset: Dataset) -> Dataset:
        fields = tuple(field for field in dataset.fields if not self.column(dataset, field))
        left = {None, *(field.name for field in fields)}

        def is_left(measure: Measure | None) -> bool:
            used = {measure.field, *(item.field for item in measure.only)} if measure else set()
            return not measure or (used <= left and is_left(measure.per))

        usual = ("name_field", "date_field", "main_measure", "owner_field")
        return dataset.but(
            fields=tuple(f.but(target=None) if f.target and self.whole(f.target.dataset) else f for f in fields),
            key=dataset.key if dataset.key in left else ROW,
            metrics=tuple(each for each in dataset.metrics if is_left(each.measure)),
            usual_filters=tuple(each for each in dataset.usual_filters if each.filter.field in left),
            relations=tuple(
                each
                for each in dataset.relations
                if each.field in left
                and not (self.whole(each.target) or self.whole(f"{each.target}.{each.target_field}"))
            ),
            **{name: None for name in usual if getattr(dataset, name) not in left},
        )


def own_names(store: Store) -> list[str]:
    return list(store.setting(_SETTING, ()))


def keep(store: Store, name: str, choices: list[str]) -> None:
    """`choices` are the names that there are. One that fits none would protect nothing."""
    if not any(fits(each, name) for each in choices):
        raise InvalidInput(
            tr("There is no data called “{name}”.").format(name=name), tr("Write it as DATASET or DATASET.COLUMN.")
        )
    store.set_setting(_SETTING, list(dict.fromkeys([*own_names(store), name])))


def release(store: Store, name: str) -> None:
    store.set_setting(_SETTING, [each for each in own_names(store) if key(each) != key(name)])

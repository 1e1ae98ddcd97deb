"""Veeva CRM, which runs on Salesforce. Each name here is used only if `describe` shows it."""

from collections.abc import Iterable
from dataclasses import replace

from connectors.base.errors import InvalidInput
from connectors.base.i18n import tr
from connectors.contract.change import Change
from connectors.contract.description import Dataset, Term, UsualFilter
from connectors.contract.query import Filter
from connectors.crm.table import CrmColumn, CrmTable
from connectors.remote import Job, Kind, Record, RemoteConnector
from connectors.stop import StopSignal, heeded
from connectors.systems import salesforce
from connectors.systems.salesforce.source import SalesforceSource

CALLS, SAMPLES = "Call2_vod__c", "Call2_Sample_vod__c"
STATUS, SUBMITTED = "Status_vod__c", "Submitted_vod"
DATE, PARENT, ACCOUNT, OWNER = "Call_Date_vod__c", "Parent_Call_vod__r", "Account_vod__r", "Owner"
LOCKS = ("Override_Lock_vod__c", "Unlock_vod__c", "Lock_vod__c")
# The Chinese, then other words for it.
OBJECTS = {
    "Account": ("客户", "doctors", "physicians", "HCPs", "hospitals", "医生", "医院"),
    "Address_vod__c": ("地址",),
    CALLS: ("拜访", "visits", "meetings", "interactions"),
    "Call2_Detail_vod__c": ("产品讲解", "details", "detailing", "products presented"),
    SAMPLES: ("样品", "samples"),
    "Call2_Key_Message_vod__c": ("关键信息", "key messages"),
    "Product_vod__c": ("产品目录", "catalogue"),
}
FIELDS = {
    ACCOUNT: ("客户", "doctor", "physician", "HCP", "医生"),
    DATE: ("拜访日期", "call date", "visit date"),
    "Territory_vod__c": ("辖区", "区域"),
    "Specialty_1_vod__c": ("科室", "speciality", "专业"),
    "Product_vod__r": ("产品", "drug", "brand"),
    "Quantity_vod__c": ("数量", "units"),
}
STATUSES = {"Planned_vod": "已计划", "Saved_vod": "已保存", SUBMITTED: "已提交"}


def kind() -> Kind:
    return replace(
        salesforce.kind(),
        label="Veeva CRM",
        summary=tr("Reads accounts, calls, details and samples, and plans calls. Not for Vault CRM."),
        open=lambda setup: RemoteConnector(setup, VeevaSource(setup)),
    )


class VeevaSource(SalesforceSource):
    system = "Veeva CRM"
    suggested = tuple(OBJECTS)

    def check(self, stop: StopSignal) -> str:
        signed_in = super().check(stop)
        if not self.describe(CALLS, stop):
            raise InvalidInput(
                tr("This organisation has no Veeva calls that you may read."),
                tr("Ask its administrator for access, or connect it as Salesforce."),
            )
        return signed_in

    def learn(self, name: str, stop: StopSignal) -> CrmTable:
        table = super().learn(name, stop)
        dataset, columns = table.dataset, {key: each for key, each in table.columns.items() if key not in LOCKS}
        if CALLS in columns:
            # What was presented or handed over is part of its call, and Veeva books it when that is submitted.
            call, dataset = super().learn(CALLS, stop).columns, dataset.but(operations=())
            wanted = (DATE, STATUS, PARENT, ACCOUNT, OWNER, "Territory_vod__c")
            columns |= {key: _of_the_call(call[key]) for key in wanted if key in call and key not in columns}
        if STATUS in columns and SUBMITTED in (status := columns[STATUS].field).values:
            terms = {key: _status_term(status.value_terms.get(key), key) for key in STATUSES if key in status.values}
            status = status.but(value_terms=status.value_terms | terms, required=status.writable)
            columns[STATUS] = columns[STATUS].but(field=status)
        if PARENT in columns:  # It would add an attendee to a call that may be locked.
            columns[PARENT] = columns[PARENT].but(field=columns[PARENT].field.but(writable=False))
        for key in columns.keys() & FIELDS.keys():
            columns[key] = columns[key].but(field=columns[key].field.but(**_words(columns[key].field, FIELDS[key])))
        if DATE in columns:
            dataset = dataset.but(date_field=DATE, owner_field=OWNER if OWNER in columns else None)
        if name == CALLS and STATUS not in columns:  # There would be no telling which are submitted.
            dataset = dataset.but(operations=())
        dataset = dataset.but(**_words(dataset, OBJECTS[name])) if name in OBJECTS else dataset
        return table.but(dataset=dataset, columns=columns)

    def dataset(self, name: str, stop: StopSignal) -> Dataset:
        dataset = super().dataset(name, stop)
        if name != CALLS and CALLS not in self.table(name).columns:
            return dataset
        # A call's own fields have been brought in, so its relation would only repeat them.
        relations = tuple(relation for relation in dataset.relations if relation.target != CALLS)
        usual, cautions = [], []
        if (status := dataset.find(STATUS)) and SUBMITTED in status.values:
            usual.append(UsualFilter(filter=Filter(field=STATUS, values=(SUBMITTED,))))
        else:
            cautions.append(tr("A call's status cannot be read, so planned calls count too."))
        if name == SAMPLES:
            pass  # Each attendee's samples are on their own row, and nowhere else.
        elif dataset.find(PARENT):
            # A group call has a further row for each attendee, which counts when the question is about whom it reached.
            whom = [f"Account.{field}" for each in relations if each.target == "Account" for field in each.fields]
            unless = (*([ACCOUNT] if dataset.find(ACCOUNT) else []), *whom)
            usual.append(UsualFilter(filter=Filter(field=PARENT, op="empty"), unless=unless, groups_need_all=True))
        else:
            cautions.append(tr("Group calls cannot be told apart, so they count once for each attendee."))
        return dataset.but(relations=relations, usual_filters=tuple(usual), cautions=tuple(cautions))

    def vet(self, dataset: Dataset, change: Change) -> None:
        super().vet(dataset, change)
        self._check_open(dataset, [row.record for row in change.rows if row.record])

    def stored(self, table: CrmTable, values: Record, *, new: bool) -> dict[str, object]:
        if str(values.get(STATUS)).casefold() == SUBMITTED.casefold():
            raise InvalidInput(tr("Submitting locks a record and books its samples."), self.do_it_there())
        return super().stored(table, values, new=new)

    def update(self, dataset: Dataset, key: str, values: Record, stamp: str) -> None:
        self._check_open(dataset, [key])
        super().update(dataset, key, values, stamp)

    def _check_open(self, dataset: Dataset, keys: Iterable[str]) -> None:
        if not (status := dataset.find(STATUS)):
            return
        submitted = (Filter(field=dataset.key, values=tuple(keys)), Filter(field=status.name, values=(SUBMITTED,)))
        if count := self.count(dataset, submitted, Job(heeded())):
            raise InvalidInput(
                tr("Submitted records are locked, and this change includes {count:,}.").format(count=count),
                tr("Ask for planned or saved ones only."),
            )


def _of_the_call(column: CrmColumn) -> CrmColumn:
    field = column.field.but(writable=False, required=False)
    return column.but(field=field, path=f"Call2_vod__r.{column.path}")


def _status_term(own: Term | None, status: str) -> Term:
    return Term(label=own.label if own else status.removesuffix("_vod"), translations={"zh": STATUSES[status]})


def _words(term: Term, words: tuple[str, ...]) -> dict[str, object]:
    return {"translations": {"zh": words[0]}, "synonyms": tuple(dict.fromkeys((*term.synonyms, *words[1:])))}

from contextlib import closing
from datetime import date

import pytest

from connectors import InvalidInput, StopSignal
from desktop.workspace import Workspace
from tests.connectors.systems.crm_use import using
from tests.connectors.systems.salesforce_data import sales_org, veeva_org
from tests.contract.shop import opener_of
from tests.shop import TODAY, Chat, by_group, first

CALLS = "Call2_vod__c"


@pytest.fixture
def org():
    """A submitted group call at a hospital with two attendees, each given samples, and a planned call."""
    org = veeva_org()
    hospital, wei, maria = (org.add("Account", Name=name) for name in ("City Hospital", "Wei Chen", "Maria Lopez"))
    product, day = org.add("Product_vod__c", Name="Cardiol"), {"Call_Date_vod__c": date(2026, 3, 2)}
    done = day | {"Status_vod__c": "Submitted_vod"}
    org.group = org.add(CALLS, Name="C1", Account_vod__c=hospital, **done)
    attendees = [org.add(CALLS, Account_vod__c=each, Parent_Call_vod__c=org.group, **done) for each in (wei, maria)]
    org.planned_call = org.add(CALLS, Name="C4", Account_vod__c=wei, Status_vod__c="Planned_vod", **day)
    for call in (org.group, *attendees, org.planned_call):
        org.add("Call2_Detail_vod__c", Call2_vod__c=call, Product_vod__c=product)
    for call in (*attendees, org.planned_call):
        org.add("Call2_Sample_vod__c", Call2_vod__c=call, Product_vod__c=product, Quantity_vod__c=3)
    return org


def test_a_group_call_counts_once_and_only_submitted_calls_count_unless_asked(org, tmp_path):
    with org, Workspace(tmp_path / "workspace", today=TODAY) as workspace:
        workspace.connections.add("veeva", "Veeva", org.typed())
        workspace.connections.test("Veeva", StopSignal())

        def ask(request):
            return Chat(workspace, {"Veeva": ()}).ask(request)

        assert first(ask("How many visits this year?")) == 1
        assert by_group(ask("calls by status")) == {"Planned_vod": 1, "Submitted_vod": 1}
        assert by_group(ask("calls by doctor")) == {"City Hospital": 1, "Maria Lopez": 1, "Wei Chen": 1}
        report = workspace.reports.run(workspace.reports.begin(ask("calls by doctor"), "manager").id, {})
        frozen = workspace.reports.evidence(report)
        assert (frozen.totals[0].now, len(frozen.breakdowns[0].slices)) == (1, 3)
        assert by_group(ask("details by product")) == {"Cardiol": 1}
        assert by_group(ask("sample quantity by product this year")) == {"Cardiol": 6}


def test_nothing_submits_a_call_changes_a_submitted_one_or_lifts_its_lock(org, tmp_path):
    with using("veeva", org, tmp_path, CALLS) as calls:
        for key, values, problem in (
            (org.planned_call, {"Status_vod__c": "Submitted_vod"}, "Submitting locks"),
            (None, {"Status_vod__c": "Submitted_vod"}, "Submitting locks"),
            (None, {"Territory_vod__c": "North"}, "Status cannot be empty"),
            (org.group, {"Status_vod__c": "Saved_vod"}, "are locked"),
            (org.planned_call, {"Override_Lock_vod__c": "Yes"}, "no field"),
            (org.planned_call, {"Unlock_vod__c": "Yes"}, "no field"),
        ):
            with pytest.raises(InvalidInput, match=problem):
                calls.draft(key, **values)
        assert not calls.dataset.field("Parent_Call_vod__r").writable
        change = calls.draft(org.planned_call, Territory_vod__c="North")
        for after in ({"Status_vod__c": "Submitted_vod"}, {"Override_Lock_vod__c": "Yes"}):
            assert calls.write(change.but(rows=(change.rows[0].but(after=after),))).state == "refused"
        org.edit(org.planned_call, Status_vod__c="Submitted_vod")
        assert calls.write(change).state == "refused"
        assert not any(map(org.is_write, org.requests))
        assert calls.connector.dataset("Call2_Sample_vod__c").operations == ()
        assert calls.write(calls.draft(Status_vod__c="Planned_vod", Account_vod__r="Wei Chen")).state == "written"


def test_a_name_that_describe_does_not_show_is_not_used_and_the_figure_says_so(org, tmp_path):
    fields = org.objects[CALLS]["fields"]
    fields[:] = [each for each in fields if each["name"] not in ("Status_vod__c", "Parent_Call_vod__c")]
    with using("veeva", org, tmp_path, CALLS) as calls:
        assert (calls.dataset.usual_filters, calls.dataset.operations, len(calls.ask().notes)) == ((), (), 2)
        assert {"Opportunity", "Address_vod__c"}.isdisjoint(each.name for each in calls.connector.describe())


def test_an_organisation_without_veeva_says_so(tmp_path):
    refused = pytest.raises(InvalidInput, match="no Veeva calls")
    with sales_org() as plain, closing(opener_of("veeva", tmp_path, plain.typed())()) as connector, refused:
        connector.check(StopSignal())

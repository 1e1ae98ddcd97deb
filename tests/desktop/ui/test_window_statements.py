"""A model's statements in the window, the offer of a model, and links between files."""

from desktop.ui.files.card import FileCard
from tests.scripted_model import ScriptedModel
from tests.shop import write_csv

OWN_WORDS = "Whereabouts are we thriving, roughly speaking?"


def test_a_condition_of_a_statement_is_edited_and_the_rows_behind_its_figure_open(start, deals):
    sql = "SELECT SUM(Amount * (1 - Discount)) FROM deals WHERE Region = 'North'"
    user = start(model=ScriptedModel().will_call("run_sql", sql=sql).will_say("It is {r1.1}."))
    user.drop(deals)
    user.ask("what is left in North once discounts come off")
    user.choose("Region", "North", "South")
    user.click("Run")
    assert user.last.turn.answer.figures[0].value == 400 + 720
    assert user.last.turn.evidence[0].rows == 2


def test_several_reads_are_a_short_plan_that_keeps_its_guesses_in_sight(start, deals):
    reads = [
        "SELECT Region, SUM(Amount) FROM deals GROUP BY 1 ORDER BY 2 DESC",
        "SELECT Stage, COUNT(*) FROM deals GROUP BY 1 ORDER BY 2 DESC",
        "SELECT Region, AVG(Discount) FROM deals WHERE Stage = 'Won' GROUP BY 1",
    ]
    model = ScriptedModel().will_call_together(*(("run_sql", {"sql": sql}) for sql in reads))
    user = start(model=model.will_say("Nothing stands out."))
    user.drop(deals)
    user.ask("anything I should worry about?")
    form = user.last.form
    assert [view.field.name for view in form.fields.values() if view.isVisible()] == ["filter:Stage"]
    assert "3. " in user.text(form) and "by Stage" in user.text(form)
    user.click("Show and change the details")
    assert all(view.isVisible() for view in form.fields.values())
    user.click("Run")
    assert len(user.last.turn.results) == 3


def test_a_model_is_offered_at_first_and_again_when_a_request_needs_one(start):
    user = start()
    assert "only plain requests are understood" in user.text()
    user.click("Not now")
    user = start()
    user.answer("Net sales by region")
    assert "This one runs on this computer" not in user.text()
    user.ask(OWN_WORDS)
    assert "That request needs a model" in user.text()


def test_no_model_is_offered_beside_one_in_use(start):
    assert "This one runs on this computer" not in start(model=ScriptedModel()).text()


def test_a_link_is_removed_and_made_again(start, deals, tmp_path):
    regions = [("North", "Ada"), ("South", "Bo"), ("West", "Cy")]
    user = start()
    user.drop(deals, write_csv(tmp_path / "areas.csv", ["Region", "Head"], regions))

    def linked():
        return [each.target for each in user.workspace.access["files"].dataset("deals").relations]

    user.click("Data")
    assert linked() == ["areas"]
    user.click("Remove the link")
    assert linked() == []
    [card] = [each for each in user.all(FileCard) if each._name == "deals"]
    user.click("Link to another file…", card)
    user.choose("Column of this file", "Region")
    user.choose("Column of the other file", "Region")
    user.click("Link them")
    assert linked() == ["areas"]

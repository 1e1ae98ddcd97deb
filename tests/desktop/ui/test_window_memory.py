import json

from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QTableView

from desktop.assistant.model_access.costs import Budget, Price
from tests.desktop.ui.driver import cells
from tests.scripted_model import ScriptedModel

LOOSE_REQUEST = "what did we rake in altogether, give or take"


def summing_model():
    return ScriptedModel().will_call("run_sql", sql="SELECT sum(net_sales) AS total FROM sales").will_say("{r1.1}.")


def test_an_answer_to_a_question_is_remembered_until_it_is_forgotten(start):
    user = start(person="marketer")
    user.ask("sales in our region")
    assert "South China" not in user.text(user.last.answer)
    user.click("South China")
    user.click("Dictionary")
    assert "“our region”\nmeans South China (Region, in Sales)" in user.text()
    user.click("Forget", user.window.pages.memory.words)
    user.click("Ask")
    user.ask("sales in our region")
    assert user.last.turn.status == "needs_input"


def test_a_word_that_is_added_is_understood(with_deals):
    user = with_deals
    user.click("Dictionary")
    user.click("Add a word")
    user.click("Remember")
    assert "Type your word" in user.text()
    user.fill("When I say", "homeland")
    user.choose("In", "deals")
    user.choose("I mean the column", "Region")
    user.choose("With the value", "South")
    user.click("Remember")
    user.click("Ask")
    user.answer("total amount in homeland")
    assert user.last.turn.answer.figures[0].value == 1200


def test_the_fiscal_year_is_chosen(start):
    user = start()
    user.click("Dictionary")
    user.choose("The fiscal year begins in", "April")
    assert user.workspace.assistant.glossary.fiscal_start == 4


def test_a_corrected_request_is_listed_exported_and_forgotten(with_deals, tmp_path, monkeypatch):
    user, to = with_deals, tmp_path / "set.jsonl"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(to), ""))
    user.ask("total amount in North")
    user.choose("Region", "South")
    user.click("Run")
    user.click("Dictionary")
    assert "total amount in North\nYou corrected it" in user.text()
    user.click("Export as training examples…")
    assert "total amount in North" in json.loads(to.read_text())["messages"][1]["content"]
    user.click("Forget", user.window.pages.memory.lessons)
    assert user.workspace.assistant.lessons.all() == []
    assert "total amount in North" not in user.text()


def test_skills_show_with_their_faults_and_their_folder(start, monkeypatch):
    user, opened = start(), []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toLocalFile()) or True)
    user.click("Dictionary")
    user.click("Open the folder")
    assert opened == [user.workspace.skills.folder.as_posix()]
    (user.workspace.skills.folder / "mine.md").write_text("Just words")
    user.click("Dictionary")
    assert "Performance analysis\nSomeone asks how" in user.text()
    assert "The skill in mine.md cannot be used" in user.text()


def test_a_price_gives_a_cost_on_the_turn_and_in_the_ledger(start):
    user = start(model=summing_model(), person="rep")
    user.click("Models")
    user.fill("Read: new", "1,000")
    user.fill("Written", "-5")
    user.click("Save the price")
    assert "Written cannot be less than 0" in user.text()
    user.fill("Written", "5000")
    user.click("Save the price")
    assert user.workspace.assistant.costs.prices == {"scripted": Price(input=1000, cached=1000, output=5000)}
    user.click("Ask")
    user.answer(LOOSE_REQUEST)
    user.click(user.last.progress.fold)
    assert "read 200 tokens (0 cached) and wrote 40 · cost 0.4000" in user.text(user.last)
    user.click("Models")
    assert cells(user.named(QTableView, "Use by month"))[0][:5] == ["Nov 2026", "0.4000", "40", "200", "0"]
    assert cells(user.named(QTableView, "Use by request"))[0][0] == LOOSE_REQUEST
    user.window.view_as("marketer")
    user.settle()
    assert cells(user.named(QTableView, "Use by request"))[0][:2] == ["Not in your conversations", "0.4000"]


def test_a_spent_budget_stops_the_model(start):
    user = start(model=(model := summing_model()))
    user.click("Models")
    user.fill("Most tokens", "0")
    user.click("Save the budget")
    assert user.workspace.assistant.costs.budget == Budget(tokens=0)
    assert "This month's budget is spent" in user.text()
    user.click("Ask")
    user.ask(LOOSE_REQUEST)
    assert "budget for the model is spent" in user.text(user.last) and model.requests == []

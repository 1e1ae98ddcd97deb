"""The window under a central policy."""

import re
import threading

from PySide6.QtWidgets import QLineEdit, QPushButton

from connectors.central_policy import Managed
from connectors.central_policy.sources import Unreadable
from desktop.approvals.team_choice import account_name
from desktop.home import home
from desktop.models.catalog import ModelCatalog
from desktop.store import shares
from desktop.store.startup_cache import read_startup_cache
from desktop.ui.kit.picker import Picker
from tests.connectors.central_policy.office import elsewhere, share  # noqa: F401
from tests.desktop.connections.conftest import depot  # noqa: F401
from tests.desktop.models.conftest import vault  # noqa: F401
from tests.desktop.models.stand_ins import StandIn

LOCKED = "Set by your organisation"


def locked(user):
    controls = (each for kind in (QPushButton, QLineEdit, Picker) for each in user.all(kind))
    found = {
        each.accessibleName() for each in controls if each.accessibleDescription() == LOCKED and not each.isEnabled()
    }
    assert not found or LOCKED in user.text()
    return found


def test_with_no_policy_nothing_is_locked(start):
    user = start()
    user.click("Settings")
    assert LOCKED not in user.text()


def test_the_sample_appears_nowhere(start, central_policy, deals):
    user = start()
    user.answer("Net sales last year")
    sample_person, folder = user.workspace.person.name, user.workspace.folder
    central_policy(hide_sample=True)
    assert read_startup_cache(folder).conversations == ()
    user = start()
    assert f"Working as {account_name()}" in user.text()
    assert "Sample" not in str([name for name, _ in user.page._subject_entries()])
    user.ask("Net sales last year")
    assert "Add a file" in user.text(user.last)
    for page in ("Approvals", "Reports", "Data", "Connections", "Dictionary", "Team", "Ask"):
        user.click(page)
        assert not re.search(r"\bsample\b", user.text(), re.IGNORECASE), page
        assert sample_person not in user.text()
    user.drop(deals)
    user.answer("Total amount")
    assert "1,450.50" in user.text(user.last)
    user.click("Data")
    user.click("Remove")
    user.click("Remove the copy")
    user.click("Ask")
    assert "Use a file of your own" in user.text()


def test_settings_list_what_is_set_and_lock_it(start, central_policy, share, elsewhere, monkeypatch):  # noqa: F811
    with StandIn() as server:
        ModelCatalog(home()).add_server("openai", server.url, "big-1", None, unencrypted=True)
    readers, read = set(), shares._content
    monkeypatch.setattr(shares, "_content", lambda path: readers.add(threading.current_thread().name) or read(path))
    prices = {"big-1": {"input": 1, "cached": 0.5, "output": 2}}
    central_policy(
        language="en", local_only=True, keep_days=90, monthly_tokens=5000, model_prices=prices, proxi="none", **share
    )
    user = start()
    user.click("Settings")
    assert locked(user) == {"Language"}
    assert all(said in user.text() for said in ("Nothing leaves this computer\nYes", "5,000", "“proxy” was meant"))
    user.click("Dictionary")
    assert locked(user) == {"The fiscal year begins in"}
    assert "Month end" in user.text()
    user.click("Models")
    assert {"Use", "Test", "Most tokens", "Save the price"} < locked(user)
    assert not locked(user) & {"Most cost", "Remove", "Save the budget"}
    assert "OpenAI" not in user.named(Picker, "Service").labels
    assert any(name.startswith("Download") for name in locked(user))
    user.click("Team")
    assert "kept for 90 days" in user.text()
    user.click("Edit")
    assert locked(user) == {"Days that content is kept"}
    user.click("Save")
    assert (user.workspace.policy.version, user.workspace.policy.organisation.keep_days) == (1, None)
    assert readers == {"share"}


def test_the_model_and_the_team_store_cannot_be_changed(start, central_policy, tmp_path):
    with StandIn() as closed:
        address = f"{closed.url.removeprefix('http://')}/team"
    central_policy(model_file=str(tmp_path / "company.gguf"), team_store=address)
    user = start()
    assert user.window.sidebar.model.accessibleName() == "company"
    user.click("Models")
    assert locked(user) == {"Use", "Remove"}
    assert "Connect a model service" not in user.text()
    user.click("Team")
    assert locked(user) == {"Address"}
    assert user.named(QLineEdit, "Address").text() == address
    assert "view as" not in user.text()
    assert "Once you have joined" in user.text()


def test_a_provided_connection_takes_only_a_sign_in(start, central_policy, depot):  # noqa: F811
    given = [{"name": "Depot", "kind": "depot", "settings": {"url": depot.url}}]
    central_policy(connections=given, block_own_connections=True, hide_sample=True)
    user = start()
    user.click("Connections")
    assert locked(user) == {"+ Add", "Choose data…", "Switch writing on…", "Change…", "Remove…"}
    user.click("Sign in again")
    user.fill("Token", depot.token)
    user.click("Sign in")
    user.click("Ask about it")
    user.answer("Total amount")
    assert "750" in user.text(user.last)


def test_a_faulty_policy_is_announced(start, central_policy):
    central_policy(block_own_connections="yes")
    user = start()
    assert "“block_own_connections” must be" in user.text()
    user.click("Connections")
    assert "PostgreSQL" in str(locked(user))


def test_under_an_unreadable_policy_own_files_still_answer_and_every_page_opens(start, deals, monkeypatch):
    monkeypatch.setattr("connectors.central_policy._in_force", Managed(unreadable=Unreadable("line 3")))
    user = start()
    assert "cannot be read (line 3)" in user.text()
    user.drop(deals)
    user.answer("Total amount")
    assert "1,450.50" in user.text(user.last)
    for page in ("Connections", "Models", "Team"):
        user.click(page)
        assert locked(user), page
    user.click("General")
    assert "Allowed hosts\nNo other computer is contacted." in user.text()

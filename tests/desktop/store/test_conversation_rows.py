"""Conversations in the store, and a workspace that version 1 wrote."""

import json
from contextlib import closing

import pytest

from connectors import InvalidInput
from connectors.base.sqlite import Migrations, SharedDatabase
from desktop.assistant.conversation.history import History
from desktop.store import Store
from desktop.store.conversations import ListedConversation
from desktop.store.local_log import LocalLog
from desktop.store.migrations import m001_conversations_drafts_and_log, migrations
from desktop.store.startup_cache import FORMAT, read_startup_cache


@pytest.fixture
def of_version_1(tmp_path):
    first = Migrations("workspace")
    first.step(m001_conversations_drafts_and_log)
    with closing(SharedDatabase(tmp_path / "workspace.sqlite", first)) as database, database.writing() as db:
        for touched, (key, person) in enumerate((("a", "rep"), ("b", "rep"), ("c", "manager"))):
            body = {"id": key, "title": f"Talk {key}", "about": {"sample": []}}
            db.execute("INSERT INTO conversations VALUES (?, ?, ?, ?)", [key, person, touched, json.dumps(body)])
            turn = json.dumps({"request": f"华东 sales {key * 3}"})
            db.execute("INSERT INTO turns VALUES (?, ?, 'answered', ?)", [f"turn {key}", key, turn])
            LocalLog(database).record(person, "request", f"turn {key}", "sales")
        db.execute("INSERT INTO drafts VALUES ('d', 1, 'waiting', '{}', 0)")
        db.execute("""INSERT INTO settings VALUES ('window/rep/typed', '"Half typed"')""")
    return tmp_path


@pytest.fixture
def upgraded(of_version_1):
    with closing(Store(of_version_1)) as store:
        yield store


def test_a_populated_workspace_of_version_1_is_upgraded_with_all_that_it_held(of_version_1):
    assert not read_startup_cache(of_version_1).sound
    with closing(Store(of_version_1)) as store:
        journal = History(store, "rep")
        assert journal.listed() == [ListedConversation("b", "Talk b", False), ListedConversation("a", "Talk a", False)]
        assert (journal.turn_ids("a"), store.draft("d")) == (["turn a"], "{}")
        assert (store.log.verify().entries, store.log.verify().fault) == (3, None)
        journal.pin("a", True)
        journal.touch(journal.conversation("a"))
        journal.touch(journal.conversation("b"))
    seen = read_startup_cache(of_version_1, "rep")
    assert (seen.typed, seen.conversations[0]) == ("Half typed", ListedConversation("a", "Talk a", True))
    assert read_startup_cache(of_version_1).sound


def test_the_startup_cache_knows_the_latest_format():
    assert len(migrations.steps) == FORMAT


@pytest.mark.parametrize(
    ("words", "found"), [("华东", "ba"), ("TALK aaa", "a"), ("ccc", ""), ("_", ""), ("' OR 1 --", "")]
)
def test_a_search_covers_titles_and_requests_of_one_person(upgraded, words, found):
    assert [each.id for each in History(upgraded, "rep").listed(words)] == list(found)


def test_nobody_changes_the_conversation_of_another(upgraded):
    rep = History(upgraded, "rep")
    rep.rename("c", "Mine")
    rep.pin("c", True)
    rep.delete("c")
    assert History(upgraded, "manager").listed() == [ListedConversation("c", "Talk c", False)]
    with pytest.raises(InvalidInput, match="needs a name"):
        rep.rename("a", " \n ")


def test_a_turn_that_ends_after_the_deletion_is_not_kept(upgraded):
    History(upgraded, "rep").delete("a")
    upgraded.conversations.save_turn("turn a", "a", "answered", "{}")
    assert upgraded.conversations.turn("turn a") is None

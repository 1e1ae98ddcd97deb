"""Setting up a team store, belonging to one, and hearing from it while the window is open."""

import contextvars
import logging
import threading
import time
from collections.abc import Callable

from connectors import CountersignError, Organisation, Person, Term, Value, tr
from desktop.approvals.policy_check import checked
from desktop.approvals.repository import DraftRepository
from desktop.secrets import delete_secret, load_secret, save_secret
from desktop.store.team.server import TeamServer
from desktop.store.team.store import TeamStore

RETRY_SECONDS = 5
# Absences begin and drafts expire without any notification.
LOOK_ANYWAY_SECONDS = 300


class Membership(Value):
    address: str
    login: str
    # Ask this often rather than hold a connection open.
    poll_seconds: int | None = None

    @property
    def secret(self) -> str:
        return f"team/{self.login}@{self.address}"

    @property
    def person(self) -> Person:
        return Person(id=self.login, name=self.login, title=Term(label=self.login))

    @property
    def until_told(self) -> Organisation:
        """What stands in for the policy until the team store has sent it."""
        return Organisation(name=Term(label=self.address), connection="", people=(self.person,))

    def store(self, password: str | None = None) -> TeamStore:
        """With no password here or in the keyring, libpq's own ways apply: a certificate, Kerberos, .pgpass."""
        return TeamStore(TeamServer(self.address, self.login, lambda: password or load_secret(self.secret)))

    def keep(self, password: str | None) -> bool:
        """False if the password lasts only until the program ends."""
        return save_secret(self.secret, password) if password else True

    def forget(self) -> None:
        delete_secret(self.secret)


def first_policy(name: str, admin: str, connection: str) -> Organisation:
    person = Person(id=admin, name=admin, title=Term(label=tr("Admin")), admin=True)
    return checked(Organisation(name=Term(label=name), connection=connection, people=(person,)), {})


class Watch:
    """Calls `catch_up` on a thread of its own: at once, and then whenever the team store has news."""

    def __init__(
        self,
        repository: DraftRepository,
        catch_up: Callable[[], object],
        announce: Callable[[], None],
        poll_seconds: int | None,
    ) -> None:
        self._repository, self._catch_up, self._announce, self._poll_seconds = (
            repository,
            catch_up,
            announce,
            poll_seconds,
        )
        # Why the team store cannot be used just now.
        self.trouble = ""
        self._stop = threading.Event()
        self._thread = threading.Thread(target=contextvars.copy_context().run, args=(self._run,), name="watch")
        self._thread.start()

    def close(self) -> None:
        """Waits for a write that is under way."""
        self._stop.set()
        self._thread.join()

    def _run(self) -> None:
        while not self._stop.is_set():
            try:
                self._attend()
            except Exception as error:
                if not isinstance(error, CountersignError):
                    logging.getLogger(__name__).exception("Unexpected error")
                self._say(str(error) if isinstance(error, CountersignError) else tr("Approvals are not up to date."))
                self._stop.wait(RETRY_SECONDS)

    def _attend(self) -> None:
        team, policy = self._repository.team, self._repository.policy
        if team is None or self._poll_seconds:
            self._look()
            self._stop.wait(self._poll_seconds or LOOK_ANYWAY_SECONDS)
            return
        seats = policy.seats(team.login).keys()
        # Listening starts before looking, so that nothing falls between the two.
        with team.listening(seats) as has_news:
            while not self._stop.is_set():
                self._look()
                if seats != policy.seats(team.login).keys():
                    return
                due = time.monotonic() + LOOK_ANYWAY_SECONDS
                while not (self._stop.is_set() or has_news(0.25) or time.monotonic() > due):
                    pass

    def _look(self) -> None:
        self._catch_up()
        self._say("")

    def _say(self, trouble: str) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            self._announce()

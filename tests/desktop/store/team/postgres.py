"""A PostgreSQL of the tests' own, on loopback, in a temporary folder."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

from desktop.approvals.team import Membership

LOGINS = ("owner", "manager", "rep", "marketer", "executive", "stranger")


def programs():
    """The folder with initdb, or None."""
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].parent if found else None


def password_of(login):
    return f"test-{login}-8127"


class Postgres:
    def __init__(self, folder):
        self.folder, self._numbers = folder, count()
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]

    def run(self, program, *arguments):
        """PostgreSQL refuses to run as root."""
        user = "postgres" if _is_root() else None
        command = [programs() / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -c unix_socket_directories= -c fsync=off"
        self.run("pg_ctl", "-l", self.folder / "log", "-w", "-o", options, "start")

    def stop(self):
        self.run("pg_ctl", "-m", "fast", "-w", "stop")

    def client(self, login, database="postgres"):
        """A plain SQL client."""
        import psycopg

        where = {"host": "127.0.0.1", "port": self.port, "dbname": database.rpartition("/")[2]}
        return psycopg.connect(user=login, password=password_of(login), autocommit=True, **where)

    def database(self):
        name = f"team{next(self._numbers)}"
        with self.client("postgres") as db:
            db.execute(f"CREATE DATABASE {name} OWNER owner")
        return f"127.0.0.1:{self.port}/{name}"

    def team(self, organisation):
        address = self.database()
        Membership(address=address, login="owner").store(password_of("owner")).create(organisation.model_dump_json())
        return address


@contextmanager
def running():
    # Not a TemporaryDirectory, which removes itself at exit before a server in it can be stopped.
    server = Postgres(Path(tempfile.mkdtemp(prefix="countersign-pg-")))
    with ExitStack() as started:
        started.callback(shutil.rmtree, server.folder)
        (server.folder / "password").write_text(password_of("postgres"))
        if _is_root():
            shutil.chown(server.folder, "postgres")
        server.run(
            "initdb", "-U", "postgres", "-E", "UTF8", "--locale=C", "-N", "-A", "scram-sha-256", "--pwfile=password"
        )
        server.start()
        started.callback(server.stop)
        with server.client("postgres") as db:
            for login in LOGINS:
                db.execute(f"CREATE ROLE {login} LOGIN PASSWORD '{password_of(login)}'")
        yield server


def _is_root():
    return hasattr(os, "geteuid") and os.geteuid() == 0

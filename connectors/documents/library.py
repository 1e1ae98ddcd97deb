"""The documents of a workspace, and their full-text index."""

import hashlib
import math
import re
import sqlite3
import threading
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from connectors.base.errors import InvalidInput
from connectors.base.i18n import language_of, tr
from connectors.base.sqlite import Migrations, SharedDatabase
from connectors.documents.passages import Block, passages_of
from connectors.documents.reading import Progress, content_of, read
from connectors.documents.values import Document, Hit
from connectors.stop import StopSignal

# The index picks this many passages, which are then ranked by how much of the query they hold.
CANDIDATES = 60
MOST_QUERY_TERMS = 200
HEADING_WEIGHT = 3.0

migrations = Migrations("documents")


@migrations.step
def m001_documents_and_passages(db: sqlite3.Connection) -> None:
    db.execute("CREATE TABLE documents (id INTEGER PRIMARY KEY, name TEXT, built_in INTEGER, digest TEXT, body TEXT)")
    db.execute(
        "CREATE TABLE passages (id INTEGER PRIMARY KEY, document INTEGER, heading TEXT, page INTEGER, text TEXT)"
    )
    db.execute("CREATE INDEX passages_by_document ON passages (document)")
    db.execute("CREATE VIRTUAL TABLE terms USING fts5(title, heading, text, tokenize = 'ascii')")


class Library:
    """`built_in` gives (file name, Markdown). A person's file of the same name stands in for a built-in one."""

    def __init__(self, folder: Path, built_in: Iterable[tuple[str, str]] = ()) -> None:
        self._folder = folder
        self._built_in = dict(built_in)
        self._lock = threading.Lock()
        self._opened: SharedDatabase | None = None

    def add(self, path: Path, *, stop: StopSignal | None = None, progress: Progress | None = None) -> Document:
        stop, progress = stop or StopSignal(), progress or (lambda _: None)
        content = content_of(path)
        digest = hashlib.sha256(content).hexdigest()
        if known := _stored(self._database(), path.name, digest, built_in=False):
            return known
        progress(tr("Reading “{file}”…").format(file=path.name))
        blocks, unread = read(path.name, content, stop, progress)
        document = Document(name=path.name, title=path.stem, passages=0, unread_pages=tuple(unread))
        return _store(self._database(), document, digest, blocks, stop)

    def remove(self, name: str) -> None:
        with self._database().writing() as db:
            if _delete(db, name, built_in=False):
                return
        if name in self._built_in:
            raise InvalidInput(tr("“{name}” comes with the sample, and cannot be removed.").format(name=name))
        raise InvalidInput(tr("There is no document called “{name}”.").format(name=name))

    def documents(self) -> tuple[Document, ...]:
        with self._database().reading() as db:
            return tuple(self._visible(db).values())

    def search(self, words: str, *, within: Collection[str] | None = None, limit: int = 3) -> tuple[Hit, ...]:
        """The best passages that hold any of the content words. `within` names the documents to look in."""
        from connectors.documents.best_line import best_line
        from connectors.documents.words import Wanted

        wanted = Wanted.of(words)
        phrases = {term: f'"{term}"' for term in wanted.terms[:MOST_QUERY_TERMS]}
        if not phrases:
            return ()
        with self._database().reading() as db:
            documents = {key: d for key, d in self._visible(db).items() if within is None or d.name in within}
            found = db.execute(
                "SELECT document, p.heading, page, p.text, terms.title || ' ' || terms.heading || ' ' || terms.text,"
                f" -bm25(terms, 1, {HEADING_WEIGHT}, 1) AS fit FROM terms JOIN passages AS p ON p.id = terms.rowid"
                f" WHERE terms MATCH ? AND document IN ({', '.join(map(str, documents))}) ORDER BY fit DESC LIMIT ?",
                [" OR ".join(phrases.values()), max(CANDIDATES, 2 * limit)],
            ).fetchall()
            [(total,)] = db.execute("SELECT count(*) FROM passages")
            spread = "SELECT count(*) FROM terms WHERE terms MATCH ?"
            rarity = {t: math.log(1 + total / (db.execute(spread, [p]).fetchone()[0] or 1)) for t, p in phrases.items()}
        hits = []
        for key, heading, page, text, indexed, fit in found:
            present, document = set(indexed.split()), documents[key]
            held = sum(weight for term, weight in rarity.items() if term in present)
            hits.append(
                Hit(
                    document=document.name,
                    title=document.title,
                    heading=heading,
                    page=page,
                    text=text,
                    score=held + fit / (1 + fit),
                    coverage=wanted.coverage(present),
                    best_line=(0, len(text)),
                )
            )
        best = sorted(_in_language(hits, language_of(words)), key=lambda hit: -hit.score)[: max(limit, 0)]
        return tuple(hit.but(best_line=best_line(hit.text, f"{hit.title}\n{hit.heading}", wanted)) for hit in best)

    def close(self) -> None:
        with self._lock:
            if self._opened:
                self._opened.close()
            self._opened = None

    def _visible(self, db: sqlite3.Connection) -> dict[int, Document]:
        rows = db.execute("SELECT id, body FROM documents ORDER BY name").fetchall()
        stored = {key: Document.model_validate_json(body) for key, body in rows}
        shown = self._built_in.keys() - {document.name for document in stored.values() if not document.built_in}
        return {key: document for key, document in stored.items() if not document.built_in or document.name in shown}

    def _database(self) -> SharedDatabase:
        with self._lock:
            if self._opened is None:
                database = SharedDatabase(self._folder / "documents.sqlite", migrations)
                try:
                    for name, text in self._built_in.items():
                        _store_built_in(database, name, text)
                except BaseException:
                    database.close()
                    raise
                self._opened = database
            return self._opened


def _store_built_in(database: SharedDatabase, name: str, text: str) -> None:
    digest = hashlib.sha256(text.encode()).hexdigest()
    if not _stored(database, name, digest, built_in=True):
        from connectors.documents.markdown import markdown_blocks

        document = Document(name=name, title=Path(name).stem, passages=0, built_in=True)
        _store(database, document, digest, list(markdown_blocks(text)), StopSignal())


def _stored(database: SharedDatabase, name: str, digest: str, *, built_in: bool) -> Document | None:
    with database.reading() as db:
        sql = "SELECT body FROM documents WHERE name = ? AND built_in = ? AND digest = ?"
        row = db.execute(sql, [name, built_in, digest]).fetchone()
    return Document.model_validate_json(row[0]) if row else None


def _store(
    database: SharedDatabase, document: Document, digest: str, blocks: Sequence[Block], stop: StopSignal
) -> Document:
    from connectors.documents.words import terms

    passages = passages_of(blocks)
    opening = passages[0].headings[:1] if passages else ()
    titled = all(passage.headings[:1] == opening for passage in passages) and bool(opening)
    document = document.but(title=opening[0] if titled else document.title, passages=len(passages))
    rows = []
    for passage in passages:  # Before the write lock is taken, because stemming is the slow part.
        stop.check()
        heading = " › ".join(passage.headings[titled:])
        indexed = [" ".join(terms(text)) for text in (document.title, heading, passage.text)]
        rows.append(([heading, passage.page, passage.text], indexed))
    with database.writing() as db:
        _delete(db, document.name, built_in=document.built_in)
        values = [document.name, document.built_in, digest, document.model_dump_json()]
        key = db.execute("INSERT INTO documents VALUES (NULL, ?, ?, ?, ?)", values).lastrowid
        for shown, indexed in rows:
            row = db.execute("INSERT INTO passages VALUES (NULL, ?, ?, ?, ?)", [key, *shown]).lastrowid
            db.execute("INSERT INTO terms (rowid, title, heading, text) VALUES (?, ?, ?, ?)", [row, *indexed])
    return document


def _delete(db: sqlite3.Connection, name: str, *, built_in: bool) -> bool:
    documents = "FROM documents WHERE name = ? AND built_in = ?"
    passages = f"FROM passages WHERE document IN (SELECT id {documents})"
    db.execute(f"DELETE FROM terms WHERE rowid IN (SELECT id {passages})", [name, built_in])
    db.execute(f"DELETE {passages}", [name, built_in])
    return db.execute(f"DELETE {documents}", [name, built_in]).rowcount > 0


def _in_language(hits: list[Hit], language: str) -> list[Hit]:
    """Drops a document's hits where its twin in the query's language has some too."""
    names = {hit.document for hit in hits}
    twins = {name: re.sub(r"\.(en|zh)(\.\w+)$", rf".{language}\2", name) for name in names}
    return [hit for hit in hits if twins[hit.document] == hit.document or twins[hit.document] not in names]

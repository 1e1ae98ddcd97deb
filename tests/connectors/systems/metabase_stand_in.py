"""Metabase's API over one database, after its API reference and its query processor's source."""

import re
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from tests.connectors.systems.mbql_engine import MbqlError, Stage
from tests.connectors.systems.stand_in import Response, StandIn

DATABASE = 2
TYPES = {
    str: "type/Text",
    int: "type/BigInteger",
    float: "type/Decimal",
    bool: "type/Boolean",
    date: "type/Date",
    datetime: "type/DateTimeWithLocalTZ",
}


def _described(rows, name):
    kind = next(TYPES[type(row[name])] for row in rows if row[name] is not None)
    label = name.replace("_", " ").title().replace("Id", "ID") if name.islower() else name
    return {"name": name, "display_name": label, "base_type": kind, "effective_type": kind, "semantic_type": None}


class Metabase(StandIn):
    """A key is (table, column). `foreign_keys` maps one to another. A card is a saved question's name and rows."""

    def __init__(self, tables, keys=(), foreign_keys=None, cards=None, zone="UTC"):
        super().__init__()
        self.rows, self.zone, self.asked_zone = dict(enumerate(tables.values(), 1)), zone, zone
        self.most_plain, self.most_grouped = 2_000, 10_000
        # Older versions send a failure with 202.
        self.failure_status = 202
        # A group with view access alone may run saved questions, and build nothing on them.
        self.may_build = True
        self.tables = {
            number: {"id": number, "db_id": DATABASE, "schema": "public", "name": name, "display_name": name.title()}
            for number, name in enumerate(tables, 1)
        }
        places = [(table, name) for table, rows in tables.items() for name in rows[0]]
        ids = {place: number for number, place in enumerate(places, 101)}
        self.fields = {}
        for (table, name), number in ids.items():
            target = ids.get((foreign_keys or {}).get((table, name)))
            self.fields[number] = _described(tables[table], name) | {
                "id": number,
                "table_id": list(tables).index(table) + 1,
                "visibility_type": "normal",
                "semantic_type": "type/FK" if target else "type/PK" if (table, name) in keys else None,
                "fk_target_field_id": target,
            }
        self.cards = {
            number: {"id": number, "name": name, "type": "question", "database_id": DATABASE, "rows": rows}
            | {"result_metadata": [_described(rows, column) for column in rows[0]]}
            for number, (name, rows) in enumerate((cards or {}).items(), 11)
        }

    @property
    def typed(self):
        return {"url": self.url, "api_key": self.token}

    @property
    def queries(self):
        return [each.json["query"] for each in self.requests if each.path == "/api/dataset"]

    def is_signed_in(self, request):
        return request.headers.get("X-API-Key") == self.token

    def expired(self):
        return Response(401, "Unauthenticated", {"Content-Type": "text/plain"})

    def throttled(self):
        return Response(503, {"message": "The connection pool is saturated."})

    def handle(self, request):
        number = int(found[0]) if (found := re.search(r"\d+", request.path)) else None
        cards = {key: {k: v for k, v in card.items() if k != "rows"} for key, card in self.cards.items()}
        match request.method, re.sub(r"\d+", "N", request.path):
            case "GET", "/api/user/current":
                return Response(body={"id": 7, "common_name": "Countersign key"})
            case "GET", "/api/table":
                return Response(body=list(self.tables.values()) if self.may_build else [])
            case "GET", "/api/card":
                return Response(body=list(cards.values()))
            case "GET", "/api/table/N/query_metadata" if number in self.tables:
                return Response(body=self.tables[number] | {"fields": self._fields_of(number)})
            case "GET", "/api/card/N" if number in cards:
                return Response(body=cards[number])
            case "POST", "/api/card/N/query" if number in cards:
                rows = [list(row.values()) for row in self.cards[number]["rows"]]
                return self._result(rows, cards[number]["result_metadata"], self.most_plain, self.most_plain)
            case "POST", "/api/dataset":
                return self._dataset(request.json)
        return Response(404, "Not found.", {"Content-Type": "text/plain"})

    def failure(self, error, kind="invalid-query"):
        body = {
            "status": "failed",
            "error": error,
            "error_type": kind,
            "row_count": 0,
            "data": {"rows": [], "cols": []},
        }
        return Response(self.failure_status, body)

    def _dataset(self, body):
        query = body["query"]
        if not self.may_build:
            return self.failure("You do not have permissions to run this query.", "missing-required-permissions")
        try:
            if (body["database"], body["type"]) != (DATABASE, "query"):
                raise MbqlError("Invalid query: wrong database or type")
            source = query["source-table"]
            rows = self.cards[int(source[6:])]["rows"] if isinstance(source, str) else self.rows[source]
            found = Stage(query, lambda *field: self._reader(source, *field), ZoneInfo(self.zone)).run(rows)
        except MbqlError as error:
            return self.failure(str(error))
        most = self.most_grouped if "aggregation" in query else self.most_plain
        # A plain query with a page or a limit is cut at the lower cap, and flagged only at the higher.
        flagged = self.most_grouped if query.keys() & {"page", "limit"} else most
        columns = [*query.get("fields", ()), *query.get("breakout", ()), *query.get("aggregation", ())]
        return self._result(found, [{"field_ref": each} for each in columns], most, flagged)

    def _result(self, rows, columns, most, flagged):
        rows = [list(map(self._sent, row)) for row in rows[:most]]
        data = {"rows": rows, "cols": columns, "results_timezone": self.zone, "requested_timezone": self.asked_zone}
        data |= {"rows_truncated": flagged} if len(rows) == flagged else {}
        return Response(202, {"status": "completed", "row_count": len(rows), "data": data})

    def _sent(self, cell):
        if isinstance(cell, date):
            zone = ZoneInfo(self.zone)
            moment = cell.astimezone(zone) if isinstance(cell, datetime) else datetime.combine(cell, time(), zone)
            return moment.isoformat().replace("+00:00", "Z")
        return str(cell) if type(cell) is int and abs(cell) > 2**53 else cell

    def _fields_of(self, table):
        own = (field for field in self.fields.values() if field["table_id"] == table)
        return [field | {"target": self.fields.get(field["fk_target_field_id"])} for field in own]

    def _reader(self, source, name, options):
        if isinstance(source, str):
            if "base-type" not in options or name not in self.cards[int(source[6:])]["rows"][0]:
                raise MbqlError(f"Invalid query: no column {name}, or no base-type")
            return lambda row: row[name]
        field, through = self.fields.get(name), self.fields.get(options.get("source-field"))
        target = through and self.fields[through["fk_target_field_id"]]
        if not field or field["table_id"] != (target["table_id"] if target else source):
            raise MbqlError(f"Cannot find Field {name} in this table.")
        if not target:
            return lambda row: row[field["name"]]
        partners = {row[target["name"]]: row[field["name"]] for row in self.rows[target["table_id"]]}
        return lambda row: partners.get(row[through["name"]])

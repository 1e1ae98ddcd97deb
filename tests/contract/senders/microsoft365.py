from contextlib import contextmanager
from functools import partial

from tests.connectors.systems.microsoft365_stand_in import Graph
from tests.contract.sending import Arrived, Served, opener_of, web_faults, while_set


def as_read(mail):
    assert mail["body"]["contentType"].lower() == "text"
    to = ", ".join(each["emailAddress"]["address"] for each in mail["toRecipients"])
    return Arrived(to, mail["body"]["content"], mail["subject"], mail["files"])


@contextmanager
def serving(folder):
    with Graph() as graph:
        opener = opener_of("microsoft365", folder, {"url": f"{graph.url}/v1.0", "token": graph.token})
        yield Served(
            opener=opener,
            to="ana@customer.test, o'neil@customer.test",
            arrived=lambda: list(map(as_read, graph.sent)),
            contacts=lambda: len(graph.requests),
            lose_reply=graph.lose_next_write_reply,
            other_account=partial(while_set, graph, "user", "77aa-boss", opener),
            faults=web_faults(graph) | {"not allowed": partial(while_set, graph, "may_send", False)},
            carries_files=True,
            settles=True,
        )

from contextlib import contextmanager, nullcontext
from functools import partial

from tests.connectors.systems.webhook_stand_in import Hook
from tests.contract.sending import Arrived, Served, opener_of, web_faults


def served(kind, hook, folder, as_read):
    typed = {"url": hook.address, "channel": "Sales, Europe"}
    return Served(
        opener=opener_of(kind, folder, typed),
        to=typed["channel"],
        arrived=lambda: list(map(as_read, hook.posts)),
        contacts=lambda: len(hook.requests),
        lose_reply=hook.lose_next_write_reply,
        other_account=partial(
            nullcontext, opener_of(kind, folder, typed | {"url": hook.address.replace("manual/", "b/")})
        ),
        faults=web_faults(hook),
    )


@contextmanager
def serving(folder):
    with Hook() as hook:
        yield served("webhook", hook, folder, lambda post: Arrived(post["to"], post["body"]))

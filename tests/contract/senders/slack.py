from contextlib import contextmanager
from functools import partial

from tests.connectors.systems.slack_stand_in import SlackApi, as_shown
from tests.contract.sending import Arrived, Served, opener_of, web_faults, while_set


@contextmanager
def serving(folder):
    with SlackApi() as slack:
        opener = opener_of("slack", folder, {"url": f"{slack.url}/api", "token": slack.token})
        yield Served(
            opener=opener,
            to="#sales",
            arrived=lambda: [Arrived(slack.name_of(post), as_shown(post)) for post in slack.posts],
            contacts=lambda: len(slack.requests),
            lose_reply=slack.lose_next_write_reply,
            other_account=partial(while_set, slack, "team", "T02", opener),
            faults=web_faults(slack) | {"not allowed": partial(while_set, slack, "scopes", set())},
            settles=True,
        )

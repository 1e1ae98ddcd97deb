"""Every key of the central policy. The checks, the settings page, the templates and the reference come from here.

After a change, run `python packaging/policy_templates.py`.
"""

from connectors.base.i18n import tr
from connectors.central_policy import formats
from connectors.central_policy.declaration import Declared, Key, KeyWords
from connectors.central_policy.hosts import is_among, is_this_computer


def _no_network() -> str:
    return tr("No other computer is contacted.")


def _no_model() -> str:
    return tr("No model is used.")


class Managed(Declared):
    local_only = Key(
        formats.FLAG,
        lambda: KeyWords(
            tr("Nothing leaves this computer"),
            tr(
                "Countersign contacts no other computer: no model service, model download, connected system, mail "
                "server or team store. It starts only the MCP servers that this policy names."
            ),
            _no_network(),
        ),
        example=False,
        closed=True,
    )
    allowed_hosts = Key(
        formats.HOSTS,
        lambda: KeyWords(
            tr("Allowed hosts"),
            tr("The only other computers that Countersign contacts, for any purpose. Include the sign-in hosts."),
            _no_network(),
        ),
        example=["*.example.com", "login.microsoftonline.com"],
        closed=(),
    )
    require_tls = Key(
        formats.FLAG,
        lambda: KeyWords(
            tr("Only verified encryption"),
            tr("People cannot choose plain text or an unchecked certificate for a connection, model or team store."),
            tr("Only verified encryption is used."),
        ),
        example=True,
        closed=True,
    )
    allowed_model_hosts = Key(
        formats.HOSTS,
        lambda: KeyWords(
            tr("Allowed model hosts"),
            tr("The only other computers that a model may run on. An empty list keeps models on this computer."),
            tr("Only models on this computer are used."),
        ),
        example=["models.example.com"],
        closed=(),
    )
    allowed_models = Key(
        formats.NAMES,
        lambda: KeyWords(
            tr("Allowed models"),
            tr(
                "The only models that may be used, by the service's name for each, or the file's name without .gguf. "
                "* stands for anything. An empty list allows none."
            ),
            _no_model(),
        ),
        example=["qwen*"],
        closed=(),
    )
    kept_from_models = Key(
        formats.NAMES,
        lambda: KeyWords(
            tr("Data kept from hosted models"),
            tr("Datasets, documents and columns (DATASET.COLUMN) that no hosted model is sent. * stands for anything."),
            tr("No data is sent to a hosted model."),
        ),
        example=["*.salary"],
        closed=("*",),
    )
    model_file = Key(
        formats.PATH,
        lambda: KeyWords(
            tr("Model file"),
            tr("A GGUF file, on this computer or a share. It is the model in use, and no other can be chosen."),
            _no_model(),
        ),
        example="/mnt/company/countersign/qwen.gguf",
        closed=None,
    )
    connections = Key(
        formats.CONNECTIONS,
        lambda: KeyWords(
            tr("Connections provided"),
            tr("Connections that everyone has, and cannot change. They hold no secrets: each person signs in."),
        ),
        example=[{"name": "Warehouse", "kind": "postgres", "settings": {"url": "reader@db.example.com/sales"}}],
    )
    block_own_connections = Key(
        formats.FLAG,
        lambda: KeyWords(
            tr("Only the connections provided"),
            tr("People cannot add connections, and those that they added before are put aside."),
            tr("People's own connections are put aside."),
        ),
        example=False,
        closed=True,
    )
    allowed_mcp_servers = Key(
        formats.NAMES,
        lambda: KeyWords(
            tr("Allowed MCP servers"),
            tr("The only MCP servers that people may add, each by its exact address or whole command."),
            tr("People's own MCP servers are put aside."),
        ),
        example=["https://tools.example.com/mcp"],
        closed=(),
    )
    team_store = Key(
        formats.DATABASE,
        lambda: KeyWords(
            tr("Team store"),
            tr("Every signature goes through this team store. People sign in to it, and cannot leave it."),
            tr("No team store is contacted, and no connected system is changed."),
        ),
        example="db.example.com/countersign",
        closed=None,
    )
    shared_dictionary = Key(
        formats.PATH,
        lambda: KeyWords(
            tr("Shared dictionary"),
            tr("A JSON file of the company's words, measures and fiscal year. They win over a person's own."),
        ),
        example="/mnt/company/countersign/dictionary.json",
    )
    shared_skills = Key(
        formats.PATH,
        lambda: KeyWords(tr("Shared skills"), tr("A folder of skills (.md). Each replaces any other of its name.")),
        example="/mnt/company/countersign/skills",
    )
    shared_report_templates = Key(
        formats.PATH,
        lambda: KeyWords(
            tr("Shared report templates"),
            tr("A folder of report templates (.toml). Each replaces any other of its name."),
        ),
        example="/mnt/company/countersign/templates",
    )
    keep_days = Key(
        formats.whole_number(1, 36_500),
        lambda: KeyWords(
            tr("Days that content is kept"),
            tr("Older requests and finished drafts are erased. Activity still shows who acted and when."),
            tr("Nothing is erased for its age."),
        ),
        example=365,
        closed=None,
    )
    max_steps = Key(
        formats.whole_number(1),
        lambda: KeyWords(tr("Most steps for a request"), tr("How often one request may call the model."), _no_model()),
        example=12,
        closed=0,
    )
    max_request_tokens = Key(
        formats.whole_number(1),
        lambda: KeyWords(
            tr("Most tokens for a request"),
            tr("Once a request has used this many tokens, the model takes no further step."),
            _no_model(),
        ),
        example=100_000,
        closed=0,
    )
    monthly_tokens = Key(
        formats.whole_number(0),
        lambda: KeyWords(
            tr("Most tokens in a month"),
            tr("Once a person has used this many tokens in a calendar month, the model stops."),
            _no_model(),
        ),
        example=20_000_000,
        closed=0,
    )
    monthly_spending = Key(
        formats.whole_number(1),
        lambda: KeyWords(
            tr("Most cost in a month"),
            tr(
                "Once a person has spent this much in a calendar month, the model stops. A model on another "
                "computer is used only if this policy gives its price."
            ),
            _no_model(),
        ),
        example=50,
        closed=0,
    )
    model_prices = Key(
        formats.PRICES,
        lambda: KeyWords(
            tr("Prices of models"),
            tr("For a million tokens, by the service's name for each model, in the currency that you pay in."),
        ),
        example={"qwen-plus": {"input": 0.4, "cached": 0.1, "output": 1.2}},
    )
    proxy = Key(
        formats.PROXY,
        lambda: KeyWords(
            tr("Proxy"),
            tr(
                "The proxy for web requests, in place of the system's and the environment's. With none, they go direct."
            ),
            _no_network(),
        ),
        example="http://proxy.example.com:8080",
        closed=None,
    )
    proxy_exceptions = Key(
        formats.HOSTS,
        lambda: KeyWords(tr("Hosts that need no proxy"), tr("They are contacted directly.")),
        example=["*.example.com"],
    )
    language = Key(
        formats.LANGUAGE,
        lambda: KeyWords(
            tr("Language"), tr("Of the window and the command line. An answer comes in the language of its question.")
        ),
        example="en",
    )
    hide_sample = Key(
        formats.FLAG,
        lambda: KeyWords(
            tr("Hide the sample company"),
            tr("Its data, documents and people appear nowhere. Someone who works alone goes by their account's name."),
            tr("The sample is hidden."),
        ),
        example=True,
        closed=True,
    )

    def check_may_go_unverified(self) -> None:
        if self.require_tls:
            told = tr("Your organisation allows only encrypted connections whose certificate is checked.")
            raise self.refusal("require_tls", told)

    def check_host(self, host: str) -> None:
        """Before anything is sent to it."""
        if is_this_computer(host):
            return
        if self.local_only:
            told = tr("Your organisation lets nothing leave this computer, so {host} was not contacted.")
            raise self.refusal("local_only", told.format(host=host))
        not_allowed = tr("Your organisation does not let Countersign contact {host}.").format(host=host)
        if self.is_faulty("proxy"):
            raise self.refusal("proxy", not_allowed)
        if self.allowed_hosts is not None and not is_among(host, self.allowed_hosts):
            raise self.refusal("allowed_hosts", not_allowed)

"""What the connectors to other systems share. A connector's author imports from here and from `connectors`."""

from connectors.kinds import BrowserSignIn, Kind, Setting, Setup, time_zone_setting, zone_called
from connectors.remote.bearer import Bearer
from connectors.remote.connector import RemoteConnector
from connectors.remote.days import day_of, instants_of
from connectors.remote.http import Auth, Http, Reply, web_address
from connectors.remote.journal import WriteJournal
from connectors.remote.paged import PagedSource
from connectors.remote.source import Job, Partial, Read, Record, Source, Summary, Totals, WritingSource

__all__ = [
    "Auth",
    "Bearer",
    "BrowserSignIn",
    "Http",
    "Job",
    "Kind",
    "PagedSource",
    "Partial",
    "Read",
    "Record",
    "RemoteConnector",
    "Reply",
    "Setting",
    "Setup",
    "Source",
    "Summary",
    "Totals",
    "WriteJournal",
    "WritingSource",
    "day_of",
    "instants_of",
    "time_zone_setting",
    "web_address",
    "zone_called",
]

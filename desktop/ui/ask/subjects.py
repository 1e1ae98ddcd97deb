"""What a conversation can be about."""

from collections.abc import Sequence

from connectors import Dataset, tr

About = dict[str, tuple[str, ...]]
SAMPLE, FILES = "sample", "files"


def subject_name(about: About) -> str:
    everything = {SAMPLE: tr("Sample company"), FILES: tr("All my files")}
    return ", ".join(
        ", ".join(names) if names and connection != SAMPLE else everything.get(connection, connection)
        for connection, names in about.items()
    )


def subjects(files: Sequence[Dataset]) -> list[About]:
    each: list[About] = [{FILES: (dataset.name,)} for dataset in files]
    together: list[About] = [{FILES: ()}] if len(files) > 1 else []
    return [{SAMPLE: ()}, *each, *together]

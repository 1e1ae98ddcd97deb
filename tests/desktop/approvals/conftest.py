from tests.desktop.approvals.office import alone, office, team  # noqa: F401

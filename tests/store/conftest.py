from tests.approvals.office import alone, office, team  # noqa: F401

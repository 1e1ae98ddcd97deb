"""The sample company: a fictional drug maker in China. No code outside this package knows its names."""

from connectors.sample.connector import SampleConnector
from connectors.sample.organisation import ORGANISATION

__all__ = ["ORGANISATION", "SampleConnector"]

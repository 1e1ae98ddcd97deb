"""The fast path: composes a call from the words of a request that the dictionary and the language account for."""

"""A password store for tests, so that they never touch the developer's own."""

from keyring.backend import KeyringBackend


class WindowsLikeKeyring(KeyringBackend):
    """Holds 2,560 bytes an entry, and beyond that raises an error that keyring does not wrap."""

    def __init__(self):
        super().__init__()
        self.entries = {}

    def get_password(self, service, username):
        return self.entries.get((service, username))

    def set_password(self, service, username, password):
        if len(password.encode("utf-16-le")) > 2560:
            raise OSError(1783, "The stub received bad data")
        self.entries[service, username] = password

    def delete_password(self, service, username):
        del self.entries[service, username]

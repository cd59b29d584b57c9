"""Database URLs. No message here repeats any part of one that could be a password.

libpq's reader would not do, even for PostgreSQL: it takes `?password=a@b` for an account on host b.
"""

import re
from dataclasses import dataclass, field
from ipaddress import ip_address
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from queenkit.errors import InputError

_SCHEMES = {
    "sqlite": "sqlite",
    "duckdb": "duckdb",
    "postgresql": "postgres",
    "postgres": "postgres",
    "mariadb": "mariadb",
    "mysql": "mariadb",  # Many tools name a MariaDB server so. A MySQL server is refused later.
}


@dataclass(frozen=True, repr=False)
class Url:
    """The parts of a URL, decoded. Those that it leaves out are empty."""

    dialect: str
    user: str = ""
    password: str = ""
    hosts: tuple[tuple[str, int | None], ...] = (("", None),)
    """Each with its port, in the order in which to try them."""
    path: str = ""
    options: dict[str, str] = field(default_factory=dict)

    def hide_passwords(self, message: str) -> str:
        secrets = [self.password, *(v for k, v in self.options.items() if "password" in k.lower())]
        for secret in sorted(filter(None, secrets), key=len, reverse=True):
            message = message.replace(secret, "***")
        return message

    def file(self) -> str | None:
        """The file of an embedded database, or None for one in memory."""
        if self.user or self.password or self.hosts != (("", None),) or self.options:
            name = self.dialect
            raise InputError(f"write the URL as {name}:// for memory, or {name}:///FILE for a file")
        return None if self.path in ("", ":memory:") else self.path


def is_this_machine(host: str) -> bool:
    """By its name alone: what a name server answers could be forged."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() in ("", "localhost")


def switch(options: dict[str, str], name: str) -> bool | None:
    """Take an option that is true or false out of the others."""
    value = options.pop(name, None)
    if value is not None and value.lower() not in ("true", "1", "false", "0"):
        raise InputError(f"the URL's {name} option must be true or false")
    return None if value is None else value.lower() in ("true", "1")


def parse_url(text: str) -> Url:
    scheme, separator, rest = text.partition("://")
    scheme = scheme.lower().partition("+")[0]  # SQLAlchemy names a driver there, as in +psycopg.
    if not separator or scheme not in _SCHEMES:
        raise InputError(
            "a database URL starts with sqlite://, duckdb://, postgresql:// or mariadb://"
        )
    try:
        return _parts(_SCHEMES[scheme], rest)
    except ValueError:
        pass  # Its message may quote a password, so it is not chained to ours.
    raise InputError(
        f"the database URL is not of the form {scheme}://USER:PASSWORD@HOST:PORT/DATABASE"
        "?OPTION=VALUE\nInside a part, write @ as %40, / as %2F and ? as %3F."
    )


def _parts(dialect: str, text: str) -> Url:
    # urlsplit would take a bracket in a password for part of an IPv6 address.
    text = re.sub(r"^[^@/?]*(?=@)", lambda account: quote(account[0], safe=":%"), text)
    url = urlsplit(f"//{text}", allow_fragments=False)
    # A stray @ means that a password has spilled into the host or the database's name, where
    # it would be sent to a name server and shown in errors.
    is_spilled = url.netloc.count("@") > 1 or (url.netloc and "@" in url.path)
    if is_spilled or not unquote(text).isprintable():
        raise ValueError
    hosts = [urlsplit(f"//{host}") for host in url.netloc.rpartition("@")[2].split(",")]
    return Url(
        dialect,
        user=unquote(url.username or ""),
        password=unquote(url.password or ""),
        hosts=tuple((unquote(host.hostname or ""), host.port) for host in hosts),
        path=unquote(url.path[1:]),
        # To libpq, a plus sign is itself and not a space.
        options=dict(parse_qsl(url.query.replace("+", "%2B"), keep_blank_values=True)),
    )

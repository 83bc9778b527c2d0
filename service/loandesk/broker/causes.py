"""Logs why Redis can't be used, whichever client found out."""

import logging
import socket
import ssl

from redis import exceptions

from loandesk.outages import Cause, OutageLog, errors_behind

_URL = "LOANDESK_BROKER_URL"
_ADVICE = {
    "unknown_host": f"Redis's host name can't be found. Check the host in {_URL}.",
    "connection_refused": (
        f"Nothing accepts connections to Redis. Start it, or check the host and port in {_URL}."
    ),
    "no_answer": f"Redis doesn't answer. Check that it runs, the network, and the host and port in {_URL}.",
    "connection_closed": (
        "Redis closed the connection. "
        f"If its port expects TLS, start {_URL} with rediss://. "
        "If it wants a client certificate, set ssl_certfile and ssl_keyfile there."
    ),
    "restarting": "Redis is still loading its data. Wait for it.",
    "wrong_password": f"Redis refused the user or the password. Check both in {_URL}.",
    "permission_denied": "Redis doesn't allow its user a command, key or channel. Widen that user's ACL.",
    "unknown_database": f"Redis has no database of that number. Correct the number in {_URL}.",
    "tls_handshake_failed": (
        "Redis didn't complete the TLS handshake. "
        f"If its port is a plain one, start {_URL} with redis://. "
        "If it wants a client certificate, set ssl_certfile and ssl_keyfile there."
    ),
    "untrusted_certificate": (
        "Redis's certificate has expired or is not trusted. "
        f"Renew it, or name its authority's file with ssl_ca_certs in {_URL}."
    ),
    "wrong_certificate_name": f"Redis's certificate is for another host. Use a name that it lists in {_URL}.",
    "bad_tls_file": (
        "A certificate or key file can't be read. "
        f"Check ssl_ca_certs, ssl_certfile and ssl_keyfile in {_URL}."
    ),
    "too_many_connections": "Redis takes no more connections. Raise its maxclients.",
    "out_of_memory": "Redis is out of memory. Raise its maxmemory, or remove what else it holds.",
    "read_only": f"Redis is a read-only replica. Name the primary in {_URL}.",
    "cannot_save": (
        "Redis takes no writes because it can't save to its disk. Make room there, or turn saving off."
    ),
}
_BY_TYPE: dict[type[BaseException], str] = {
    socket.gaierror: "unknown_host",
    ConnectionRefusedError: "connection_refused",
    FileNotFoundError: "bad_tls_file",
    IsADirectoryError: "bad_tls_file",
    ssl.SSLCertVerificationError: "untrusted_certificate",
    ssl.SSLEOFError: "connection_closed",
    ssl.SSLError: "tls_handshake_failed",
    ConnectionError: "connection_closed",
    OSError: "no_answer",
    exceptions.AuthenticationError: "wrong_password",
    exceptions.NoPermissionError: "permission_denied",
    exceptions.MaxClientsReachedError: "too_many_connections",
    exceptions.BusyLoadingError: "restarting",
    exceptions.OutOfMemoryError: "out_of_memory",
    exceptions.ReadOnlyError: "read_only",
    exceptions.TimeoutError: "no_answer",
    exceptions.ConnectionError: "connection_closed",
}
# These have no type of their own.
_BY_MESSAGE = {
    "handshake operation timed out": "tls_handshake_failed",
    "Hostname mismatch": "wrong_certificate_name",
    "IP address mismatch": "wrong_certificate_name",
    "NO_CERTIFICATE_OR_CRL_FOUND": "bad_tls_file",
    "PEM lib": "bad_tls_file",
    "Permission denied": "bad_tls_file",
    "DB index is out of range": "unknown_database",
    "MISCONF": "cannot_save",
    "UNBLOCKED": "read_only",
}

_outages = OutageLog("broker_unavailable")


def report(error: BaseException) -> None:
    _outages.report(_cause_of(error))


def report_instead(record: logging.LogRecord) -> bool:
    """A filter for Celery's consumer, which logs the URL and the server's own words at every retry."""
    errors = [given for given in record.args or () if isinstance(given, BaseException)]
    # "Frequent restarts" follows a cause that has been reported, and adds nothing to it.
    if errors and not str(record.msg).startswith("Frequent restarts"):
        report(errors[0])
    return not errors


def _cause_of(error: BaseException) -> Cause:
    if name := _name_of(error):
        return Cause(name, _ADVICE[name])
    return Cause("unknown", f"Redis failed with {type(error).__name__}. Check {_URL}, and see Redis's log.")


def _name_of(error: BaseException) -> str | None:
    """kombu wraps redis-py's error, which wraps the socket's. The innermost says most."""
    for inner in reversed(errors_behind(error)):
        names = [name for words, name in _BY_MESSAGE.items() if words in str(inner)]
        names += [name for kind, name in _BY_TYPE.items() if isinstance(inner, kind)]
        if names:
            return names[0]
    return None

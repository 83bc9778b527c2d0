"""Keeps other libraries from acting on OpenTelemetry, which they do as they are imported."""

import os
import sys

_SDK = ("opentelemetry.sdk", "opentelemetry.sdk.trace")


def drop_unusable_variables() -> None:
    """FastAPI can't be imported if a propagator is named that isn't installed, and we use none."""
    for name, value in list(os.environ.items()):
        # The SDK takes some empty values for mistakes, and others for "no limit".
        if name == "OTEL_PROPAGATORS" or (name.startswith("OTEL_") and not value.strip()):
            del os.environ[name]


def hide_sdk() -> None:
    """Redis's client and LangSmith load the SDK whenever they can, and do without it when they can't."""
    for name in _SDK:
        sys.modules.setdefault(name, None)  # type: ignore[arg-type]  # which makes its import fail


def reveal_sdk() -> None:
    for name in _SDK:
        if sys.modules.get(name) is None:
            sys.modules.pop(name, None)

"""What the standard OTEL_* variables ask for. A platform may have set them, so none may stop the service."""

import os

from loandesk.logs import log

_EXPORTERS = ("otlp", "console")


def wanted_exporters() -> list[str]:
    """Those that are asked for and can work. Each of the others gets a warning."""
    if _value("OTEL_SDK_DISABLED") == "true":
        return []
    asked = _value("OTEL_TRACES_EXPORTER") or ("otlp" if _of_otlp("ENDPOINT") else "none")
    names = dict.fromkeys(name.strip() for name in asked.split(",") if name.strip())
    return [] if "none" in names else [name for name in names if _can_work(name)]


def _can_work(exporter: str) -> bool:
    if exporter not in _EXPORTERS:
        detail = "OTEL_TRACES_EXPORTER names an exporter that isn't installed. Use otlp, console or none."
    elif exporter == "otlp" and _of_otlp("PROTOCOL") not in ("", "http/protobuf"):
        detail = (
            "Traces can't be sent by gRPC or as JSON. Set OTEL_EXPORTER_OTLP_TRACES_PROTOCOL=http/protobuf, "
            "and name the collector's HTTP port, usually 4318, in the endpoint."
        )
    elif exporter == "otlp" and not (_of_otlp("ENDPOINT") or "http://").startswith(("http://", "https://")):
        detail = "The OTLP endpoint must start with http:// or https://."
    else:
        return True
    log.warning("traces_not_sent", cause="bad_settings", detail=detail)
    return False


def _of_otlp(setting: str) -> str:
    return _value(f"OTEL_EXPORTER_OTLP_TRACES_{setting}") or _value(f"OTEL_EXPORTER_OTLP_{setting}")


def _value(name: str) -> str:
    return os.environ.get(name, "").strip().lower()

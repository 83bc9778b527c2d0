"""Every setting, read from LOANDESK_* environment variables."""

import json
import os
import re
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import Annotated, Literal, NamedTuple
from urllib.parse import urlsplit

from pydantic import DirectoryPath, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from loandesk.domain.access.addresses import is_safe_address
from loandesk.domain.access.people import ROLES_OF_PEOPLE
from loandesk.domain.access.roles import Role
from loandesk.domain.errors import Invalid
from loandesk.domain.values import Json

OPENAI_URL = "https://api.openai.com/v1"
MAX_OPTIONS_CHARACTERS = 10_000
_USUAL_TIMEOUT_S = 60
_USUAL_REPLY_WITHIN_S = 30
_NEEDED_FOR_SIGN_ON = ("oidc_issuer", "oidc_client_id", "oidc_client_secret", "oidc_roles")


class Rates(NamedTuple):
    """US dollars a million tokens."""

    input: Decimal
    output: Decimal
    cached: Decimal
    cache_write: Decimal | None = None


class Host(NamedTuple):
    name: str
    port: int | None  # None for any

    def __str__(self) -> str:
        name = f"[{self.name}]" if ":" in self.name else self.name
        return f"{name}:{self.port}" if self.port else name


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="LOANDESK_", env_ignore_empty=True, frozen=True, allow_inf_nan=False
    )

    data_dir: Path = Path(".loandesk")
    database_url: SecretStr | None = None
    broker_url: SecretStr | None = None
    public_url: str | None = None
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    model: str | None = Field(None, max_length=200)
    model_url: str = OPENAI_URL
    model_key: SecretStr | None = None
    model_timeout_s: float = Field(_USUAL_TIMEOUT_S, gt=0, le=3600)
    reply_within_s: float | None = Field(None, gt=0, le=3600)
    model_max_tokens: int = Field(1000, ge=16)
    model_rates: Annotated[Rates | Literal["listed"] | None, NoDecode] = None
    model_options: Annotated[Json | None, NoDecode] = None
    model_use: Literal["all", "reading"] = "all"
    supervisor: Literal["rules", "model"] = "rules"
    prompts_dir: DirectoryPath | None = None

    recursion_limit: int = Field(25, ge=1)
    max_calls_per_review: int = Field(24, ge=0)
    daily_budget_usd: Decimal | None = Field(None, ge=0, le=10**9)
    batch_wait_s: float = Field(86_400, ge=0, le=30 * 86_400)
    lease_s: float = Field(30, ge=1, le=86_400)
    max_queue_depth: int = Field(100_000, ge=1)
    rate_limit_per_minute: int = Field(60_000, ge=1)

    notice_within_days: int = Field(30, ge=1, le=366)
    notices_dir: DirectoryPath | None = None

    webhook_hosts: Annotated[tuple[Host, ...], NoDecode] = ()

    oidc_issuer: str | None = None
    oidc_client_id: str | None = None
    oidc_client_secret: SecretStr | None = None
    oidc_roles: Annotated[dict[str, Role] | None, NoDecode] = None
    oidc_groups_claim: str = "groups"
    oidc_scopes: Annotated[tuple[str, ...], NoDecode] = ("openid", "profile", "email")

    library_dir: DirectoryPath | None = None
    search_url: str | None = None
    search_domains: Annotated[tuple[str, ...], NoDecode] = ()

    @field_validator("model_url", "public_url", "search_url")
    @classmethod
    def _is_web_address(cls, url: str | None) -> str | None:
        if url is not None and not (urlsplit(url).scheme in ("http", "https") and urlsplit(url).hostname):
            raise ValueError("must be an http:// or https:// URL")
        return url and url.rstrip("/")

    @field_validator("public_url")
    @classmethod
    def _has_a_plain_path(cls, url: str | None) -> str | None:
        if url and not re.fullmatch(r"(/[\w.~-]+)*", urlsplit(url).path, re.ASCII):
            raise ValueError("may have only letters, digits and . _ ~ - between the slashes of its path")
        return url

    @field_validator("database_url")
    @classmethod
    def _is_database(cls, url: SecretStr | None) -> SecretStr | None:
        return _with_scheme(url, "postgresql://", "postgres://", "postgresql+psycopg://", "sqlite:///")

    @field_validator("broker_url")
    @classmethod
    def _is_broker(cls, url: SecretStr | None) -> SecretStr | None:
        return _with_scheme(url, "redis://", "rediss://")

    @field_validator("model_rates", mode="before")
    @classmethod
    def _split_rates(cls, given: object) -> object:
        if not isinstance(given, str) or given == "listed":
            return given
        try:
            rates = [Decimal(part) for part in given.split(",")]
        except InvalidOperation:
            rates = []
        if len(rates) not in (2, 3, 4) or not all(rate.is_finite() and 0 <= rate <= 10**4 for rate in rates):
            raise ValueError(
                "must be INPUT,OUTPUT[,CACHED[,CACHE_WRITE]] in dollars a million tokens, or `listed`"
            )
        return Rates(*rates) if len(rates) > 2 else Rates(rates[0], rates[1], rates[0])

    @field_validator("model_options", mode="before")
    @classmethod
    def _read_options(cls, given: object) -> object:
        return _model_options(given) if isinstance(given, str) else given

    @field_validator("search_domains", mode="before")
    @classmethod
    def _split_domains(cls, given: object) -> object:
        return tuple(given.lower().replace(",", " ").split()) if isinstance(given, str) else given

    @field_validator("webhook_hosts", mode="before")
    @classmethod
    def _split_hosts(cls, given: object) -> object:
        return tuple(map(_host, given.replace(",", " ").split())) if isinstance(given, str) else given

    @field_validator("oidc_issuer")
    @classmethod
    def _is_issuer(cls, url: str | None) -> str | None:
        """A last slash is kept, since tokens must name the issuer exactly."""
        if url is not None and ("?" in url or not is_safe_address(url, or_loopback=True)):
            raise ValueError("must be an https:// URL with no query; http:// is only for loopback")
        if url is not None and "/.well-known/" in url:
            raise ValueError("must end before /.well-known/")
        return url

    @field_validator("oidc_roles", mode="before")
    @classmethod
    def _read_roles(cls, given: object) -> object:
        return _roles_by_group(given) if isinstance(given, str) else given

    @field_validator("oidc_scopes", mode="before")
    @classmethod
    def _split_scopes(cls, given: object) -> object:
        return tuple(given.replace(",", " ").split()) if isinstance(given, str) else given

    @property
    def path_prefix(self) -> str:
        return urlsplit(self.public_url or "").path

    @property
    def uses_openai(self) -> bool:
        return self.model_url.startswith("https://") and urlsplit(self.model_url).hostname == "api.openai.com"

    @property
    def longest_wait_for_reply_s(self) -> float:
        """Whoever has raised the timeout has a slow model, which would otherwise never get to answer."""
        is_slow = self.model_timeout_s > _USUAL_TIMEOUT_S
        return self.reply_within_s or (self.model_timeout_s if is_slow else _USUAL_REPLY_WITHIN_S)

    def key_for_model(self) -> str | None:
        """OpenAI's own key is never sent to any other server."""
        if self.model_key:
            return self.model_key.get_secret_value()
        return os.environ.get("OPENAI_API_KEY") if self.uses_openai else None


def _host(text: str) -> Host:
    found = re.fullmatch(r"(?:([\w.-]+)|\[([0-9a-f:.]+)\])(?::([1-9][0-9]{0,4}))?", text.lower(), re.ASCII)
    if not found or int(found[3] or 0) > 65535:
        raise ValueError(
            "must list hosts such as `los.example.com, 10.0.0.7:8443`, with no scheme, path or *"
        )
    return Host((found[1] or found[2]).removesuffix("."), int(found[3]) if found[3] else None)


def _roles_by_group(text: str) -> dict[str, Role]:
    forms = "must be like `credit-team=underwriter,loan-admins=admin`, or JSON if a group has , or = in it"
    if text.lstrip().startswith("{") and '"' in text:  # a GUID may be in braces too
        try:
            pairs = json.loads(text, object_pairs_hook=list)
        except (ValueError, RecursionError):
            raise ValueError(forms) from None
    else:
        pairs = [[part.strip() for part in pair.split("=")] for pair in text.split(",") if pair.strip()]
    if not pairs or not all(len(pair) == 2 and pair[0] for pair in pairs):
        raise ValueError(forms)
    roles: dict[str, Role] = {}
    for group, role in pairs:
        if role not in ROLES_OF_PEOPLE:
            raise ValueError(f"must give `{group}` one of the roles {', '.join(ROLES_OF_PEOPLE)}")
        if roles.setdefault(group, role) != role:
            raise ValueError(f"gives `{group}` two roles")
    return roles


def _model_options(text: str) -> Json:
    if len(text) > MAX_OPTIONS_CHARACTERS:
        raise ValueError(f"must be at most {MAX_OPTIONS_CHARACTERS:,} characters")
    try:
        options = json.loads(text)
        json.dumps(options, allow_nan=False, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        options = None
    if not isinstance(options, dict):
        raise ValueError("""must be a JSON object, such as '{"reasoning_effort": "none"}'""")
    for name, value in options.items():
        if name in ("model", "messages") or (name == "tools" and value is not None):
            raise ValueError(f"can't change `{name}`")
        if name == "response_format" and value is not None:
            raise ValueError(f"can only leave `{name}` out, with null, since each agent has its own")
        is_count = type(value) is int and 0 < value <= 10**7
        if name in ("max_tokens", "max_completion_tokens") and not (value is None or is_count):
            raise ValueError(f"`{name}` must be a whole number of tokens, or null")
    return options


def _with_scheme(url: SecretStr | None, *schemes: str) -> SecretStr | None:
    if url is None:
        return None
    if not url.get_secret_value().startswith(schemes):
        raise ValueError(f"must start with {' or '.join(schemes)}")
    try:
        _ = urlsplit(url.get_secret_value()).port
    except ValueError:
        raise ValueError("is not a valid URL; percent-encode any / # or ? in the password") from None
    return url


def load_settings() -> Settings:
    try:
        settings = Settings()
    except ValidationError as error:
        faults = [
            f"LOANDESK_{str(fault['loc'][0]).upper()}: {fault['msg'].removeprefix('Value error, ')}"
            for fault in error.errors()
        ]
        raise Invalid("bad_settings", "; ".join(faults)) from None
    if settings.search_url and not settings.search_domains:
        raise Invalid("bad_settings", "LOANDESK_SEARCH_URL needs LOANDESK_SEARCH_DOMAINS.")
    given = sorted(name for name in settings.model_fields_set if name.startswith("oidc_"))
    missing = [f"LOANDESK_{name.upper()}" for name in _NEEDED_FOR_SIGN_ON if name not in given]
    if given and missing:
        raise Invalid("bad_settings", f"LOANDESK_{given[0].upper()} needs {', '.join(missing)}.")
    return settings

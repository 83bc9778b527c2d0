"""What the provider says about itself."""

from typing import NamedTuple, Self

from loandesk.domain.access.addresses import is_safe_address
from loandesk.domain.values import Json
from loandesk.sign_on.faults import unusable


class Discovery(NamedTuple):
    authorization_endpoint: str
    token_endpoint: str
    jwks_uri: str
    userinfo_endpoint: str | None
    auth_method: str

    @classmethod
    def read(cls, document: Json, issuer: str) -> Self:
        if document.get("issuer") != issuer:
            why = "LOANDESK_OIDC_ISSUER must be exactly the provider's own `issuer`, down to any last slash."
            raise unusable("wrong_issuer", why)

        def address(name: str) -> str:
            url = document.get(name)
            if not (isinstance(url, str) and is_safe_address(url, or_loopback=issuer.startswith("http:"))):
                raise unusable("provider_fault", f"The provider's `{name}` is missing, or is not https.")
            return url

        methods = document.get("token_endpoint_auth_methods_supported")
        takes_basic = not isinstance(methods, list) or "client_secret_basic" in methods
        return cls(
            address("authorization_endpoint"),
            address("token_endpoint"),
            address("jwks_uri"),
            address("userinfo_endpoint") if document.get("userinfo_endpoint") else None,
            "client_secret_basic" if takes_basic else "client_secret_post",
        )

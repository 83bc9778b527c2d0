"""The authorization code flow, with PKCE. No token outlives the request that fetched it."""

from collections.abc import Mapping

from authlib.oauth2.auth import ClientAuth
from authlib.oauth2.rfc6749.parameters import prepare_grant_uri, prepare_token_request
from authlib.oauth2.rfc7636 import create_s256_code_challenge
from joserfc.jwk import KeySet

from loandesk.domain.access.attempts import Attempt
from loandesk.domain.access.people import Identity
from loandesk.domain.errors import Unauthenticated
from loandesk.domain.values import Json
from loandesk.settings import Settings
from loandesk.sign_on.calls import Calls
from loandesk.sign_on.claims import identity_in, says_enough
from loandesk.sign_on.discovery import Discovery
from loandesk.sign_on.faults import bad_token, error_code
from loandesk.sign_on.kept import Kept
from loandesk.sign_on.tokens import UnknownKey, claims_in, read_keys

_DISCOVERY_KEPT_S = 10  # briefly, so that people get our page and not the browser's when the provider is down
_KEYS_KEPT_S = 300
_REFETCH_KEYS_EVERY_S = 10


class Provider:
    def __init__(self, settings: Settings) -> None:
        assert settings.oidc_issuer and settings.oidc_client_id and settings.oidc_client_secret  # noqa: PT018
        self._issuer, self._client_id = settings.oidc_issuer, settings.oidc_client_id
        self._secret = settings.oidc_client_secret
        self._scopes = " ".join(dict.fromkeys(["openid", *settings.oidc_scopes]))
        self._groups_claim = settings.oidc_groups_claim
        self._calls = Calls()
        self._discovery = Kept(self._discover, _DISCOVERY_KEPT_S)
        self._keys = Kept(self._fetch_keys, _KEYS_KEPT_S)

    async def address_for(self, attempt: Attempt, redirect_uri: str, afresh: bool) -> str:
        """Where to send the browser. With `afresh`, the provider's own session is not to be enough."""
        return prepare_grant_uri(
            (await self._discovery.get()).authorization_endpoint,
            self._client_id,
            "code",
            redirect_uri,
            self._scopes,
            attempt.state,
            nonce=attempt.nonce,
            code_challenge=create_s256_code_challenge(attempt.verifier),
            code_challenge_method="S256",
            prompt="login" if afresh else None,
        )

    def check_answer(self, answer: Mapping[str, str]) -> None:
        """`answer` is the query with which the browser came back."""
        if "error" in answer or not answer.get("code"):
            detail = f"The provider did not sign you in. Its reason is {error_code(answer.get('error'))}."
            raise Unauthenticated("refused_by_provider", detail)
        if answer.get("iss", self._issuer) != self._issuer:
            raise Unauthenticated("refused_by_provider", "The answer comes from another issuer.")

    async def identify(self, attempt: Attempt, redirect_uri: str, code: str) -> Identity:
        discovery = await self._discovery.get()
        tokens = await self._redeem(discovery, code, attempt.verifier, redirect_uri)
        claims = await self._checked(tokens, attempt.nonce)
        if discovery.userinfo_endpoint and not says_enough(claims, self._groups_claim):
            bearer = {"Authorization": f"Bearer {tokens.get('access_token')}"}
            more = await self._calls.ask("the person's details", discovery.userinfo_endpoint, bearer)
            if more.get("sub") != claims["sub"]:
                raise bad_token("The details that go with it are another person's.")
            claims = more | claims
        return identity_in(claims, self._groups_claim)

    async def _redeem(self, discovery: Discovery, code: str, verifier: str, redirect_uri: str) -> Json:
        form = prepare_token_request(
            "authorization_code", "", redirect_uri, code=code, code_verifier=verifier
        )
        client = ClientAuth(self._client_id, self._secret.get_secret_value(), discovery.auth_method)
        url, headers, form = client.prepare("POST", discovery.token_endpoint, {}, form)
        return await self._calls.ask("a token", url, headers, form)

    async def _checked(self, tokens: Json, nonce: str) -> Json:
        try:
            return claims_in(tokens, await self._keys.get(), self._issuer, self._client_id, nonce)
        except UnknownKey:
            self._keys.drop(_REFETCH_KEYS_EVERY_S)
            return claims_in(tokens, await self._keys.get(), self._issuer, self._client_id, nonce)

    async def _discover(self) -> Discovery:
        url = f"{self._issuer.rstrip('/')}/.well-known/openid-configuration"
        return Discovery.read(await self._calls.ask("its configuration", url), self._issuer)

    async def _fetch_keys(self) -> KeySet:
        return read_keys(await self._calls.ask("its keys", (await self._discovery.get()).jwks_uri))

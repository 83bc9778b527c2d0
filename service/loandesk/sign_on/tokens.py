"""Checks an ID token's signature and claims."""

from typing import cast

from authlib.oidc.core import CodeIDToken
from joserfc import errors, jwt
from joserfc.jwk import KeySet, KeySetSerialization
from joserfc.jws import JWSRegistry

from loandesk.domain.errors import Unauthenticated
from loandesk.domain.values import Json
from loandesk.sign_on.faults import bad_token, unusable

# With HMAC, whoever knows the client's secret could make a token.
_ASYMMETRIC = [f"{kind}{bits}" for kind in ("RS", "PS", "ES") for bits in (256, 384, 512)]
# Providers add headers of their own.
_REGISTRY = JWSRegistry(algorithms=[*_ASYMMETRIC, "EdDSA", "Ed25519"], strict_check_header=False)
_CLOCKS_DIFFER_BY_S = 60
_MAX_SUBJECT = 255
_MALFORMED = (errors.JoseError, ValueError, TypeError, LookupError, AttributeError, RecursionError)
_CHECK_CLOCKS = "If this happens again, check this server's clock."
_WHY = {
    "iss": "It comes from another issuer.",
    "aud": "It is meant for another audience.",
    "azp": "It was issued to another client.",
    "nonce": "Its nonce belongs to another sign-in.",
    "exp": f"It has expired. {_CHECK_CLOCKS}",
    "iat": f"It is dated in the future. {_CHECK_CLOCKS}",
    "nbf": f"It is not valid yet. {_CHECK_CLOCKS}",
}


class UnknownKey(Unauthenticated):
    """The provider may have changed its keys since we fetched them."""

    def __init__(self) -> None:
        refusal = bad_token("None of the provider's keys signed it.")
        super().__init__(refusal.code, refusal.detail)


def read_keys(document: Json) -> KeySet:
    try:
        return KeySet.import_key_set(cast(KeySetSerialization, document))
    except _MALFORMED:
        raise unusable("provider_fault", "The provider's signing keys can't be read.") from None


def claims_in(tokens: Json, keys: KeySet, issuer: str, client_id: str, nonce: str) -> Json:
    """`tokens` is the answer of the token endpoint."""
    expected = {"client_id": client_id, "nonce": nonce, "access_token": tokens.get("access_token")}
    try:
        token = jwt.decode(tokens["id_token"], keys, registry=_REGISTRY)
        claims = CodeIDToken(token.claims, token.header, {"iss": {"value": issuer}}, expected)
        claims.validate(leeway=_CLOCKS_DIFFER_BY_S)
    except (errors.InvalidKeyIdError, errors.BadSignatureError):
        raise UnknownKey from None
    except errors.UnsupportedAlgorithmError:
        raise bad_token("It must be signed with an asymmetric algorithm, such as RS256.") from None
    except errors.MissingClaimError as error:
        raise bad_token(f"It has no `{error.claim}`.") from None
    except errors.ClaimError as error:
        raise bad_token(_WHY.get(error.claim, f"Its `{error.claim}` is not valid.")) from None
    except _MALFORMED:
        raise bad_token("It is missing or malformed.") from None
    if not (0 < len(claims["sub"]) <= _MAX_SUBJECT and claims["sub"].isprintable()):
        raise bad_token("Its `sub` is not valid.")
    return dict(claims)

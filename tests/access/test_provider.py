"""The settings of single sign-on, and what is taken from a provider. All in this process."""

import asyncio
import socket
import time

import httpx2
import pytest
from joserfc.jwk import OctKey

from loandesk.domain.access.attempts import Attempt
from loandesk.domain.access.people import Identity, free_name
from loandesk.domain.errors import Invalid, Unauthenticated, Unavailable
from loandesk.settings import Settings, load_settings
from loandesk.sign_on import calls
from loandesk.sign_on.provider import Provider
from tests.support.identity_provider import new_signing_key, signed
from tests.support.processes import LOOPBACK, free_port

DESK = "https://loans.example.com"
CALLBACK, DISCOVERY = f"{DESK}/console/sign-on/callback", "/.well-known/openid-configuration"
SET = {"issuer": "https://id.example.com/", "client_id": "desk", "client_secret": "hush", "roles": "a=admin"}


@pytest.fixture(autouse=True)
def _load_no_certificates(monkeypatch):
    monkeypatch.setattr(calls, "trusted_authorities", lambda: LOOPBACK["verify"])


@pytest.fixture
def settings_with(monkeypatch):
    def load(**changes):
        for name, value in (SET | changes).items():
            monkeypatch.setenv(f"LOANDESK_OIDC_{name.upper()}", value)
        return load_settings()

    return load


def client_of(provider, auth_method="client_secret_basic", **settings):
    return Provider(Settings(**provider.register(DESK, auth_method) | settings))


def identify(provider, client=None, **claims):
    client, attempt = client or client_of(provider), Attempt.new("")
    address = asyncio.run(client.address_for(attempt, CALLBACK, afresh=False))
    back = httpx2.URL(provider.authorize(address, provider.account("credit-team", **claims)))
    return asyncio.run(client.identify(attempt, CALLBACK, back.params["code"]))


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"client_secret": ""}, "needs LOANDESK_OIDC_CLIENT_SECRET"),
        ({"issuer": "", "roles": ""}, "needs LOANDESK_OIDC_ISSUER, LOANDESK_OIDC_ROLES"),
        ({"issuer": "http://id.example.com"}, "LOANDESK_OIDC_ISSUER: must be an https"),
        ({"issuer": "http://localhost.example.com"}, "LOANDESK_OIDC_ISSUER: must be an https"),
        ({"issuer": f"https://id.example.com{DISCOVERY}"}, "LOANDESK_OIDC_ISSUER: must end before"),
        ({"roles": "CN=Credit,OU=Groups=admin"}, "LOANDESK_OIDC_ROLES: .* JSON"),
        ({"roles": '{"a": "admin"'}, "LOANDESK_OIDC_ROLES: .* JSON"),
        ({"roles": "ops=monitor"}, "LOANDESK_OIDC_ROLES: must give `ops` one of"),
        ({"roles": '{"a": "auditor", "a": "admin"}'}, "LOANDESK_OIDC_ROLES: gives `a` two roles"),
    ],
)
def test_a_bad_or_missing_setting_is_named(settings_with, changes, named):
    with pytest.raises(Invalid, match=named):
        settings_with(**changes)


def test_any_group_can_be_named_and_the_issuer_is_kept_as_it_is(settings_with):
    plain = settings_with(roles="/Credit/Second line = auditor,{0760b6cf-170e}=admin")
    in_json = settings_with(roles='{"CN=Credit,OU=Groups": "underwriter"}')

    assert plain.oidc_roles == {"/Credit/Second line": "auditor", "{0760b6cf-170e}": "admin"}
    assert in_json.oidc_roles == {"CN=Credit,OU=Groups": "underwriter"}
    assert plain.oidc_issuer == SET["issuer"]


@pytest.mark.parametrize(("groups", "role"), [("abcd", "admin"), ("abc", "underwriter"), ("ab", "auditor")])
def test_of_several_roles_a_person_gets_the_highest(groups, role):
    roles = {"a": "client", "b": "auditor", "d": "admin", "c": "underwriter"}

    assert Identity("issuer", "subject", "name", frozenset(groups)).role_by(roles) == role


@pytest.mark.parametrize(
    ("wanted", "given"),
    [
        ("TA\u200bKEN", "TAKEN (3)"),
        ("two\nlines\x00", "two lines"),
        ("Applicant", "Applicant (2)"),
        ("root (command line)", "root (command line) (2)"),
    ],
)
def test_a_name_is_printable_and_nobody_elses(wanted, given):
    assert free_name(wanted, {"taken", "taken (2)"}.__contains__) == given


def test_an_attempt_expires_and_none_of_it_can_be_changed():
    attempt = Attempt.new("/console/keys?a=1.5")
    old = attempt._replace(started_at=attempt.started_at - 601)
    assert Attempt.resumed(attempt.text, attempt.state) == attempt

    for kept, state in [
        (old.text, old.state),
        (attempt.text, old.state),
        (attempt._replace(wanted="/console").text, attempt.state),
        ("", ""),
    ]:
        with pytest.raises(Unauthenticated, match="Sign in again"):
            Attempt.resumed(kept, state)


@pytest.mark.parametrize(
    ("claims", "why"),
    [
        ({"exp": int(time.time()) - 120}, "has expired"),
        ({"exp": None}, "has no `exp`"),
        ({"aud": "another"}, "another audience"),
        ({"azp": "another"}, "another client"),
        ({"iss": "https://id.example.com"}, "another issuer"),
        ({"nonce": "another"}, "another sign-in"),
        ({"nonce": None}, "has no `nonce`"),
        ({"sub": ""}, "`sub` is not valid"),
    ],
)
def test_a_token_with_a_wrong_claim_is_refused(provider, claims, why):
    provider.claims = claims

    with pytest.raises(Unauthenticated, match=why):
        identify(provider)


def test_a_token_for_another_audience_is_refused_even_if_it_was_issued_to_us(provider):
    settings = Settings(**provider.register(DESK))
    provider.claims = {"aud": "another", "azp": settings.oidc_client_id}

    with pytest.raises(Unauthenticated, match="another audience"):
        identify(provider, Provider(settings))


@pytest.mark.filterwarnings("ignore::joserfc.errors.SecurityWarning")
@pytest.mark.parametrize("algorithm", ["HS256", "none"])
def test_a_token_needs_an_asymmetric_signature(provider, algorithm):
    shared = OctKey.generate_key(auto_kid=True)
    provider.answers["/jwks"] = {"keys": [shared.as_dict(private=True)]}
    provider.sign = lambda claims: signed(claims, shared, algorithm)

    with pytest.raises(Unauthenticated, match="asymmetric"):
        identify(provider)


def test_a_new_key_is_fetched_but_not_for_every_bad_token(provider):
    client, old = client_of(provider), provider.key
    identify(provider, client)
    provider.key = new_signing_key()
    assert identify(provider, client).groups == {"credit-team"}

    for kid in (old.kid, provider.key.kid):
        provider.sign = lambda claims, kid=kid: signed(claims, old, kid=kid)
        with pytest.raises(Unauthenticated, match="None of the provider's keys"):
            identify(provider, client)

    assert provider.asked["/jwks"] == 2


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"issuer": "https://id.example.com"}, "LOANDESK_OIDC_ISSUER must be exactly"),
        (
            {"authorization_endpoint": "http://id.example.com/"},
            "`authorization_endpoint` is missing, or is not",
        ),
        ({"padding": "x" * 2**20}, "over the limit"),
    ],
)
def test_a_configuration_that_cannot_be_trusted_is_refused(provider, changes, why):
    provider.changes[DISCOVERY] = changes

    with pytest.raises(Unavailable, match=why):
        identify(provider)


def test_a_redirect_is_not_followed(provider):
    provider.answers["/oauth2/token"] = ("", 307, {"Location": "/elsewhere"})

    with pytest.raises(Unavailable, match="status 307"):
        identify(provider)
    assert not provider.asked["/elsewhere"]


def test_a_wrong_secret_is_named(provider):
    with pytest.raises(Unavailable, match="LOANDESK_OIDC_CLIENT_SECRET"):
        identify(provider, client_of(provider, oidc_client_secret="wrong"))


def test_a_silent_provider_is_asked_once_for_all_who_wait(provider, monkeypatch):
    monkeypatch.setattr(calls, "TIMEOUT_S", 0.3)

    async def crowd(client):
        asking = (client.address_for(Attempt.new(""), CALLBACK, False) for _ in range(20))
        return await asyncio.wait_for(asyncio.gather(*asking, return_exceptions=True), 5)

    with socket.create_server(("127.0.0.1", free_port())) as silent:
        client = client_of(provider, oidc_issuer=f"http://127.0.0.1:{silent.getsockname()[1]}")
        [fault] = set(asyncio.run(crowd(client)))

    assert "did not answer" in fault.detail


def test_a_provider_that_takes_the_secret_only_in_the_form_gets_it_there(provider):
    provider.changes[DISCOVERY] = {"token_endpoint_auth_methods_supported": ["client_secret_post"]}

    assert identify(provider, client_of(provider, "client_secret_post")).groups == {"credit-team"}


def test_groups_that_the_token_leaves_out_come_from_userinfo_if_it_is_the_same_person(provider):
    provider.claims = {"groups": None}
    assert identify(provider).groups == {"credit-team"}

    provider.changes["/userinfo"] = {"sub": "another"}
    with pytest.raises(Unauthenticated, match="another person's"):
        identify(provider)


@pytest.mark.parametrize(
    ("name", "claims"),
    [
        ("realm_access.roles", {"realm_access": {"roles": ["lenders", 7]}}),
        ("https://example.com/groups", {"https://example.com/groups": ["lenders"]}),
        ("roles", {"roles": "lenders"}),
    ],
)
def test_groups_may_be_under_any_claim(provider, name, claims):
    assert identify(provider, client_of(provider, oidc_groups_claim=name), **claims).groups == {"lenders"}


def test_an_unverified_address_is_not_taken_for_a_name(provider):
    assert identify(provider, email_verified=False, preferred_username="underwriter").name == "underwriter"

"""oidc-provider-mock on loopback. We add the check of PKCE, which it lacks, and ways to misbehave."""

import base64
import hashlib
import json
import threading
from collections import Counter
from importlib.metadata import version
from operator import attrgetter

import flask
import httpx2
import oidc_provider_mock
import pytest
from authlib.oauth2 import OAuth2Request
from joserfc import jws, jwt
from joserfc.jwk import RSAKey
from werkzeug.serving import make_server

from tests.support.desk import fresh_id
from tests.support.processes import LOOPBACK, free_port

ROLES = "credit-team=underwriter, loan-admins=admin, /Audit/Second line=auditor"


class IdentityProvider:
    """It is at `localhost` and desks are at 127.0.0.1, so that a browser takes them for two sites."""

    def __init__(self):
        self._patches = pytest.MonkeyPatch()
        if version("oidc-provider-mock").startswith("0.3."):
            self._fit_to_authlib()
        port, app = free_port(), oidc_provider_mock.app(require_client_registration=True, require_nonce=True)
        app.before_request(self._before)
        app.after_request(self._after)
        self.url, self.key = f"http://localhost:{port}", new_signing_key()
        self.secrets, self._challenges = set(), {}
        self.reset()
        self._server = make_server("127.0.0.1", port, app, threaded=True)
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        self._client = httpx2.Client(base_url=self.url, **LOOPBACK)

    def reset(self):
        self.claims = {}  # changes to each ID token; None leaves a claim out
        self.sign = lambda claims: signed(claims, self.key)
        self.changes = {}  # to the JSON at a path
        self.answers = {}  # in place of a path's own
        self.asked = Counter()

    def close(self):
        self._client.close()
        self._server.shutdown()
        self._server.server_close()
        self._patches.undo()

    def register(self, base_url, auth_method="client_secret_basic"):
        """Gives the settings for a desk at that address."""
        wanted = {"redirect_uris": [f"{base_url}/console/sign-on/callback"]}
        client = self._client.post(
            "/oauth2/clients", json=wanted | {"token_endpoint_auth_method": auth_method}
        )
        client_id, secret = client.json()["client_id"], client.json()["client_secret"]
        self.secrets.add(secret)
        own = {"oidc_client_id": client_id, "oidc_client_secret": secret}
        return {"oidc_issuer": self.url, "oidc_roles": ROLES} | own

    def account(self, *groups, subject=None, **claims):
        """Adds one, or replaces one. Gives its subject, which by default is in its address too."""
        subject = subject or fresh_id("person").lower()
        claims = {"email": f"{subject}@example.com", "groups": groups} | claims
        self._client.put(f"/users/{subject}", json=claims).raise_for_status()
        return subject

    def authorize(self, address, subject):
        """As the person does on the provider's page. Gives the address that they are sent back to."""
        return self._client.post(address, data={"sub": subject}).headers["location"]

    def _fit_to_authlib(self):
        """The mock's last release for Python 3.11 relies on names that Authlib 1.10 no longer has."""
        for name in ("redirect_uri", "data"):
            self._patches.setattr(OAuth2Request, name, property(attrgetter(f"payload.{name}")), raising=False)
        grant = oidc_provider_mock._app.OpenIDCode
        self._patches.setattr(grant, "get_client_claims", lambda *_: {"iss": self.url})
        self._patches.setattr(grant, "resolve_client_private_key", lambda *_: self.key)

    def _before(self):
        request = flask.request
        self.asked[request.path] += 1
        if request.path == "/oauth2/token":
            digest = hashlib.sha256(request.form["code_verifier"].encode()).digest()
            challenge = base64.urlsafe_b64encode(digest).decode().rstrip("=")
            self.secrets |= {request.form["code"], request.form["code_verifier"]}
            if self._challenges.get(request.form["code"]) != ("S256", challenge):
                return {"error": "invalid_grant"}, 400
        return self.answers.get(request.path)

    def _after(self, response):
        request, body = flask.request, response.get_json(silent=True)
        if code := httpx2.URL(response.location or "").params.get("code"):
            self._challenges[code] = (request.args["code_challenge_method"], request.args["code_challenge"])
        if not body or request.path in self.answers:
            return response
        if request.path == "/jwks":
            body = {"keys": [self.key.as_dict(private=False)]}
        if "id_token" in body:
            claims = json.loads(jws.extract_compact(body["id_token"].encode()).payload) | self.claims
            body["id_token"] = self.sign({name: value for name, value in claims.items() if value is not None})
            self.secrets |= {body["id_token"], body["access_token"]}
        response.set_data(json.dumps(body | self.changes.get(request.path, {})))
        return response


def new_signing_key():
    return RSAKey.generate_key(2048, auto_kid=True)


def signed(claims, key, algorithm="RS256", kid=None):
    return jwt.encode({"alg": algorithm, "kid": kid or key.kid}, claims, key, [algorithm])

"""Keys, and the people who have signed in."""

from dataclasses import replace
from typing import Annotated, get_args

from fastapi import Form, Request, Response
from pydantic import ValidationError

from loandesk.console.access import TheCaller, TheRequester, console_router, needs
from loandesk.console.pages import redirect, render, render_refusal
from loandesk.domain.access.keys import Key, NewKey
from loandesk.domain.access.roles import Role, person_named
from loandesk.domain.errors import Invalid
from loandesk.domain.values import Json
from loandesk.services import Services
from loandesk.usecases import keys, people
from loandesk.web.problems import invalid_fields
from loandesk.web.state import TheServices

router = console_router()
_PAGE, _TEMPLATE = "/console/keys", "keys.html"
_Typed = Annotated[str, Form()]


@router.get("/keys", dependencies=needs("read_keys"))
def keys_page(request: Request, services: TheServices) -> Response:
    return render(request, _TEMPLATE, **_context(services))


@router.post("/keys", dependencies=needs("manage_keys"))
def make_key(
    request: Request,
    services: TheServices,
    requester: TheRequester,
    name: _Typed = "",
    role: _Typed = "",
    expires_at: _Typed = "",
) -> Response:
    typed = {"name": name, "role": role, "expires_at": expires_at or None}
    # With no seed the secret is random. So a form that is sent again doesn't show it, nor does the cookie.
    unseeded = requester._replace(caller=replace(requester.caller, seed=""))
    try:
        new = _new_key(typed)
        issued = keys.create_key(services, new, unseeded)
    except Invalid as error:
        return render_refusal(request, _TEMPLATE, error, **_context(services, typed=typed))
    if not keys.is_active(services, issued.key, new):
        return redirect(request, _PAGE, "That key has been made already, and can't be shown again.")
    return render(request, _TEMPLATE, 201, **_context(services, issued=issued))


@router.post("/keys/{key_id}/revoke", dependencies=needs("manage_keys"))
def revoke_key(request: Request, services: TheServices, caller: TheCaller, key_id: str) -> Response:
    keys.revoke_keys(services, caller, key_id)
    return redirect(request, _PAGE, "The key is revoked.")


@router.post("/people/{person_id}/sign-out", dependencies=needs("manage_keys"))
def sign_out_person(request: Request, services: TheServices, caller: TheCaller, person_id: str) -> Response:
    person = people.sign_out_person(services, caller, person_id)
    has_key = person_named(person.name) in _names_with_a_key(keys.all_keys(services))
    warning = " A key of that name still works. Revoke it too, if they have left." if has_key else ""
    return redirect(request, _PAGE, f"{person.name} is signed out.{warning}")


def _new_key(typed: Json) -> NewKey:
    try:
        return NewKey.model_validate(typed)
    except ValidationError as error:
        raise invalid_fields([fault | {"loc": ("body", *fault["loc"])} for fault in error.errors()]) from None


def _names_with_a_key(every: list[Key]) -> set[str]:
    return {person_named(key.name) for key in every if key.state == "active"}


def _context(services: Services, **given: object) -> Json:
    newest_first = keys.all_keys(services)[::-1]
    everyone, with_a_key = people.list_people(services), _names_with_a_key(newest_first)
    return {
        "active": [key for key in newest_first if key.state == "active"],
        "ended": [key for key in newest_first if key.state != "active"],
        "people": everyone,
        "key_holders": {person.id for person, _ in everyone if person_named(person.name) in with_a_key},
        "issuer": services.settings.oidc_issuer,
        "role_options": [(role, role.capitalize()) for role in get_args(Role)],
        "typed": {"name": "", "role": "client", "expires_at": ""},
        "issued": None,
    } | given

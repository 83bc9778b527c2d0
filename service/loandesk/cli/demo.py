"""`loandesk demo`: the three samples and an overstated income, through the real service, over HTTP."""

import threading
from decimal import Decimal
from typing import TYPE_CHECKING

import typer

from loandesk.cli.keys import issue_key
from loandesk.cli.loading import kept_for_ever
from loandesk.cli.shell import CHECK_FAILED, print_row, start, tell

if TYPE_CHECKING:
    import httpx2

    from loandesk.domain.values import Json

_OVERSTATED_BY = 1.5
_WAIT = {"Prefer": "wait=30"}
_TO_USE_A_MODEL = """To use one, set LOANDESK_MODEL (such as gpt-6-luna)
and LOANDESK_MODEL_KEY, and LOANDESK_MODEL_URL for a local or other OpenAI-compatible server."""


def demo() -> None:
    """Review three sample applicants with throwaway data, and print the results."""
    with kept_for_ever():
        start()  # before the libraries are imported
        import httpx2

        from loandesk.cli.server import Server, listen, url_of
        from loandesk.cli.throwaway import throwaway_services
        from loandesk.domain.access.keys import NewKey
        from loandesk.usecases.samples import add_samples_with_documents, sample_records

    with throwaway_services() as services, listen("127.0.0.1", 0) as listener:
        headers = {"Authorization": f"Bearer {issue_key(services, NewKey(name='demo', role='client'))}"}
        add_samples_with_documents(services)
        server = Server(services)
        serving = threading.Thread(target=server.run_on, args=[listener], daemon=True)
        serving.start()
        tell(f"Reviewing three samples at {url_of(listener)} with throwaway data.\n")
        try:
            with httpx2.Client(
                base_url=url_of(listener), headers=headers, timeout=60, trust_env=False
            ) as api:
                reviews = _review_and_print(api, sample_records())
        finally:
            server.should_exit = True
            serving.join()
    _print_cost(reviews, services.settings.model)
    print("A recommendation is advice. An underwriter decides.")
    if not all(review["result"] for review in reviews):
        raise typer.Exit(CHECK_FAILED)


def _review_and_print(api: "httpx2.Client", records: list["Json"]) -> list["Json"]:
    reviews = []
    for record in records:
        reviews.append(_review(api, record))
        _print_advice(api, reviews[-1])
    income = round(records[0]["annual_income"] * _OVERSTATED_BY)
    overstated = _review(api, records[0] | {"annual_income": income})
    print(f"What if {overstated['applicant_id']} overstates their income, and sends the same documents?")
    _print_contradiction(reviews[0], overstated)
    return [*reviews, overstated]


def _review(api: "httpx2.Client", record: "Json") -> "Json":
    # A review would wait for them itself, but it looks again only every few seconds.
    documents = f"/applicants/{record['applicant_id']}/documents"
    for document in api.get(documents).raise_for_status().json()["items"]:
        api.get(f"{documents}/{document['id']}", headers=_WAIT)
    body = {"applicant_id": record["applicant_id"], "applicant": record}
    review: Json = api.post("/reviews", json=body, headers=_WAIT).raise_for_status().json()
    while review["finished_at"] is None:
        review = api.get(f"/reviews/{review['id']}", headers=_WAIT).raise_for_status().json()
    return review


def _print_advice(api: "httpx2.Client", review: "Json") -> None:
    print(f"{review['applicant_id']}  {_verdict(review)}")
    if result := review["result"]:
        steps = api.get(f"/reviews/{review['id']}/steps").raise_for_status().json()["items"]
        outputs = {step["agent"]: step["output"] for step in steps}
        _row("policy", outputs["risk_policy_checker"]["justification"])
        if result["policy_status"] == "met":
            for reason in result["reasons"]:
                _row("held because", reason["text"])
        _row("next step", result["next_step"])
        for agent, output in outputs.items():
            if "fallback" in output:
                _row("fell back to rules", f"{agent} ({output['fallback']})")
    print(flush=True)


def _print_contradiction(honest: "Json", overstated: "Json") -> None:
    if result := overstated["result"]:
        names = {document["id"]: document["name"] for document in result["documents"]}
        for each in result["verifications"]:
            if each["fact"] == "annual_income" and each["quote"]:
                _row("stated income", f"{each['stated']:,} a year")
                _row("found", f"{each['found']:,} a year ({each['outcome']})")
                _row("quoted line", f'"{each["quote"]}" ({names[each["source"]]}, page {each["page"]})')
                _row("read by", "a person, for this sample. A model can read a pay slip instead.")
                _row("worked out", each["text"])
    _row("recommendation", f"was {_verdict(honest)}, is now {_verdict(overstated)}")
    print(flush=True)


def _print_cost(reviews: list["Json"], model: str | None) -> None:
    usd, calls, unpriced = (
        sum(Decimal(str(review["cost"][part])) for review in reviews)
        for part in ("usd", "model_calls", "unpriced_calls")
    )
    cost = f"${usd:f} for {calls} model calls" + (f", {unpriced} of them unpriced" if unpriced else "")
    print(f"The model was {model}: {cost}." if model else f"No model was used: {cost}. {_TO_USE_A_MODEL}")


def _verdict(review: "Json") -> str:
    if result := review["result"]:
        return f"{result['recommendation']} / {result['risk_category']} risk"
    return f"{review['status']}: {review['error']['detail']}"


def _row(label: str, text: str) -> None:
    print_row(f"  {label} ", text, 18)

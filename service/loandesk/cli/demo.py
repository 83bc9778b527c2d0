"""`loandesk demo`: the three samples, through the real service, over HTTP."""

import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING

import typer

from loandesk.cli.keys import issue_key
from loandesk.cli.shell import CHECK_FAILED, print_row, start, tell
from loandesk.domain.values import Json

if TYPE_CHECKING:
    import httpx2

_COMPARISONS = 2  # for each sample
_WAIT = {"Prefer": "wait=30"}
_NO_MODEL = """No model was used: every finding above came from the agents' rules.
To use one, set LOANDESK_MODEL (such as gpt-6-luna) and LOANDESK_MODEL_KEY.
For a local or other OpenAI-compatible server, set LOANDESK_MODEL_URL too."""


def demo() -> None:
    """Review three sample applicants with throwaway data, and print the results."""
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
                completed = [_review_and_print(api, record) for record in sample_records()]
        finally:
            server.should_exit = True
            serving.join()
    model = services.settings.model
    print(f"The model was {model}." if model else _NO_MODEL)
    print("A recommendation is advice. An underwriter decides.")
    if not all(completed):
        raise typer.Exit(CHECK_FAILED)


def _review_and_print(api: "httpx2.Client", record: Json) -> bool:
    # A review would wait for them itself, but it looks again only every few seconds.
    documents = f"/applicants/{record['applicant_id']}/documents"
    for document in api.get(documents).raise_for_status().json()["items"]:
        api.get(f"{documents}/{document['id']}", headers=_WAIT)
    body = {"applicant_id": record["applicant_id"], "applicant": record}
    review = api.post("/reviews", json=body, headers=_WAIT).raise_for_status().json()
    while review["finished_at"] is None:
        review = api.get(f"/reviews/{review['id']}", headers=_WAIT).raise_for_status().json()
    result, cost = review["result"], review["cost"]
    if result is None:
        print(f"{record['applicant_id']}  {review['status']}: {review['error']['detail']}\n")
        return False
    print(f"{record['applicant_id']}  {result['recommendation']} / {result['risk_category']} risk")
    steps = api.get(f"/reviews/{review['id']}/steps").raise_for_status().json()["items"]
    unpriced = f", {cost['unpriced_calls']} of them unpriced" if cost["unpriced_calls"] else ""
    for label, text in [
        *_findings({step["agent"]: step["output"] for step in steps}, review["panel"]),
        *_stated_and_found(result["verifications"]),
        ("next step", result["next_step"]),
        ("cost", f"${cost['usd']} for {cost['model_calls']} model calls{unpriced} (mode: {review['mode']})"),
    ]:
        print_row(f"  {label}", text, 23)
    print(flush=True)
    return True


def _findings(outputs: dict[str, Json], panel: Json) -> Iterator[tuple[str, str]]:
    intake, advice = outputs["case_intake"], outputs["lending_decision"]
    yield "case_intake", intake["financial_summary"]
    if tenure := intake["stable_income_from_notes"]:
        yield "", f'Stable income, from the notes: "{tenure["quote"]}"'
    yield "risk_policy_checker", outputs["risk_policy_checker"]["justification"]
    for place, suggestion in enumerate(advice["recommendations"]):
        yield "" if place else "lending_decision", f"{suggestion['kind']}: {suggestion['text']}"
    for opinion in panel["opinions"]:
        yield opinion["reviewer"], f"{opinion['decision']}: {opinion['analysis']}"
    for agent, output in outputs.items():
        if "fallback" in output:
            yield "fell back to rules", f"{agent} ({output['fallback']})"


def _stated_and_found(verifications: list[Json]) -> Iterator[tuple[str, str]]:
    compared = [each for each in verifications if each["found"] is not None]
    compared.sort(key=lambda each: each["outcome"] == "unverified")
    for place, each in enumerate(compared[:_COMPARISONS]):
        unit = "%" if each["fact"] == "debt_to_income_ratio" else ""
        stated, found = (f"{each[side]:,}{unit}" for side in ("stated", "found"))
        text = f"{each['fact'].replace('_', ' ')}: stated {stated}, found {found} ({each['outcome']})"
        yield "" if place else "documents", text

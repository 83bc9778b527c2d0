"""What must hold of the documents after a chaos run."""

from tests.support.document_script import address_of


def check_documents(run, reviews):
    """Gives the documents."""
    documents = {
        applicant_id: _stored_once_with_the_same_bytes(run, applicant_id, upload)
        for applicant_id, upload in run.uploads.items()
    }
    for review in reviews:
        if document := documents.get(review["applicant_id"]):
            paper = run.uploads[review["applicant_id"]].paper
            if document["mode"] == "degraded":
                _left_to_a_person_only_for_the_model(run, paper, document, review["result"])
            else:
                _read_and_weighed(paper, document, review["result"])
        else:
            assert review["result"]["documents"] == [], review
    return list(documents.values())


def _stored_once_with_the_same_bytes(run, applicant_id, upload):
    found = run.desk.get(f"/applicants/{applicant_id}/documents")["items"]
    assert [(each["id"], each["reading_id"], each["status"]) for each in found] == [
        (upload.id, upload.id, "completed")
    ], found
    assert run.desk.api.get(f"{address_of(found[0])}/file").content == upload.content, found
    return found[0]


def _read_and_weighed(paper, document, result):
    reader = "model" if paper.kind == "pay_slip" else "code"
    assert (document["kind"], document["read_by"], document["needs_figures"]) == (paper.kind, reader, None)
    assert _documents_in(result) == [(document["id"], document["audit_head"], True)], result
    assert [
        (each["fact"], each["source"], each["found"], each["outcome"]) for each in result["verifications"]
    ] == [("annual_income", document["id"], paper.found_income, paper.outcome)], result
    assert result["recommendation"] == paper.recommendation, result


def _left_to_a_person_only_for_the_model(run, paper, document, result):
    """The review goes on as if there were no document, and says that it didn't use it."""
    assert paper.kind == "pay_slip", document
    assert run.met_a_model_fault(document), document
    assert document["needs_figures"], document
    assert _documents_in(result) == [(document["id"], document["audit_head"], False)], result
    assert (result["verifications"], result["recommendation"]) == ([], "approve"), result


def _documents_in(result):
    return [(each["id"], each["reading_head"], each["used"]) for each in result["documents"]]

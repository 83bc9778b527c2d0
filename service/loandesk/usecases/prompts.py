"""The prompts in force, and every version that has been."""

from loandesk.agents.prompt_library import PromptProblem
from loandesk.domain.errors import NotFound
from loandesk.domain.values import Frozen
from loandesk.services import Services
from loandesk.store import prompts


class PromptVersion(Frozen):
    name: str
    hash: str
    text: str


class PromptsInForce(Frozen):
    items: list[PromptVersion]
    next_cursor: None = None
    problems: list[PromptProblem]


def list_prompts(services: Services) -> PromptsInForce:
    current = services.prompts_in_force()
    listed = [
        PromptVersion(name=name, hash=p.hash, text=p.text) for name, p in sorted(current.by_name.items())
    ]
    return PromptsInForce(items=listed, problems=list(current.problems))


def get_prompt(services: Services, prompt_hash: str) -> PromptVersion:
    with services.db.read() as conn:
        rows = prompts.by_hashes(conn, [prompt_hash])
    if not rows:
        raise NotFound("prompt_not_found", "There is no prompt with that hash.")
    return PromptVersion(name=rows[0].name, hash=rows[0].hash, text=rows[0].text)

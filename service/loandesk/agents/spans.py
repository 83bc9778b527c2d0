"""The span of one agent's attempt. It says how the attempt went, and nothing that the agent read or wrote."""

from loandesk.agents.run import Run
from loandesk.domain.values import Json
from loandesk.tracing.gen_ai import provider_name
from loandesk.tracing.spans import NO_SPAN, Span, is_on, start_span


def agent_span(run: Run, agent: str, attempt: int = 1) -> Span:
    if not is_on():
        return NO_SPAN
    attributes = {
        "gen_ai.operation.name": "invoke_agent",
        "gen_ai.agent.name": agent,
        "gen_ai.provider.name": provider_name(run.settings.model_url) if run.settings.model else None,
        "loandesk.agent.attempt": attempt,
    }
    return start_span(f"invoke_agent {agent}", "internal", attributes)


def note_output(span: Span, output: Json) -> None:
    span.set(
        {
            "loandesk.agent.source": output["source"],
            "loandesk.agent.fallback": output.get("fallback"),
            "loandesk.agent.failed_check": "fault" in output or "corrected" in output or None,
        }
    )
